//! Problems about emptying a row, against trying every order of moves.

use super::inputs::{Dice, assert_agree, sequences};

reference!(balloons, "burst-balloons");
reference!(boxes, "remove-boxes");
reference!(stones, "stone-game-ix");

fn without(row: &[i32], start: usize, length: usize) -> Vec<i32> {
    [&row[..start], &row[start + length..]].concat()
}

#[test]
fn stone_game_ix() {
    fn alice_wins(heap: &[i32], sum: i32, alices_turn: bool) -> bool {
        // Equal stones are the same move.
        let mut outcomes = (0..heap.len()).filter(|&at| !heap[..at].contains(&heap[at])).map(|at| {
            let sum = sum + heap[at];
            if sum % 3 == 0 { !alices_turn } else { alice_wins(&without(heap, at, 1), sum, !alices_turn) }
        });
        !heap.is_empty() && if alices_turn { outcomes.any(|wins| wins) } else { outcomes.all(|wins| wins) }
    }
    let heap_with = |counts: &Vec<usize>| [vec![1; counts[0]], vec![2; counts[1]], vec![3; counts[2]]].concat();
    let every_heap = sequences(3..=3, &[0, 1, 2, 3, 4, 5, 6, 7]).iter().skip(1).map(heap_with).collect();
    let random = Dice::draw(300, |dice| dice.row(1..=8, 1..=10_000));
    assert_agree([every_heap, random], stones::Solution::stone_game_ix, |heap| alice_wins(heap, 0, true));
}

#[test]
fn burst_balloons() {
    fn most(row: &[i32]) -> i32 {
        let coins = |at: usize| row[at.saturating_sub(1)..row.len().min(at + 2)].iter().product::<i32>();
        (0..row.len()).map(|at| coins(at) + most(&without(row, at, 1))).max().unwrap_or(0)
    }
    let inputs = [sequences(1..=4, &[0, 1, 2, 5, 100]), Dice::draw(60, |dice| dice.row(5..=7, 0..=100))];
    assert_agree(inputs, balloons::Solution::max_coins, |row| most(row));
}

#[test]
fn remove_boxes() {
    fn most(row: &[i32], known: &mut std::collections::HashMap<Vec<i32>, i32>) -> i32 {
        if let Some(&points) = known.get(row) {
            return points;
        }
        let mut best = 0;
        for start in 0..row.len() {
            for length in 1..=row[start..].iter().take_while(|&&colour| colour == row[start]).count() {
                best = best.max((length * length) as i32 + most(&without(row, start, length), known));
            }
        }
        known.insert(row.to_vec(), best);
        best
    }
    let known = std::cell::RefCell::default();
    let inputs = [sequences(1..=7, &[1, 2, 3]), Dice::draw(60, |dice| dice.row(8..=12, 1..=3))];
    assert_agree(inputs, boxes::Solution::remove_boxes, |row| most(row, &mut known.borrow_mut()));
}
