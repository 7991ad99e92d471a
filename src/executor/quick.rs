//! Tries a job's quicker form first. The outcome is the job's own, so the cache need not know which form gave it.

use super::{Executor, Fault, Wanted};
use crate::executor::job::{Job, Outcome, Quicker};

pub struct Quick<E>(pub E);

impl<E: Executor> Executor for Quick<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        match job.quicker.as_deref() {
            None => self.0.execute(job, wanted),
            Some(Quicker::Done(outcome)) => Ok(Outcome::clone(outcome)),
            Some(Quicker::Job { job: quicker, may_be_to_blame }) => {
                let outcome = self.0.execute(quicker, wanted)?;
                let stands =
                    outcome.ran_cleanly(quicker) || !may_be_to_blame(&format!("{}{}", outcome.stderr, outcome.stdout));
                if stands { Ok(outcome) } else { self.0.execute(job, wanted) }
            }
        }
    }
}
