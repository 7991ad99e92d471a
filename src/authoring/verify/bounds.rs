//! Whether a package's time limit keeps the margins that its format asks for.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::event::{CaseResult, SubmissionResult};
use crate::judging::{Judge, Lap, Run, Suite};
use crate::problem::{Level, Remark, Timing};
use crate::verdict::{Bound, Requirement, Verdict};
use crate::workspace::Submission;

/// Checks a stated limit against the solutions that bound it from below, and gives the limit that they would lead to.
pub fn lower(
    judge: &Judge<'_>,
    suite: &Suite,
    timing: Timing,
    laps: Vec<Lap<'_>>,
    remarks: &mut Vec<Remark>,
) -> Option<Duration> {
    let limit = suite.problem.limits.time;
    let is_tight = |time: Duration| time.mul_f64(timing.multiplier) > limit;
    let slowest = judge.slowest(suite, laps, is_tight)?;
    if is_tight(slowest.time) {
        let (seconds, multiplier) = (limit.as_secs_f64(), timing.multiplier);
        let cause = format!("{slowest}, and the time limit of {seconds} s should be {multiplier} times that; raise it");
        remarks.push(remark(timing, cause));
    }
    Some(timing.limit_for(slowest.time))
}

/// Whether a solution needs less than the margin on a case. Load can only hide that, so no run is repeated.
fn is_within_margin(judge: &Judge<'_>, suite: &Suite, solution: &Submission, place: usize) -> bool {
    let longer = margin_of(suite);
    let ran = judge.try_case(solution, suite, place, longer, |run| Run { rough: true, ..run });
    ran.is_some_and(|ran| ran.ruling.verdict != Verdict::TimeLimit)
}

fn margin_of(suite: &Suite) -> Duration {
    suite.problem.limits.time.mul_f64(suite.problem.timing().map_or(1.0, |timing| timing.margin))
}

/// A solution that must be too slow, and has not yet shown that it is so by the margin.
pub struct Suspect<'a> {
    suite: &'a Suite,
    solution: &'a Submission,
    requirement: &'a Requirement,
    /// The case on which it was too slow, and then those that it has not run.
    places: Vec<usize>,
}

impl<'a> Suspect<'a> {
    pub fn all(suite: &'a Suite, solution: &'a Submission, result: &SubmissionResult) -> Vec<Self> {
        let suspect = |requirement: &'a Requirement| {
            let covered = result.cases.iter().filter(|case| requirement.covers(&case.name));
            let judged: HashMap<&str, &CaseResult> = covered.map(|case| (case.name.as_str(), case)).collect();
            let verdict = |place: usize| Some(judged.get(suite.problem.cases[place].name.as_str())?.verdict);
            let mut places: Vec<usize> = (0..suite.cases.len())
                .filter(|place| requirement.covers(&suite.problem.cases[*place].name))
                .filter(|place| verdict(*place).is_none_or(|verdict| verdict == Verdict::TimeLimit))
                .collect();
            places.sort_by_key(|place| (verdict(*place).is_none(), Reverse(suite.cases[*place].input.size())));
            verdict(*places.first()?)?;
            judged.values().all(|case| case.cpu < margin_of(suite)).then_some(Self {
                suite,
                solution,
                requirement,
                places,
            })
        };
        suite
            .problem
            .timing()
            .iter()
            .flat_map(|_| solution.expected.bounding(Bound::Upper))
            .filter_map(suspect)
            .collect()
    }

    /// Most are cleared by their first case, so each of these takes one core.
    pub fn stands(&self, judge: &Judge<'_>) -> bool {
        is_within_margin(judge, self.suite, self.solution, self.places[0])
    }

    /// For one that stands, tries the other cases on every core.
    pub fn confirm(&self, judge: &Judge<'_>) -> Option<Remark> {
        let within = AtomicBool::new(true);
        judge.map(&self.places[1..], |place| {
            if within.load(Relaxed) && !is_within_margin(judge, self.suite, self.solution, *place) {
                within.store(false, Relaxed);
            }
        });
        let problem = &self.suite.problem;
        let timing = problem.timing().filter(|_| within.into_inner())?;
        let place = self.requirement.scope.as_ref().map(|scope| format!(" in {scope}")).unwrap_or_default();
        let path = problem.own_path(&self.solution.source.path).display();
        let (margin, seconds) = (timing.margin, problem.limits.time.as_secs_f64());
        let cause = format!(
            "{path} is only just too slow{place}: it should need {margin} times the time limit of {seconds} s on some \
             case; add larger cases, or lower the limit or its margins"
        );
        Some(remark(timing, cause))
    }
}

fn remark(timing: Timing, message: String) -> Remark {
    Remark { level: if timing.strict { Level::Error } else { Level::Warning }, message }
}
