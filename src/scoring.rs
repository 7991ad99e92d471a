//! From a submission's case verdicts to its score. Nothing here runs anything.

use std::collections::HashMap;

use crate::event::{CaseResult, GroupScore};
use crate::problem::{Aggregation, Case, Problem};
use crate::verdict::Verdict;

/// The parts of a submission's score. A case that is not among `results` earns nothing.
///
/// `plain` says how a problem with no points of its own is scored.
pub fn score(problem: &Problem, results: &[CaseResult], plain: Aggregation) -> Vec<GroupScore> {
    let credit: HashMap<&str, f64> = results.iter().map(|result| (result.name.as_str(), credit(result))).collect();
    let credit_of = |case: &Case| credit.get(case.name.as_str()).copied().unwrap_or(0.0);
    if !problem.has_points() {
        let credits: Vec<f64> = problem.cases.iter().map(credit_of).collect();
        return vec![part(GroupScore::WHOLE, problem.max_score(), plain, &credits)];
    }
    let mut credits = HashMap::<&str, Vec<f64>>::new();
    for case in &problem.cases {
        credits.entry(case.group()).or_default().push(credit_of(case));
    }
    let (mut parts, mut failed) = (Vec::new(), Vec::new());
    for group in &problem.groups {
        let own = credits.get(group.name.as_str()).map_or(&[][..], Vec::as_slice);
        let blocked_by = group.depends_on.iter().find(|earlier| failed.contains(earlier)).cloned();
        if blocked_by.is_some() || own.contains(&0.0) {
            failed.push(&group.name);
        }
        let earned = part(&group.name, group.points.unwrap_or(0.0), group.aggregation, own);
        parts.push(if blocked_by.is_some() { GroupScore { score: 0.0, blocked_by, ..earned } } else { earned });
    }
    parts
}

/// How much of its worth a case earned, from 0 to 1.
fn credit(result: &CaseResult) -> f64 {
    f64::from(result.verdict == Verdict::Accepted)
}

fn part(name: &str, points: f64, aggregation: Aggregation, credits: &[f64]) -> GroupScore {
    let share = match aggregation {
        Aggregation::Min => credits.iter().copied().fold(1.0, f64::min),
        Aggregation::Sum if credits.is_empty() => 1.0,
        Aggregation::Sum => credits.iter().sum::<f64>() / credits.len() as f64,
    };
    GroupScore {
        name: name.to_owned(),
        score: points * share,
        max_score: points,
        per_case: aggregation == Aggregation::Sum,
        case_count: credits.len(),
        blocked_by: None,
    }
}
