//! What a solution is known to get: a verdict as a whole, and requirements on its cases, score and messages.

mod declaration;
mod inquiry;
mod requirement;

pub use inquiry::Inquiry;
pub use requirement::{Bound, Glob, Requirement, Score};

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

/// A set of verdicts, in the order in which they were named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdicts(Vec<Verdict>);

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

impl Verdicts {
    pub fn of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let mut set = Vec::new();
        for verdict in verdicts {
            if !set.contains(&verdict) {
                set.push(verdict);
            }
        }
        Self(set)
    }

    /// All that a program can earn by running.
    pub fn of_a_run() -> Self {
        Self::of(
            Verdict::ALL.into_iter().filter(|verdict| !matches!(verdict, Verdict::CompileError | Verdict::JudgeError)),
        )
    }

    pub fn contains(&self, verdict: Verdict) -> bool {
        self.0.contains(&verdict)
    }

    pub fn iter(&self) -> impl Iterator<Item = Verdict> {
        self.0.iter().copied()
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.iter().map(Verdict::code).collect::<Vec<_>>().join(" or "))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.allowed().fmt(out)
    }
}
