//! Small records by key. Records that are used together share a journal: one file, indexed once and only appended to.
//!
//! A record is a line of `KEY CHECKSUM JSON`, and the last one for a key counts, if it is good. One `write` adds it, so
//! judges can append at the same time, and a line that was cut short spoils only itself. Only the index is in memory.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Digest, Store, eviction};

/// Journals whose index is kept. Each may hold a descriptor.
const MAX_OPEN: usize = 64;

/// Past this many records, a journal is cut back to its newest half. No problem has as many cases.
const MAX_RECORDS: usize = 500_000;

/// The most recently used comes first. Each is `None` until its file has been read.
pub type Journals = VecDeque<(Digest, Arc<Mutex<Option<Journal>>>)>;

#[derive(Default)]
pub struct Journal {
    /// It stays readable even if another judge replaces or removes it.
    file: Option<File>,
    lines: HashMap<Digest, Span>,
}

/// Where some bytes lie in a file.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: u64,
    pub length: usize,
}

impl Span {
    pub fn read(self, file: &File) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length];
        file.read_exact_at(&mut bytes, self.start)?;
        Ok(bytes)
    }
}

impl Store {
    pub fn recall<T: DeserializeOwned>(&self, journal: &Digest, key: &Digest) -> Option<T> {
        let line = self.with_journal(journal, |journal| journal.lines.get(key)?.read(journal.file.as_ref()?).ok())?;
        let (written, json) = str::from_utf8(&line).ok()?.split_once(' ')?.1.split_once(' ')?;
        (written == checksum(key, json)).then(|| serde_json::from_str(json).ok())?
    }

    /// A record that cannot be written is only a chance lost, so this does not fail.
    pub fn record(&self, name: &Digest, key: &Digest, value: &impl Serialize) {
        let Ok(json) = serde_json::to_string(value) else { return };
        let line = format!("\n{key} {} {json}", checksum(key, &json));
        let was_absent = self.with_journal(name, |journal| {
            let was_absent = journal.file.is_none();
            if was_absent {
                journal.file = File::options().read(true).append(true).create(true).open(self.journal_path(name)).ok();
            }
            let span = journal.file.as_ref().and_then(|file| append(file, &line));
            journal.lines.extend(span.map(|span| (*key, span)));
            was_absent
        });
        self.grow(line.len() as u64 + if was_absent { eviction::BLOCK } else { 0 });
    }

    fn with_journal<T>(&self, name: &Digest, work: impl FnOnce(&mut Journal) -> T) -> T {
        let mut journals = self.journals.lock().unwrap();
        let place = journals.iter().position(|(open, _)| open.as_bytes() == name.as_bytes());
        let journal = place.and_then(|place| journals.remove(place)).map(|(_, journal)| journal).unwrap_or_default();
        journals.push_front((*name, journal.clone()));
        journals.truncate(MAX_OPEN);
        drop(journals);
        let journal = &mut *journal.lock().unwrap();
        work(journal.get_or_insert_with(|| self.open_journal(&self.journal_path(name)).unwrap_or_default()))
    }

    fn open_journal(&self, path: &Path) -> io::Result<Journal> {
        let (file, mut lines) = index(path)?;
        let count = lines.len();
        lines.drain(..if count > MAX_RECORDS { MAX_RECORDS / 2 } else { 0 });
        let lines: HashMap<Digest, Span> = lines.into_iter().collect();
        if count > MAX_RECORDS.min(2 * lines.len() + 1000) && self.rewrite(path, &file, &lines).is_ok() {
            let (file, lines) = index(path)?;
            return Ok(Journal { file: Some(file), lines: lines.into_iter().collect() });
        }
        Ok(Journal { file: Some(file), lines })
    }

    /// Drops the records that later ones have replaced. What another judge appends meanwhile is lost, harmlessly.
    fn rewrite(&self, path: &Path, file: &File, lines: &HashMap<Digest, Span>) -> io::Result<()> {
        let mut spans: Vec<&Span> = lines.values().collect();
        spans.sort_by_key(|span| span.start);
        let mut draft = BufWriter::new(self.draft()?);
        for span in spans {
            draft.write_all(b"\n")?;
            draft.write_all(&span.read(file)?)?;
        }
        draft.into_inner()?.persist(path)?;
        Ok(())
    }

    fn journal_path(&self, name: &Digest) -> std::path::PathBuf {
        self.path_of(name, "journal")
    }
}

/// Opens a journal's file, and finds each line that starts with a key.
fn index(path: &Path) -> io::Result<(File, Vec<(Digest, Span)>)> {
    let file = match File::options().read(true).append(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => File::open(path),
        opened => opened,
    }?;
    let facts = file.metadata()?;
    eviction::mark_used(path, &facts);
    let mut reader = BufReader::with_capacity(facts.len().clamp(16, 1 << 18) as usize, &file);
    let (mut lines, mut line, mut start) = (Vec::new(), Vec::new(), 0);
    while reader.read_until(b'\n', &mut line)? > 0 {
        let key = line.get(..2 * blake3::OUT_LEN).and_then(|hex| Digest::from_hex(hex).ok());
        let length = line.strip_suffix(b"\n").unwrap_or(&line).len();
        lines.extend(key.map(|key| (key, Span { start, length })));
        start += line.len() as u64;
        line.clear();
    }
    Ok((file, lines))
}

/// Gives where the line went, without the line feed that it starts with. Other judges decide that too.
fn append(mut file: &File, line: &str) -> Option<Span> {
    file.write(line.as_bytes()).ok().filter(|written| *written == line.len())?;
    let length = line.len() - 1;
    Some(Span { start: file.stream_position().ok()?.checked_sub(length as u64)?, length })
}

fn checksum(key: &Digest, json: &str) -> String {
    blake3::keyed_hash(key.as_bytes(), json.as_bytes()).to_hex()[..16].to_owned()
}

#[cfg(test)]
mod tests {
    use bytesize::ByteSize;

    use super::*;
    use crate::store::digest_of;

    #[test]
    fn records_outlast_other_writers_closing_and_rewriting() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(folder.path(), ByteSize::gib(1)).unwrap();
        let (stores, journal) = ([open(), open()], digest_of(&"shared"));
        for value in 0..2000_usize {
            stores[value % 2].record(&journal, &digest_of(&(value % 10)), &value);
        }
        let recall = |store: &Store, key: usize| store.recall::<usize>(&journal, &digest_of(&key));
        assert_eq!([recall(&stores[0], 4), recall(&stores[1], 5)], [Some(1994), Some(1995)]);

        let (later, size) = (open(), || stores[0].journal_path(&journal).metadata().unwrap().len());
        let before = size();
        assert_eq!([recall(&later, 4), recall(&later, 5), recall(&later, 10)], [Some(1994), Some(1995), None]);
        assert!(size() < before / 100);
        assert_eq!(recall(&stores[0], 4), Some(1994));

        later.record(&journal, &digest_of(&4_usize), &7);
        (0..MAX_OPEN).for_each(|other| later.record(&digest_of(&other), &journal, &other));
        assert_eq!([recall(&later, 4), recall(&later, 5)], [Some(7), Some(1995)]);
    }
}
