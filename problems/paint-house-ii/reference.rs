// Of the ways to paint the houses so far, only two matter: the cheapest, and the cheapest that ends in another colour.

impl Solution {
    pub fn min_cost_ii(costs: Vec<Vec<i32>>) -> i32 {
        let (mut best, mut best_colour, mut runner_up) = (0, None, 0);
        for house in costs {
            let (usual, taken, fallback) = (best, best_colour, runner_up);
            (best, runner_up) = (i32::MAX, i32::MAX);
            for (colour, cost) in house.into_iter().enumerate() {
                let total = cost + if taken == Some(colour) { fallback } else { usual };
                runner_up = runner_up.min(best.max(total));
                if total < best {
                    (best, best_colour) = (total, Some(colour));
                }
            }
        }
        best
    }
}
