//! Keeps the paths that a package names, and its links, from leading out of it.

use std::path::{Component, Path, PathBuf};

use super::ProblemError;

pub struct Enclosure {
    folder: PathBuf,
    real: PathBuf,
}

impl Enclosure {
    pub fn of(folder: &Path) -> Result<Self, ProblemError> {
        let real = Path::new(".").join(folder).canonicalize().map_err(|cause| ProblemError::in_file(folder, cause))?;
        Ok(Self { folder: folder.to_owned(), real })
    }

    /// The file with this path from the package's folder, which need not exist.
    pub fn locate(&self, name: impl AsRef<Path>) -> Result<PathBuf, String> {
        let (name, mut path, mut depth) = (name.as_ref(), self.folder.clone(), 0_usize);
        let outside = || format!("{} leads outside the package; put the file itself in the package", name.display());
        for part in name.components() {
            match part {
                Component::CurDir => {}
                Component::Normal(part) => {
                    path.push(part);
                    depth += 1;
                }
                Component::ParentDir if depth > 0 => {
                    path.pop();
                    depth -= 1;
                }
                _ => return Err(outside()),
            }
        }
        if path.canonicalize().is_ok_and(|real| !real.starts_with(&self.real)) { Err(outside()) } else { Ok(path) }
    }

    /// The same, for a name that the format fixes.
    pub fn file(&self, name: &str) -> Result<PathBuf, ProblemError> {
        self.locate(name).map_err(|cause| ProblemError::in_file(&self.folder, cause))
    }
}
