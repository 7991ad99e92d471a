//! Why a Cargo solution cannot be built.

use crate::workspace::libraries::Unavailable;

#[derive(Debug)]
pub enum CargoError {
    /// It is the author's mistake, and so CE.
    Rejected(String),
    /// It may be no fault of the solution's, and so is JE.
    Fault(Unavailable),
}

impl CargoError {
    pub(super) fn fault(cause: impl ToString) -> Self {
        Self::Fault(Unavailable::because(cause))
    }
}
