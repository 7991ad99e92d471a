//! What a process has one of, however many judges it has: the store, the sandbox and the executors.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Fault, Hooks, Judge, Options};
use crate::build::Builder;
use crate::executor::{Cache, Limited, Local, Places, Runner, Steady};
use crate::sandbox::{self, Isolation, Sandbox};
use crate::store::Store;
use crate::workspace::Workspace;

pub struct Machine {
    pub store: Arc<Store>,
    runner: Runner,
    isolation: Isolation,
    places: Option<Arc<Places>>,
}

impl Machine {
    /// Programs can read neither the workspace nor what is `private`.
    pub fn open(
        workspace: &Workspace,
        options: &Options,
        private: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Self, Fault> {
        sandbox::take_back_children();
        let store = Arc::new(workspace.open_store()?);
        let own =
            [&workspace.root, &workspace.problems, &workspace.submissions].into_iter().filter(|_| workspace.marked);
        let mut hidden: Vec<PathBuf> = own.cloned().chain([store.root().to_owned()]).chain(private).collect();
        hidden.sort();
        hidden.dedup();
        let sandbox = Sandbox::open(!options.no_sandbox, &hidden)?;
        let isolation = sandbox.isolation();
        let cache = Arc::new(Cache::new(store.clone(), isolation));
        let executor = Arc::new(Steady::new(Local::new(sandbox, store.clone())));
        Ok(Self { store, runner: Runner { cache, executor }, isolation, places: None })
    }

    /// For judges that work side by side: one starts a second program only while fewer than `jobs` are running.
    pub fn shared(self, jobs: usize) -> Self {
        Self { places: Some(Arc::new(Places::new(jobs))), ..self }
    }

    /// This starts nothing, so one may be made for each submission.
    pub fn judge<'a>(&self, workspace: &'a Workspace, options: Options) -> Judge<'a> {
        let mut runner = self.runner.clone();
        if let Some(places) = &self.places {
            runner.executor = Arc::new(Limited::new(runner.executor, places.clone()));
        }
        Judge {
            workspace,
            options,
            store: self.store.clone(),
            builder: Arc::new(Builder::new(workspace, self.store.clone(), runner.clone(), self.isolation)),
            runner,
            hooks: Hooks { watcher: &|_, _| {}, drops: &|_, _| false },
            inferred: Arc::default(),
        }
    }
}
