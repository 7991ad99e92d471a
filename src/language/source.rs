//! A program's text, as the judge reads it from a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;

use super::{Language, Languages};

/// A larger source gets CE.
pub const MAX_SOURCE_SIZE: ByteSize = ByteSize::mib(1);

#[derive(Clone, Debug)]
pub struct Source {
    /// As the user would type it. It is only shown, and never reaches the program.
    pub path: PathBuf,
    pub language: Arc<Language>,
    /// With no byte order mark, and LF for line ends. Of a file past the size limit, just enough to show that.
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is in no known language; name it with one of .{known}, or add a [languages] table to judge.toml", path.display())]
    UnknownLanguage { path: PathBuf, known: String },
}

impl Source {
    pub fn read(path: &Path, languages: &Languages) -> Result<Self, SourceError> {
        let language = languages.of_file(path).ok_or_else(|| {
            let known: Vec<&str> = languages.iter().map(|language| language.extensions[0].as_str()).collect();
            SourceError::UnknownLanguage { path: path.to_owned(), known: known.join(", .") }
        })?;
        let mut bytes = Vec::new();
        // UTF-16 takes two bytes for what becomes one.
        File::open(path)
            .and_then(|file| file.take(4 * MAX_SOURCE_SIZE.as_u64() + 8).read_to_end(&mut bytes))
            .map_err(|cause| SourceError::Unreadable { path: path.to_owned(), cause })?;
        Ok(Self::new(path, language, &bytes))
    }

    pub fn new(path: impl Into<PathBuf>, language: &Arc<Language>, bytes: &[u8]) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
        Self { path: path.into(), language: language.clone(), text }
    }
}
