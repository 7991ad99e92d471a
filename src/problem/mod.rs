//! A problem, as every later stage knows it, whatever format it was loaded from.

mod cases;
mod function;
mod native;

pub use cases::{Case, MAX_CASES, SAMPLE_GROUP};
pub use native::{PROBLEM_FILE, SOLUTIONS_FOLDER};

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use crate::compare::Rule;
use crate::settings::SettingsError;
use crate::signature::Signature;

#[derive(Clone, Debug)]
pub struct Problem {
    pub id: String,
    pub title: String,
    pub folder: PathBuf,
    pub limits: Limits,
    /// `None` for a stdin/stdout problem.
    pub signature: Option<Signature>,
    pub rule: Rule,
    /// Samples first.
    pub cases: Vec<Case>,
    pub reference: Option<PathBuf>,
    /// Decides in place of `rule`.
    pub checker: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
}

/// For one case, before a language's time factor and memory allowance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
}

#[derive(Debug, thiserror::Error)]
pub enum ProblemError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// Something wrong with one of the problem's files or folders.
    #[error("{}: {message}", path.display())]
    File { path: PathBuf, message: String },
}

impl ProblemError {
    /// The message gives the cause and the next step.
    pub fn in_file(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self::File { path: path.into(), message: message.to_string() }
    }
}
