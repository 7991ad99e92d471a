//! Reads a class's hand-ins, from a folder or a zip, as the course system made it.
//!
//! Nothing is unpacked to disk. Source files are held in memory, and of other files only the name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::event::Identity;
use crate::language::Languages;

#[derive(Debug, Default)]
pub struct HandIns {
    /// In the order of their names.
    pub students: Vec<HandIn>,
    /// Files that belong to no student.
    pub strays: Vec<PathBuf>,
}

/// All that one student handed in.
#[derive(Debug, Default)]
pub struct HandIn {
    /// No other hand-in has it.
    pub student: String,
    pub identity: Identity,
    pub files: Vec<HandInFile>,
    /// Why it was not taken, in which case it has no files.
    pub refused: Option<String>,
}

#[derive(Clone, Debug)]
pub struct HandInFile {
    /// Its path within the hand-in, as the student named it, such as `src/Main.java`.
    pub name: String,
    /// Where the teacher finds it. It may lead through a zip, so it is only shown.
    pub path: PathBuf,
    /// Present for source files and headers: with no byte order mark, and LF for line ends.
    pub text: Option<Arc<str>>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct HandInError(String);

pub fn read(path: &Path, _languages: &Languages) -> Result<HandIns, HandInError> {
    Err(HandInError(format!("cannot read the hand-ins in {} yet", path.display())))
}
