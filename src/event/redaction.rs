//! What students may see of a result. Every report or API that they read goes through here.

use super::{CaseResult, SubmissionResult};
use crate::verdict::Verdict;

impl SubmissionResult {
    /// A hidden case keeps only its name and verdict: an exception's text, or even a time, can carry its input.
    pub fn redacted(&self) -> Self {
        // With no failed case, the message is the compiler's, or for JE may quote the problem's checker.
        let is_public = self.first_failure().is_none_or(|case| case.public) && self.verdict != Verdict::JudgeError;
        let case = |case: &CaseResult| match case.public && case.verdict != Verdict::JudgeError {
            true => case.clone(),
            false => {
                CaseResult { verdict: case.verdict, ..CaseResult::undecided(&case.name, case.public, String::new()) }
            }
        };
        Self {
            message: if is_public { self.message.clone() } else { String::new() },
            cases: self.cases.iter().map(case).collect(),
            ..self.clone()
        }
    }
}
