//! Times the practice site on each database: its queue, the wait for a verdict, and every route.
//!
//! `cargo bench --bench site -- [sqlite|postgresql] [verdicts|routes|queue]` runs all of it, or what is named.
//! `SITE_JUDGE` names another binary to time, and `SITE_SUBMISSIONS` how many are stored first, a hundred for each
//! student. It fails on a wrong verdict or a figure over its target.

#[path = "../../tests/cli/class.rs"]
mod class;
mod course;
#[path = "../../tests/cli/postgres.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod postgres;
mod queue;
mod routes;
#[path = "../../tests/cli/server.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod server;
mod verdicts;
#[path = "../../tests/cli/workspace.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use course::Course;
use postgres::Postgres;

/// For what the site adds to `judge run`, and for the 99th percentile of a page's requests.
const TARGET_MS: f64 = 50.0;

const DATABASES: [&str; 2] = ["sqlite", "postgresql"];

/// Each says whether it met its targets.
type Part = fn(&Course) -> bool;
const PARTS: [(&str, Part); 3] = [("verdicts", verdicts::time), ("queue", queue::time), ("routes", routes::time)];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let part_names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = words.iter().find(|word| !DATABASES.iter().chain(&part_names).any(|known| known == word)) {
        eprintln!("`{unknown}` is none of {DATABASES:?} and {part_names:?}");
        return ExitCode::FAILURE;
    }
    let is_named = |name: &&str| words.iter().any(|word| word == name);
    let is_wanted = |name: &str, among: &[&str]| is_named(&name) || !among.iter().any(is_named);
    let judge = std::env::var_os("SITE_JUDGE").map_or(env!("CARGO_BIN_EXE_judge").into(), PathBuf::from);
    let judge = judge.canonicalize().expect("SITE_JUDGE names no file");
    let stored = std::env::var("SITE_SUBMISSIONS")
        .map_or(100_000, |count| count.parse().expect("SITE_SUBMISSIONS is no number"));
    println!("{}", judge.display());
    let mut all_fine = true;
    for name in DATABASES.into_iter().filter(|name| is_wanted(name, &DATABASES)) {
        let course = Course::new(&judge, (name == "postgresql").then(Postgres::start), stored);
        println!("\n== {name}, with {stored} submissions from {} students", course.tokens.len());
        for (_, part) in PARTS.into_iter().filter(|(name, _)| is_wanted(name, &part_names)) {
            all_fine &= part(&course);
        }
    }
    if all_fine { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// The least time that this share of them keep within, in milliseconds.
fn percentile(times: &[Duration], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[((times.len() as f64 * share).ceil() as usize).max(1) - 1].as_secs_f64() * 1000.0
}

fn remark(is_fine: bool) -> &'static str {
    if is_fine { "" } else { "  MISSED" }
}
