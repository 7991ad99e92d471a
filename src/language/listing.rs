//! Where a program's files are, and what its package says of them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// A source file, or a folder whose files make one program.
    pub path: PathBuf,
    /// A language's id, or its code in a Kattis package. By default the files tell.
    pub language: Option<String>,
    /// The file or class to start from.
    pub entry: Option<String>,
    pub added: Vec<Added>,
    /// Each `{{name}}` in its text stands for the value.
    pub constants: Arc<BTreeMap<String, String>>,
}

/// A file that the package puts beside a program's own, in place of any with the same name.
#[derive(Clone, Debug)]
pub struct Added {
    /// From the program's folder.
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    File(PathBuf),
    Text(Arc<str>),
    /// The program's own main file, which moves to this name.
    Own,
}

impl Listing {
    pub fn of(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}
