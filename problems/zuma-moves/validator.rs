//! Rejects a board that starts with three equal balls in a row. The bounds in problem.toml cover the rest.

use std::io;
use std::process::ExitCode;

fn main() -> io::Result<ExitCode> {
    let input = io::read_to_string(io::stdin())?;
    let board = input.split_whitespace().next().unwrap_or_default();
    if let Some(run) = board.as_bytes().chunk_by(u8::eq).find(|run| run.len() >= 3) {
        eprintln!("the board has {} {} balls in a row, and may start with at most 2", run.len(), char::from(run[0]));
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
