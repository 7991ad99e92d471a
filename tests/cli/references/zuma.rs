//! Both Zuma references, against a search that tries every ball in every gap and prunes nothing.

use std::collections::BTreeSet;

use super::inputs::{Dice, sequences};
use super::zuma_checker::checker;

reference!(game, "zuma-game");

#[expect(dead_code, reason = "its `main` is for the judge")]
#[path = "../../../problems/zuma-moves/reference.rs"]
mod moves;

const TRIPLES: [&str; 5] = ["RRR", "YYY", "BBB", "GGG", "WWW"];

fn settled(mut board: String) -> String {
    while let Some((start, triple)) = TRIPLES.iter().find_map(|triple| Some((board.find(triple)?, triple))) {
        board = board[..start].to_owned() + board[start..].trim_start_matches(&triple[..1]);
    }
    board
}

fn fewest_moves(board: &str, hand: &str) -> i32 {
    let mut states = BTreeSet::from([(board.to_owned(), hand.to_owned())]);
    for moves in 1..=hand.len() as i32 {
        for (board, hand) in std::mem::take(&mut states) {
            for (ball, gap) in hand.chars().flat_map(|ball| (0..=board.len()).map(move |gap| (ball, gap))) {
                let mut next = board.clone();
                next.insert(gap, ball);
                states.insert((settled(next), hand.replacen(ball, "", 1)));
            }
        }
        if states.iter().any(|(board, _)| board.is_empty()) {
            return moves;
        }
    }
    -1
}

/// Checks both references on one input, and returns its answer.
fn check(board: &str, hand: &str) -> i32 {
    let (input, fewest) = (format!("{board}\n{hand}\n"), fewest_moves(board, hand));
    assert_eq!(game::Solution::find_min_step(board.into(), hand.into()), fewest, "on {input:?}");
    let output = moves::solve(&input);
    let verdict = checker::check(&input, &fewest.to_string(), output.as_bytes());
    assert!(verdict.is_ok(), "{verdict:?} for {output:?} on {input:?}");
    fewest
}

#[test]
fn every_tiny_game() {
    let hands: Vec<_> = sequences(1..=3, &['B', 'R', 'Y']).into_iter().filter(|hand| hand.is_sorted()).collect();
    // Colours are interchangeable, so the first ball may as well be red.
    for rest in sequences(0..=4, &['B', 'R', 'Y']) {
        let board = format!("R{}", String::from_iter(rest));
        if settled(board.clone()) == board {
            for hand in &hands {
                check(&board, &String::from_iter(hand));
            }
        }
    }
}

#[test]
fn random_games() {
    let answers = Dice::draw(150, |dice| {
        let ball = |dice: &mut Dice| &TRIPLES[dice.roll(0..=2) as usize][..1];
        // Pairs put inside one another make the chain reactions that a uniform board seldom has.
        let mut board = ball(dice).to_owned();
        for _ in 0..dice.roll(1..=6) {
            let mut longer = board.clone();
            longer
                .insert_str(dice.roll(0..=board.len() as i32) as usize, &ball(dice).repeat(dice.roll(1..=2) as usize));
            if settled(longer.clone()) == longer {
                board = longer;
            }
        }
        let hand: String = (0..dice.roll(2..=5)).map(|_| ball(dice)).collect();
        check(&board, &hand)
    });
    assert!([-1, 1, 2, 3, 4].iter().all(|answer| answers.contains(answer)), "the games are too alike: {answers:?}");
}

#[test]
fn boards_that_need_a_pair_split() {
    assert_eq!(check("RRWWRRBBRR", "WB"), 2);
    assert_eq!(check("RRYGGYYRRYYGGYRR", "GGBBB"), 5);
}
