//! Finds the workspace's assignment files. One that is missed would open its problems, so in doubt a file is taken.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::as_typed;
use crate::text::editors::ADDED_ENDING;
use crate::text::settings::SettingsFile;

/// Of the files, and of the folders that hold them.
const PREFIX: &str = "assignment";

/// These give away an assignment beside `judge.toml`, whatever its name, and even if the rest of it cannot be read.
const TELLING_KEYS: [&str; 3] = ["opens", "deadline", "closes"];

/// The `named` files come first. A folder that cannot be listed is an error among them. `watch` gets each other path
/// that could change the answer, before it is read.
pub fn find(root: &Path, named: &[PathBuf], watch: &mut dyn FnMut(&Path)) -> Vec<Result<PathBuf, String>> {
    let is_wanted = |entry: &walkdir::DirEntry| match entry.depth() {
        0 => true,
        1 => is_named_so(entry.path()) || is_toml(entry.path()) && !entry.is_hidden(),
        _ => !entry.is_hidden(),
    };
    let walk = walkdir::WalkDir::new(as_typed(root)).max_depth(3).follow_links(true).sort_by_file_name();
    let mut files: Vec<_> = named.iter().cloned().map(Ok).collect();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => watch(entry.path()),
            Ok(entry) if is_toml(entry.path()) => {
                watch(entry.path());
                let is_one = match entry.depth() {
                    1 => is_named_so(entry.path()) || sets_a_time(entry.path()),
                    2 => true,
                    _ => is_named_so(entry.path()),
                };
                files.extend(is_one.then(|| Ok(entry.into_path())));
            }
            Ok(_) => {}
            // An editor's lock is a hidden link that leads nowhere, and other such links are none of our business.
            Err(cause) if cause.depth() > 0 && !cause.path().is_some_and(|path| may_matter(path, cause.depth())) => {}
            Err(cause) => files.push(Err(format!("cannot look for assignments: {cause}; mend or remove it"))),
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| {
        file.as_ref().ok().and_then(|file| file.canonicalize().ok()).is_none_or(|real| seen.insert(real))
    });
    files
}

/// Whether a file, which may be gone, is where an assignment's could be. Both paths are real.
pub fn may_be_one(path: &Path, root: &Path) -> bool {
    let Some(first) = path.strip_prefix(root).ok().and_then(|within| within.iter().next()) else { return false };
    is_toml(path) && (is_named_so(first.as_ref()) || path.parent() == Some(root) && sets_a_time(path))
}

fn may_matter(path: &Path, depth: usize) -> bool {
    is_named_so(path) || depth == 2 && !name_of(path).starts_with('.')
}

fn sets_a_time(path: &Path) -> bool {
    let is_telling = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| TELLING_KEYS.contains(&key.trim().to_lowercase().as_str()))
    };
    let before_tables =
        |file: SettingsFile| file.text().lines().take_while(|line| !line.starts_with('[')).any(is_telling);
    SettingsFile::read(path).is_ok_and(before_tables)
}

fn is_toml(path: &Path) -> bool {
    name_of(path).trim_end_matches(ADDED_ENDING).ends_with(".toml")
}

fn is_named_so(path: &Path) -> bool {
    name_of(path).starts_with(PREFIX)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
