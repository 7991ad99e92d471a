//! Where a program's files come from: a repository on disk, a student's hand-in in memory, or a package.

use std::path::PathBuf;

use bytesize::ByteSize;

use super::set::Payload;

/// A folder with more files than this is no project.
pub const MAX_LISTED_FILES: usize = 5000;

/// A larger file is no part of a project.
pub const MAX_DATA: ByteSize = ByteSize::mib(16);

/// The files that one author may use. It alone decides what is hidden from a build.
pub trait FileTree {
    fn find(&self, name: &str) -> Lookup;

    /// The names of the files under a folder, at any depth, in order. `None` if it cannot be one author's project.
    fn list(&self, _folder: &str) -> Option<Vec<String>> {
        None
    }

    /// The names of the files in a folder itself.
    fn beside(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

pub enum Lookup {
    /// With its path as the user knows it.
    Found(PathBuf, Payload),
    /// With the reason, which completes "the judge hid this file, since".
    Hidden(&'static str),
    Absent,
}
