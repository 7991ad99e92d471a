// LeetCode's form: no `struct Solution` and no `main`.
impl Solution {
    pub fn stone_game_ix(stones: Vec<i32>) -> bool {
        let mut count = [0i32; 3];
        for stone in stones {
            count[stone as usize % 3] += 1;
        }
        match count {
            [zeros, ones, twos] if zeros % 2 == 1 => (ones - twos).abs() >= 3,
            [_, ones, twos] => ones.min(twos) >= 1,
        }
    }
}
