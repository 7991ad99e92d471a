// above[c + 1] is the side of the largest square whose bottom right corner is in column c of the previous row.

impl Solution {
    pub fn maximal_square(matrix: Vec<Vec<char>>) -> i32 {
        let mut above = vec![0; matrix[0].len() + 1];
        let mut longest = 0;
        for row in matrix {
            let mut sides = vec![0];
            for (column, cell) in row.into_iter().enumerate() {
                let side = if cell == '1' { 1 + sides[column].min(above[column]).min(above[column + 1]) } else { 0 };
                longest = side.max(longest);
                sides.push(side);
            }
            above = sides;
        }
        longest * longest
    }
}
