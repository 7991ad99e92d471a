//! A folder in the cache for a copy of problems, which lasts only as long as the process that made it needs it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

use crate::sandbox;

const PREFIX: &str = "unpacked-";

#[derive(Debug)]
pub struct Holder {
    folder: TempDir,
    /// Tells other judges that this copy is in use.
    _lock: File,
}

impl Holder {
    /// `shelf` is a private folder that programs cannot read. This also removes the copies that killed judges left.
    pub fn new(shelf: &Path) -> io::Result<Self> {
        let turn = File::open(shelf)?;
        turn.lock()?;
        let copies =
            fs::read_dir(shelf)?.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        for copy in copies.filter(|copy| File::open(copy.path()).is_ok_and(|folder| folder.try_lock().is_ok())) {
            let _ = fs::remove_dir_all(copy.path());
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(shelf.canonicalize()?)?;
        sandbox::remove_on_interrupt(folder.path());
        let lock = File::open(folder.path())?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
