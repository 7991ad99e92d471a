// coins[left][right] is the most earned by bursting everything strictly between two balloons that both stay.

impl Solution {
    pub fn max_coins(nums: Vec<i32>) -> i32 {
        let row = [vec![1], nums, vec![1]].concat();
        let n = row.len();
        let mut coins = vec![vec![0; n]; n];
        for left in (0..n).rev() {
            for right in left + 2..n {
                let ending_with = |last: usize| {
                    let final_burst = row[left] * row[last] * row[right];
                    coins[left][last] + coins[last][right] + final_burst
                };
                coins[left][right] = (left + 1..right).map(ending_with).max().unwrap();
            }
        }
        coins[0][n - 1]
    }
}
