//! Files stored under the hash of their content, such as built programs and kept output.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Digest, Store, StoreError, eviction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blob {
    pub digest: Digest,
    pub size: u64,
}

/// Stored files with their relative paths, in order of path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Folder(pub Vec<(String, Blob)>);

impl Folder {
    pub fn get(&self, name: &str) -> Option<Blob> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, blob)| *blob)
    }

    /// The files whose paths start with `prefix`, without it.
    pub fn below(&self, prefix: &str) -> Self {
        Self(self.0.iter().filter_map(|(name, blob)| Some((name.strip_prefix(prefix)?.to_owned(), *blob))).collect())
    }
}

impl Store {
    pub fn put(&self, content: impl Read) -> Result<Blob, StoreError> {
        let stored = || {
            let mut draft = self.draft()?;
            let blob = copy_hashing(content, draft.as_file_mut())?;
            // If another judge is about to remove an older copy, this stops it from removing the new one instead.
            self.holds(&blob);
            draft.persist(self.blob_path(&blob))?;
            Ok(blob)
        };
        let blob = stored().map_err(|cause| self.unwritable(cause))?;
        self.grow(blob.size.next_multiple_of(eviction::BLOCK));
        Ok(blob)
    }

    /// Writes nothing if the store has these bytes already.
    pub fn put_once(&self, bytes: &[u8]) -> Result<Blob, StoreError> {
        let blob = Blob { digest: blake3::hash(bytes), size: bytes.len() as u64 };
        if self.holds(&blob) { Ok(blob) } else { self.put(bytes) }
    }

    /// Whether the blob is there and not cut short. If so, it is safe from eviction for a while.
    /// Its content is checked when it is used.
    pub fn holds(&self, blob: &Blob) -> bool {
        let path = self.blob_path(blob);
        fs::metadata(&path).is_ok_and(|facts| eviction::mark_used(&path, &facts) && facts.len() == blob.size)
    }

    pub fn holds_all(&self, folder: &Folder) -> bool {
        folder.0.iter().all(|(_, blob)| self.holds(blob))
    }

    /// Writes the blob's content. If that is damaged, it fails and drops the blob, so that it is made again.
    pub fn copy(&self, blob: &Blob, to: &mut impl Write) -> io::Result<()> {
        let path = self.blob_path(blob);
        let damaged = || io::Error::other(StoreError::Damaged(path.clone()));
        if copy_hashing(File::open(&path).map_err(|_| damaged())?, to)? == *blob {
            return Ok(());
        }
        let _ = fs::remove_file(&path);
        Err(damaged())
    }

    /// Copies the blob to a new executable file.
    pub fn extract(&self, blob: &Blob, path: &Path) -> io::Result<()> {
        self.copy(blob, &mut File::options().write(true).create_new(true).mode(0o700).open(path)?)
    }

    pub fn blob_path(&self, blob: &Blob) -> PathBuf {
        self.path_of(&blob.digest, "blob")
    }
}

fn copy_hashing(content: impl Read, to: &mut impl Write) -> io::Result<Blob> {
    struct Hashing<W>(blake3::Hasher, W);
    impl<W: Write> Write for Hashing<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1.write_all(bytes)?;
            self.0.write(bytes)
        }
        fn flush(&mut self) -> io::Result<()> {
            self.1.flush()
        }
    }
    let mut hashing = Hashing(blake3::Hasher::new(), to);
    let size = io::copy(&mut io::BufReader::with_capacity(1 << 17, content), &mut hashing)?;
    Ok(Blob { digest: hashing.0.finalize(), size })
}
