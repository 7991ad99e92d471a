//! What is verified.

use std::sync::Arc;

use crate::problem::Problem;
use crate::workspace::Submission;

/// A problem with its reference and its other solutions of known verdict. A package lists its own.
pub struct Subject {
    pub problem: Arc<Problem>,
    pub solutions: Vec<Submission>,
}
