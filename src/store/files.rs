//! Hashes users' files, and remembers the hash of a large one for as long as the file stays the same.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Digest, Store, StoreError, digest_of};

/// A smaller file is quicker to hash than to look up.
const WORTH_REMEMBERING: u64 = 8 << 10;

/// What changes whenever a file does. Unlike the time of modification, no user can set the time of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    device: u64,
    inode: u64,
    pub size: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(facts: &Metadata) -> Self {
        let (modified, changed) = ((facts.mtime(), facts.mtime_nsec()), (facts.ctime(), facts.ctime_nsec()));
        Self { device: facts.dev(), inode: facts.ino(), size: facts.len(), modified, changed }
    }

    /// `None` if there is no such file.
    pub fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().as_ref().map(Self::of)
    }

    /// Whether any further change is sure to give another stamp. Two changes within one tick of the file system's
    /// clock do not, so this waits out a short tick and gives up on a long one.
    pub fn settle(&self) -> bool {
        let (seconds, nanos) = self.changed;
        let changed = SystemTime::UNIX_EPOCH + Duration::new(seconds.max(0) as u64, nanos as u32);
        let Ok(age) = changed.elapsed() else { return false };
        if nanos == 0 {
            return age > Duration::from_secs(3);
        }
        std::thread::sleep(Duration::from_millis(12).saturating_sub(age));
        true
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scan {
    pub stamp: Stamp,
    pub digest: Digest,
    /// It has no byte order mark and no carriage return, so it is the same as text and as bytes.
    pub plain: bool,
}

impl Store {
    pub fn hash_file(&self, path: &Path) -> Result<Digest, StoreError> {
        self.scan(path).map(|scan| scan.digest)
    }

    pub(super) fn scan(&self, path: &Path) -> Result<Scan, StoreError> {
        let unreadable = |cause| StoreError::Unreadable { path: path.to_owned(), cause };
        let file = File::open(path).map_err(unreadable)?;
        let stamp = Stamp::of(&file.metadata().map_err(unreadable)?);
        if stamp.size < WORTH_REMEMBERING {
            return read_through(file, stamp).map_err(unreadable);
        }
        let journal = digest_of(&("files", path.parent().map(Path::as_os_str)));
        let key = digest_of(&(stamp.device, stamp.inode));
        if let Some(scan) = self.recall::<Scan>(&journal, &key).filter(|scan| scan.stamp == stamp) {
            return Ok(scan);
        }
        let settled = stamp.settle();
        let scan = read_through(file, stamp).map_err(unreadable)?;
        if settled {
            self.record(&journal, &key, &scan);
        }
        Ok(scan)
    }
}

fn read_through(file: File, stamp: Stamp) -> io::Result<Scan> {
    let mut reader = BufReader::with_capacity(stamp.size.clamp(16, 1 << 18) as usize, file);
    let mut plain = encoding_rs::Encoding::for_bom(reader.fill_buf()?).is_none();
    let mut hasher = blake3::Hasher::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        plain &= memchr::memchr(b'\r', bytes).is_none();
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(Scan { stamp, digest: hasher.finalize(), plain })
}
