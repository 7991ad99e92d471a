// points[start][end][joined] is the best score for boxes[start..end], when `joined` earlier boxes of the same colour
// will be removed together with boxes[start].

impl Solution {
    pub fn remove_boxes(boxes: Vec<i32>) -> i32 {
        let n = boxes.len();
        let mut points = vec![vec![vec![0]; n + 1]; n + 1];
        for (start, colour) in boxes.iter().enumerate().rev() {
            let earlier = boxes[..start].iter().filter(|&other| other == colour).count();
            for end in start + 1..=n {
                let best = |joined: usize| {
                    let remove_now = (joined + 1).pow(2) + points[start + 1][end][0];
                    (start + 1..end)
                        .filter(|&next| boxes[next] == *colour)
                        .map(|next| points[start + 1][next][0] + points[next][end][joined + 1])
                        .fold(remove_now, usize::max)
                };
                points[start][end] = (0..=earlier).map(best).collect();
            }
        }
        points[0][n][0] as i32
    }
}
