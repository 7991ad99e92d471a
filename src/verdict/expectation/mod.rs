//! What a solution is known to get: a verdict as a whole, and requirements on its cases, score and messages.

mod declaration;
mod inquiry;
mod requirement;
mod verdicts;

pub use inquiry::Inquiry;
pub use requirement::{Bound, Glob, Requirement, Score};
pub use verdicts::Verdicts;

use std::fmt;

use super::Verdict;

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The verdict of the whole must be one of these. JE is never among them.
    pub overall: Verdicts,
    /// All must hold.
    pub requirements: Vec<Requirement>,
    /// A verdict of the whole that is as expected even if a requirement does not hold.
    pub enough: Verdicts,
}

impl Expectation {
    pub fn only(verdict: Verdict) -> Self {
        Self::any_of([verdict])
    }

    /// Asks only for the verdict of the whole.
    pub fn any_of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        Self { overall: Verdicts::of(verdicts), requirements: Vec::new(), enough: Verdicts::default() }
    }

    /// Asks that the solution builds, and that the requirements hold.
    pub fn requiring(requirements: impl IntoIterator<Item = Requirement>) -> Self {
        let requirements = requirements.into_iter().collect();
        Self { overall: Verdicts::of_a_run(), requirements, enough: Verdicts::default() }
    }

    /// Whether a result with this verdict can be as expected. Its cases may still show that it is not.
    pub fn allows(&self, verdict: Verdict) -> bool {
        self.overall.contains(verdict)
            && (self.enough.contains(verdict)
                || self.requirements.iter().all(|requirement| requirement.allows(verdict)))
    }

    pub fn allowed(&self) -> Verdicts {
        Verdicts::of(self.overall.iter().filter(|verdict| self.allows(*verdict)))
    }

    pub fn bounding(&self, bound: Bound) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(move |requirement| requirement.bound == Some(bound))
    }
}

impl Default for Expectation {
    fn default() -> Self {
        Self::only(Verdict::Accepted)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.allowed().fmt(out)
    }
}
