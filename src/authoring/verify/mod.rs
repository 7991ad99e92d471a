//! Checks problems: inputs are valid, answers are current, known solutions get their verdicts, limits have margin.

mod bounds;
mod margin;
mod mutation;
mod packages;
mod self_tests;
mod strength;
mod subject;
mod table;
mod unit_tests;

pub use strength::{Hardened, harden};
pub use subject::Subject;

use std::sync::Arc;
use std::time::Instant;

use super::error::AuthoringError;
use super::inputs::input_obstacle;
use super::validator::Validator;
use crate::event::{Event, SubmissionResult, Verification};
use crate::judging::{Judge, Jury, Listener, Suite};
use crate::problem::{Case, CaseKind, Problem, ProblemError, Remark};
use crate::verdict::Verdict;
use crate::workspace::Submission;
use packages::Judged;

/// What is judged of one subject.
enum Plan<'s> {
    Own(&'s Subject),
    /// With its unit tests listed.
    UnitTests(Subject),
    Package(Suite, Jury),
    /// A package or a suite whose cases are unfit to use, which does not stop the others.
    Broken(&'s Problem, ProblemError),
}

impl<'s> Plan<'s> {
    fn of(judge: &Judge<'_>, subject: &'s Subject) -> Self {
        let problem = &subject.problem;
        if let Some(tests) = &problem.unit_tests {
            let prepared = unit_tests::prepare(judge, subject, tests);
            return prepared.map_or_else(|error| Self::Broken(problem, error), Self::UnitTests);
        }
        match problem.package.as_ref().map(|_| judge.suite(problem)) {
            None => Self::Own(subject),
            Some(Ok(suite)) => Self::Package(suite, judge.jury(problem, |_| true)),
            Some(Err(error)) => Self::Broken(problem, error),
        }
    }

    fn solutions(&self) -> &[Submission] {
        match self {
            Self::Own(subject) => &subject.solutions,
            Self::UnitTests(subject) => &subject.solutions,
            Self::Package(_, jury) => &jury.solutions,
            Self::Broken(..) => &[],
        }
    }
}

/// Tells of each known solution as `judge run` does, and then of each problem.
pub fn verify(
    judge: &Judge<'_>,
    subjects: &[Subject],
    mutants: bool,
    listener: Listener<'_>,
) -> Result<(), AuthoringError> {
    let started = Instant::now();
    packages::build_tools(judge, subjects.iter().map(|subject| &subject.problem).filter(|one| one.package.is_some()));
    let plans: Vec<Plan<'_>> = subjects.iter().map(|subject| Plan::of(judge, subject)).collect();
    let solutions: Vec<Submission> = plans.iter().flat_map(|plan| plan.solutions().to_vec()).collect();
    let mut results = Vec::new();
    judge.judge(&solutions, &mut |event| {
        if let Event::Judged(result) = &event {
            results.push(SubmissionResult::clone(result));
        }
        if !matches!(event, Event::Finished { .. }) {
            listener(event);
        }
    })?;
    let (mut results, mut judged) = (results.into_iter(), Vec::new());
    for plan in plans {
        let results: Vec<SubmissionResult> = results.by_ref().take(plan.solutions().len()).collect();
        match plan {
            Plan::Own(subject) => listener(Event::Verified(Box::new(examine(judge, subject, &results, mutants)?))),
            Plan::UnitTests(subject) => {
                listener(Event::Verified(Box::new(unit_tests::examine(judge, &subject, &results, mutants)?)))
            }
            Plan::Broken(problem, error) => listener(Event::Verified(Box::new(packages::broken(problem, &error)))),
            Plan::Package(mut suite, mut jury) => {
                suite.problem = judge.timed(&suite.problem);
                jury.remarks.extend(mutants.then(|| Remark::warning("mutants are not made for a contest package")));
                judged.push(Judged { suite, jury, results });
            }
        }
    }
    packages::examine(judge, &judged).into_iter().for_each(|one| listener(Event::Verified(Box::new(one))));
    listener(Event::Finished { elapsed: started.elapsed() });
    Ok(())
}

fn examine(
    judge: &Judge<'_>,
    subject: &Subject,
    results: &[SubmissionResult],
    mutants: bool,
) -> Result<Verification, AuthoringError> {
    let problem = &subject.problem;
    let mut remarks = input_remarks(judge, problem)?;
    let reference = results.iter().find(|result| Some(&result.path) == problem.reference.as_ref());
    if let Some(case) =
        reference.and_then(SubmissionResult::first_failure).filter(|case| case.verdict == Verdict::WrongAnswer)
    {
        let (name, id) = (&case.name, &problem.id);
        remarks.push(Remark::error(if problem.is_interactive() {
            format!("the reference is rejected on {name}; correct it, or the program that rejects it")
        } else {
            format!("the answer of {name} is not the reference's; run `judge gen {id}`, or correct whichever is wrong")
        }));
    }
    if !subject.solutions.iter().any(|solution| solution.expected.allows(Verdict::Accepted)) {
        remarks
            .push(Remark::warning("no solution is known to be right, so nothing checks the answers; add reference.rs"));
    }
    let suggested_time_limit = margin::check(judge, subject, results, &mut remarks)?;
    let mutants = match reference {
        Some(reference) if mutants && reference.verdict == Verdict::Accepted => {
            if let Some(obstacle) = input_obstacle(problem) {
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
    Ok(Verification { suggested_time_limit, remarks, mutants, ..table::of(problem, results) })
}

/// Invalid inputs, and bounds that no input reaches.
fn input_remarks(judge: &Judge<'_>, problem: &Arc<Problem>) -> Result<Vec<Remark>, AuthoringError> {
    let (validator, suite) = (Validator::build(judge, problem)?, judge.suite(problem)?);
    let described = problem.description.as_ref().filter(|description| description.has_bounds());
    if problem.description.is_none() && problem.validators.is_empty() {
        let note = Remark::note("inputs were not checked; describe them under [input], or add a validator");
        // Such problems are given bad input on purpose.
        return Ok(Vec::from_iter(
            (problem.case_kind == CaseKind::Plain && !problem.rule.is_dialogue()).then_some(note),
        ));
    }
    let checked = judge.map(problem.cases.iter().zip(&suite.cases), |(case, data): (&Case, _)| {
        let text = judge.store.read(&data.input).map_err(crate::judging::Fault::from)?;
        if !Case::is_input_file(&case.input) {
            return Ok((None, Vec::new()));
        }
        let own = problem.description_of(&case.name);
        let (objection, input) = match own.map(|description| description.read(&text)).transpose() {
            Ok(input) => (validator.program_objection(&text)?, input),
            Err(invalid) => (Some(invalid.to_string()), None),
        };
        // Only the verdict on each bound is kept, so that the inputs need not all be in memory.
        let bounds = described.and_then(|description| {
            let input = input.filter(|_| own.is_some_and(|own| std::ptr::eq(own, description)));
            Some(description.bounds_reached([&input.or_else(|| description.read(&text).ok())?]))
        });
        Ok((
            objection.map(|objection| format!("{} is not valid: {objection}", case.input.display())),
            bounds.unwrap_or_default(),
        ))
    });
    let (objections, bounds): (Vec<_>, Vec<_>) = checked.into_iter().collect::<Result<_, AuthoringError>>()?;
    let mut remarks =
        self_tests::abridged(objections.iter().flatten().map(Remark::error).collect(), "inputs are not valid");
    let reached: std::collections::HashSet<&str> =
        bounds.iter().flatten().filter(|bound| bound.reached).map(|bound| bound.name.as_str()).collect();
    let all = bounds.iter().max_by_key(|bounds| bounds.len()).into_iter().flatten();
    remarks.extend(
        all.filter(|bound| !reached.contains(bound.name.as_str()))
            .map(|bound| Remark::warning(format!("no case reaches {}", bound.name))),
    );
    Ok(remarks)
}
