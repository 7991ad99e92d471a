//! Checks a problem that unit tests judge: what the starter earns, the time limit's margin, and which mutants pass.

use std::sync::Arc;

use super::mutation::mutations;
use super::subject::Subject;
use super::table;
use crate::authoring::error::AuthoringError;
use crate::event::{MutantReport, SubmissionResult, Survivor, Verification};
use crate::judging::{Coverage, Fault, Judge, Options};
use crate::language::Source;
use crate::problem::{Limits, Problem, ProblemError, Remark, UnitTests};
use crate::verdict::{Expectation, Verdict};
use crate::workspace::Submission;

/// The reference must fit in the time limit this many times.
const MARGIN: f64 = 1.5;

/// Many mutants never end. If the reference needs less than a hundredth of the limit, they get a tenth.
const HASTE: u32 = 10;

const MOST_NAMED: usize = 5;

/// The subject with its tests listed. With no reference to list them, this at least gets the framework ready.
pub fn prepare(judge: &Judge<'_>, subject: &Subject, tests: &UnitTests) -> Result<Subject, ProblemError> {
    let problem = judge.with_tests(&subject.problem)?;
    if tests.reference.is_none() {
        let blank = Source::of_text(tests.layout.main(), &tests.layout.language, "");
        judge.build_for(&blank, &problem).map_err(|fault| ProblemError::in_file(&problem.folder, fault))?;
    }
    let solutions = subject.solutions.iter().map(|one| Submission { problem: problem.clone(), ..one.clone() });
    Ok(Subject { solutions: solutions.collect(), problem })
}

pub fn examine(
    judge: &Judge<'_>,
    Subject { problem, .. }: &Subject,
    results: &[SubmissionResult],
    mutants: bool,
) -> Result<Verification, AuthoringError> {
    let tests = problem.unit_tests.as_ref().expect("the subject has unit tests");
    let result_of = |own: &Option<Source>| results.iter().find(|result| own.iter().any(|own| own.path == result.path));
    let mut remarks = Vec::new();
    let skipped = tests.listing().into_iter().flat_map(|listed| &listed.skipped).map(|test| test.name.as_str());
    remarks.extend(
        some_of(skipped).map(|names| Remark::note(format!("skipped with the reference, so no cases: {names}"))),
    );
    if problem.cases.iter().all(|case| !case.public) {
        remarks.push(Remark::note("no test is public, so students see no failure's cause; list some as `public`"));
    }
    if let Some(starter) = result_of(&tests.starter) {
        let passed =
            starter.cases.iter().filter(|case| case.verdict == Verdict::Accepted).map(|case| case.name.as_str());
        remarks.extend(some_of(passed).map(|names| match starter.verdict {
            Verdict::Accepted => {
                Remark::error("the starter passes every test; take the solution out of it, or add tests")
            }
            _ => Remark::note(format!("the starter passes {names}")),
        }));
    }

    let limit = problem.limits.time.mul_f64(tests.layout.language.time_factor);
    let slowest = result_of(&tests.reference).and_then(|result| result.cases.iter().max_by_key(|case| case.cpu));
    if let Some(case) = slowest.filter(|case| case.cpu > limit.div_f64(MARGIN)) {
        let share = (case.cpu.div_duration_f64(limit) * 100.0).round();
        remarks.push(Remark::warning(format!(
            "the reference needs {share}% of the time limit on {}, and may fail on a slower machine; raise `time_limit`",
            case.name
        )));
    }
    let is_quick = slowest.is_some_and(|case| case.cpu < limit / HASTE.pow(2));
    let limits = Limits { time: problem.limits.time / if is_quick { HASTE } else { 1 }, ..problem.limits };
    let mutants = match &tests.reference {
        Some(reference) if mutants => {
            Some(try_mutants(judge, Problem { limits, ..problem.with_cases(|_| true) }, reference)?)
        }
        None if mutants => return Err(Fault::Lacks("reference to make mutants from").into()),
        _ => None,
    };
    Ok(Verification { remarks, mutants, ..table::of(problem, results) })
}

/// `None` if there are no names.
fn some_of<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let names: Vec<&str> = names.collect();
    let rest = names.len().saturating_sub(MOST_NAMED);
    let more = if rest == 0 { String::new() } else { format!(" and {rest} more") };
    (!names.is_empty()).then(|| names[..names.len() - rest].join(", ") + &more)
}

fn try_mutants(judge: &Judge<'_>, problem: Problem, reference: &Source) -> Result<MutantReport, AuthoringError> {
    let (problem, mut labels, mut mutants) = (Arc::new(problem), Vec::new(), Vec::new());
    for source in reference.led_by_each_source() {
        for change in mutations(&source) {
            labels.push(format!(
                "{}:{}:{}: {}",
                source.files.own,
                change.line,
                change.column,
                change.describe(&source)
            ));
            mutants.push(Submission {
                source: change.apply(&source),
                problem: problem.clone(),
                expected: Expectation::default(),
            });
        }
    }
    let mut hasty = judge.clone();
    hasty.options = Options { coverage: Coverage::FirstFailure, ..judge.options.clone() };
    let results = hasty.results(&mutants)?;
    if let Some(undecided) = results.iter().find(|result| result.is_undecided()) {
        return Err(Fault::Undecided(undecided.message.clone()).into());
    }
    let passing = labels.into_iter().zip(&results).filter(|(_, result)| result.verdict == Verdict::Accepted);
    let survivors: Vec<Survivor> = passing.map(|(change, _)| Survivor { change, exposed_by: None }).collect();
    let uncompilable = results.iter().filter(|result| result.verdict == Verdict::CompileError).count();
    Ok(MutantReport {
        killed: results.len() - uncompilable - survivors.len(),
        uncompilable,
        survivors,
        searched: false,
    })
}
