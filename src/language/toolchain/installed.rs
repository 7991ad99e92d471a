//! Hashes the installed headers and modules that a build's files reach, so that an edit to one gives a fresh result.
//!
//! A machine may hold far more of them than a run has time to look at. So only the libraries that the files name are
//! taken, then those that these name, and so on. A library is read again only when one of its files has a new stamp.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::mentions::{first_part, imported_names, quoted_names};
use crate::store::{Digest, Stamp, Store, digest_of};

/// Folders that hold nothing which programs use, or only what Python derives from other files.
const PASSED_OVER: [&str; 3] = ["__pycache__", "test", "tests"];

/// A larger file is taken for a binary or a table, which names no library.
const LARGEST_SCANNED: u64 = 1 << 20;

/// What one run of the judge has found out. It is shared by all builds.
#[derive(Default)]
pub struct InstalledLibraries(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// For each list of folders that a tool searches, their files and subfolders by the name that imports each.
    indexes: HashMap<Vec<PathBuf>, HashMap<String, Vec<PathBuf>>>,
    libraries: HashMap<PathBuf, Library>,
    /// By the hash of the folders and of the names that a build starts from.
    answers: HashMap<Digest, Digest>,
}

/// A file or a subfolder of a searched folder.
#[derive(Serialize, Deserialize)]
struct Library {
    /// The hash of its files' stamps, when they had this content.
    stamps: Digest,
    content: Digest,
    imports: BTreeSet<String>,
}

impl InstalledLibraries {
    /// The hash of all in `folders` that the texts reach, if they reach anything. It does not depend on paths.
    pub fn reached_by(&self, texts: &[&str], folders: &[PathBuf], store: &Store) -> Option<Digest> {
        let texts = texts.iter().filter(|_| !folders.is_empty()).map(|text| text.as_bytes());
        let mut seen: BTreeSet<String> =
            texts.flat_map(|text| imported_names(text).into_iter().chain(quoted_names(text))).collect();
        if seen.is_empty() {
            return None;
        }
        let Known { indexes, libraries, answers } = &mut *self.0.lock().unwrap();
        let index = indexes.entry(folders.to_vec()).or_insert_with(|| index_of(folders));
        seen.retain(|name| index.contains_key(name));
        let question = Some(digest_of(&(folders.iter().map(|folder| folder.as_os_str()).collect::<Vec<_>>(), &seen)));
        let answer = answers.entry(question.filter(|_| !seen.is_empty())?).or_insert_with(|| {
            let (mut waiting, mut contents) = (Vec::from_iter(seen.iter().cloned()), Vec::new());
            while let Some(name) = waiting.pop() {
                for path in index.get(&name).into_iter().flatten() {
                    let library = libraries.entry(path.clone()).or_insert_with(|| Library::at(path, store));
                    waiting.extend(library.imports.iter().filter(|name| seen.insert((*name).clone())).cloned());
                    contents.push(library.content);
                }
            }
            digest_of(&contents)
        });
        Some(*answer)
    }
}

fn index_of(folders: &[PathBuf]) -> HashMap<String, Vec<PathBuf>> {
    let mut index = HashMap::<String, Vec<PathBuf>>::new();
    for folder in folders {
        let mut names: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|one| one.file_name()).collect();
        names.sort();
        for name in names {
            index.entry(first_part(name.as_encoded_bytes())).or_default().push(folder.join(name));
        }
    }
    index
}

/// Adds each file at or below `path`, in order of name. It follows links, but not to one of the `ancestors`.
///
/// Every command does this for a thousand files or more. So it asks the open folder about each, once, which takes half as
/// long as `walkdir` and a look-up by path.
fn stamp_files(path: PathBuf, facts: &Metadata, ancestors: &mut Vec<(u64, u64)>, files: &mut Vec<(PathBuf, Stamp)>) {
    let identity = (facts.dev(), facts.ino());
    if PASSED_OVER.iter().any(|name| path.file_name() == Some(name.as_ref())) {
        return;
    }
    if facts.is_file() {
        files.push((path, Stamp::of(facts)));
    } else if facts.is_dir() && !ancestors.contains(&identity) {
        let described = |entry: fs::DirEntry| {
            let own = entry.metadata().ok()?;
            Some((entry.path(), if own.is_symlink() { fs::metadata(entry.path()).ok()? } else { own }))
        };
        let mut entries: Vec<_> = fs::read_dir(path).into_iter().flatten().flatten().filter_map(described).collect();
        entries.sort_by_cached_key(|(path, _)| path.as_os_str().to_owned());
        ancestors.push(identity);
        entries.into_iter().for_each(|(path, facts)| stamp_files(path, &facts, ancestors, files));
        ancestors.pop();
    }
}

impl Library {
    fn at(top: &Path, store: &Store) -> Self {
        let mut files = Vec::new();
        if let Ok(facts) = fs::metadata(top) {
            stamp_files(top.to_owned(), &facts, &mut Vec::new(), &mut files);
        }
        let stamps = digest_of(&Vec::from_iter(files.iter().map(|(path, stamp)| (path.as_os_str(), stamp))));

        let folder = top.parent().unwrap_or(top);
        let journal = digest_of(&("libraries", env!("JUDGE_FINGERPRINT"), folder.as_os_str()));
        let key = digest_of(&top.as_os_str());
        if let Some(known) = store.recall::<Self>(&journal, &key).filter(|known| known.stamps == stamps) {
            return known;
        }
        let settled = files.iter().all(|(_, stamp)| stamp.settle());
        let (mut contents, mut imports) = (Vec::new(), BTreeSet::new());
        for (path, stamp) in &files {
            let content = if stamp.size > LARGEST_SCANNED {
                store.hash_file(path).ok()
            } else {
                fs::read(path).ok().inspect(|text| imports.extend(imported_names(text))).map(|text| blake3::hash(&text))
            };
            contents.push((path.strip_prefix(folder).unwrap_or(path).as_os_str(), content));
        }
        let library = Self { stamps, content: digest_of(&contents), imports };
        if settled {
            store.record(&journal, &key, &library);
        }
        library
    }
}
