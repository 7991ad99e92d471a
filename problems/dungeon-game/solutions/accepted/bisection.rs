// Bisects on the starting health. With that fixed, going forwards is right: keep the most health in each room.
impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let survives = |start: i32| {
            let mut health = vec![0; dungeon[0].len()];
            health[0] = start;
            for row in &dungeon {
                let mut left = 0;
                for (above, room) in health.iter_mut().zip(row) {
                    let entering = left.max(*above);
                    left = if entering > 0 { entering + room } else { 0 };
                    *above = left;
                }
            }
            health[health.len() - 1] > 0
        };
        let (mut dies, mut lives) = (0, 400_000);
        while lives - dies > 1 {
            let middle = (dies + lives) / 2;
            if survives(middle) { lives = middle } else { dies = middle }
        }
        lives
    }
}
