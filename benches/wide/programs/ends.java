class Solution {
    public int ends(int[] nums) {
        return nums[0] ^ nums[nums.length - 1];
    }
}
