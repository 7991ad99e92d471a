// Only the number of stones with each remainder modulo 3 matters. editorial.md derives the rule.

impl Solution {
    pub fn stone_game_ix(stones: Vec<i32>) -> bool {
        let [zeros, ones, twos] = [0, 1, 2].map(|rest| stones.iter().filter(|&stone| stone % 3 == rest).count());
        if zeros % 2 == 0 { ones > 0 && twos > 0 } else { ones.abs_diff(twos) > 2 }
    }
}
