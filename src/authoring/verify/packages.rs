//! Checks contest packages by their formats' rules. Each step takes all of them at once, to keep every core busy.

use std::sync::Arc;

use super::bounds::Suspect;
use super::self_tests::{Validators, abridged};
use super::{bounds, table};
use crate::authoring::validator::Validator;
use crate::event::{SubmissionResult, Verification};
use crate::judging::{Judge, Jury, Suite, laps};
use crate::problem::{Claim, Level, Problem, ProblemError, Remark, SelfTest};
use crate::verdict::Verdict;
use crate::workspace::Submission;

/// A package whose solutions have been judged.
pub struct Judged {
    /// Its problem has the time limit that was used.
    pub suite: Suite,
    pub jury: Jury,
    /// One for each of the jury's solutions.
    pub results: Vec<SubmissionResult>,
}

impl Judged {
    fn solutions(&self) -> impl Iterator<Item = (&Submission, &SubmissionResult)> {
        self.jury.solutions.iter().zip(&self.results)
    }
}

/// Builds each tool now, so that no core waits for one later. A failure is told when the tool is needed.
pub fn build_tools<'p>(judge: &Judge<'_>, problems: impl Iterator<Item = &'p Arc<Problem>>) {
    let tools =
        problems.flat_map(|problem| problem.checkers.iter().chain(&problem.interactor).chain(&problem.validators));
    judge.map(tools, |tool| drop(judge.build_listed(&tool.listing)));
}

pub fn broken(problem: &Problem, error: &ProblemError) -> Verification {
    let mut remarks = own_remarks(problem);
    remarks.push(Remark::error(error));
    Verification { remarks, broken: true, ..table::of(problem, &[]) }
}

pub fn examine(judge: &Judge<'_>, packages: &[Judged]) -> Vec<Verification> {
    let mut all: Vec<Verification> = packages.iter().map(|package| outline(judge, package)).collect();
    let prepare = |(package, verification)| validators(judge, package, verification);
    let validators: Vec<Validators<'_>> = packages.iter().zip(&mut all).map(prepare).collect();

    let tests = packages
        .iter()
        .enumerate()
        .flat_map(|(index, package)| tests(&package.suite.problem).map(move |test| (index, test)));
    let mut failures = vec![Vec::new(); packages.len()];
    for (index, failure) in judge.map(tests, |(index, test)| (index, validators[index].failure(&test))) {
        failures[index].extend(failure);
    }
    for (verification, failures) in all.iter_mut().zip(failures) {
        verification.remarks.extend(abridged(failures, "files fail validation"));
    }

    let suspects = packages.iter().enumerate().flat_map(|(index, package)| {
        let own = package.solutions().flat_map(|(solution, result)| Suspect::all(&package.suite, solution, result));
        own.map(move |suspect| (index, suspect))
    });
    for (index, suspect) in judge.map(suspects, |one| one.1.stands(judge).then_some(one)).into_iter().flatten() {
        all[index].remarks.extend(suspect.confirm(judge));
    }
    all
}

fn own_remarks(problem: &Problem) -> Vec<Remark> {
    problem.package.iter().flat_map(|package| package.remarks.clone()).collect()
}

/// All that follows from the solutions' results.
fn outline(judge: &Judge<'_>, package: &Judged) -> Verification {
    let Judged { suite, jury, results } = package;
    let mut remarks = [own_remarks(&suite.problem), jury.remarks.clone()].concat();
    if !jury.solutions.iter().any(|solution| solution.expected.allows(Verdict::Accepted)) {
        remarks.push(Remark::warning("no solution that is known to be right was run, so nothing checks the answers"));
    }
    for result in results.iter().filter(|result| result.is_as_expected()) {
        let path = suite.problem.own_path(&result.path).display();
        let excused = |rule| Remark::warning(format!("{path} has the right verdict as a whole, though {rule}"));
        remarks.extend(result.broken_requirement().map(excused));
    }
    let timing = jury.solutions.first().and_then(|solution| solution.problem.timing());
    let laps = || package.solutions().flat_map(|(solution, result)| laps(solution, result)).collect();
    let stated = timing.filter(|timing| !timing.open);
    Verification {
        time_limit_inferred: timing.is_some_and(|timing| timing.open),
        suggested_time_limit: stated.and_then(|timing| bounds::lower(judge, suite, timing, laps(), &mut remarks)),
        skipped: jury.skipped.clone(),
        remarks,
        ..table::of(&suite.problem, results)
    }
}

fn validators<'a>(judge: &'a Judge<'a>, package: &'a Judged, verification: &mut Verification) -> Validators<'a> {
    let (suite, remarks) = (&package.suite, &mut verification.remarks);
    let inputs = Validator::build(judge, &suite.problem).map_err(|fault| remarks.push(Remark::error(fault))).ok();
    for (path, cause) in inputs.iter().flat_map(|validator| &validator.skipped) {
        remarks.push(Remark::warning(format!("{} is skipped: {cause}", suite.problem.own_path(path).display())));
    }
    let can_run = |validator: &Validator<'_>| validator.skipped.len() < suite.problem.validators.len();
    let known = suite.problem.cases.iter().zip(&suite.cases).map(|(case, data)| (case.input.as_path(), &data.input));
    Validators { judge, suite, inputs: inputs.filter(can_run), known: known.collect() }
}

fn tests(problem: &Problem) -> impl Iterator<Item = SelfTest> {
    let inputs =
        problem.cases.iter().map(|case| SelfTest { case: case.clone(), claim: Claim::ValidInput, level: Level::Error });
    inputs.chain(problem.package.iter().flat_map(|package| package.self_tests.iter().cloned()))
}
