//! Keeps the store under its size limit, by removing what was used longest ago.

use std::fs::{self, File, FileTimes, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use super::Store;

/// The store is measured each time it has grown by this share of its limit, and cut back to leave that much room.
const SHARE: u64 = 16;

/// Holds the store's size when it was last measured and the bytes added since, so that most runs need not measure it.
const LEDGER_FILE: &str = "ledger";

/// The least that a file takes on most disks.
pub const BLOCK: u64 = 4096;

pub struct Entry {
    path: PathBuf,
    pub size: u64,
    used: SystemTime,
}

impl Store {
    pub(super) fn grow(&self, bytes: u64) {
        if self.growth.fetch_add(bytes, Ordering::Relaxed) + bytes > self.size_limit.as_u64() / SHARE {
            // What is this new may be about to run.
            self.settle_sparing(Duration::from_mins(5));
        }
    }

    /// Brings the store within its limit. Call it when a command has finished.
    pub fn settle(&self) {
        self.settle_sparing(Duration::ZERO);
    }

    fn settle_sparing(&self, recent: Duration) {
        let added = self.growth.swap(0, Ordering::Relaxed);
        let (ledger, limit) = (self.root.join(LEDGER_FILE), self.size_limit.as_u64());
        let noted = fs::read(&ledger).ok().and_then(|json| serde_json::from_slice::<(u64, u64)>(&json).ok());
        let (size, growth) = match noted.map(|(size, growth)| (size, growth.saturating_add(added))) {
            Some((size, growth)) if growth <= limit / SHARE && size.saturating_add(growth) <= limit => (size, growth),
            _ => (self.cut_back(limit - limit / SHARE, recent), 0),
        };
        if noted != Some((size, growth)) {
            let _ = fs::write(ledger, format!("[{size},{growth}]"));
        }
    }

    /// Aims for `target`, and gives the size that is left.
    fn cut_back(&self, target: u64, recent: Duration) -> u64 {
        let mut entries = entries(&self.root);
        entries.retain(|entry| !entry.path.ends_with(LEDGER_FILE));
        entries.sort_by_key(|entry| entry.used);
        let mut total = BLOCK + entries.iter().map(|entry| entry.size).sum::<u64>();
        for entry in entries {
            if total <= target || entry.used.elapsed().is_ok_and(|age| age < recent) {
                break;
            }
            let _ = fs::remove_file(&entry.path);
            total -= entry.size;
        }
        total
    }
}

pub fn entries(root: &Path) -> Vec<Entry> {
    let entry = |found: fs::DirEntry| {
        let facts = found.metadata().ok()?;
        Some(Entry { path: found.path(), size: facts.blocks() * 512, used: last_use(&facts) })
    };
    fs::read_dir(root).into_iter().flatten().flatten().filter_map(entry).collect()
}

/// Notes a use in the file's access time, which many mounts do not keep by themselves.
pub fn mark_used(path: &Path, facts: &Metadata) {
    if last_use(facts).elapsed().is_ok_and(|age| age > Duration::from_mins(2)) {
        let _ = File::open(path).and_then(|file| file.set_times(FileTimes::new().set_accessed(SystemTime::now())));
    }
}

fn last_use(facts: &Metadata) -> SystemTime {
    facts.accessed().into_iter().chain(facts.modified()).max().unwrap_or(SystemTime::UNIX_EPOCH)
}
