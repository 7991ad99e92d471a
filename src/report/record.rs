//! All that a run told, kept once for the reports that cannot be written until it ends.

use std::path::PathBuf;
use std::time::Duration;

use crate::event::{Event, Gradebook, SubmissionResult, Verification};

#[derive(Debug, Default)]
pub struct Record {
    pub sandboxed: bool,
    pub notices: Vec<String>,
    pub results: Vec<SubmissionResult>,
    pub problems: Vec<Verification>,
    pub gradebook: Option<Gradebook>,
    /// Source files that match no problem, and whether they fail the run.
    pub unmatched: Vec<PathBuf>,
    pub unmatched_fails: bool,
    pub elapsed: Duration,
}

impl Record {
    pub fn take(&mut self, event: &Event) {
        match event {
            Event::Started { sandboxed, .. } => self.sandboxed = *sandboxed,
            Event::Notice(notice) => self.notices.push(notice.clone()),
            Event::Building { .. } | Event::Advanced { .. } => {}
            Event::Judged(result) => self.results.push((**result).clone()),
            Event::Verified(problem) => self.problems.push((**problem).clone()),
            Event::Graded(gradebook) => self.gradebook = Some((**gradebook).clone()),
            Event::Unmatched { paths, ignored } => (self.unmatched, self.unmatched_fails) = (paths.clone(), !ignored),
            Event::Finished { elapsed } => self.elapsed = *elapsed,
        }
    }
}
