//! What is kept of failed cases. Each may have 40 KB, so past a budget it waits on disk until a report asks for it.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::compare::Difference;
use crate::store::Span;
use crate::text::excerpt::Excerpt;

/// Of evidence in its packed form. Most runs stay below it, and write nothing.
const BUDGET: ByteSize = ByteSize::mib(2);

/// What a learner needs to see of a failed case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The case's own, if it has one.
    pub title: String,
    /// The command line, if the case has arguments or files.
    pub command: Excerpt,
    /// The first few files that the program started with, by name.
    pub files: Vec<(String, Excerpt)>,
    pub input: Excerpt,
    /// A dialogue as a terminal would show it.
    pub dialogue: Excerpt,
    /// The input of the pass that failed, unless that was the first.
    pub pass_input: Excerpt,
    /// An interaction's lines, after `<` for the interactor's and `>` for the submission's.
    pub transcript: Excerpt,
    /// Present for WA, unless a checker decided.
    pub difference: Option<Difference>,
    /// What a function submission printed, or the output that a checker rejected.
    pub stdout: Excerpt,
    pub stderr: Excerpt,
}

/// Evidence, wherever it is kept. A clone shares it.
#[derive(Clone, Debug)]
pub struct Exhibit(Place);

#[derive(Clone, Debug)]
enum Place {
    Memory(Arc<Evidence>),
    Disk(Arc<File>, Span),
}

impl From<Evidence> for Exhibit {
    fn from(evidence: Evidence) -> Self {
        Self(Place::Memory(Arc::new(evidence)))
    }
}

impl Exhibit {
    /// The verdict stands without it, so if the disk fails, the evidence only says so.
    pub fn open(&self) -> Arc<Evidence> {
        match &self.0 {
            Place::Memory(evidence) => evidence.clone(),
            Place::Disk(file, span) => {
                let read = span.read(file).and_then(|packed| postcard::from_bytes(&packed).map_err(io::Error::other));
                Arc::new(read.unwrap_or_else(|cause| Evidence {
                    stderr: Excerpt::of(format!("[the judge could not read back what it kept: {cause}]").as_bytes()),
                    ..Evidence::default()
                }))
            }
        }
    }
}

/// Keeps one run's evidence. Its file has no name, and goes with the last exhibit in it.
pub struct Spool<'a> {
    folder: &'a Path,
    size: AtomicU64,
    file: OnceLock<Option<Arc<File>>>,
}

impl<'a> Spool<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, size: AtomicU64::new(0), file: OnceLock::new() }
    }

    /// What cannot be written stays in memory.
    pub fn keep(&self, exhibit: Exhibit) -> Exhibit {
        self.write(&exhibit.open()).map_or(exhibit, Exhibit)
    }

    fn write(&self, evidence: &Evidence) -> Option<Place> {
        let packed = postcard::to_stdvec(evidence).ok()?;
        let start = self.size.fetch_add(packed.len() as u64, Ordering::Relaxed).checked_sub(BUDGET.as_u64())?;
        let file = self.file.get_or_init(|| tempfile::tempfile_in(self.folder).ok().map(Arc::new)).clone()?;
        file.write_all_at(&packed, start).ok()?;
        Some(Place::Disk(file, Span { start, length: packed.len() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evidence_comes_back_as_it_was_with_or_without_a_disk() {
        let evidence = |case: usize| Evidence {
            input: Excerpt::of(format!("{case} ").repeat(5000).as_bytes()),
            difference: case.is_multiple_of(2).then(Difference::default),
            ..Evidence::default()
        };
        let folder = tempfile::tempdir().unwrap();
        for (folder, has_disk) in [(folder.path(), true), (&folder.path().join("absent"), false)] {
            let spool = Spool::new(folder);
            let kept: Vec<Exhibit> = (0..300).map(|case| spool.keep(evidence(case).into())).collect();
            assert!(matches!(kept[0].0, Place::Memory(_)));
            assert_eq!(matches!(kept[299].0, Place::Disk(..)), has_disk);
            assert!(kept.iter().enumerate().all(|(case, exhibit)| *exhibit.open() == evidence(case)));
        }
    }
}
