//! What comes of a task, and what can keep a worker from finishing one.

use super::conclusion;
use crate::event::SubmissionResult;
use crate::judging::Fault;
use crate::problem::ProblemError;
use crate::site::database::{self, Claim, Conclusion, DatabaseError, Progress};
use crate::verdict::Verdict;

pub enum Outcome {
    Decided(Conclusion),
    /// JE, unless another worker does better, and its cause.
    Undecided(Conclusion, String),
    /// It was stopped with cases left, when it had come this far.
    Postponed(Progress),
}

pub enum Setback {
    Database(DatabaseError),
    /// Of this machine, or of the problem.
    Fault(String),
}

impl Outcome {
    pub fn of(result: &SubmissionResult) -> Self {
        let conclusion = conclusion::of(result);
        match result.cases.iter().find(|case| case.verdict == Verdict::JudgeError) {
            Some(case) => Self::Undecided(conclusion, case.message.clone()),
            None if result.is_undecided() => Self::Undecided(conclusion, result.message.clone()),
            None => Self::Decided(conclusion),
        }
    }

    pub fn fault(claim: &Claim, cause: String) -> Self {
        Self::Undecided(conclusion::undecided(claim, cause.clone()), cause)
    }

    /// Sets a field that the student may see.
    pub fn show(&mut self, name: &str, value: serde_json::Value) {
        if let Some(conclusion) = self.conclusion() {
            conclusion::show(conclusion, name, value);
        }
    }

    pub fn conclusion(&mut self) -> Option<&mut Conclusion> {
        match self {
            Self::Decided(conclusion) | Self::Undecided(conclusion, _) => Some(conclusion),
            Self::Postponed(_) => None,
        }
    }

    pub fn rewrite(&mut self, change: &dyn Fn(&str) -> String) {
        let Some(Conclusion { whole, redacted, .. }) = self.conclusion() else { return };
        [whole, redacted].into_iter().for_each(|json| conclusion::rewrite(json, change));
        if let Self::Undecided(_, cause) = self {
            *cause = change(cause);
        }
    }
}

impl Setback {
    pub fn fault(cause: impl ToString) -> Self {
        Self::Fault(cause.to_string())
    }

    pub fn outcome(self, claim: &Claim) -> database::Result<Outcome> {
        match self {
            Self::Database(error @ DatabaseError::Unreachable(_)) => Err(error),
            Self::Database(error) => Ok(Outcome::fault(claim, error.to_string())),
            Self::Fault(cause) => Ok(Outcome::fault(claim, cause)),
        }
    }
}

impl From<DatabaseError> for Setback {
    fn from(error: DatabaseError) -> Self {
        Self::Database(error)
    }
}

impl From<Fault> for Setback {
    fn from(fault: Fault) -> Self {
        Self::fault(fault)
    }
}

impl From<ProblemError> for Setback {
    fn from(error: ProblemError) -> Self {
        Self::fault(error)
    }
}

impl From<std::io::Error> for Setback {
    fn from(cause: std::io::Error) -> Self {
        Self::fault(format!(
            "cannot lay the problem out in the cache: {cause}; free some space, or set JUDGE_CACHE_DIR"
        ))
    }
}
