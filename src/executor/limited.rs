//! Runs only so many jobs at a time, in order of arrival, however many pools ask.

use std::sync::Arc;

use bytesize::ByteSize;

use super::gate::Gate;
use super::{Executor, Fault, Wanted};
use crate::executor::job::{Caching, Job, Outcome};

pub struct Limited {
    inner: Arc<dyn Executor>,
    /// Each job weighs one byte.
    places: Gate,
}

impl Limited {
    pub fn new(inner: Arc<dyn Executor>, jobs: usize) -> Self {
        Self { inner, places: Gate::new(ByteSize(jobs as u64)) }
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
        let _place = self.places.enter(ByteSize(1), false);
        self.inner.execute(job, wanted)
    }
}
