//! Problems on a grid, against listing every square, path or painting.

use super::inputs::{Dice, assert_agree, grids, sequences};

reference!(diagonal, "dungeon-game-diagonal");
reference!(dungeon, "dungeon-game");
reference!(falling, "minimum-falling-path-sum");
reference!(houses, "paint-house-ii");
reference!(square, "maximal-square");

type Grid = Vec<Vec<i32>>;

#[test]
fn maximal_square() {
    let search = |grid: &Grid| {
        let fits = |side: usize| {
            let filled = |rows: &[Vec<i32>], left: usize| rows.iter().all(|row| !row[left..left + side].contains(&0));
            grid.windows(side).any(|rows| (0..=grid[0].len() - side).any(|left| filled(rows, left)))
        };
        (1..=grid[0].len()).filter(|&side| fits(side)).max().map_or(0, |side| (side * side) as i32)
    };
    let as_text = |row: Vec<i32>| row.into_iter().map(|cell| if cell == 0 { '0' } else { '1' }).collect();
    let reference = |grid: Grid| square::Solution::maximal_square(grid.into_iter().map(as_text).collect());
    // One random cell in ten is a 0, which leaves room for large squares.
    assert_agree([grids(3, 4, &[0, 1]), Dice::draw(500, |dice| dice.grid([1..=9, 1..=9], 0..=9))], reference, search);
}

/// The least sum of one cell from each row, where `may_follow` says which columns can come one after the other.
fn cheapest_choice(grid: &Grid, may_follow: fn(usize, usize) -> bool) -> i32 {
    let columns: Vec<usize> = (0..grid[0].len()).collect();
    let choices = sequences(grid.len()..=grid.len(), &columns).into_iter();
    let allowed = choices.filter(|choice| choice.windows(2).all(|pair| may_follow(pair[0], pair[1])));
    allowed.map(|choice| grid.iter().zip(choice).map(|(row, column)| row[column]).sum()).min().unwrap()
}

#[test]
fn minimum_falling_path_sum() {
    let tiny = grids(3, 3, &[-2, 3]).into_iter().filter(|grid| grid.len() == grid[0].len()).collect();
    let random = Dice::draw(150, |dice| {
        let n = dice.roll(2..=5);
        dice.grid([n..=n, n..=n], -100..=100)
    });
    let search = |grid: &Grid| cheapest_choice(grid, |from, to| from.abs_diff(to) <= 1);
    assert_agree([tiny, random], falling::Solution::min_falling_path_sum, search);
}

#[test]
fn paint_house_ii() {
    let tiny = [grids(3, 2, &[1, 2, 20]), grids(3, 3, &[1, 2])].concat().into_iter().filter(|grid| grid[0].len() > 1);
    let inputs = [tiny.collect(), Dice::draw(300, |dice| dice.grid([1..=5, 2..=4], 1..=20))];
    assert_agree(inputs, houses::Solution::min_cost_ii, |grid| cheapest_choice(grid, |from, to| from != to));
}

/// Sends the knight along every route with each starting health in turn, until one gets him through.
fn check_dungeon(reference: fn(Grid) -> i32, steps: &[(usize, usize)]) {
    fn survives(grid: &Grid, steps: &[(usize, usize)], (row, column): (usize, usize), health: i32) -> bool {
        let Some(room) = grid.get(row).and_then(|rooms| rooms.get(column)) else { return false };
        let arrived = (row + 1, column + 1) == (grid.len(), grid[0].len());
        let onwards =
            |(down, right): &(usize, usize)| survives(grid, steps, (row + down, column + right), health + room);
        health + room > 0 && (arrived || steps.iter().any(onwards))
    }
    let tiny = [grids(2, 3, &[-3, -1, 0, 2]), grids(3, 3, &[-2, 3])].concat();
    let inputs = [tiny, Dice::draw(500, |dice| dice.grid([1..=6, 1..=6], -20..=15))];
    assert_agree(inputs, reference, |grid| (1..1000).find(|&health| survives(grid, steps, (0, 0), health)).unwrap());
}

#[test]
fn dungeon_game() {
    check_dungeon(dungeon::Solution::calculate_minimum_hp, &[(0, 1), (1, 0)]);
}

#[test]
fn dungeon_game_diagonal() {
    check_dungeon(diagonal::Solution::calculate_minimum_hp, &[(0, 1), (1, 0), (1, 1)]);
}
