//! What one case scores, given its verdict and the points from its checker.

use super::Rubric;
use crate::event::CaseResult;
use crate::problem::{Marking, Worth};
use crate::verdict::{Points, Verdict};

/// Checkers print few digits, so a third of 100 may come back a little above itself.
const ROUNDING: f64 = 1e-6;

impl Rubric {
    /// Makes a judge error of a result whose points break the rules for its case.
    pub fn vet(&self, case: usize, result: CaseResult) -> CaseResult {
        match self.seats[case].map(|(_, worth)| score(worth, &result)) {
            Some(Err(message)) => CaseResult { verdict: Verdict::JudgeError, message, ..result },
            _ => result,
        }
    }
}

pub(super) fn score(worth: Worth, result: &CaseResult) -> Result<f64, String> {
    let most = worth.accepted;
    let fault = |cause: String| Err(format!("the checker {cause}; correct it, or the settings of this case's group"));
    match (worth.marking, result.points) {
        _ if result.verdict != Verdict::Accepted => Ok(worth.rejected),
        (Marking::Required, None) => fault("gave no score, and a case with no maximum needs one".into()),
        (Marking::Ignored, _) | (_, None) => Ok(most),
        (Marking::Forbidden, Some(_)) => fault("gave a score to a case that is only passed or failed".into()),
        (Marking::Required, Some(Points::Share(_))) => fault("gave a multiplier to a case with no maximum".into()),
        (_, Some(Points::Share(share))) => Ok(most * share),
        (Marking::Free, Some(Points::Absolute(points))) => Ok(points),
        (marking, Some(Points::Absolute(points))) => {
            let top = if marking == Marking::Percent { 100.0 } else { most };
            match within(points, 0.0, top) {
                Some(points) if marking == Marking::Percent => Ok(most * (points / top)),
                Some(points) => Ok(points),
                None => fault(format!("gave {points} points, and this case may earn from 0 to {top}")),
            }
        }
    }
}

/// The score, unless it is outside these ends by more than rounding explains.
pub(super) fn within(score: f64, least: f64, most: f64) -> Option<f64> {
    let nearest = score.max(least).min(most);
    ((score - nearest).abs() <= ROUNDING * nearest.abs().max(1.0)).then_some(nearest)
}
