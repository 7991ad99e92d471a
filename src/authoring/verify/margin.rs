//! Whether a problem's time limit keeps clear of its right solutions and of its too-slow ones.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::subject::Subject;
use crate::authoring::error::AuthoringError;
use crate::build::Built;
use crate::event::SubmissionResult;
use crate::executor::job::Caching;
use crate::judging::{Judge, Run};
use crate::problem::{Limits, Problem, Remark};
use crate::verdict::Verdict;
use crate::workspace::Submission;

/// A right solution must fit in the limit this many times, and a too-slow one should need this many times the limit.
const MARGIN: f64 = 1.5;

/// The suggested limit is this many times the slowest right solution, in whole steps.
const COMFORT: f64 = 3.0;
const STEP: Duration = Duration::from_millis(500);

/// Gives the limit to suggest, if any solution is right.
pub fn check(
    judge: &Judge<'_>,
    subject: &Subject,
    results: &[SubmissionResult],
    remarks: &mut Vec<Remark>,
) -> Result<Option<Duration>, AuthoringError> {
    let limit = subject.problem.limits.time;
    let mut slowest = None;
    for (solution, result) in subject.solutions.iter().zip(results).filter(|(_, result)| result.is_as_expected()) {
        let (path, factor) = (result.path.display(), solution.source.language.time_factor);
        let worst = result.cases.iter().map(|case| case.cpu).max().unwrap_or_default();
        if result.verdict == Verdict::Accepted {
            let needed = time_needed(judge, solution, result, limit.mul_f64(factor / MARGIN))?.div_f64(factor);
            slowest = slowest.max(Some(needed));
            if needed > limit.div_f64(MARGIN) {
                let share = (needed.div_duration_f64(limit) * 100.0).round();
                remarks.push(Remark::error(format!(
                    "{path} needs {share}% of the time limit, and may fail on a slower machine; raise `time_limit`"
                )));
            }
        } else if result.verdict == Verdict::TimeLimit
            && worst < limit.mul_f64(factor * MARGIN)
            && passes_with_more_time(judge, solution, result)?
        {
            remarks.push(Remark::warning(format!("{path} is only just too slow, and may pass on a faster machine; add larger cases, or lower `time_limit`")));
        }
    }
    Ok(slowest.map(|slowest| STEP * (slowest.mul_f64(COMFORT).div_duration_f64(STEP).ceil() as u32).max(2)))
}

/// The time of the slowest case. One above `doubtful` is measured again alone, so that load cannot fail the check.
fn time_needed(
    judge: &Judge<'_>,
    solution: &Submission,
    result: &SubmissionResult,
    doubtful: Duration,
) -> Result<Duration, AuthoringError> {
    let mut times: Vec<(Duration, usize)> = result.cases.iter().map(|case| case.cpu).zip(0..).collect();
    times.sort();
    let mut confirmed = Duration::ZERO;
    while let Some((time, index)) = times.pop().filter(|_| confirmed <= doubtful) {
        if time <= doubtful {
            return Ok(confirmed.max(time));
        }
        let (problem, suite) = (&solution.problem, judge.suite(&solution.problem)?);
        let Built::Program(program) = judge.build_for(&solution.source, problem)? else { break };
        let case = &suite.cases[index];
        let run = Run { alone: true, caching: Caching::Refresh, ..Run::new(case.input.clone(), problem.limits) };
        confirmed = confirmed.max(judge.judge_case(&suite, &program, run, index)?.outcome.measurement.cpu.min(time));
    }
    Ok(confirmed)
}

/// The cases that it has passed already need no second run.
fn passes_with_more_time(
    judge: &Judge<'_>,
    solution: &Submission,
    result: &SubmissionResult,
) -> Result<bool, AuthoringError> {
    let limits = Limits { time: solution.problem.limits.time.mul_f64(MARGIN), ..solution.problem.limits };
    let passed = result.cases.iter().filter(|case| case.verdict == Verdict::Accepted);
    let passed: HashSet<&String> = passed.map(|case| &case.name).collect();
    let problem = Arc::new(Problem { limits, ..solution.problem.with_cases(|case| !passed.contains(&case.name)) });
    Ok(judge
        .results(&[Submission { problem, ..solution.clone() }])?
        .iter()
        .all(|result| result.verdict == Verdict::Accepted))
}
