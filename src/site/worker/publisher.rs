//! Puts a problem in the database as it is now. A file that has not changed is neither read nor sent again.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytesize::ByteSize;

use super::shared_code::SharedCode;
use super::snapshot::{Fingerprint, Snapshot, SnapshotAge};
use crate::language::OverlayFiles;
use crate::problem::{MAX_CASES, META_FOLDER, Problem, ProblemError, SOLUTIONS_FOLDER, shared_headers};
use crate::site::database::{Database, DatabaseError};
use crate::store::{Blob, Digest, Stamp};
use crate::workspace::{WORKSPACE_FILE, Workspace};

/// The most that is read, sent or written in one piece.
const CHUNK: ByteSize = ByteSize::mib(4);

const MAX_FILES: usize = 5 * MAX_CASES;

/// What no judging reads in a problem of our own format. Changing it makes no new snapshot.
const UNREAD: [&str; 2] = ["statement.md", "editorial.md"];

/// Stands for `judge.toml` among a problem's files.
const SETTINGS: &str = "";

#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

pub struct Publisher {
    database: Database,
    settings: PathBuf,
    /// By the problem's folder.
    known: Mutex<HashMap<PathBuf, Arc<Mutex<Published>>>>,
    fingerprints: Mutex<HashMap<Digest, Fingerprint>>,
}

/// Each file by its name in the snapshot.
type Survey = BTreeMap<String, (PathBuf, Stamp)>;

#[derive(Default)]
struct Published {
    /// Those whose chunks are in the database, and whose stamps will show any change.
    files: HashMap<String, (Stamp, Vec<Blob>)>,
    shared: SharedCode,
    /// With what it was made from.
    latest: Option<(Survey, Option<OverlayFiles>, Digest)>,
}

impl Publisher {
    /// `root` is the workspace's folder.
    pub fn new(database: Database, root: &Path) -> Self {
        Self { database, settings: root.join(WORKSPACE_FILE), known: Mutex::default(), fingerprints: Mutex::default() }
    }

    /// The snapshot of the problem's files and of `judge.toml`. While none changes, this costs a `stat` for each.
    ///
    /// If it is `graded`, with that overlay, submissions are judged as by `judge grade`, and otherwise as by `judge run`.
    pub fn publish(
        &self,
        problem: &Problem,
        workspace: &Workspace,
        graded: Option<&OverlayFiles>,
    ) -> Result<Digest, PublishError> {
        let published = self.known.lock().unwrap().entry(problem.folder.clone()).or_default().clone();
        let shared = published.lock().unwrap().shared.clone();
        let mut survey = self.survey(problem, &shared, graded.is_some())?;
        let published = &mut *published.lock().unwrap();
        for _ in 0..3 {
            if let Some((.., digest)) =
                published.latest.as_ref().filter(|(seen, was, _)| *seen == survey && was.as_ref() == graded)
            {
                return Ok(*digest);
            }
            let shared = SharedCode::of(problem, workspace);
            if shared != published.shared {
                (survey, published.shared) = (self.survey(problem, &shared, graded.is_some())?, shared);
            }
            let (digest, is_settled) = self.upload(problem, graded, &survey, published)?;
            // Half of an edit is a problem that never was.
            let before = std::mem::replace(&mut survey, self.survey(problem, &published.shared, graded.is_some())?);
            if before == survey {
                published.latest = is_settled.then(|| (survey, graded.cloned(), digest));
                return Ok(digest);
            }
        }
        Err(ProblemError::in_file(&problem.folder, "its files keep changing; try again when they are written").into())
    }

    /// Whether a score from `snapshot` still holds, now that the problem is `current`.
    pub fn age_of(&self, snapshot: Digest, current: Digest) -> Result<SnapshotAge, DatabaseError> {
        if snapshot == current {
            return Ok(SnapshotAge::Current);
        }
        Ok(self.fingerprint(snapshot)?.age_beside(self.fingerprint(current)?))
    }

    fn fingerprint(&self, snapshot: Digest) -> Result<Fingerprint, DatabaseError> {
        if let Some(known) = self.fingerprints.lock().unwrap().get(&snapshot) {
            return Ok(*known);
        }
        let unreadable = |cause| DatabaseError::Failed(format!("cannot read the snapshot {snapshot}: {cause}"));
        let list: Snapshot = serde_json::from_slice(&self.database.chunk(&snapshot)?).map_err(unreadable)?;
        let settings = list.settings.iter().map(|chunk| self.database.chunk(&chunk.digest));
        let settings = settings.collect::<Result<Vec<_>, _>>()?.concat();
        let fingerprint = Fingerprint::of(list, &settings);
        self.fingerprints.lock().unwrap().insert(snapshot, fingerprint);
        Ok(fingerprint)
    }

    /// Links are followed, so what they lead to travels with the problem.
    ///
    /// One that `is_graded` takes its solutions along, since they can show that a failure is the overlay's.
    fn survey(&self, problem: &Problem, shared_code: &SharedCode, is_graded: bool) -> Result<Survey, ProblemError> {
        let mut survey = Survey::new();
        let shared = shared_headers(problem);
        let unread = Vec::from_iter(UNREAD.into_iter().chain((!is_graded).then_some(SOLUTIONS_FOLDER)));
        for (prefix, top) in shared.iter().map(|(name, top)| (*name, top)).chain([("", &problem.folder)]) {
            let walk = walkdir::WalkDir::new(top).min_depth(1).follow_links(true).into_iter().filter_entry(|entry| {
                let is_unread = problem.package.is_none() && unread.iter().any(|name| entry.relative_path() == *name);
                let is_hidden = entry.is_hidden() && entry.file_type().is_dir() && entry.relative_path() != META_FOLDER;
                !(is_unread || is_hidden)
            });
            for entry in walk {
                let entry = match entry {
                    Ok(entry) => entry,
                    // Whatever needs a link that leads nowhere will name it.
                    Err(cause) if cause.path().is_some_and(|path| !path.exists()) => continue,
                    Err(cause) => return Err(ProblemError::in_file(top, cause)),
                };
                let Some(stamp) = Stamp::at(entry.path()).filter(|_| entry.file_type().is_file()) else { continue };
                let name = Path::new(prefix).join(entry.relative_path()).to_string_lossy().into_owned();
                survey.insert(name, (entry.path().to_owned(), stamp));
                if survey.len() > MAX_FILES {
                    return Err(ProblemError::in_file(top, format!("it has more than the limit of {MAX_FILES} files")));
                }
            }
        }
        for (name, path) in shared_code.files.iter().chain([(&SETTINGS.to_owned(), &self.settings)]) {
            survey.extend(Stamp::at(path).map(|stamp| (name.clone(), (path.clone(), stamp))));
        }
        Ok(survey)
    }

    /// Also says whether every later change is sure to show in a stamp.
    fn upload(
        &self,
        problem: &Problem,
        graded: Option<&OverlayFiles>,
        survey: &Survey,
        published: &mut Published,
    ) -> Result<(Digest, bool), PublishError> {
        let mut parcel = Parcel { database: &self.database, chunks: Vec::new(), size: 0 };
        let (mut files, mut settled) = (BTreeMap::new(), HashMap::new());
        for (name, (path, stamp)) in survey {
            let is_settled = stamp.settle();
            let chunks = match published.files.get(name).filter(|(known, _)| known == stamp) {
                Some((_, chunks)) => chunks.clone(),
                None => parcel.add_file(path)?,
            };
            settled.extend(is_settled.then(|| (name.clone(), (*stamp, chunks.clone()))));
            files.insert(name.clone(), chunks);
        }
        let settings = files.remove(SETTINGS).unwrap_or_default();
        let home = published.shared.home.clone();
        let snapshot = Snapshot { problem: problem.id.clone(), settings, graded: graded.cloned(), files, home };
        // It goes last, so whoever finds a snapshot finds its files.
        let list = parcel.add(serde_json::to_vec(&snapshot).expect("a snapshot is plain data"))?;
        parcel.send()?;
        published.files = settled;
        Ok((list.digest, published.files.len() == survey.len()))
    }
}

/// Chunks on their way to the database. Small ones share a transaction.
struct Parcel<'a> {
    database: &'a Database,
    chunks: Vec<(Digest, Vec<u8>)>,
    size: u64,
}

impl Parcel<'_> {
    fn add_file(&mut self, path: &Path) -> Result<Vec<Blob>, PublishError> {
        let unreadable = |cause: io::Error| ProblemError::in_file(path, cause);
        let (file, mut chunks) = (File::open(path).map_err(unreadable)?, Vec::new());
        loop {
            let mut bytes = Vec::new();
            if (&file).take(CHUNK.as_u64()).read_to_end(&mut bytes).map_err(unreadable)? == 0 {
                return Ok(chunks);
            }
            chunks.push(self.add(bytes)?);
        }
    }

    fn add(&mut self, bytes: Vec<u8>) -> Result<Blob, DatabaseError> {
        if self.size >= CHUNK.as_u64() {
            self.send()?;
        }
        let blob = Blob { digest: blake3::hash(&bytes), size: bytes.len() as u64 };
        self.size += blob.size;
        self.chunks.push((blob.digest, bytes));
        Ok(blob)
    }

    fn send(&mut self) -> Result<(), DatabaseError> {
        self.size = 0;
        self.database.put_chunks(&std::mem::take(&mut self.chunks))
    }
}
