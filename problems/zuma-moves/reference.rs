//! Iterative deepening over every insertion, cut by the lower bound that Zuma Game's editorial proves.

use std::collections::{HashMap, HashSet};
use std::io;

fn main() -> io::Result<()> {
    print!("{}", solve(&io::read_to_string(io::stdin())?));
    Ok(())
}

/// The whole output for one input.
pub fn solve(input: &str) -> String {
    let mut words = input.split_whitespace().map(|word| word.trim_start_matches('\u{feff}').as_bytes().to_vec());
    let (board, mut hand) = (words.next().unwrap(), words.next().unwrap());
    hand.sort_unstable();
    let mut search = Search::default();
    match (1..=hand.len()).find_map(|moves| search.clear(&board, &hand, moves)) {
        Some(moves) => format!("{}\n{}", moves.len(), moves.into_iter().rev().collect::<String>()),
        None => "-1\n".to_owned(),
    }
}

#[derive(Default)]
struct Search {
    tried: HashSet<(Vec<u8>, Vec<u8>, usize)>,
    bounds: HashMap<(Vec<u8>, usize), usize>,
}

impl Search {
    /// The lines of a play that clears `board` in at most `moves` moves, last move first.
    fn clear(&mut self, board: &[u8], hand: &[u8], moves: usize) -> Option<Vec<String>> {
        if board.is_empty() {
            return Some(Vec::new());
        }
        if self.lower_bound(board, 1) > moves || !self.tried.insert((board.to_vec(), hand.to_vec(), moves)) {
            return None;
        }
        for (pick, &ball) in hand.iter().enumerate() {
            let rest = [&hand[..pick], &hand[pick + 1..]].concat();
            for gap in 0..=board.len() {
                let mut row = board.to_vec();
                row.insert(gap, ball);
                if let Some(mut play) = self.clear(&settle(row), &rest, moves - 1) {
                    play.push(format!("{gap} {}\n", char::from(ball)));
                    return Some(play);
                }
            }
        }
        None
    }

    /// The moves that `row` needs if the hand has every colour and groups wait to be removed. Its first ball stands
    /// for `group` balls.
    fn lower_bound(&mut self, row: &[u8], group: usize) -> usize {
        let Some((colour, rest)) = row.split_first() else { return 0 };
        let key = (row.to_vec(), group);
        if let Some(&known) = self.bounds.get(&key) {
            return known;
        }
        let mut least = 3 - group + self.lower_bound(rest, 1);
        for next in (0..rest.len()).filter(|&next| rest[next] == *colour) {
            let (between, onwards) = rest.split_at(next);
            least = least.min(self.lower_bound(between, 1) + self.lower_bound(onwards, 3.min(group + 1)));
        }
        self.bounds.insert(key, least);
        least
    }
}

/// The row once no three equal balls stand together.
fn settle(row: Vec<u8>) -> Vec<u8> {
    let kept: Vec<u8> = row.chunk_by(u8::eq).filter(|run| run.len() < 3).flatten().copied().collect();
    if kept.len() == row.len() { row } else { settle(kept) }
}
