//! Spares the wall limit on each case of a submission that forgets to flush, and so waits for its interactor for ever.
//!
//! Its first such case gets the whole wait. So this can change when a submission fails, but not whether it does.

use std::collections::HashSet;
use std::sync::Mutex;

use super::{Executor, Fault, Wanted};
use crate::executor::job::{Job, Outcome};
use crate::sandbox::Excess;
use crate::store::{Digest, digest_of};

pub struct Impatient<E> {
    inner: E,
    /// The pairs of programs that have run out of wall time.
    idlers: Mutex<HashSet<Digest>>,
}

impl<E> Impatient<E> {
    pub fn new(inner: E) -> Self {
        Self { inner, idlers: Mutex::default() }
    }
}

impl<E: Executor> Executor for Impatient<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        let Some(interactor) = job.interactor() else { return self.inner.execute(job, wanted) };
        let pair = digest_of(&(&job.folders, &interactor.job.folders));
        let impatient = self.idlers.lock().unwrap().contains(&pair);
        let outcome = self.inner.execute(&Job { impatient, ..job.clone() }, wanted)?;
        let is_trusted = !(outcome.doubtful || job.rough || interactor.recorded);
        if is_trusted && outcome.measurement.excess == Some(Excess::Wall) {
            self.idlers.lock().unwrap().insert(pair);
        }
        Ok(outcome)
    }
}
