// Works back from the exit. needed[c] is the least health with which the knight may enter column c of the latest row.

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let width = dungeon[0].len();
        let mut needed = vec![i32::MAX; width + 1];
        // The knight leaves by stepping down from the last room, and must still be alive.
        needed[width - 1] = 1;
        for row in dungeon.iter().rev() {
            for (column, room) in row.iter().enumerate().rev() {
                needed[column] = (needed[column].min(needed[column + 1]) - room).max(1);
            }
        }
        needed[0]
    }
}
