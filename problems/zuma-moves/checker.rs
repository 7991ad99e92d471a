//! Replays the submission's moves, and accepts any play that empties the board in as few moves as the answer.
//!
//! Run as `checker INPUT ANSWER FEEDBACK_DIR/`, with the submission's output on stdin.

use std::io::{self, Read};
use std::process::ExitCode;
use std::{env, fs};

const ACCEPT: u8 = 42;
const REJECT: u8 = 43;

#[derive(Debug)]
pub enum Failure {
    /// The submission's output is wrong.
    Wrong(String),
    /// The case or the call is at fault, so there is no verdict.
    Fault(String),
}

use Failure::{Fault, Wrong};

fn main() -> ExitCode {
    let (code, reason) = match check_files() {
        Ok(()) => return ExitCode::from(ACCEPT),
        Err(Wrong(reason)) => (ExitCode::from(REJECT), reason),
        Err(Fault(reason)) => (ExitCode::FAILURE, reason),
    };
    eprintln!("{reason}");
    code
}

fn check_files() -> Result<(), Failure> {
    let file = |position| {
        let path = env::args_os().nth(position).ok_or(Fault("usage: checker INPUT ANSWER FEEDBACK_DIR/".into()))?;
        fs::read_to_string(&path).map_err(|error| Fault(format!("cannot read {path:?}: {error}")))
    };
    let mut output = Vec::new();
    io::stdin().read_to_end(&mut output).map_err(|error| Fault(format!("cannot read the output: {error}")))?;
    check(file(1)?.trim_start_matches('\u{feff}'), file(2)?.trim_start_matches('\u{feff}'), &output)
}

pub fn check(input: &str, answer: &str, output: &[u8]) -> Result<(), Failure> {
    let [board, hand] = input.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Fault("the input is not a board and a hand".into()));
    };
    let Some(Ok(fewest)) = answer.split_whitespace().next().map(str::parse::<i32>) else {
        return Err(Fault("the answer does not start with a number".into()));
    };
    match replay(board.into(), hand.into(), output).map_err(Wrong)? {
        moves if moves == fewest => Ok(()),
        -1 => Err(Wrong("the output is -1, but the board can be emptied".into())),
        moves if fewest == -1 || moves < fewest => {
            Err(Fault(format!("the answer is {fewest}, but the submission emptied the board in {moves}")))
        }
        moves => Err(Wrong(format!("the board is emptied in {moves} moves, but it can be done in {fewest}"))),
    }
}

/// The number on the output's first line, if the rest bears it out.
fn replay(mut board: Vec<u8>, mut hand: Vec<u8>, output: &[u8]) -> Result<i32, String> {
    let mut words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let moves = number(words.next(), "the number of moves", -1, hand.len())?;
    for turn in 1..=moves {
        if board.is_empty() {
            return Err(format!("the board is already empty before move {turn}"));
        }
        let gap = number(words.next(), &format!("the position in move {turn}"), 0, board.len())?;
        let colour = words.next();
        let Some(pick) = hand.iter().position(|&ball| colour == Some(&[ball])) else {
            return Err(format!(
                "move {turn} needs a ball from the hand {}, found {}",
                hand.escape_ascii(),
                show(colour)
            ));
        };
        board.insert(gap as usize, hand.remove(pick));
        while let Some(first) = (2..board.len()).find(|&at| board[at - 2..at] == [board[at]; 2]) {
            let end = (first..board.len()).find(|&at| board[at] != board[first]).unwrap_or(board.len());
            board.drain(first - 2..end);
        }
    }
    if moves >= 0 && !board.is_empty() {
        return Err(format!("the moves leave {} on the board", board.escape_ascii()));
    }
    match words.next() {
        None => Ok(moves),
        extra => Err(format!("expected the end of the output, found {}", show(extra))),
    }
}

fn number(word: Option<&[u8]>, what: &str, least: i32, most: usize) -> Result<i32, String> {
    word.and_then(|word| std::str::from_utf8(word).ok()?.parse().ok())
        .filter(|value| (least..=most as i32).contains(value))
        .ok_or_else(|| format!("{what} must be from {least} to {most}, found {}", show(word)))
}

/// A word of the output, made short and printable.
fn show(word: Option<&[u8]>) -> String {
    match word {
        None => "the end of the output".into(),
        Some(word) if word.len() > 20 => format!("`{}...`", word[..20].escape_ascii()),
        Some(word) => format!("`{}`", word.escape_ascii()),
    }
}
