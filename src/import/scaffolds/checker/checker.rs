//! Runs as `checker INPUT ANSWER FEEDBACK/` with the output on stdin, and exits with 42 to accept or 43 to reject.

use std::io::Read;
use std::process::ExitCode;

fn main() -> ExitCode {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let numbers: Vec<i32> = input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let mut output = Vec::new();
    std::io::stdin().read_to_end(&mut output).unwrap();
    let position = String::from_utf8_lossy(&output).trim().parse::<usize>().ok();
    if position.and_then(|position| numbers.get(position.checked_sub(1)?)) == numbers.iter().max() {
        return ExitCode::from(42);
    }
    eprintln!("this is not the position of a greatest number");
    ExitCode::from(43)
}
