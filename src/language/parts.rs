//! A program that is given as a set of files, all of which go into its build: a package's, or one that a package adds to.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Language, Source, decode};

#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// The folder that names are from.
    pub top: PathBuf,
    /// The program's own folder, from the top. It is empty, or ends in `/`.
    pub home: String,
    pub files: BTreeMap<String, Part>,
    /// The file that the program starts in, whose text is the source's.
    pub main: String,
    /// The file or class that the package says to start from.
    pub entry: Option<String>,
    /// It was read from a listing, and may be as old as its contest.
    pub packaged: bool,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub payload: Payload,
    /// It is the package's, and not the author's.
    pub added: bool,
}

/// Code is always in memory. Data is not, unless constants had to be put in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    Memory(Arc<[u8]>),
    Disk(PathBuf),
}

impl Payload {
    pub fn bytes(&self) -> io::Result<Arc<[u8]>> {
        match self {
            Self::Memory(bytes) => Ok(bytes.clone()),
            Self::Disk(path) => std::fs::read(path).map(Into::into),
        }
    }
}

impl Part {
    /// Empty for data that is on disk.
    pub fn text(&self) -> String {
        if let Payload::Memory(bytes) = &self.payload { decode(bytes) } else { String::new() }
    }
}

impl Parts {
    /// The files that are compiled or run, as opposed to headers, data, and sources that another one includes.
    pub(super) fn sources(&self, language: &Language) -> Vec<&String> {
        let code = self.files.iter().filter(|(name, _)| language.is_code(name.as_ref()));
        let is_source = |name: &&String| **name == self.main || language.is_source(name.as_ref());
        let mut sources: Vec<&String> = self.files.keys().filter(is_source).collect();
        if sources.len() > 1 && language.is_c_family() {
            let included: Vec<String> = code.flat_map(|(name, part)| language.named_in(name, &part.text())).collect();
            sources.retain(|name| !included.contains(name));
        }
        sources
    }

    /// The file that [`entry`](Self::entry) names, by its path or by its class.
    pub(super) fn entry_file(&self, language: &Language) -> Option<&String> {
        let entry = self.entry.as_deref()?;
        let path = format!("{}{}", self.home, entry.trim_start_matches("./"));
        self.files.get_key_value(&path).map(|(name, _)| name).or_else(|| {
            let class = entry.strip_suffix("Kt").filter(|_| language.id == "kotlin").unwrap_or(entry).replace('.', "/");
            let class = Path::new(&class);
            let sources = self.sources(language);
            let stem = |name: &str| Path::new(name).with_extension("");
            let by_name = |name: &&&String| {
                class
                    .file_name()
                    .zip(stem(name).file_name())
                    .is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
            };
            sources.iter().find(|name| stem(name).ends_with(class)).or_else(|| sources.iter().find(by_name)).copied()
        })
    }

    /// The entry, or else a file with the usual name, which is a driver if it was added, or else one that can start.
    fn elect(&self, language: &Language) -> Option<&String> {
        let sources = self.sources(language);
        let rank = |name: &&String| {
            let (part, stem) = (&self.files[*name], Path::new(name).file_stem().unwrap_or_default());
            let starts = sources.len() == 1 || language.is_program(&part.text());
            let is_usual =
                (stem == "__main__" || stem.eq_ignore_ascii_case("main")) && (starts || language.is_script());
            let depth = name.matches('/').count();
            (!is_usual && !starts, depth, !is_usual, part.added != is_usual, stem != "__main__")
        };
        self.entry_file(language).or_else(|| sources.iter().copied().min_by_key(rank))
    }
}

impl Source {
    /// The program that `parts` make. `None` if there is no source among them.
    pub(super) fn of_parts(path: &Path, language: &Arc<Language>, mut parts: Parts) -> Option<Self> {
        parts.main = parts.elect(language)?.clone();
        let text = parts.files[&parts.main].text();
        Some(Self { parts: Some(Arc::new(parts)), ..Self::of_text(path, language, text) })
    }

    /// The text of each of its files that is in memory, the main one first.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let others = self.parts.iter().flat_map(|parts| parts.files.iter().filter(|(name, _)| **name != parts.main));
        [self.text.clone()].into_iter().chain(others.filter(|(_, part)| !part.added).map(|(_, part)| part.text()))
    }
}
