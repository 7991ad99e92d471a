//! Runs many tests in one process, and still lets a test that hangs or crashes fail alone.
//!
//! A batch has the limits of one test, and decides only the tests that end in it. The test in which it stops is run by
//! itself, as any case is, and the rest go on in a new batch.

use super::Session;
use super::results::{Finding, Judged};
use crate::build::{Built, Program};
use crate::event::CaseResult;
use crate::executor::{JobError, Wanted};
use crate::judging::{Fault, Judge, Run};
use crate::language::unit_tests::{Report, SuiteLayout, Task, Test};
use crate::problem::{Limits, Problem};
use crate::store::Data;
use crate::verdict::Verdict;

/// How many of the waiting tests share the next process.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Runner,
    /// The last batch stopped before its first test, so some file may not load.
    File,
    /// The last test took its process down. The next one is likely to, and a batch would only waste the time.
    Test,
}

impl Judge<'_> {
    /// Judges the problem's cases at these `places`, and tells of each once. One that is no longer wanted has no result.
    pub(in crate::judging) fn judge_tests(
        &self,
        problem: &Problem,
        built: Result<Built, Fault>,
        places: &[usize],
        wanted: Wanted<'_>,
        tell: &mut dyn FnMut(usize, Option<CaseResult>),
    ) {
        let unit_tests = problem.unit_tests.as_ref().expect("the problem has unit tests");
        let tests: Vec<&Test> = places.iter().map(|place| problem.unit_test(*place).0).collect();
        let mut is_told = vec![false; places.len()];
        let mut note = |index: usize, finding: Finding| {
            is_told[index] = true;
            tell(places[index], Some(finding.into_result(problem, places[index])));
        };
        let outcome = built.and_then(|built| match built {
            Built::Program(program) => {
                self.run_tests(&unit_tests.layout, &program, &tests, problem.limits, wanted, &mut note)
            }
            Built::Rejected(diagnostics) => {
                (0..tests.len()).for_each(|index| note(index, Finding::of_rejection(&diagnostics)));
                Ok(())
            }
        });
        for (place, _) in places.iter().zip(is_told).filter(|(_, is_told)| !is_told) {
            let case = &problem.cases[*place];
            let fault = outcome.as_ref().err().filter(|fault| !matches!(fault, Fault::Job(JobError::Unwanted)));
            tell(*place, fault.map(|fault| CaseResult::undecided(&case.name, case.public, fault.to_string())));
        }
    }

    /// Tells of each test by its place among `tests`.
    pub(super) fn run_tests(
        &self,
        layout: &SuiteLayout,
        program: &Program,
        tests: &[&Test],
        limits: Limits,
        wanted: Wanted<'_>,
        tell: &mut dyn FnMut(usize, Finding),
    ) -> Result<(), Fault> {
        let (mut waiting, mut reach) = (Vec::from_iter(0..tests.len()), Reach::Runner);
        while let Some(&first) = waiting.first() {
            let is_beside = |other: &usize| {
                let (own, other) = (tests[first], tests[*other]);
                own.runner == other.runner && (reach == Reach::Runner || own.file == other.file)
            };
            let beside: Vec<usize> = waiting.iter().copied().filter(is_beside).collect();
            let batch = if reach == Reach::Test { &beside[..1] } else { &beside };
            let chosen: Vec<&Test> = batch.iter().map(|index| tests[*index]).collect();
            let run = Run { rough: batch.len() > 1, wanted, ..Run::new(Data::new(""), limits) };
            let session = self.ask_runner(layout, program, (&tests[first].runner, Task::Run(&chosen)), run)?;
            if let Some(Report::Broken(cause)) = session.reports.iter().find(|one| matches!(one, Report::Broken(_))) {
                return Err(Fault::UnitTests(cause.clone()));
            }
            let judged = Judged::new(program, &session);

            let mut decided: Vec<(usize, Finding)> = Vec::new();
            if let [only] = batch {
                // A test that never began was stopped by its file, as the others in that file would be.
                let alike = if session.has_begun() || tests[*only].file.is_empty() { batch } else { &beside };
                let alike = alike.iter().filter(|other| tests[**other].file == tests[*only].file);
                decided.extend(alike.map(|index| (*index, judged.alone(tests[*only]))));
                let has_ended = judged.ended(tests[*only]).is_some();
                reach = if has_ended || !session.has_begun() { Reach::Runner } else { Reach::Test };
            } else if session.ran.ruling.verdict == Verdict::MemoryLimit
                && session.running().is_none()
                && session.has_begun()
            {
                // The peak was seen only at the end, and may be any test's.
                reach = Reach::Test;
            } else {
                decided.extend(batch.iter().filter_map(|index| Some((*index, judged.ended(tests[*index])?))));
                let has_several_files = chosen.iter().any(|test| test.file != chosen[0].file);
                reach = match () {
                    () if decided.len() == batch.len() => Reach::Runner,
                    () if !session.has_begun() && has_several_files => Reach::File,
                    () => Reach::Test,
                };
                let suspect = waiting.iter().position(|index| Some(tests[*index].id.as_str()) == session.running());
                waiting[..=suspect.unwrap_or(0)].rotate_right(1);
            }
            let places: std::collections::HashSet<usize> = decided.iter().map(|(index, _)| *index).collect();
            waiting.retain(|index| !places.contains(index));
            decided.into_iter().for_each(|(index, finding)| tell(index, finding));
        }
        Ok(())
    }
}

impl Session {
    pub(super) fn has_begun(&self) -> bool {
        !self.reports.is_empty()
    }

    /// The id of the test that had started and not ended when the process did.
    fn running(&self) -> Option<&str> {
        if let Some(Report::Started(id)) = self.reports.last() { Some(id) } else { None }
    }
}
