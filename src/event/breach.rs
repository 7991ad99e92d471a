//! Holds a result against what was expected of it, and says which rule it breaks.

use super::{CaseResult, SubmissionResult};
use crate::verdict::{Requirement, Score};

impl SubmissionResult {
    /// Why the result is not as expected, if it is not.
    pub fn breach(&self) -> Option<String> {
        let expected = &self.expected;
        if expected.enough.contains(self.verdict) {
            return None;
        }
        let overall = || format!("the verdict is {}, and should be {expected}", self.verdict);
        self.broken_requirement().or_else(|| (!expected.overall.contains(self.verdict)).then(overall))
    }

    /// The first that the cases which were run do not meet.
    pub fn broken_requirement(&self) -> Option<String> {
        let mut requirements = self.expected.requirements.iter().filter(|_| !self.cases.is_empty());
        requirements.find_map(|requirement| Some(format!("{} {}", requirement.origin, self.shortfall(requirement)?)))
    }

    fn shortfall(&self, requirement: &Requirement) -> Option<String> {
        let Requirement { scope, permitted, required, score, message, .. } = requirement;
        let cases: Vec<&CaseResult> = self.cases.iter().filter(|case| requirement.covers(&case.name)).collect();
        let place = scope.as_ref().map(|scope| format!(" in {scope}")).unwrap_or_default();
        if let Some(case) = cases.iter().find(|case| !permitted.contains(case.verdict)) {
            return Some(format!("permits only {permitted}{place}, but {} got {}", case.name, case.verdict));
        }
        if let Some(required) =
            required.as_ref().filter(|wanted| !cases.iter().any(|case| wanted.contains(case.verdict)))
        {
            return Some(format!("requires {required} on some case{place}, but none got it"));
        }
        if let Some(message) =
            message.as_ref().filter(|wanted| !cases.iter().any(|case| case.judge_message.contains(*wanted)))
        {
            return Some(format!("requires the message `{message}` on some case{place}, but none got it"));
        }
        self.wrong_score(requirement, (*score)?)
    }

    fn wrong_score(&self, requirement: &Requirement, wanted: Score) -> Option<String> {
        let Some(scope) = &requirement.scope else {
            return (!wanted.admits(self.score)).then(|| format!("requires {wanted}, but the score is {}", self.score));
        };
        let mut groups = self.subtotals.iter().filter(|(name, _)| scope.matches(name)).peekable();
        if groups.peek().is_none() {
            return Some(format!("requires {wanted} for {scope}, but no group with a score of its own is called so"));
        }
        let (name, score) = groups.find(|(_, score)| !wanted.admits(*score))?;
        Some(format!("requires {wanted} for {name}, but the score is {score}"))
    }
}
