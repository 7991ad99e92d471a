// Works back from the exit. below[c] is the least health with which the knight may enter column c of the next row.

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let width = dungeon[0].len();
        // The knight leaves by a diagonal step, which only the last room can take out of the grid.
        let mut below = [vec![i32::MAX; width], vec![1]].concat();
        for row in dungeon.iter().rev() {
            let mut here = vec![i32::MAX; width + 1];
            for column in (0..width).rev() {
                let easiest = here[column + 1].min(below[column]).min(below[column + 1]);
                here[column] = (easiest - row[column]).max(1);
            }
            below = here;
        }
        below[0]
    }
}
