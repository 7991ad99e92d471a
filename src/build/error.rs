//! Why a build gave neither a program nor a compile error.

use std::io;

use crate::executor::JobError;
use crate::language::SourceError;
use crate::language::toolchain::ToolchainError;
use crate::store::StoreError;
use crate::workspace::libraries::Unavailable;

/// None of these is the fault of the code that was being built.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(transparent)]
    Job(#[from] JobError),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error(transparent)]
    Source(#[from] SourceError),
    /// A library that the code needs cannot be had.
    #[error(transparent)]
    Library(#[from] Unavailable),
    /// The harness cannot make a node type that a dependency defines.
    #[error("{0}")]
    ForeignNode(String),
    #[error("{language} has no harness, so it can answer only stdin/stdout problems")]
    NoHarness { language: String },
    #[error("the judge cannot read {language} to check `forbid`; leave it out of the assignment's `languages`")]
    NoGrammar { language: String },
    #[error("`sanitize` needs AddressSanitizer, which the {language} compiler lacks; install its runtime\n{cause}")]
    NoSanitizer { language: String, cause: String },
    #[error("the overlay's {} does not import the student's file; import it, as `solution` for example", .0.display())]
    IdleDriver(std::path::PathBuf),
    #[error("the {language} toolchain cannot build the judge's own files; install {install}\n{cause}")]
    Support { language: String, install: String, cause: String },
    #[error("`cc` cannot build a shared library; install gcc\n{0}")]
    RenameLibrary(String),
}

impl From<StoreError> for BuildError {
    fn from(error: StoreError) -> Self {
        Self::Job(error.into())
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Job(error.into())
    }
}
