//! A snapshot: all that judging one problem needs, as a list of hashes that is itself known by its hash.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::language::OverlayFiles;
use crate::problem::{PROBLEM_FILE, SOLUTIONS_FOLDER};
use crate::store::{Blob, Digest, digest_of};
use crate::text::files::plain_text;

const DOCUMENT_FOLDERS: [&str; 6] = ["statement", "statements", "problem_statement", "solution", "images", "img"];
const DOCUMENT_EXTENSIONS: [&str; 10] = ["md", "tex", "pdf", "html", "png", "jpg", "jpeg", "gif", "svg", "webp"];

/// Keys of `judge.toml` that only say where files are found, and how much of the machine to use. Any other counts.
const NOT_FOR_JUDGING: [&str; 7] = ["problems", "submissions", "patterns", "ignore", "unmatched", "jobs", "cache_size"];

/// Starts the name of a file that lies outside the problem's folder.
pub(super) const SHARED: char = '/';

/// It is stored as JSON, so that a later release can still read it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub problem: String,
    /// The chunks of `judge.toml`.
    pub settings: Vec<Blob>,
    /// If it is for marks, the overlay. Judging then goes on past a failure, and scores as `judge grade` does.
    pub graded: Option<OverlayFiles>,
    /// The chunks of each file, by its path in the problem's folder, or by [`SHARED`] and its path in the repository.
    pub files: BTreeMap<String, Vec<Blob>>,
    /// Where there are such shared files, the folder of the repository that the problem's is in.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub home: String,
}

/// How the snapshot that a score came from compares with its problem's current one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotAge {
    /// They differ in nothing that could change a score.
    Current,
    /// It is for practice, and the current one is for marks.
    BeforeAssignment,
    Outdated,
}

/// What of a snapshot can change a score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    digest: Digest,
    is_graded: bool,
}

impl Fingerprint {
    /// `settings` is the content of its `judge.toml`.
    pub fn of(mut snapshot: Snapshot, settings: &[u8]) -> Self {
        snapshot.settings.clear();
        let is_native = snapshot.files.contains_key(PROBLEM_FILE);
        let is_solution = |name: &str| is_native && Path::new(name).starts_with(SOLUTIONS_FOLDER);
        snapshot.files.retain(|name, _| !is_for_readers(name) && !is_litter(name) && !is_solution(name));
        Self { digest: digest_of(&(&snapshot, judging_settings(settings))), is_graded: snapshot.graded.is_some() }
    }

    pub fn age_beside(self, current: Self) -> SnapshotAge {
        match (self.is_graded, current.is_graded) {
            _ if self == current => SnapshotAge::Current,
            (false, true) => SnapshotAge::BeforeAssignment,
            _ => SnapshotAge::Outdated,
        }
    }
}

/// What `judge.toml` says that bears on judging, in one spelling.
fn judging_settings(bytes: &[u8]) -> String {
    let text = plain_text(bytes);
    let Ok(mut table) = text.parse::<toml::Table>() else { return text };
    table.retain(|key, value| !NOT_FOR_JUDGING.contains(&key) && !value.as_table().is_some_and(toml::Table::is_empty));
    table.to_string()
}

/// A statement, an editorial or a picture in one.
fn is_for_readers(name: &str) -> bool {
    let is_placed_so = name.split_once('/').is_none_or(|(folder, _)| DOCUMENT_FOLDERS.contains(&folder));
    is_placed_so && name.rsplit_once('.').is_some_and(|(_, extension)| DOCUMENT_EXTENSIONS.contains(&extension))
}

/// What editors, file managers and Python leave behind.
fn is_litter(name: &str) -> bool {
    ["~", ".swp", ".DS_Store"].iter().any(|ending| name.ends_with(ending)) || name.contains("__pycache__/")
}
