impl Solution {
    pub fn ends(nums: Vec<i32>) -> i32 {
        nums[0] ^ nums[nums.len() - 1]
    }
}
