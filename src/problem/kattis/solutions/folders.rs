//! What the folders under `submissions` stand for, in the format's four verdicts.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::problem::Case;
use crate::verdict::{Bound, Expectation, Requirement, Score, Verdict, Verdicts};

const ANY: &str = "AC WA TLE RTE";

/// Each folder, with the verdicts that it permits and those of which it requires one.
const FOLDERS: [(&str, &str, Option<&str>); 6] = [
    ("accepted", "AC", None),
    ("wrong_answer", "AC WA", Some("WA")),
    ("time_limit_exceeded", "AC TLE", Some("TLE")),
    ("run_time_error", "AC RTE", Some("RTE")),
    ("rejected", ANY, Some("WA TLE RTE")),
    ("brute_force", "AC TLE RTE", Some("TLE RTE")),
];

/// Our verdicts for one of the format's. Contest systems differ on what too much output is, so it serves as either.
pub fn meaning(code: &str) -> Option<&'static [Verdict]> {
    Some(match code {
        "AC" => &[Verdict::Accepted],
        "WA" => &[Verdict::WrongAnswer, Verdict::OutputLimit],
        "TLE" => &[Verdict::TimeLimit],
        "RTE" => &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit],
        _ => return None,
    })
}

fn verdicts(codes: &str) -> Verdicts {
    Verdicts::of(codes.split(' ').filter_map(meaning).flatten().copied())
}

pub fn names_a_verdict(folder: &str) -> bool {
    FOLDERS[..4].iter().any(|(name, ..)| *name == folder)
}

pub fn expectation(folder: &str, terms: &Terms<'_>) -> Option<Expectation> {
    let blank = Requirement::new(format!("the folder {folder}"));
    if terms.legacy && folder == "partially_accepted" {
        // The groups say how far such a solution is run, so that its requirement asks for no case.
        let requirement = Requirement { score: terms.best_score.map(Score::ShortOf), ..blank };
        return Some(Expectation { requirements: vec![requirement], ..Expectation::default() });
    }
    let &(_, permitted, required) = FOLDERS.iter().find(|(name, ..)| *name == folder)?;
    let mut requirement = Requirement { permitted: verdicts(permitted), required: required.map(verdicts), ..blank };
    requirement.bound = usual_bound(&requirement);
    if !terms.legacy || !names_a_verdict(folder) {
        return Some(Expectation::requiring([requirement]));
    }
    match folder {
        "time_limit_exceeded" => requirement.permitted = verdicts("AC WA TLE"),
        "wrong_answer" => requirement.bound = None,
        "run_time_error" => (requirement.permitted, requirement.bound) = (verdicts(ANY), None),
        _ => {
            return Some(Expectation { requirements: vec![requirement], enough: verdicts("AC"), ..Default::default() });
        }
    }
    // The legacy format's own tools look only at the verdict of the whole.
    Some(Expectation { enough: verdicts(required?), ..Expectation::requiring([requirement]) })
}

pub fn usual_bound(requirement: &Requirement) -> Option<Bound> {
    match &requirement.required {
        Some(required) if *required == verdicts("TLE") => Some(Bound::Upper),
        _ => (!requirement.permitted.contains(Verdict::TimeLimit)).then_some(Bound::Lower),
    }
}

/// What the rest of the package says that bears on its solutions.
pub struct Terms<'a> {
    pub legacy: bool,
    pub constants: Arc<BTreeMap<String, String>>,
    /// The end of the score's range that solutions aim for, which may be infinite. `None` for a pass-fail problem.
    pub best_score: Option<f64>,
    pub cases: &'a [Case],
}
