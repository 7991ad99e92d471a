//! Tries a job's quicker form first. The outcome is the job's own, so the cache need not know which form gave it.

use super::{Executor, Fault, Wanted};
use crate::job::{Job, Outcome};

pub struct Quick<E>(pub E);

impl<E: Executor> Executor for Quick<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        if let Some(quicker) = &job.quicker {
            let outcome = self.0.execute(&quicker.job, wanted)?;
            let said = || format!("{}{}", outcome.stderr, outcome.stdout);
            if outcome.ran_cleanly(&quicker.job) || !(quicker.may_be_to_blame)(&said()) {
                return Ok(outcome);
            }
        }
        self.0.execute(job, wanted)
    }
}
