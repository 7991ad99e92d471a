//! Whose word counts when both a submission and its interactor have ended.

use super::{Ruling, Verdict};

/// `submission` is the ruling on its run alone, and `interactor` is AC or WA: anything else from it is a fault.
///
/// A rejection that came first stands whatever followed, since a submission that is cut off may do anything. Otherwise
/// a submission's own failure comes first, since it leaves the interactor nothing to do but reject.
pub fn rule_interaction(submission: Ruling, interactor: Ruling, interactor_first: bool) -> Ruling {
    let rejected_first = interactor_first && interactor.verdict == Verdict::WrongAnswer;
    if rejected_first || submission.is_accepted() { interactor } else { submission }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precedence() {
        // The submission, the interactor, and the verdict when the interactor ended first and last.
        let rows = [
            ["AC", "AC", "AC", "AC"],
            ["AC", "WA", "WA", "WA"],
            ["TLE", "AC", "TLE", "TLE"],
            ["TLE", "WA", "WA", "TLE"],
            ["RE", "AC", "RE", "RE"],
            ["RE", "WA", "WA", "RE"],
            ["MLE", "WA", "WA", "MLE"],
        ];
        let ruling = |code| Ruling::new(Verdict::named(code).unwrap(), "");
        for [submission, interactor, expected @ ..] in rows {
            let given = [true, false].map(|first| rule_interaction(ruling(submission), ruling(interactor), first));
            assert_eq!(given.map(|ruling| ruling.verdict.code()), expected);
        }
    }
}
