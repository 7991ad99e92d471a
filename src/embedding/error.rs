//! Why the library gives no verdict.

use std::fmt;

use crate::workspace::as_named;

/// Why there is no verdict. Its message names the cause and the next step, and is also what `Debug` shows.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name leads nowhere, or the settings or the problem are unfit. The command exits with 2 for this.
    #[error("{0}")]
    BadInput(String),
    /// The judge could not decide, as with a missing compiler or a broken checker. The command says JE, and exits with 3.
    #[error("{0}")]
    Undecided(String),
}

impl Error {
    pub(super) fn bad_input(cause: impl ToString) -> Self {
        Self::BadInput(as_named(&cause.to_string()))
    }

    pub(super) fn undecided(cause: impl ToString) -> Self {
        Self::Undecided(cause.to_string())
    }
}

/// A test that fails through `?` or `unwrap` prints this, and a message may have several lines.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
