//! Judges one program on one case.

use std::io;

use super::{CaseData, Judge, Program, Ran, Run, Suite};
use crate::event::{CaseResult, Evidence};
use crate::excerpt::Recorder;
use crate::executor::Fault;
use crate::job::Output;
use crate::problem::Case;
use crate::store::Data;
use crate::verdict::Verdict;

impl Judge<'_> {
    /// Runs `program` as `run` says, and holds its output against `answer` by the problem's rule or its checker.
    pub fn judge_run(&self, suite: &Suite, program: &Program, run: Run<'_>, answer: &Data) -> Result<Ran, Fault> {
        let (input, caching) = (run.stdin.clone(), run.caching);
        let checker = suite.checker(self)?;
        let output = if checker.is_some() {
            Output::Keep
        } else {
            Output::Compare { answer: answer.clone(), rule: suite.problem.rule }
        };
        let mut ran = self.run(program, Run { output, ..run })?;
        if let (Some(checker), true) = (checker, ran.ruling.is_accepted()) {
            let case = CaseData { input, answer: answer.clone() };
            let (ruling, cached) = self.check(&checker, &case, ran.outcome.output(), caching)?;
            (ran.ruling, ran.outcome.cached) = (ruling, ran.outcome.cached && cached);
        }
        // A runtime that cannot start looks like a program that crashes.
        if ran.ruling.verdict == Verdict::RuntimeError {
            self.check_toolchain(&program.language, program.debug)?;
        }
        Ok(ran)
    }

    /// What a report shows of a judged run on `input`.
    pub fn case_result(&self, case: &Case, input: &Data, Ran { outcome, ruling, .. }: Ran) -> io::Result<CaseResult> {
        let evidence = if ruling.is_accepted() {
            None
        } else {
            let mut recorder = Recorder::default();
            self.store.write_to(input, &mut recorder)?;
            let (difference, stdout, stderr) =
                (outcome.difference.filter(|_| ruling.verdict == Verdict::WrongAnswer), outcome.stdout, outcome.stderr);
            Some(Box::new(Evidence { input: recorder.finish(), difference, stdout, stderr }))
        };
        Ok(CaseResult {
            name: case.name.clone(),
            public: case.public,
            verdict: ruling.verdict,
            cpu: outcome.measurement.cpu,
            wall: outcome.measurement.wall,
            memory: outcome.measurement.memory,
            cached: outcome.cached,
            points: ruling.points,
            message: ruling.message,
            evidence,
        })
    }
}
