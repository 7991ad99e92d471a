//! Why a problem could not be imported.

use std::path::{Path, PathBuf};

use crate::language::SourceError;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Source(#[from] SourceError),
    /// The message gives the cause and the next step.
    #[error("{}: {message}", path.display())]
    File { path: PathBuf, message: String },
    #[error("{0}")]
    Usage(String),
}

impl ImportError {
    pub(super) fn in_file(path: &Path, message: impl ToString) -> Self {
        Self::File { path: path.to_owned(), message: message.to_string() }
    }
}
