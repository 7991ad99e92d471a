//! The one judging path. Every command builds and runs programs through a [`Judge`], and differs only in what it asks.

mod attempt;
mod batches;
mod build;
mod case;
mod checker;
mod compiler;
mod crates;
mod derivation;
mod grader;
mod inference;
mod interaction;
mod jury;
mod libraries;
mod listed;
mod machine;
mod member;
mod names;
mod pipeline;
mod program;
mod protocol;
mod recipe;
mod run;
pub mod scoring;
mod scripts;
mod shortcuts;
mod submissions;
mod suite;
mod timing;

pub use build::Built;
pub use checker::Question;
pub use jury::Jury;
pub use machine::Machine;
pub use program::Program;
pub use run::{Ran, Run};
pub use submissions::Listener;
pub use suite::{CaseData, Suite};
pub use timing::{Lap, laps};

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use crate::event::CaseResult;
use crate::executor::job::Job;
use crate::executor::{Executor, Fault};
use crate::language::Language;
use crate::language::toolchain::{Toolchain, ToolchainError};
use crate::scheduler;
use crate::store::Store;
use crate::workspace::{Submission, Workspace};

/// More than this only crowds the machine.
pub const MAX_JOBS: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// By default, the workspace's setting, or one for each processor.
    pub jobs: Option<NonZeroUsize>,
    pub coverage: Coverage,
    /// Ignore stored results, but not stored builds.
    pub rerun: bool,
    /// Build submissions with sanitizers or overflow checks.
    pub debug: bool,
    pub no_sandbox: bool,
}

impl Options {
    pub fn jobs_in(&self, workspace: &Workspace) -> usize {
        let chosen = self.jobs.or(workspace.jobs).or_else(|| std::thread::available_parallelism().ok());
        chosen.map_or(1, NonZeroUsize::get).min(MAX_JOBS)
    }
}

/// Which of a submission's cases are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    #[default]
    FirstFailure,
    /// Each group up to its own first failure.
    EachGroup,
    All,
}

/// Told of each case by its index, as soon as it is judged or passed over, and so in no fixed order.
pub type Watcher<'a> = &'a (dyn Fn(usize, Option<&CaseResult>) + Sync);

/// Asked now and then, with the index of a case that a submission still needs, whether to give up on the submission.
pub type Drops<'a> = &'a (dyn Fn(&Submission, usize) -> bool + Sync);

type Located = Result<Arc<Toolchain>, ToolchainError>;

/// A clone shares all but the options.
#[derive(Clone)]
pub struct Judge<'a> {
    pub workspace: &'a Workspace,
    pub options: Options,
    pub store: Arc<Store>,
    watcher: Watcher<'a>,
    drops: Drops<'a>,
    _settling: Arc<machine::Settling>,
    executor: Arc<dyn Executor>,
    /// By language id, each found on first use.
    toolchains: Arc<HashMap<String, OnceLock<Located>>>,
    prepared: Arc<libraries::Prepared>,
    aids: Arc<shortcuts::Aids>,
    /// If set, a build that is not stored is put here, and not run.
    planned: Option<Arc<Mutex<Option<Job>>>>,
    inferred: Arc<inference::Inferred>,
}

impl<'a> Judge<'a> {
    /// `private` names the problems and submissions in play, which may lie outside the workspace.
    pub fn open(
        workspace: &'a Workspace,
        options: Options,
        private: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Self, Fault> {
        Ok(Machine::open(workspace, &options, private)?.judge(workspace, options))
    }

    pub fn watched_by<'w>(self, watcher: Watcher<'w>) -> Judge<'w>
    where
        'a: 'w,
    {
        Judge { watcher, ..self }
    }

    /// A dropped submission's runs are stopped, and it gets JE.
    pub fn dropping<'w>(self, drops: Drops<'w>) -> Judge<'w>
    where
        'a: 'w,
    {
        Judge { drops, ..self }
    }

    pub fn jobs(&self) -> usize {
        self.options.jobs_in(self.workspace)
    }

    /// Applies `work` to each item on the pool, and gives the results in the items' order.
    pub fn map<T: Send, R: Send>(&self, items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        scheduler::map(self.jobs(), items, work)
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, ToolchainError> {
        let locate = || Toolchain::locate(language, &self.workspace.root, &self.store).map(Arc::new);
        self.toolchains.get(&language.id).map_or_else(locate, |found| found.get_or_init(locate).clone())
    }
}
