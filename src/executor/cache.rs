//! Keeps outcomes in the store by the hash of their job, so that nothing is built or run twice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::job::{Caching, Job, Kept, Kind, Outcome};
use crate::sandbox::{InheritedLimits, Isolation};
use crate::store::{Digest, Store, digest_of};

pub struct Cache {
    store: Arc<Store>,
    /// What decides an outcome beside the job.
    conditions: Digest,
    /// Builds under way, so that a second request for one waits for it.
    building: Mutex<HashMap<Digest, Weak<Mutex<()>>>>,
}

/// Where a job's outcome is kept.
pub struct Key {
    journal: Digest,
    job: Digest,
}

impl Cache {
    /// Outcomes are kept apart by the `isolation` that they were made under.
    pub fn new(store: Arc<Store>, isolation: Isolation) -> Self {
        // A program can swallow the error from an inherited limit, and go on to any verdict.
        let machine = (std::env::consts::ARCH, isolation, InheritedLimits::get());
        let conditions = digest_of(&(env!("JUDGE_FINGERPRINT"), machine));
        Self { store, conditions, building: Mutex::default() }
    }

    pub fn key(&self, job: &Job) -> Key {
        let own = digest_of(&(self.conditions, job));
        let journal = match job.kind {
            Kind::Build => own,
            // The runs of one program are looked up together, so they share a journal.
            Kind::Run => digest_of(&(self.conditions, &job.folders)),
        };
        Key { journal, job: own }
    }

    /// The stored outcome, if the store still has all of its files.
    pub fn lookup(&self, key: &Key) -> Option<Outcome> {
        let outcome = self.store.recall(&key.journal, &key.job).filter(|outcome| self.is_whole(outcome))?;
        Some(Outcome { cached: true, ..outcome })
    }

    /// Stores an outcome, unless the state of the machine may have caused it.
    pub fn record(&self, key: &Key, outcome: &Outcome) {
        if !outcome.doubtful {
            self.store.record(&key.journal, &key.job, outcome);
        }
    }

    /// Looks the job up, or else records what `run` gives, as far as the job's [`Caching`] allows.
    pub fn get_or_run<E>(&self, job: &Job, run: impl FnOnce() -> Result<Outcome, E>) -> Result<Outcome, E> {
        if job.caching == Caching::Off {
            return run();
        }
        let key = self.key(job);
        let turn = (job.kind == Kind::Build).then(|| self.turn_to_build(key.job));
        let _building = turn.as_ref().map(|turn| turn.lock());
        if job.caching == Caching::Reuse
            && let Some(outcome) = self.lookup(&key)
        {
            return Ok(outcome);
        }
        run().inspect(|outcome| self.record(&key, outcome))
    }

    fn turn_to_build(&self, key: Digest) -> Arc<Mutex<()>> {
        let mut building = self.building.lock().unwrap();
        building.retain(|_, turn| turn.strong_count() > 0);
        let turn = building.get(&key).and_then(Weak::upgrade).unwrap_or_default();
        building.insert(key, Arc::downgrade(&turn));
        turn
    }

    fn is_whole(&self, outcome: &Outcome) -> bool {
        let files = outcome.files.iter().flat_map(|folder| &folder.0).map(|(_, blob)| blob);
        let output =
            outcome.kept.iter().filter_map(|kept| if let Kept::Stored(blob) = kept { Some(blob) } else { None });
        files.chain(output).all(|blob| self.store.holds(blob))
            && outcome.exchange.as_ref().is_none_or(|exchange| self.is_whole(&exchange.interactor))
    }
}

/// Brings the store within its size limit when the last judge has finished.
impl Drop for Cache {
    fn drop(&mut self) {
        self.store.settle();
    }
}
