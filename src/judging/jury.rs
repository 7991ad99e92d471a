//! Makes submissions of the solutions that come with a package, as far as this machine can run them.

use std::sync::Arc;

use super::Judge;
use crate::event::Skip;
use crate::problem::{KnownSolution, Problem, Remark};
use crate::workspace::Submission;

#[derive(Debug, Default)]
pub struct Jury {
    pub solutions: Vec<Submission>,
    pub skipped: Vec<Skip>,
    /// An error for each that could not be read.
    pub remarks: Vec<Remark>,
}

impl Judge<'_> {
    /// Of the package's solutions, those that are `wanted`.
    pub fn jury(&self, problem: &Arc<Problem>, wanted: impl Fn(&KnownSolution) -> bool) -> Jury {
        let mut jury = Jury::default();
        let known = problem.package.iter().flat_map(|package| &package.solutions);
        for KnownSolution { listing, expected } in known.filter(|known| wanted(known)) {
            match self.usable(listing) {
                Ok(source) => {
                    jury.solutions.push(Submission { source, problem: problem.clone(), expected: expected.clone() })
                }
                Err(fault) if fault.is_unsupported() => {
                    let path = problem.own_path(&listing.path).to_string_lossy().into_owned();
                    jury.skipped.push(Skip { path, reason: fault.cause() });
                }
                Err(fault) => jury.remarks.push(Remark::error(fault)),
            }
        }
        jury
    }
}
