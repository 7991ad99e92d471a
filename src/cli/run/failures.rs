//! The case that each submission failed last, which is the one to try first after a save.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::event::SubmissionResult;
use crate::workspace::Submission;

#[derive(Default)]
pub struct Failures(HashMap<PathBuf, String>);

impl Failures {
    pub fn has(&self, submission: &Submission) -> bool {
        self.0.contains_key(&submission.source.path)
    }

    pub fn put_first(&self, Submission { source, problem, .. }: &mut Submission) {
        let failed = self.0.get(&source.path);
        if let Some(place) = failed.and_then(|name| problem.cases.iter().position(|case| case.name == *name)) {
            Arc::make_mut(problem).cases[..=place].rotate_right(1);
        }
    }

    /// A source that does not build keeps its failure for the next save.
    pub fn note(&mut self, result: &SubmissionResult) {
        match result.first_failure() {
            Some(case) => _ = self.0.insert(result.path.clone(), case.name.clone()),
            None if result.cases.is_empty() => {}
            None => _ = self.0.remove(&result.path),
        }
    }
}
