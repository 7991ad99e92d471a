//! A program's files as a value.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::names::{common_folder, stem};
use crate::language::encoding::{author_bytes, decode};

/// A lone file is the smallest set. Names are paths from the highest folder that the program uses.
#[derive(Clone, Debug, Default)]
pub struct FileSet {
    /// The file whose text is the source's.
    pub own: String,
    /// Where the user finds that file, if the source's path is a folder's.
    pub own_path: Option<PathBuf>,
    /// Another file asks for that one by name.
    pub is_own_named: bool,
    /// The file that the program starts in. It is another than `own` if a teacher or a package supplies a driver.
    pub main: String,
    /// `main` is the driver in a teacher's overlay.
    pub is_driven: bool,
    /// All but `own`.
    pub others: BTreeMap<String, SourceFile>,
    /// The program's own folder.
    pub home: String,
    /// Folders in which imports were found, and which the compiler or the interpreter must be told to search.
    pub search: Vec<String>,
    /// Those of them that the language's flags name.
    pub libraries: Vec<String>,
    /// The dotted name of the Python package that `main` runs in.
    pub package: Option<String>,
    /// The file or class that a package says to start from.
    pub entry: Option<String>,
    /// It was read from a package's listing, and may be as old as its contest.
    pub packaged: bool,
    /// The name of the Makefile in `home` that builds it.
    pub makefile: Option<String>,
    /// The folder that was taken for one project, as the user knows it.
    pub project: Option<PathBuf>,
    /// Source files that belong to that project, and so are no submissions of their own.
    pub parts: Vec<PathBuf>,
    /// How its folder was taken, if that could have been otherwise.
    pub note: Option<String>,
    /// What it asked for in vain because the judge hid it: the path as it was written, and the reason.
    pub hidden: BTreeMap<String, &'static str>,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As the user knows it.
    pub path: PathBuf,
    pub payload: Payload,
    pub need: Need,
    /// It goes into the build of the whole project, whatever the need.
    pub in_project: bool,
    /// Some file asks for it by name.
    pub is_named: bool,
    /// It is the teacher's or the package's, and not the author's.
    pub is_given: bool,
}

/// When a build that starts from the main file's imports takes a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Never,
    /// Nothing imports it by name, and it may be somebody else's. It is built only if the build fails for want of it.
    IfMissed,
    Always,
}

/// In a set, code is always in memory. Data may stay on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    Memory(Arc<[u8]>),
    Disk(PathBuf),
}

impl Payload {
    pub fn of_text(text: &str) -> Self {
        Self::Memory(author_bytes(text).into())
    }

    /// Empty if it cannot be read.
    pub fn text(&self) -> String {
        decode(&self.bytes().unwrap_or_default())
    }

    pub fn bytes(&self) -> io::Result<Arc<[u8]>> {
        match self {
            Self::Memory(bytes) => Ok(bytes.clone()),
            Self::Disk(path) => std::fs::read(path).map(Into::into),
        }
    }
}

impl SourceFile {
    pub(super) fn new(path: PathBuf, payload: Payload) -> Self {
        Self { path, payload, need: Need::Never, in_project: false, is_named: false, is_given: false }
    }

    /// Empty for data that is on disk.
    pub fn text(&self) -> String {
        if let Payload::Memory(bytes) = &self.payload { decode(bytes) } else { String::new() }
    }
}

impl FileSet {
    pub(in crate::language) fn lone(name: String) -> Self {
        Self { own: name.clone(), main: name, ..Self::default() }
    }

    /// Whether two sets hold the same other files, wherever those came from.
    pub fn has_same_files(&self, other: &Self) -> bool {
        let contents = |(name, file): (&String, &SourceFile)| (name.clone(), file.payload.clone(), file.in_project);
        self.others.iter().map(contents).eq(other.others.iter().map(contents))
    }

    /// A line for each hidden file that a compiler's or a program's messages speak of.
    pub fn hidden_in(&self, messages: &str) -> String {
        // Python names only the first package on the way that it lacks.
        let is_meant = |path: &str| {
            messages.contains(stem(path))
                || path.split_once('/').is_some_and(|(first, _)| messages.contains(&format!("'{first}'")))
        };
        let meant = self.hidden.iter().filter(|(path, _)| is_meant(path));
        meant.map(|(path, reason)| format!("\nnote: the judge hid {path}, since {reason}")).collect()
    }

    /// Takes names from `top`, or from as far above it as the files need, so that they do not tell where it all lies.
    pub(super) fn rebased(self, top: &str) -> Self {
        let names = self.others.keys().chain([&self.own, &self.home]).chain(&self.search);
        let start = names.fold(top, |top, name| common_folder(top, name)).len();
        let short = |name: String| name[start..].to_owned();
        Self {
            own: short(self.own),
            main: short(self.main),
            others: self.others.into_iter().map(|(name, file)| (short(name), file)).collect(),
            home: short(self.home),
            search: self.search.into_iter().map(short).collect(),
            libraries: self.libraries.into_iter().map(short).collect(),
            ..self
        }
    }
}
