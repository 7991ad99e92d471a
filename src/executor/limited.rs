//! Caps how many jobs all judges run at once. Each may always run one, so that none waits for another's endless program.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};

use super::{Executor, JobError, Wanted};
use crate::executor::job::{Job, Outcome};

pub struct Places {
    count: usize,
    taken: Mutex<usize>,
    freed: Condvar,
}

/// One judge's executor, which takes a place for each job.
pub struct Limited {
    inner: Arc<dyn Executor>,
    places: Arc<Places>,
    /// It changes only while `taken` is locked.
    own: AtomicUsize,
}

struct Place<'a>(&'a Limited);

impl Places {
    pub fn new(count: usize) -> Self {
        Self { count, taken: Mutex::new(0), freed: Condvar::new() }
    }
}

impl Limited {
    pub fn new(inner: Arc<dyn Executor>, places: Arc<Places>) -> Self {
        Self { inner, places, own: AtomicUsize::new(0) }
    }

    fn enter(&self) -> Place<'_> {
        let Places { count, taken, freed } = &*self.places;
        let must_wait = |taken: &mut usize| *taken >= *count && self.own.load(Relaxed) > 0;
        let mut taken = freed.wait_while(taken.lock().unwrap(), must_wait).unwrap();
        *taken += 1;
        self.own.fetch_add(1, Relaxed);
        Place(self)
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut taken = self.0.places.taken.lock().unwrap();
        *taken -= 1;
        self.0.own.fetch_sub(1, Relaxed);
        self.0.places.freed.notify_all();
    }
}

impl Executor for Limited {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, JobError> {
        let _place = self.enter();
        self.inner.execute(job, wanted)
    }
}
