//! Speeds up builds that are not stored, and decides when an aid, such as a precompiled header, is worth making.
//!
//! An aid takes as long to make as it saves in several builds. So a first run of a few builds, as in CI, goes without.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{Judge, Program};
use crate::executor::Fault;
use crate::executor::job::{Job, Outcome, Quicker};
use crate::language::adapter::{Aid, Shortcut};
use crate::store::{Data, Digest, Folder, digest_of};
use crate::workspace::Submission;

/// With this many builds in one run, an aid pays for itself.
const WORTH_AN_AID: usize = 5;

#[derive(Default)]
pub struct Aids {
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
}

impl Judge<'_> {
    pub(super) fn execute_build(
        &self,
        program: &Program,
        job: &Job,
        shortcut: impl FnOnce() -> Option<Shortcut>,
    ) -> Result<Outcome, Fault> {
        if let Some(outcome) = self.stored(job)? {
            return Ok(outcome);
        }
        if let Some(planned) = &self.planned {
            *planned.lock().unwrap() = Some(job.clone());
            return Err(Fault::Unwanted);
        }
        let quicker = shortcut().map(|shortcut| self.quicker(program, job, shortcut)).transpose()?;
        self.executor.execute(&Job { quicker: quicker.map(Arc::new), ..job.clone() }, &|| true)
    }

    fn quicker(&self, program: &Program, plain: &Job, shortcut: Shortcut) -> Result<Quicker, Fault> {
        let mut job = plain.clone();
        if let Some(aid) = &shortcut.aid
            && let Some(folder) = self.aid(program, aid)?
        {
            job.folders.push(("{aid}", folder));
            job.command.extend_from_slice(&aid.flags);
        }
        job.command.extend(shortcut.flags);
        if shortcut.links && !program.debug && !job.command.iter().any(|word| word.starts_with("-fuse-ld")) {
            job.command.extend(job.toolchain.tools.get(&job.command[0]).and_then(|tool| tool.linker_flag.clone()));
        }
        job.files.extend(shortcut.files.into_iter().map(|(name, text)| (name, Data::new(text))));
        Ok(Quicker::Job { job: job.into(), may_be_to_blame: shortcut.may_be_to_blame })
    }

    /// No build waits for an aid that another is making.
    fn aid(&self, program: &Program, aid: &Aid) -> Result<Option<Arc<Folder>>, Fault> {
        let job = self.support_job(program, &aid.support);
        let (key, journal) = (digest_of(&job), digest_of(&"aids that were missed"));
        let mut states = self.aids.states.lock().unwrap();
        let missed = match states.get(&key) {
            Some(State::Ready(folder)) => return Ok(Some(folder.clone())),
            Some(State::Unavailable) => return Ok(None),
            Some(State::Missed(builds)) => *builds,
            None => 0,
        };
        let outcome = match self.stored(&job)? {
            Some(outcome) => outcome,
            None => {
                let expected = self.aids.expected.lock().unwrap().get(&program.language.id).copied().unwrap_or(0);
                let was_missed_before = missed == 0 && self.store.recall(&journal, &key) == Some(true);
                if !was_missed_before && expected.max(missed + 1) < WORTH_AN_AID {
                    self.store.record(&journal, &key, &true);
                    states.insert(key, State::Missed(missed + 1));
                    return Ok(None);
                }
                states.insert(key, State::Unavailable);
                drop(states);
                let outcome = self.executor.execute(&job, &|| true)?;
                states = self.aids.states.lock().unwrap();
                outcome
            }
        };
        let folder = outcome.ran_cleanly(&job).then(|| Arc::new(outcome.files.unwrap_or_default()));
        states.insert(key, folder.clone().map_or(State::Unavailable, State::Ready));
        Ok(folder)
    }

    fn stored(&self, job: &Job) -> Result<Option<Outcome>, Fault> {
        match self.executor.execute(job, &|| false) {
            Err(Fault::Unwanted) => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
