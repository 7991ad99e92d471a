//! `tests/generated.json`: the files that `judge gen` wrote, and so the only ones that it may change.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{FileChange, ProblemError};
use crate::description::Strategy;
use crate::store::Digest;

pub const MANIFEST_FILE: &str = "generated.json";

/// Within a group's folder, holds the cases that are not committed.
pub const UNCOMMITTED_FOLDER: &str = "uncommitted";

/// The sample of a new problem, which `judge gen` renews until somebody edits or deletes it.
pub const STAND_IN_SAMPLE: &str = "sample/01";

/// By case name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest(pub BTreeMap<String, Entry>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// `None` if only the answer is generated.
    #[serde(rename = "in", default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Fingerprint>,
    /// Empty if only the exit code or files are generated.
    #[serde(rename = "ans", default, skip_serializing_if = "Fingerprint::is_empty")]
    pub answer: Fingerprint,
    /// If only the answer is generated, the hand-made input that it was made for.
    #[serde(rename = "for", default, skip_serializing_if = "Option::is_none")]
    pub answered: Option<Fingerprint>,
    /// For a case that is not committed, how to make its input again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
    /// What was written in the case's `.toml`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<u8>,
    /// What was written in the case's `.after` folder, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub after: BTreeMap<String, Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// From the description of the case's group.
    Draw { seed: u64, strategy: Strategy, size: usize },
    /// From the generator program, with these arguments.
    Run(Vec<String>),
}

/// The hash of a file's text, whatever line ends a checkout or an editor has given it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(pub String);

impl Fingerprint {
    pub fn of(text: &[u8]) -> Self {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let (mut hasher, mut start) = (blake3::Hasher::new(), 0);
        for end in memchr::memmem::find_iter(text, b"\r\n").chain([text.len()]) {
            hasher.update(&text[start..end]);
            start = end + 1;
        }
        Self::of_digest(hasher.finalize())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn of_digest(digest: Digest) -> Self {
        Self(digest.to_hex()[..32].to_owned())
    }

    /// `None` if there is no such file.
    pub fn of_file(path: &Path) -> Result<Option<Self>, ProblemError> {
        Ok(read_if_present(path)?.map(|text| Self::of(&text)))
    }
}

impl Entry {
    pub fn generated(input: Fingerprint, answer: Fingerprint, recipe: Option<Recipe>) -> Self {
        Self { input: Some(input), answer, recipe, ..Self::default() }
    }

    /// For a hand-made input.
    pub fn answering(input: Fingerprint, answer: Fingerprint) -> Self {
        Self { answer, answered: Some(input), ..Self::default() }
    }
}

impl Manifest {
    /// An empty one if `tests` has none.
    pub fn read(tests: &Path) -> Result<Self, ProblemError> {
        let path = tests.join(MANIFEST_FILE);
        let Some(bytes) = read_if_present(&path)? else { return Ok(Self::default()) };
        let damaged = |cause: &dyn std::fmt::Display| {
            ProblemError::in_file(
                &path,
                format!("{cause}; restore this file from version control, or delete it and run `judge gen`"),
            )
        };
        let manifest: Self =
            serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|cause| damaged(&cause))?;
        let stays_inside = |name: &str| {
            !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let strays =
            |(name, entry): &(&String, &Entry)| !entry.after.keys().chain([*name]).all(|name| stays_inside(name));
        match manifest.0.iter().find(strays) {
            Some((name, _)) => Err(damaged(&format!("the case `{name}` is not under tests/"))),
            None => Ok(manifest),
        }
    }

    /// Whether these are files of ours that no longer make a case: an answer whose input was deleted, or an
    /// uncommitted case that a checkout has since replaced.
    pub(super) fn is_leftover(&self, name: &str, has_input: bool) -> bool {
        let is_uncommitted = name.split('/').nth(1) == Some(UNCOMMITTED_FOLDER)
            && name.rsplit_once('-').is_some_and(|(_, hash)| hash.len() == 8 && u32::from_str_radix(hash, 16).is_ok());
        if self.0.contains_key(name) { !has_input } else { is_uncommitted }
    }

    /// Whether `other` differs at most in naming the inputs that answers were made for, where this one names none.
    pub fn is_completed_by(&self, other: &Self) -> bool {
        let agree = |(own, other): (&Entry, &Entry)| {
            *other == Entry { answered: own.answered.clone().or(other.answered.clone()), ..own.clone() }
        };
        self.0.keys().eq(other.0.keys()) && self.0.values().zip(other.0.values()).all(agree)
    }

    pub fn as_change(&self, tests: &Path) -> FileChange {
        (tests.join(MANIFEST_FILE), Some(self.text().into_bytes()))
    }

    /// A line for each case, so that a change reads well in a diff.
    pub fn text(&self) -> String {
        let line = |(name, entry)| format!("{}: {}", serde_json::json!(name), serde_json::json!(entry));
        format!("{{\n{}\n}}\n", self.0.iter().map(line).collect::<Vec<_>>().join(",\n"))
    }
}

/// A case's `.in` and `.ans` files.
pub fn case_files(tests: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "ans"].map(|extension| tests.join(format!("{name}.{extension}")))
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, ProblemError> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|cause| ProblemError::in_file(path, cause)),
    }
}
