//! Runs a build that is not stored in a quicker form, and falls back on the plain one if that may be why it failed.

use std::sync::Arc;

use super::builder::Builder;
use super::error::BuildError;
use crate::executor::Wanted;
use crate::executor::job::{Job, Outcome};
use crate::language::Language;
use crate::language::adapter::Shortcut;
use crate::store::{Data, Folder};

impl Builder<'_> {
    /// The outcome of `plain`, got sooner. `aid` is the folder of the shortcut's aid, if that has been made.
    pub(super) fn execute_by_shortcut(
        &self,
        plain: &Job,
        shortcut: Shortcut,
        aid: Option<Arc<Folder>>,
        debug: bool,
        wanted: Wanted<'_>,
    ) -> Result<Outcome, BuildError> {
        let mut job = plain.clone();
        if let Some((aid, folder)) = shortcut.aid.zip(aid) {
            job.folders.push(("{aid}", folder));
            job.command.extend(aid.flags);
        }
        job.command.extend(shortcut.flags);
        if shortcut.links && !debug && !job.command.iter().any(|word| word.starts_with("-fuse-ld")) {
            job.command.extend(job.toolchain.tools.get(&job.command[0]).and_then(|tool| tool.linker_flag.clone()));
        }
        job.files.extend(shortcut.files.into_iter().map(|(name, text)| (name, Data::new(text))));
        let outcome = self.execute(&job, wanted)?;
        let stands =
            outcome.ran_cleanly(&job) || !(shortcut.may_be_to_blame)(&format!("{}{}", outcome.stderr, outcome.stdout));
        if stands { Ok(outcome) } else { self.execute(plain, wanted) }
    }

    pub(super) fn aid(&self, job: &Job, language: &Language) -> Result<Option<Arc<Folder>>, BuildError> {
        self.aids.folder(job, language, &self.store, &self.runner.cache, || self.outcome_of(job))
    }
}
