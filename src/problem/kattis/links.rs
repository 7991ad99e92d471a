//! Where a package's links may lead.
//!
//! A package is a stranger's, and its files end up in diffs and compilers' messages. So a link may leave it only for
//! what contests really share: source files in the same repository, and the files of another package there.

use std::fs;
use std::path::{Path, PathBuf};

use super::metadata::SETTINGS_FILE;
use crate::language::Languages;
use crate::problem::{MAX_CASES, ProblemError};
use crate::text::files::has_extension;

/// Links to folders can make a small package look endless.
const MAX_ENTRIES: usize = 10 * MAX_CASES;
const MAX_DEPTH: usize = 32;

/// Any of these in a folder above a package shows that the folder belongs to its contest.
const CONTEST_MARKERS: [&str; 5] = [".git", ".github", ".gitignore", "contest.yaml", "problems.yaml"];

pub const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

/// Refuses a package in which one of `parts` holds a link that leads too far, or something that is not a file.
pub fn check_links(folder: &Path, parts: &[PathBuf], languages: &Languages) -> Result<(), ProblemError> {
    let package = folder.canonicalize().map_err(|cause| ProblemError::in_file(folder, cause))?;
    let mut walk = LinkWalk { contest: contest_of(&package), package: &package, languages, entries: 0 };
    parts.iter().try_for_each(|part| walk.visit(part, true, 0))
}

/// The repository around a package. A home folder is none, even if it is under version control.
pub fn contest_of(package: &Path) -> &Path {
    let home = dirs::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_else(|| "/".into());
    let mut contest = package;
    for folder in package.ancestors().take_while(|folder| !home.starts_with(folder)) {
        if CONTEST_MARKERS.iter().any(|marker| folder.join(marker).exists()) {
            contest = folder;
        }
        if folder.join(".git").exists() {
            break;
        }
    }
    contest
}

struct LinkWalk<'a> {
    package: &'a Path,
    contest: &'a Path,
    languages: &'a Languages,
    entries: usize,
}

impl LinkWalk<'_> {
    /// `linked` says that the path may lead through a link.
    fn visit(&mut self, path: &Path, linked: bool, depth: usize) -> Result<(), ProblemError> {
        self.entries += 1;
        if depth > MAX_DEPTH || self.entries > MAX_ENTRIES {
            let limits = format!("a package may hold {MAX_ENTRIES} files, {MAX_DEPTH} folders deep");
            return Err(ProblemError::in_file(path, format!("{limits}; look for a link to a folder above it")));
        }
        // What is missing is named by whatever needs it.
        let Ok(kind) = path.metadata() else { return Ok(()) };
        let unreadable = |cause| ProblemError::in_file(path, cause);
        let target = if linked { Some(path.canonicalize().map_err(unreadable)?) } else { None };
        let outside = target.filter(|target| !target.starts_with(self.package));
        if let Some(target) = outside.as_ref().filter(|target| !self.is_shared(target, kind.is_dir())) {
            let allowed = "only source files and other packages' files in the same repository may be linked to";
            let message = format!("this leads out of the package, to {}; {allowed}, so copy it in", target.display());
            return Err(ProblemError::in_file(path, message));
        }
        if kind.is_dir() {
            for entry in fs::read_dir(path).map_err(unreadable)? {
                let entry = entry.map_err(unreadable)?;
                let linked = outside.is_some() || entry.file_type().map_err(unreadable)?.is_symlink();
                if !entry.file_name().as_encoded_bytes().starts_with(b".") || linked && outside.is_none() {
                    self.visit(&entry.path(), linked, depth + 1)?;
                }
            }
        } else if !kind.is_file() {
            return Err(ProblemError::in_file(path, "this is neither a file nor a folder; remove it"));
        }
        Ok(())
    }

    fn is_shared(&self, target: &Path, is_folder: bool) -> bool {
        let Ok(within) = target.strip_prefix(self.contest) else { return false };
        let is_in_package = || {
            let mut above = target.ancestors().take_while(|folder| folder.starts_with(self.contest));
            above.any(|folder| folder.join(SETTINGS_FILE).is_file())
        };
        !within.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
            && (is_folder
                || has_extension(target, &HEADERS)
                || self.languages.of_file(target).is_some()
                || is_in_package())
    }
}
