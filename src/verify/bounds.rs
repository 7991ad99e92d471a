//! Whether a package's time limit keeps the margins that its format asks for.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::event::{Level, Remark, SubmissionResult};
use crate::judging::{Judge, Lap, Ran, Suite};
use crate::problem::Timing;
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

/// Checks that a solution which must be too slow is so by the margin.
pub fn upper(judge: &Judge<'_>, suite: &Suite, solution: &Submission, result: &SubmissionResult) -> Option<Remark> {
    let (problem, timing) = (&suite.problem, suite.problem.timing()?);
    let longer = problem.limits.time.mul_f64(timing.margin);
    // The largest inputs come first, since one slow case ends the search.
    let all_pass = |mut places: Vec<usize>| {
        places.sort_by_key(|place| Reverse(suite.cases[*place].input.size()));
        let passing = AtomicBool::new(true);
        judge.map(places, |place| {
            let in_time = |ran: Ran| ran.ruling.verdict != Verdict::TimeLimit;
            if passing.load(Relaxed) && !judge.try_case(solution, suite, place, longer, false).is_some_and(in_time) {
                passing.store(false, Relaxed);
            }
        });
        passing.into_inner()
    };
    let is_only_just_slow = |requirement: &&Requirement| {
        let judged = || result.cases.iter().filter(|case| requirement.covers(&case.name));
        let is_in_time = |name: &str| judged().any(|case| case.name == name && case.verdict != Verdict::TimeLimit);
        let open = problem
            .cases
            .iter()
            .enumerate()
            .filter(|(_, case)| requirement.covers(&case.name) && !is_in_time(&case.name));
        judged().any(|case| case.verdict == Verdict::TimeLimit)
            && judged().all(|case| case.cpu < longer)
            && all_pass(open.map(|(place, _)| place).collect())
    };
    let scope = &solution.expected.bounding(Bound::Upper).find(is_only_just_slow)?.scope;
    let place = scope.as_ref().map(|scope| format!(" in {scope}")).unwrap_or_default();
    let path = problem.own_path(&solution.source.path).display();
    let (margin, seconds) = (timing.margin, problem.limits.time.as_secs_f64());
    let cause = format!(
        "{path} is only just too slow{place}: it should need {margin} times the time limit of {seconds} s on some case; \
         add larger cases, or lower the limit or its margins"
    );
    Some(remark(timing, cause))
}

fn remark(timing: Timing, message: String) -> Remark {
    Remark { level: if timing.strict { Level::Error } else { Level::Warning }, message }
}
