//! Waits until files that a run depends on are saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::cli::status::Failure;

/// An editor saves in several steps, and a formatter may follow.
const LULL: Duration = Duration::from_millis(40);

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    watched: BTreeMap<PathBuf, RecursiveMode>,
}

impl Watcher {
    pub fn new() -> Result<Self, Failure> {
        let (sender, events) = channel();
        let watcher = RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE))?;
        Ok(Self { watcher, events, watched: BTreeMap::new() })
    }

    /// A folder with all below it, or a file. Editors replace a file, so it is watched through its folder.
    pub fn add(&mut self, path: &Path) -> Result<(), Failure> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        let (folder, mode) = match real.parent() {
            Some(folder) if !real.is_dir() => (folder, RecursiveMode::NonRecursive),
            _ => (real.as_path(), RecursiveMode::Recursive),
        };
        let covers = |above: &Path| match self.watched.get(above) {
            Some(RecursiveMode::Recursive) => true,
            other => above == folder && other == Some(&mode),
        };
        if !folder.ancestors().any(covers) {
            self.watcher.watch(folder, mode)?;
            self.watched.insert(folder.to_owned(), mode);
        }
        Ok(())
    }

    /// The real paths that changed since the last call. There is at least one.
    pub fn changes(&mut self) -> Result<BTreeSet<PathBuf>, Failure> {
        let mut paths = BTreeSet::new();
        while let Some(event) =
            if paths.is_empty() { self.events.recv().ok() } else { self.events.recv_timeout(LULL).ok() }
        {
            let event = event?;
            // After events were lost, anything may have changed.
            paths.extend(event.need_rescan().then(|| "/".into()));
            paths.extend(event.paths);
        }
        // A folder that was removed or replaced has lost its watch.
        self.watched.retain(|folder, _| !paths.contains(folder));
        Ok(paths)
    }
}

impl From<notify::Error> for Failure {
    fn from(error: notify::Error) -> Self {
        let advice = "name fewer folders, or raise the fs.inotify limits with sysctl";
        Self::undecided(format!("cannot watch for changes: {error}; {advice}"))
    }
}
