//! Lists a suite's tests with the reference, and makes sure that the reference passes them as a submission would.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::BothBuilds;
use crate::build::{Built, Program, Request};
use crate::judging::{Fault, Judge, Run};
use crate::language::Source;
use crate::language::unit_tests::{Files, Report, Task, Test};
use crate::problem::unit_tests::Listing;
use crate::problem::{Limits, OWN_LIMITS, Problem, ProblemError, UnitTests};
use crate::store::Data;
use crate::verdict::Verdict;
use crate::workspace::Submission;

/// Said of a failure that only the public part of the suite has.
const WHEN_CUT: &str = "\nthe public tests run without the hidden ones, and without what only those name";

/// A problem's suite and its reference.
struct Trial<'a> {
    judge: &'a Judge<'a>,
    problem: &'a Problem,
    unit_tests: &'a UnitTests,
    reference: &'a Source,
}

impl Judge<'_> {
    /// The problem with a case for each of its unit tests, if it has any.
    pub fn with_tests(&self, problem: &Arc<Problem>) -> Result<Arc<Problem>, ProblemError> {
        let problem = self.listed(problem);
        match problem.unit_tests.as_ref().and_then(|tests| tests.fault()) {
            Some(cause) => Err(ProblemError::in_file(&problem.folder, cause)),
            None => Ok(problem),
        }
    }

    /// As [`with_tests`](Self::with_tests), but a fault stays in its problem, whose submissions then get JE.
    pub(in crate::judging) fn with_listed_tests<'s>(&self, submissions: &'s [Submission]) -> Cow<'s, [Submission]> {
        if submissions.iter().all(|submission| submission.problem.unit_tests.is_none()) {
            return Cow::Borrowed(submissions);
        }
        let problems: HashMap<_, _> =
            submissions.iter().map(|one| (Arc::as_ptr(&one.problem).addr(), &one.problem)).collect();
        let listed: HashMap<_, _> =
            self.map(problems, |(key, problem)| (key, self.listed(problem))).into_iter().collect();
        let with_cases =
            |one: &Submission| Submission { problem: listed[&Arc::as_ptr(&one.problem).addr()].clone(), ..one.clone() };
        submissions.iter().map(with_cases).collect()
    }

    fn listed(&self, problem: &Arc<Problem>) -> Arc<Problem> {
        let Some(unit_tests) = problem.unit_tests.as_ref().filter(|tests| tests.listed.is_none()) else {
            return problem.clone();
        };
        let reference = unit_tests.reference.as_ref().expect("tests that are not listed yet have a reference");
        let trial = Trial { judge: &self.plain(), problem, unit_tests, reference };
        Arc::new(trial.run().unwrap_or_else(|fault| problem.with_unlisted(unit_tests, fault.to_string())))
    }
}

impl Trial<'_> {
    fn run(&self) -> Result<Problem, Fault> {
        let whole = self.build(&self.unit_tests.suite, "")?;
        let mut tests = self.unit_tests.settle(self.list(&whole)?).map_err(Fault::UnitTests)?;
        let public_suite = self.unit_tests.without_hidden(&tests).map_err(Fault::UnitTests)?;
        let (public, hidden): (Vec<&Test>, Vec<&Test>) = tests.iter().partition(|test| test.is_public());
        let advice = if hidden.is_empty() { "" } else { WHEN_CUT };
        let hidden_skips = self.skips(&whole, &hidden, "")?;
        let public_program = self.build(&public_suite, advice)?;
        let mut skips = [self.skips(&public_program, &public, advice)?, hidden_skips].concat().into_iter();
        let skipped = tests.extract_if(.., |_| skips.next() == Some(true)).collect();
        if !tests.iter().any(|test| test.points > Some(0.0)) {
            return Err(Fault::UnitTests("every test is skipped or worth nothing, so no mark can be given".into()));
        }
        let (builds, all) = (BothBuilds { public: &public_program, whole: &whole }, Vec::from_iter(&tests));
        let findings = self.judge.run_together(&self.unit_tests.layout, builds, &all, self.problem.limits, &|| true);
        let passed = findings.into_iter().flatten().filter(|(_, finding)| finding.verdict == Verdict::Accepted).count();
        let (count, together) = (tests.len(), passed == tests.len());
        Ok(self.problem.with_listed(self.unit_tests, Listing { count, together, tests, skipped, public_suite }))
    }

    fn build(&self, suite: &Files, advice: &str) -> Result<Arc<Program>, Fault> {
        let rules = self.problem.rules.for_reference();
        let request = Request::for_tests(self.reference, self.unit_tests, suite, false).under(&rules);
        let built = self.judge.builder.build(&request)?;
        match self.judge.vetted(self.reference, built)? {
            Built::Program(program) => Ok(program),
            Built::Rejected(diagnostics) => {
                Err(Fault::UnitTests(format!("the reference does not compile with the tests{advice}\n{diagnostics}")))
            }
        }
    }

    fn list(&self, program: &Program) -> Result<Vec<Test>, Fault> {
        let UnitTests { layout, suite, .. } = self.unit_tests;
        let own = self.problem.limits;
        // Some frameworks list their tests by running them all.
        let limits =
            Limits { time: (own.time * 10).max(OWN_LIMITS.time), memory: own.memory.max(OWN_LIMITS.memory), ..own };
        let unlisted =
            |cause: String| Fault::UnitTests(format!("the tests cannot be listed with the reference: {cause}"));
        let mut tests = Vec::new();
        for runner in layout.framework.runners(suite) {
            let session =
                self.judge.ask_runner(layout, program, (&runner, Task::List), Run::new(Data::new(""), limits))?;
            let (outcome, ruling) = (&session.ran.outcome, &session.ran.ruling);
            for report in session.reports {
                match report {
                    Report::Listed(test) => tests.push(Test { runner: runner.clone(), ..test }),
                    Report::Broken(cause) => return Err(unlisted(cause)),
                    _ => {}
                }
            }
            if outcome.measurement.exit != crate::sandbox::Exit::SUCCESS || outcome.measurement.excess.is_some() {
                return Err(unlisted(format!("{}\n{}{}", ruling.message, outcome.stderr, outcome.stdout)));
            }
        }
        Ok(tests)
    }

    /// For each test, whether it is skipped. Fails if the reference does not pass all the others.
    fn skips(&self, program: &Program, tests: &[&Test], advice: &str) -> Result<Vec<bool>, Fault> {
        let (mut skips, mut failure) = (vec![false; tests.len()], None);
        let (layout, limits) = (&self.unit_tests.layout, self.problem.limits);
        self.judge.run_tests(layout, program, tests, limits, &|| true, &mut |index, finding| {
            skips[index] = finding.is_skipped;
            if finding.verdict != Verdict::Accepted && !finding.is_skipped {
                failure.get_or_insert((tests[index], finding));
            }
        })?;
        failure.map_or(Ok(skips), |(Test { name, parameters, .. }, finding)| {
            let (verdict, message, details) = (finding.verdict.words(), finding.message, finding.evidence.stderr);
            Err(Fault::UnitTests(format!(
                "the reference fails `{name}{parameters}`, so nobody is judged; correct one of them, or the limits\
                 {advice}\n{verdict}: {message}\n{details}"
            )))
        })
    }
}
