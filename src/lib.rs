//! Judges programs as an online judge does: it builds them, runs them in a sandbox on a problem's cases, and gives a
//! verdict. This library does from Rust what `judge run` does from a shell, and works inside `cargo test`.
//!
//! ```no_run
//! use judge::{Verdict, Workspace};
//!
//! let judged = Workspace::open(".")?.judge_file("submissions/zuma-game/mine.py", "zuma-game")?;
//! assert_eq!(judged.verdict, Verdict::Accepted, "\n{judged}");
//! # Ok::<(), judge::Error>(())
//! ```
//!
//! `docs/library.md` says what it does to the process that it runs in. `docs/architecture.md` shows how its private
//! modules fit together.

mod authoring;
mod build;
mod cli;
mod compare;
mod course;
mod description;
// Not for the whole crate, where the lint would count all that `internals` exports.
#[warn(missing_docs)]
mod embedding;
mod event;
mod executor;
mod export;
mod import;
#[doc(hidden)]
pub mod internals;
mod judging;
mod language;
mod problem;
mod report;
mod sandbox;
mod scheduler;
mod setup;
mod site;
mod store;
mod text;
mod verdict;
mod workspace;

pub use embedding::{Case, Error, Judgement, Verdict, Workspace};

/// Runs the `judge` command on this process's arguments. It prints, and takes over the signals that end a process.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
