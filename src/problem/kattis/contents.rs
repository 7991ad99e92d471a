//! Which of a package's files count.

use std::path::{Path, PathBuf};

use crate::problem::ProblemError;
use crate::text::files;

/// A file or folder that the format does not ignore.
pub struct Child {
    pub name: String,
    pub path: PathBuf,
}

/// In order of name. A folder that is absent has none.
pub fn children(folder: &Path) -> Result<Vec<Child>, ProblemError> {
    let paths = if folder.is_dir() { files::children(folder) } else { Ok(Vec::new()) };
    let child = |path: PathBuf| Child { name: path.file_name().unwrap_or_default().to_string_lossy().into(), path };
    let children = paths.map_err(|cause| ProblemError::in_file(folder, cause))?.into_iter().map(child);
    Ok(children.filter(|Child { name, .. }| !name.starts_with('-') && name != "__pycache__").collect())
}

/// Each file at any depth, with its path from `folder`.
pub fn files_under(folder: &Path) -> Result<Vec<(String, PathBuf)>, ProblemError> {
    let mut files = Vec::new();
    for Child { name, path } in children(folder)? {
        if path.is_dir() {
            files.extend(files_under(&path)?.into_iter().map(|(inner, path)| (format!("{name}/{inner}"), path)));
        } else {
            files.push((name, path));
        }
    }
    Ok(files)
}
