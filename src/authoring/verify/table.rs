//! Lays a problem's results out as solutions by groups.

use std::collections::HashMap;

use crate::event::{GroupResult, SolutionRow, SubmissionResult, Verification};
use crate::problem::Problem;
use crate::verdict::Verdict;

/// Where a package has more groups than this, its inner ones are shown as part of those around them.
const MOST_GROUPS: usize = 40;

/// A verification with its table, and nothing else to tell.
pub fn of(problem: &Problem, results: &[SubmissionResult]) -> Verification {
    let deepest = problem.cases.iter().map(|case| case.name.matches('/').count()).max().unwrap_or(0);
    let mut depths = (2..=deepest).rev().filter(|_| problem.package.is_some());
    let depth = depths.find(|depth| columns(problem, *depth).len() <= MOST_GROUPS).unwrap_or(1);
    let columns = columns(problem, depth);
    let mut groups: Vec<String> = columns.keys().map(|group| (*group).to_owned()).collect();
    groups.sort_by_key(|group| columns[group.as_str()]);
    let row = |result: &SubmissionResult| {
        let mut groups = vec![None; columns.len()];
        for case in &result.cases {
            let cell = &mut groups[columns[group_at(&case.name, depth)]];
            let cell = cell.get_or_insert(GroupResult { verdict: case.verdict, cpu: case.cpu });
            cell.cpu = cell.cpu.max(case.cpu);
            if cell.verdict == Verdict::Accepted {
                cell.verdict = case.verdict;
            }
        }
        SolutionRow {
            path: problem.own_path(&result.path).to_owned(),
            verdict: result.verdict,
            score: (problem.package.is_some() && problem.has_points() || problem.unit_tests.is_some())
                .then_some(result.score),
            as_expected: result.is_as_expected(),
            groups,
        }
    };
    Verification {
        problem: problem.id.clone(),
        cases: problem.cases.len(),
        solutions: results.iter().map(row).collect(),
        groups,
        time_limit: problem.limits.time,
        ..Verification::default()
    }
}

/// Each group with its place.
fn columns(problem: &Problem, depth: usize) -> HashMap<&str, usize> {
    let mut columns = HashMap::new();
    for case in &problem.cases {
        let next = columns.len();
        columns.entry(group_at(&case.name, depth)).or_insert(next);
    }
    columns
}

/// The folder that holds a case, or the one above that at this depth.
fn group_at(case: &str, depth: usize) -> &str {
    case.match_indices('/').take(depth).last().map_or("", |(end, _)| &case[..end])
}
