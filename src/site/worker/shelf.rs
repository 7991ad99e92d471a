//! Lays snapshots out in this machine's cache, where no program can read them, and keeps them loaded.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::outcome::Setback;
use super::snapshot::{SHARED, Snapshot};
use crate::authoring::Secrets;
use crate::executor::place_for;
use crate::judging::{Coverage, Judge, Machine, Options};
use crate::language::Overlay;
use crate::problem::Problem;
use crate::site::database::Database;
use crate::store::{Blob, Digest, Store};
use crate::text::settings::SettingsFile;
use crate::workspace::{Holder, WORKSPACE_FILE, Workspace};

/// While a problem is edited, tasks for its old and its new snapshot are in the queue together.
const KEPT_PER_PROBLEM: usize = 2;

/// Each holds a descriptor and a copy of its tests.
const KEPT: usize = 200;

/// A smaller chunk is as quick to ask for as to read.
const WORTH_KEEPING: u64 = 16 << 10;

pub struct Shelf {
    database: Database,
    /// Relative paths to compilers and libraries start here.
    root: PathBuf,
    /// The most recently used comes first. Tasks for one snapshot wait while the first lays it out.
    places: Mutex<VecDeque<(String, Digest, Arc<Place>)>>,
}

type Place = Mutex<Option<Arc<Edition>>>;

/// A snapshot that is ready to judge on.
pub struct Edition {
    pub workspace: Workspace,
    pub problem: Arc<Problem>,
    pub coverage: Coverage,
    secrets: OnceLock<Arc<Secrets>>,
    files: Vec<(PathBuf, u64)>,
    pub holder: Holder,
}

impl Shelf {
    pub fn new(database: Database, root: &Path) -> Self {
        Self { database, root: root.to_owned(), places: Mutex::default() }
    }

    pub fn get(
        &self,
        problem: &str,
        snapshot: Digest,
        machine: &Machine,
        options: &Options,
    ) -> Result<Arc<Edition>, Setback> {
        let place = self.place(problem, snapshot);
        let edition = &mut *place.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        match edition {
            Some(edition) => Ok(edition.clone()),
            None => Ok(edition.insert(Arc::new(self.lay_out(snapshot, machine, options)?)).clone()),
        }
    }

    /// After a fault, in case somebody has emptied the cache.
    pub fn drop_if_damaged(&self, snapshot: Digest, edition: &Edition) {
        if edition.files.iter().any(|(path, size)| !fs::metadata(path).is_ok_and(|facts| facts.len() == *size)) {
            self.places.lock().unwrap().retain(|(_, digest, _)| *digest != snapshot);
        }
    }

    /// Removes the copies that no task is using.
    pub fn clear(&self) {
        self.places.lock().unwrap().clear();
    }

    fn place(&self, problem: &str, snapshot: Digest) -> Arc<Place> {
        let mut places = self.places.lock().unwrap();
        let known = places.iter().position(|(_, digest, _)| *digest == snapshot).and_then(|index| places.remove(index));
        let place = known.map(|(.., place)| place).unwrap_or_default();
        places.push_front((problem.to_owned(), snapshot, place.clone()));
        let mut editions = 0;
        places.retain(|(id, ..)| {
            editions += usize::from(id == problem);
            id != problem || editions <= KEPT_PER_PROBLEM
        });
        places.truncate(KEPT);
        place
    }

    fn lay_out(&self, digest: Digest, machine: &Machine, options: &Options) -> Result<Edition, Setback> {
        let store = &*machine.store;
        let unknown =
            |cause| Setback::fault(format!("cannot read the snapshot: {cause}; give every machine the same judge"));
        let snapshot: Snapshot = serde_json::from_slice(&self.database.chunk(&digest)?).map_err(unknown)?;
        let mut settings = Vec::new();
        self.write(&snapshot.settings, store, &mut settings)?;
        let settings = SettingsFile::from_bytes(WORKSPACE_FILE.as_ref(), &settings);
        let workspace = Workspace::from_settings(&self.root, &settings).map_err(Setback::fault)?;

        store.make_root()?;
        let holder = Holder::new(store.root())?;
        let (folder, mut files) = (place_for(holder.path(), &(snapshot.home + &snapshot.problem))?, Vec::new());
        fs::create_dir(&folder)?;
        // This marks the top of the repository, in which the problem's programs find their shared code.
        File::create_new(holder.path().join(WORKSPACE_FILE))?;
        for (name, chunks) in &snapshot.files {
            let path = match name.strip_prefix(SHARED) {
                Some(shared) => place_for(holder.path(), shared)?,
                None => place_for(&folder, name)?,
            };
            self.write(chunks, store, &mut File::create_new(&path)?)?;
            files.push((path, chunks.iter().map(|chunk| chunk.size).sum()));
        }
        let mut problem = Problem::load(&folder, workspace.limits, &workspace.languages)
            .and_then(|problem| {
                let judge = machine.judge(&workspace, options.clone());
                judge.with_tests(&judge.with_time_limit(&Arc::new(problem))?)
            })
            .map_err(|cause| Setback::fault(without_folder(&cause.to_string(), &holder)))?;
        let coverage = if snapshot.graded.is_some() { Coverage::All } else { Coverage::FirstFailure };
        Arc::make_mut(&mut problem).overlay =
            Arc::new(Overlay::new(snapshot.graded.unwrap_or_default(), None, &workspace.languages));
        Ok(Edition { workspace, problem, coverage, secrets: OnceLock::new(), files, holder })
    }

    /// Large chunks stay in the cache, so that neither a restart nor an edit brings a whole problem over again.
    fn write(&self, chunks: &[Blob], store: &Store, out: &mut impl Write) -> Result<(), Setback> {
        for chunk in chunks {
            let mut bytes = Vec::with_capacity(chunk.size as usize);
            if store.copy(chunk, &mut bytes).is_err() {
                bytes = self.database.chunk(&chunk.digest)?;
                if self.database.address().is_shared() && chunk.size > WORTH_KEEPING {
                    store.put(bytes.as_slice()).map_err(io::Error::other)?;
                }
            }
            out.write_all(&bytes)?;
        }
        Ok(())
    }
}

impl Edition {
    pub fn secrets(&self, judge: &Judge<'_>) -> Result<Arc<Secrets>, Setback> {
        if let Some(secrets) = self.secrets.get() {
            return Ok(secrets.clone());
        }
        let secrets = match self.problem.cases.is_empty() {
            true => Secrets::default(),
            false => Secrets::of(judge, &judge.suite(&self.problem)?)?,
        };
        Ok(self.secrets.get_or_init(|| Arc::new(secrets)).clone())
    }
}

/// Paths in a snapshot then start with the problem's id.
pub fn without_folder(text: &str, holder: &Holder) -> String {
    text.replace(&format!("{}/", holder.path().display()), "")
}
