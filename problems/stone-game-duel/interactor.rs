//! Plays whichever side the submission leaves, and wins whenever that can be done.

use std::io::BufRead;
use std::process::ExitCode;

fn main() -> ExitCode {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let input = std::fs::read_to_string(&paths[0]).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    println!("{}\n{}", words[0], words[1..].join(" "));
    let stones: Vec<usize> = words[1..].iter().map(|word| word.parse().unwrap()).collect();
    let (message, code) = match play(&stones) {
        // `judge gen` keeps cases that differ in this.
        Ok(()) => (kind_of_game(&stones), 42),
        Err(mistake) => (mistake, 43),
    };
    std::fs::write(format!("{}judgemessage.txt", paths[2]), message).unwrap();
    ExitCode::from(code)
}

fn play(stones: &[usize]) -> Result<(), String> {
    let lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut words =
        lines.flat_map(|line| String::from_utf8_lossy(&line).split_whitespace().map(String::from).collect::<Vec<_>>());
    let is_alice = match words.next().as_deref() {
        Some("Alice") => true,
        Some("Bob") => false,
        _ => return Err("the first word must be Alice or Bob".into()),
    };
    let (mut heap, mut sum): (Vec<usize>, usize) = ((1..=stones.len()).collect(), 0);
    for turn in 1..=stones.len() {
        let is_theirs = (turn % 2 == 1) == is_alice;
        let place = if is_theirs {
            let word = words.next().ok_or(format!("the output ended before turn {turn}"))?;
            let place = word.parse().ok().and_then(|number| heap.binary_search(&number).ok());
            place.ok_or(format!("on turn {turn}, `{word:.20}` is not the number of a stone in the heap"))?
        } else {
            let place = best_move(stones, &heap, sum);
            println!("{}", heap[place]);
            place
        };
        sum += stones[heap.remove(place) - 1];
        if sum % 3 == 0 {
            return if is_theirs { Err(format!("you lost on turn {turn}, with a sum of {sum}")) } else { Ok(()) };
        }
    }
    if is_alice { Err("the heap ran out, so you lost".into()) } else { Ok(()) }
}

/// A place in `heap`. Among moves that are as good as each other, the sum so far picks, so that games vary.
fn best_move(stones: &[usize], heap: &[usize], sum: usize) -> usize {
    let wins = [0, 1, 2].map(|rest| sum == 0 && opening_wins(stones, rest));
    let merit = |place: &usize| {
        let stone = stones[heap[*place] - 1];
        (wins[stone % 3], (sum + stone) % 3 != 0)
    };
    (0..heap.len()).map(|place| (place + sum) % heap.len()).rev().max_by_key(merit).unwrap()
}

/// After the opening, the safe moves are the same whoever makes them, so they can be counted in any order.
fn opening_wins(stones: &[usize], opening: usize) -> bool {
    let mut left = [0, 1, 2].map(|rest| stones.iter().filter(|stone| *stone % 3 == rest).count());
    let (mut safe_moves, mut sum, mut next) = (left[0], 0, opening);
    while next != 0 && left[next] > 0 {
        left[next] -= 1;
        sum = (sum + next) % 3;
        (safe_moves, next) = (safe_moves + 1, sum);
    }
    sum != 0 && safe_moves < stones.len() && safe_moves % 2 == 1
}

fn kind_of_game(stones: &[usize]) -> String {
    let [zeros, ones, twos] = [0, 1, 2].map(|rest| stones.iter().filter(|stone| *stone % 3 == rest).count());
    let wins = [1, 2].map(|opening| opening_wins(stones, opening));
    format!("winning openings: {wins:?}, zeros modulo 2: {}, difference: {}", zeros % 2, ones.abs_diff(twos).min(3))
}
