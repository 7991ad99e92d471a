//! The exit codes, and the one that each kind of error and result leads to.

use std::io;

use crate::event::Event;
use crate::judging::Fault;
use crate::problem::ProblemError;
use crate::store::StoreError;
use crate::workspace::WorkspaceError;

/// When several apply, the greatest is the one to exit with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    AsExpected = 0,
    /// A result is not as expected, tests are stale, or a counterexample was found.
    Unexpected = 1,
    /// Bad usage, settings or problem, or nothing to judge.
    BadInput = 2,
    /// The judge could not decide.
    Undecided = 3,
}

impl Status {
    pub fn of(event: &Event) -> Self {
        match event {
            Event::Judged(result) if result.is_undecided() => Self::Undecided,
            Event::Judged(result) if !result.is_as_expected() => Self::Unexpected,
            Event::Unmatched { paths, ignored: false } if !paths.is_empty() => Self::Unexpected,
            Event::Verified(problem) if problem.broken => Self::BadInput,
            Event::Verified(problem) if !problem.is_sound() => Self::Unexpected,
            _ => Self::AsExpected,
        }
    }
}

/// What stops a command.
#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn bad_input(message: impl ToString) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }

    pub fn undecided(message: impl ToString) -> Self {
        Self { status: Status::Undecided, message: message.to_string() }
    }
}

impl From<WorkspaceError> for Failure {
    fn from(error: WorkspaceError) -> Self {
        Self::bad_input(error)
    }
}

impl From<ProblemError> for Failure {
    fn from(error: ProblemError) -> Self {
        Self::bad_input(error)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::undecided(fault)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Fault::from(error).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Fault::from(error).into()
    }
}
