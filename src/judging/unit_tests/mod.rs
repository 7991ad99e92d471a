//! Judges by a suite of unit tests. The framework lists the tests with the reference, and each becomes a case.
//!
//! Public tests are built and run without the hidden ones' source, so nothing that a student sees can quote that.

mod batches;
mod listing;
mod results;
mod together;

pub(super) use together::BothBuilds;

use super::{Fault, Judge, Ran, Run};
use crate::build::Program;
use crate::executor::job::Output;
use crate::language::unit_tests::{Report, SuiteLayout, Task};
use crate::problem::Limits;
use crate::store::{Data, digest_of};
use crate::text::excerpt::text_of;

/// One process of a test runner.
struct Session {
    ran: Ran,
    reports: Vec<Report>,
}

impl Judge<'_> {
    /// `run` has the limits of one test.
    fn ask_runner(
        &self,
        layout: &SuiteLayout,
        program: &Program,
        (runner, task): (&str, Task<'_>),
        run: Run<'_>,
    ) -> Result<Session, Fault> {
        let token = token_for(program);
        let mut invocation = layout.framework.invoke(&program.language, runner, task, &token);
        invocation.stdin.extend(matches!(run.output, Output::KeepAndReply { .. }).then_some('\n'));
        let (time, memory) = layout.framework.overhead();
        let limits = Limits { time: run.limits.time + time, memory: run.limits.memory + memory, ..run.limits };
        let ran = self.run(&program.invoked(&invocation), Run { stdin: Data::new(invocation.stdin), limits, ..run })?;
        let reports = Report::read_all(&token, &text_of(&self.store.read(&ran.outcome.output())?));
        Ok(Session { ran, reports })
    }
}

/// It is the same on every run, for the cache's sake, and no solution can hold it as a constant.
fn token_for(program: &Program) -> String {
    digest_of(&("token", &program.folders)).to_hex().to_string()
}
