// judge: expect CE
// A Rust string cannot be indexed by a number.
struct Solution;

impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        let pairs = (1..board.len()).filter(|&i| board[i] == board[i - 1]).count();
        if pairs <= hand.len() { pairs as i32 } else { -1 }
    }
}
