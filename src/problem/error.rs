//! Why a problem could not be loaded or judged.

use std::path::PathBuf;

use crate::text::settings::SettingsError;

#[derive(Debug, thiserror::Error)]
pub enum ProblemError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// Something wrong with one of the problem's files or folders.
    #[error("{}: {message}", path.display())]
    File { path: PathBuf, message: String },
}

impl ProblemError {
    /// The message gives the cause and the next step.
    pub fn in_file(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self::File { path: path.into(), message: message.to_string() }
    }
}
