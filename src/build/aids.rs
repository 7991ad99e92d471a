//! Decides when an aid, such as a precompiled header, is worth making.
//!
//! An aid takes as long to make as it saves in several builds. So a first run of a few builds, as in CI, goes without.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::error::BuildError;
use crate::executor::Cache;
use crate::executor::job::{Job, Outcome};
use crate::language::Language;
use crate::store::{Digest, Folder, Store, digest_of};
use crate::workspace::Submission;

/// With this many builds in one run, an aid pays for itself.
const WORTH_AN_AID: usize = 5;

#[derive(Default)]
pub(super) struct Aids {
    /// By the hash of the job that makes each.
    states: Mutex<HashMap<Digest, State>>,
    /// How many submissions there are to build, by language id.
    expected: Mutex<HashMap<String, usize>>,
}

#[derive(Clone)]
enum State {
    /// This many builds of this run have gone without.
    Missed(usize),
    /// It is being made, or cannot be.
    Unavailable,
    Ready(Arc<Folder>),
}

impl Aids {
    pub fn expect(&self, submissions: &[Submission]) {
        let mut expected = self.expected.lock().unwrap();
        submissions.iter().for_each(|one| *expected.entry(one.source.language.id.clone()).or_default() += 1);
    }

    /// The folder that `job` makes, if it is stored or worth making. No build waits for one that another is making.
    pub fn folder(
        &self,
        job: &Job,
        language: &Language,
        store: &Store,
        cache: &Cache,
        make: impl FnOnce() -> Result<Outcome, BuildError>,
    ) -> Result<Option<Arc<Folder>>, BuildError> {
        let (key, journal) = (digest_of(job), digest_of(&"aids that were missed"));
        let mut states = self.states.lock().unwrap();
        let missed = match states.get(&key) {
            Some(State::Ready(folder)) => return Ok(Some(folder.clone())),
            Some(State::Unavailable) => return Ok(None),
            Some(State::Missed(builds)) => *builds,
            None => 0,
        };
        let outcome = match cache.lookup(&cache.key(job)) {
            Some(outcome) => outcome,
            None => {
                let expected = self.expected.lock().unwrap().get(&language.id).copied().unwrap_or(0);
                let was_missed_before = missed == 0 && store.recall(&journal, &key) == Some(true);
                if !was_missed_before && expected.max(missed + 1) < WORTH_AN_AID {
                    store.record(&journal, &key, &true);
                    states.insert(key, State::Missed(missed + 1));
                    return Ok(None);
                }
                states.insert(key, State::Unavailable);
                drop(states);
                let outcome = make()?;
                states = self.states.lock().unwrap();
                outcome
            }
        };
        let folder = outcome.ran_cleanly(job).then(|| Arc::new(outcome.files.unwrap_or_default()));
        states.insert(key, folder.clone().map_or(State::Unavailable, State::Ready));
        Ok(folder)
    }
}
