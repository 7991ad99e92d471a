class Solution {
    public int ends(List<Integer> nums) {
        return nums.get(0) ^ nums.get(nums.size() - 1);
    }
}
