//! Small records by key. Records that are used together share a journal: one file, read once and only appended to.
//!
//! A record is a line of `KEY CHECKSUM JSON`, and the last good one for a key counts. One `write` adds it, so judges
//! can append at the same time, and a line that was cut short spoils only itself.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Digest, Store, eviction};

/// Journals that are kept in memory. Each may hold a descriptor.
const MAX_OPEN: usize = 128;

/// Past this many records, a journal is cut back to its newest half. No problem has as many cases.
const MAX_RECORDS: usize = 500_000;

pub struct Journal {
    path: PathBuf,
    /// Each key in hex, and the rest of its line.
    records: OnceLock<Mutex<HashMap<String, String>>>,
    file: OnceLock<io::Result<File>>,
}

impl Store {
    pub fn recall<T: DeserializeOwned>(&self, journal: &Digest, key: &Digest) -> Option<T> {
        let journal = self.journal(journal);
        let rest = journal.records(self).lock().unwrap().get(key.to_hex().as_str())?.clone();
        let (written, json) = rest.split_once(' ')?;
        (written == checksum(key, json)).then(|| serde_json::from_str(json).ok())?
    }

    /// A record that cannot be written is only a chance lost, so this does not fail.
    pub fn record(&self, journal: &Digest, key: &Digest, value: &impl Serialize) {
        let Ok(json) = serde_json::to_string(value) else { return };
        let journal = self.journal(journal);
        let rest = format!("{} {json}", checksum(key, &json));
        let line = format!("\n{key} {rest}");
        journal.records(self).lock().unwrap().insert(key.to_string(), rest);
        let open = || {
            self.grow(eviction::BLOCK);
            File::options().append(true).create(true).open(&journal.path)
        };
        if let Ok(mut file) = journal.file.get_or_init(open).as_ref() {
            let _ = file.write(line.as_bytes());
            self.grow(line.len() as u64);
        }
    }

    fn journal(&self, name: &Digest) -> Arc<Journal> {
        let mut journals = self.journals.lock().unwrap();
        if journals.len() >= MAX_OPEN && !journals.contains_key(name) {
            journals.clear();
        }
        let new = || {
            Arc::new(Journal { path: self.path_of(name, "journal"), records: OnceLock::new(), file: OnceLock::new() })
        };
        journals.entry(*name).or_insert_with(new).clone()
    }
}

impl Journal {
    fn records(&self, store: &Store) -> &Mutex<HashMap<String, String>> {
        self.records.get_or_init(|| {
            let Ok(facts) = fs::metadata(&self.path) else { return Mutex::default() };
            eviction::mark_used(&self.path, &facts);
            let bytes = fs::read(&self.path).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let lines: Vec<(&str, &str)> = text.split('\n').filter_map(|line| line.split_once(' ')).collect();
            let kept = if lines.len() > MAX_RECORDS { &lines[MAX_RECORDS / 2..] } else { &lines };
            let records: HashMap<String, String> =
                kept.iter().map(|(key, rest)| ((*key).to_owned(), (*rest).to_owned())).collect();
            if lines.len() > MAX_RECORDS.min(2 * records.len() + 1000) {
                let _ = self.rewrite(store, &records);
            }
            Mutex::new(records)
        })
    }

    /// Drops the records that later ones have replaced. What another judge appends meanwhile is lost, harmlessly.
    fn rewrite(&self, store: &Store, records: &HashMap<String, String>) -> io::Result<()> {
        let mut draft = store.draft()?;
        draft.write_all(records.iter().map(|(key, rest)| format!("\n{key} {rest}")).collect::<String>().as_bytes())?;
        draft.persist(&self.path)?;
        Ok(())
    }
}

fn checksum(key: &Digest, json: &str) -> String {
    blake3::keyed_hash(key.as_bytes(), json.as_bytes()).to_hex()[..16].to_owned()
}
