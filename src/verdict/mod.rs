//! The eight verdicts, and the pure function that gives one from a job's outcome.

mod expectation;
mod hints;
mod interaction;
mod ruling;

pub use expectation::{Bound, Expectation, Glob, Inquiry, Requirement, Score, Verdicts};
pub use interaction::rule_interaction;
pub use ruling::{Points, Ruling, rule};

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// A fault that is not the submission's.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    pub const ALL: [Self; 8] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::JudgeError,
    ];

    /// The short form, such as `WA`.
    pub fn code(self) -> &'static str {
        self.spellings().0
    }

    /// The long form, such as `wrong answer`.
    pub fn words(self) -> &'static str {
        self.spellings().1
    }

    /// Reads either form, in any letter case and with any separators, as in the folder name `wrong_answer`.
    pub fn named(name: &str) -> Option<Self> {
        let letters = |text: &str| text.replace([' ', '_', '-'], "").to_ascii_lowercase();
        let name = letters(name);
        Self::ALL.into_iter().find(|verdict| name == letters(verdict.code()) || name == letters(verdict.words()))
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::CompileError => ("CE", "compile error"),
            Self::JudgeError => ("JE", "judge error"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.code())
    }
}
