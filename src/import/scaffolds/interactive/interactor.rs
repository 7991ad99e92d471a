//! Runs as `interactor INPUT ANSWER FEEDBACK/`, talks with the submission on stdin and stdout, and exits with 42 to
//! accept or 43 to reject.

use std::cmp::Ordering;
use std::process::ExitCode;

fn main() -> ExitCode {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let numbers: Vec<i32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", numbers[0]);
    let mut lines = std::io::stdin().lines();
    for _ in 0..10 {
        let Some(guess) = lines.next().and_then(|line| line.ok()?.trim().parse::<i32>().ok()) else {
            eprintln!("a guess was due, and none came");
            return ExitCode::from(43);
        };
        match numbers[1].cmp(&guess) {
            Ordering::Greater => println!("higher"),
            Ordering::Less => println!("lower"),
            Ordering::Equal => {
                println!("correct");
                return ExitCode::from(42);
            }
        }
    }
    eprintln!("ten guesses did not find the number");
    ExitCode::from(43)
}
