//! Spends less on a program that has stood idle until its wall limit, as one does that forgets to flush.
//!
//! Its first such case gets the whole wait, and a lone repeat. Later ones get no repeat, and a sure deadlock no wait.

use std::collections::HashSet;
use std::sync::Mutex;

use super::{Executor, Fault, Wanted};
use crate::executor::job::{Job, Outcome};
use crate::sandbox::Excess;
use crate::store::{Digest, digest_of};

pub struct Impatient<E> {
    inner: E,
    /// The programs that have run out of wall time, each with its interactor.
    idlers: Mutex<HashSet<Digest>>,
}

impl<E> Impatient<E> {
    pub fn new(inner: E) -> Self {
        Self { inner, idlers: Mutex::default() }
    }
}

impl<E: Executor> Executor for Impatient<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        if job.powers.processes {
            return self.inner.execute(job, wanted);
        }
        let pair = digest_of(&(&job.folders, job.interactor().map(|interactor| &interactor.job.folders)));
        let impatient = self.idlers.lock().unwrap().contains(&pair).then(|| Job { impatient: true, ..job.clone() });
        let outcome = self.inner.execute(impatient.as_ref().unwrap_or(job), wanted)?;
        let is_trusted = !(outcome.doubtful || job.rough || job.interactor().is_some_and(|other| other.recorded));
        if is_trusted && outcome.measurement.excess == Some(Excess::Wall) {
            self.idlers.lock().unwrap().insert(pair);
        }
        Ok(outcome)
    }
}
