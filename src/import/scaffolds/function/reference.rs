pub struct Solution;

impl Solution {
    pub fn total(nums: Vec<i32>) -> i64 {
        nums.into_iter().map(i64::from).sum()
    }
}
