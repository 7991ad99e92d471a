//! A set of files that have changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The real paths that were added, edited or removed. A renamed file is there under both of its names.
pub struct Diff {
    /// Nothing is known of files outside this folder.
    pub top: PathBuf,
    pub paths: BTreeSet<PathBuf>,
}

impl Diff {
    pub fn covers(&self, real: &Path) -> bool {
        real.starts_with(&self.top)
    }

    pub fn all(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(PathBuf::as_path)
    }

    pub fn under<'a>(&'a self, real: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.paths.range(real.to_owned()..).map(PathBuf::as_path).take_while(move |path| path.starts_with(real))
    }

    /// Whether the path itself changed, or a submodule or link above it, or what it leads to.
    pub fn has(&self, path: &Path) -> bool {
        let Ok(path) = std::path::absolute(path) else { return true };
        let unfollowed =
            path.ancestors().filter_map(|part| Some(part.parent()?.canonicalize().ok()?.join(part.file_name()?)));
        unfollowed.chain(path.canonicalize()).any(|real| real.ancestors().any(|part| self.paths.contains(part)))
    }
}
