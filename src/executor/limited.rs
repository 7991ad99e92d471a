//! Shares so many places among judges. Each may always run one job, so that none waits for another's endless program.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};

use super::{Executor, Fault, Wanted};
use crate::executor::job::{Caching, Job, Outcome};

pub struct Places {
    count: usize,
    taken: Mutex<usize>,
    freed: Condvar,
}

/// One judge's way to the places.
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
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        // A stored outcome needs no place, and must not wait behind programs that run to their limit.
        if job.caching == Caching::Reuse {
            match self.inner.execute(job, &|| false) {
                Err(Fault::Unwanted) if wanted() => {}
                settled => return settled,
            }
        }
        let _place = self.enter();
        self.inner.execute(job, wanted)
    }
}
