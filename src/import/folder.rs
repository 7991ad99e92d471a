//! Writes a new problem's folder: all of it or none, and never over anything.

use std::path::{Path, PathBuf};

use super::draft::Sample;
use super::error::ImportError;
use crate::text::new_files::{fill, write_whole};

/// The files of a problem, by their paths inside its folder.
#[derive(Debug, Default)]
pub struct NewProblem {
    pub files: Vec<(PathBuf, String)>,
}

impl NewProblem {
    pub(super) fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<String>) {
        self.files.push((path.into(), text.into()));
    }

    pub(super) fn add_sample(&mut self, index: usize, sample: &Sample) {
        self.add(format!("tests/sample/{:02}.in", index + 1), &sample.input);
        self.add(format!("tests/sample/{:02}.ans", index + 1), &sample.answer);
    }

    pub fn write(&self, folder: &Path) -> Result<(), ImportError> {
        if folder.symlink_metadata().is_ok() {
            return Err(ImportError::in_file(folder, "this exists already; choose another id, or remove it first"));
        }
        write_whole(folder, |staged| fill(staged, self.files.iter().map(|(path, text)| (path, text))))
            .map_err(|cause| ImportError::in_file(folder, format!("cannot write the problem: {cause}")))
    }
}
