//! Writes files and folders where there are none yet. Nothing here replaces anything.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum NewFileError {
    #[error("{} is there already, and is left as it is; remove it to have a new one", .0.display())]
    Taken(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

/// Makes the folders above it too.
pub fn write_new(path: &Path, content: impl AsRef<[u8]>) -> Result<(), NewFileError> {
    let unwritable = |cause| NewFileError::Unwritable { path: path.to_owned(), cause };
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
    match fs::File::create_new(path) {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Err(NewFileError::Taken(path.to_owned())),
        file => file.and_then(|mut file| file.write_all(content.as_ref())).map_err(unwritable),
    }
}

/// All of it or none: `make` gets a path beside `out` that is free, and what it puts there becomes `out`.
pub fn write_whole(out: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let out = std::path::absolute(out)?;
    let parent = out.parent().unwrap_or(&out);
    fs::create_dir_all(parent)?;
    let staging = tempfile::Builder::new().prefix(".new-").tempdir_in(parent)?;
    let staged = staging.path().join("staged");
    make(&staged)?;
    // A folder is never renamed over a file, or over a folder that holds anything.
    fs::rename(staged, out)
}

/// Each file by its path in `folder`.
pub fn fill(folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> io::Result<()> {
    files.into_iter().try_for_each(|(name, content)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)
    })
}
