// Iterative deepening over every insertion. A state is dropped only when a lower bound, proved in editorial.md,
// shows that it cannot be cleared in time.

use std::collections::HashSet;

impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        let (board, mut hand) = (board.into_bytes(), hand.into_bytes());
        hand.sort_unstable();
        let fewest = (1..=hand.len()).find(|&moves| can_clear(&board, &hand, moves, &mut HashSet::new()));
        fewest.map_or(-1, |moves| moves as i32)
    }
}

/// Whether at most `moves` balls of the sorted `hand` clear `board`.
fn can_clear(board: &[u8], hand: &[u8], moves: usize, tried: &mut HashSet<[Vec<u8>; 2]>) -> bool {
    if board.is_empty() {
        return true;
    }
    if has_stranded_colour(board, hand) || !tried.insert([board.to_vec(), hand.to_vec()]) || lower_bound(board) > moves
    {
        return false;
    }
    (0..hand.len()).any(|pick| {
        let mut rest = hand.to_vec();
        let ball = rest.remove(pick);
        (0..=board.len()).any(|gap| can_clear(&insert(board, gap, ball), &rest, moves - 1, tried))
    })
}

/// The board after `ball` goes in behind the first `gap` balls and the chain reaction ends.
fn insert(board: &[u8], gap: usize, ball: u8) -> Vec<u8> {
    let mut row = [&board[..gap], &[ball], &board[gap..]].concat();
    while let Some(start) = row.windows(3).position(|three| three[0] == three[1] && three[1] == three[2]) {
        let length = row[start..].iter().take_while(|&&other| other == row[start]).count();
        row.drain(start..start + length);
    }
    row
}

/// Whether the board shows a colour of which board and hand together hold fewer than three balls.
fn has_stranded_colour(board: &[u8], hand: &[u8]) -> bool {
    board.iter().any(|ball| board.iter().chain(hand).filter(|&other| other == ball).count() < 3)
}

/// The moves needed in an easier game, where the hand has every colour and a group waits until we remove it.
fn lower_bound(board: &[u8]) -> usize {
    let n = board.len();
    // cost[start][end][joined] clears board[start..end] when `joined` earlier balls share the group of board[start].
    let mut cost = vec![vec![[0; 3]; n + 1]; n + 1];
    for start in (0..n).rev() {
        for end in start + 1..=n {
            let mut best = [2, 1, 0].map(|missing| missing + cost[start + 1][end][0]);
            for next in (start + 1..end).filter(|&next| board[next] == board[start]) {
                for (joined, best) in best.iter_mut().enumerate() {
                    *best = (cost[start + 1][next][0] + cost[next][end][(joined + 1).min(2)]).min(*best);
                }
            }
            cost[start][end] = best;
        }
    }
    cost[0][n][0]
}
