//! From what a test runner reported, and how its process ended, to a case's result.

use std::collections::HashMap;
use std::time::Duration;

use bytesize::ByteSize;

use super::Session;
use crate::build::Program;
use crate::event::{CaseResult, Evidence};
use crate::language::unit_tests::{Report, Status, Test};
use crate::problem::Problem;
use crate::text::excerpt::Excerpt;
use crate::verdict::{Points, Verdict};

/// What came of one test.
pub(super) struct Finding {
    pub verdict: Verdict,
    pub message: String,
    pub is_skipped: bool,
    pub evidence: Evidence,
    cpu: Duration,
    memory: ByteSize,
    cached: bool,
}

/// A session's reports, by the tests that they end.
pub(super) struct Judged<'a> {
    program: &'a Program,
    session: &'a Session,
    endings: HashMap<&'a str, &'a Report>,
}

impl<'a> Judged<'a> {
    pub fn new(program: &'a Program, session: &'a Session) -> Self {
        let ending =
            |report: &'a Report| if let Report::Ended { id, .. } = report { Some((id.as_str(), report)) } else { None };
        Self { program, session, endings: session.reports.iter().filter_map(ending).collect() }
    }

    /// What the framework says of a test, if it says anything.
    pub fn ended(&self, test: &Test) -> Option<Finding> {
        let Report::Ended { status, message, details, stdout, seconds, memory_kib, .. } =
            self.endings.get(test.id.as_str())?
        else {
            return None;
        };
        let verdict = match status {
            Status::Passed => Verdict::Accepted,
            Status::Failed | Status::Skipped => Verdict::WrongAnswer,
            Status::Raised if self.program.language.symptoms(message).out_of_memory => Verdict::MemoryLimit,
            Status::Raised => Verdict::RuntimeError,
        };
        let process = self.of_process();
        let [message, stderr] = [message, details].map(|text| self.program.present(&Excerpt::of(text.as_bytes())));
        Some(Finding {
            verdict,
            message: message.to_string(),
            is_skipped: *status == Status::Skipped,
            evidence: Evidence { stdout: Excerpt::of(stdout.as_bytes()), stderr, ..Evidence::default() },
            cpu: Duration::try_from_secs_f64(*seconds)
                .unwrap_or_default()
                .min(self.session.ran.outcome.measurement.cpu),
            memory: if *memory_kib > 0 { ByteSize(memory_kib.saturating_mul(1024)) } else { process.memory },
            ..process
        })
    }

    /// For a test that had a process to itself, so that a limit which the process passed is the test's doing.
    pub fn alone(&self, test: &Test) -> Finding {
        let process = self.of_process();
        let is_within_limits = matches!(process.verdict, Verdict::Accepted | Verdict::RuntimeError);
        match self.ended(test) {
            Some(finding) if is_within_limits => finding,
            None if is_within_limits && self.session.ran.outcome.measurement.exit == crate::sandbox::Exit::SUCCESS => {
                let message = "the program exited, with exit code 0, before the test ended".into();
                Finding { verdict: Verdict::RuntimeError, message, ..process }
            }
            _ => process,
        }
    }

    fn of_process(&self) -> Finding {
        let (outcome, ruling) = (&self.session.ran.outcome, &self.session.ran.ruling);
        Finding {
            verdict: ruling.verdict,
            message: ruling.message.clone(),
            is_skipped: false,
            evidence: Evidence {
                stdout: outcome.stdout.clone(),
                stderr: outcome.stderr.clone(),
                ..Evidence::default()
            },
            cpu: outcome.measurement.cpu,
            memory: outcome.measurement.memory,
            cached: outcome.cached,
        }
    }
}

impl Finding {
    /// For a hidden test, when the solution compiles only with the public ones.
    pub fn of_rejection(diagnostics: &str) -> Self {
        let (cpu, memory, cached, is_skipped) = Default::default();
        let evidence = Evidence { stderr: Excerpt::of(diagnostics.as_bytes()), ..Evidence::default() };
        let message = "the solution does not compile with the hidden tests".into();
        Self { verdict: Verdict::WrongAnswer, message, is_skipped, evidence, cpu, memory, cached }
    }

    /// For the problem's case at this place.
    pub fn into_result(self, problem: &Problem, place: usize) -> CaseResult {
        let (case, (test, worth)) = (&problem.cases[place], problem.unit_test(place));
        let Self { verdict, mut message, evidence, cpu, memory, cached, .. } = self;
        let has_passed = verdict == Verdict::Accepted;
        // The case's name has only a number in place of a hidden test's parameters.
        if !has_passed && !case.name.ends_with(&test.parameters) {
            message = format!("{}: {message}", test.parameters);
        }
        CaseResult {
            verdict,
            cpu,
            wall: cpu,
            memory,
            cached,
            points: Some(Points::Absolute(if has_passed { worth } else { 0.0 })),
            evidence: (!has_passed).then(|| evidence.into()),
            ..CaseResult::undecided(&case.name, case.public, if has_passed { String::new() } else { message })
        }
    }
}
