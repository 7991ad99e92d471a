// cheapest[c] is the least sum of a path that ends in column c of the latest row.

impl Solution {
    pub fn min_falling_path_sum(matrix: Vec<Vec<i32>>) -> i32 {
        let last = matrix.len() - 1;
        let mut cheapest = vec![0; matrix.len()];
        for mut row in matrix {
            for (column, cell) in row.iter_mut().enumerate() {
                let (left, right) = (column.saturating_sub(1), last.min(column + 1));
                *cell += cheapest[left].min(cheapest[column]).min(cheapest[right]);
            }
            cheapest = row;
        }
        cheapest.into_iter().min().unwrap()
    }
}
