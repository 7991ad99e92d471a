class Solution:
    def ends(self, nums):
        return nums[0] ^ nums[-1]
