//! Why a problem's tests could not be made or examined.

use std::path::PathBuf;

use crate::judging::Fault;
use crate::problem::ProblemError;

#[derive(Debug, thiserror::Error)]
pub enum AuthoringError {
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("{}: the reference disagrees with this hand-made answer: {cause}\ncorrect whichever is wrong; nothing was written", answer.display())]
    Disagreement { answer: PathBuf, cause: String },
}
