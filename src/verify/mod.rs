//! Checks problems: inputs are valid, answers are current, known solutions get their verdicts, limits have margin.

mod margin;
mod mutation;
mod strength;

pub use strength::{Hardened, harden};

use std::sync::Arc;
use std::time::Instant;

use crate::event::{Event, GroupResult, Remark, SolutionRow, SubmissionResult, Verification};
use crate::generate::{GenerateError, Validator};
use crate::judging::{Judge, Listener};
use crate::problem::{Case, Problem};
use crate::stress::Supply;
use crate::verdict::Verdict;
use crate::workspace::Submission;

/// How many invalid inputs of one problem are named.
const NAMED: usize = 5;

/// A problem with its reference and its other solutions of known verdict.
pub struct Subject {
    pub problem: Arc<Problem>,
    pub solutions: Vec<Submission>,
}

/// Tells of each known solution as `judge run` does, and then of each problem.
pub fn verify(
    judge: &Judge<'_>,
    subjects: &[Subject],
    mutants: bool,
    listener: Listener<'_>,
) -> Result<(), GenerateError> {
    let started = Instant::now();
    let solutions: Vec<Submission> = subjects.iter().flat_map(|subject| subject.solutions.clone()).collect();
    let mut results = Vec::new();
    judge.judge(&solutions, &mut |event| {
        if let Event::Judged(result) = &event {
            results.push(SubmissionResult::clone(result));
        }
        if !matches!(event, Event::Finished { .. }) {
            listener(event);
        }
    })?;
    let mut results = results.into_iter();
    for subject in subjects {
        let results: Vec<SubmissionResult> = results.by_ref().take(subject.solutions.len()).collect();
        listener(Event::Verified(Box::new(examine(judge, subject, &results, mutants)?)));
    }
    listener(Event::Finished { elapsed: started.elapsed() });
    Ok(())
}

fn examine(
    judge: &Judge<'_>,
    subject: &Subject,
    results: &[SubmissionResult],
    mutants: bool,
) -> Result<Verification, GenerateError> {
    let problem = &subject.problem;
    let mut groups: Vec<String> = problem.cases.iter().map(|case| case.group().to_owned()).collect();
    groups.dedup();
    let mut remarks = input_remarks(judge, problem)?;
    let reference = results.iter().find(|result| Some(&result.path) == problem.reference.as_ref());
    if let Some(case) =
        reference.and_then(SubmissionResult::first_failure).filter(|case| case.verdict == Verdict::WrongAnswer)
    {
        let (name, id) = (&case.name, &problem.id);
        remarks.push(Remark::error(format!(
            "the answer of {name} is not the reference's; run `judge gen {id}`, or correct whichever is wrong"
        )));
    }
    if !subject.solutions.iter().any(|solution| solution.expected.allows(Verdict::Accepted)) {
        remarks
            .push(Remark::warning("no solution is known to be right, so nothing checks the answers; add reference.rs"));
    }
    let suggested_time_limit = margin::check(judge, subject, results, &mut remarks)?;
    let mutants = match reference {
        Some(reference) if mutants && reference.verdict == Verdict::Accepted => {
            if let Some(obstacle) = Supply::new(judge, problem)?.obstacle() {
                remarks.push(Remark::warning(format!("mutants that pass cannot be searched for a fault: {obstacle}")));
            }
            Some(strength::try_mutants(judge, problem)?)
        }
        None if mutants => {
            remarks.push(Remark::error("mutants are made from the reference; add reference.rs"));
            None
        }
        _ => None,
    };
    Ok(Verification {
        problem: problem.id.clone(),
        cases: problem.cases.len(),
        solutions: results.iter().map(|result| row(problem, &groups, result)).collect(),
        groups,
        time_limit: problem.limits.time,
        suggested_time_limit,
        remarks,
        mutants,
    })
}

/// Invalid inputs, and bounds that no input reaches.
fn input_remarks(judge: &Judge<'_>, problem: &Arc<Problem>) -> Result<Vec<Remark>, GenerateError> {
    let (validator, suite) = (Validator::build(judge, problem)?, judge.suite(problem)?);
    let described = problem.description.as_ref().filter(|description| description.has_bounds());
    if problem.description.is_none() && problem.validators.is_empty() {
        return Ok(vec![Remark::note("inputs were not checked; describe them under [input], or add a validator")]);
    }
    let checked = judge.map(problem.cases.iter().zip(&suite.cases), |(case, data): (&Case, _)| {
        let text = judge.store.read(&data.input).map_err(crate::executor::Fault::from)?;
        let objection = validator.objection(problem.description_of(&case.name), &text)?;
        // Only the verdict on each bound is kept, so that the inputs need not all be in memory.
        let bounds =
            described.and_then(|description| Some(description.bounds_reached([&description.read(&text).ok()?])));
        Ok((
            objection.map(|objection| format!("{} is not valid: {objection}", case.input.display())),
            bounds.unwrap_or_default(),
        ))
    });
    let (objections, bounds): (Vec<_>, Vec<_>) = checked.into_iter().collect::<Result<_, GenerateError>>()?;
    let objections: Vec<String> = objections.into_iter().flatten().collect();
    let mut remarks: Vec<Remark> = objections.iter().take(NAMED).map(Remark::error).collect();
    if objections.len() > NAMED {
        remarks.push(Remark::error(format!("{} more inputs are not valid", objections.len() - NAMED)));
    }
    let reached: std::collections::HashSet<&str> =
        bounds.iter().flatten().filter(|bound| bound.reached).map(|bound| bound.name.as_str()).collect();
    let all = bounds.iter().max_by_key(|bounds| bounds.len()).into_iter().flatten();
    remarks.extend(
        all.filter(|bound| !reached.contains(bound.name.as_str()))
            .map(|bound| Remark::warning(format!("no case reaches {}", bound.name))),
    );
    Ok(remarks)
}

fn row(problem: &Problem, groups: &[String], result: &SubmissionResult) -> SolutionRow {
    let of_group = |group: &String| {
        let cases = result.cases.iter().filter(|case| Case::group_of(&case.name) == group);
        let verdict = cases.clone().map(|case| case.verdict).find(|verdict| *verdict != Verdict::Accepted);
        Some(GroupResult { verdict: verdict.unwrap_or(Verdict::Accepted), cpu: cases.map(|case| case.cpu).max()? })
    };
    SolutionRow {
        path: result.path.strip_prefix(&problem.folder).unwrap_or(&result.path).to_owned(),
        verdict: result.verdict,
        as_expected: result.is_as_expected(),
        groups: groups.iter().map(of_group).collect(),
    }
}
