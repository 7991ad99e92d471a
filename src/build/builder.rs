//! What all the builds of one judge share: the cache, the toolchains and the libraries.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::aids::Aids;
use super::error::BuildError;
use super::linked::Prepared;
use super::rename;
use crate::executor::job::{Job, Outcome};
use crate::executor::{Runner, Wanted};
use crate::language::Language;
use crate::language::toolchain::{InstalledLibraries, Toolchain, ToolchainError};
use crate::sandbox::Isolation;
use crate::store::Store;
use crate::workspace::Workspace;

type Located = Result<Arc<Toolchain>, ToolchainError>;

pub struct Builder<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) store: Arc<Store>,
    pub(super) runner: Runner,
    isolation: Isolation,
    /// By language id, each found on first use.
    toolchains: HashMap<String, OnceLock<Located>>,
    pub(super) prepared: Prepared,
    pub(super) installed: InstalledLibraries,
    pub(super) aids: Aids,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, store: Arc<Store>, runner: Runner, isolation: Isolation) -> Self {
        let toolchains = workspace.languages.iter().map(|language| (language.id.clone(), OnceLock::new())).collect();
        let (prepared, installed, aids) = Default::default();
        Self { workspace, store, runner, isolation, toolchains, prepared, installed, aids }
    }

    pub fn toolchain(&self, language: &Language) -> Located {
        let locate = || Toolchain::locate(language, &self.workspace.root, &self.store).map(Arc::new);
        self.toolchains.get(&language.id).map_or_else(locate, |found| found.get_or_init(locate).clone())
    }

    /// From the cache, if it is there.
    pub(super) fn outcome_of(&self, job: &Job) -> Result<Outcome, BuildError> {
        self.runner.cache.get_or_run(job, || self.execute(job, &|| true))
    }

    /// Runs a job, whatever the cache holds.
    pub(super) fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, BuildError> {
        let job = rename::with_library_if_needed(job, self.isolation, &self.runner)?;
        Ok(self.runner.executor.execute(&job, wanted)?)
    }
}
