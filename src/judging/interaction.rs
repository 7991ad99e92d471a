//! Plans the job in which a submission talks with an interactor, and the second one that records a failure's transcript.

use std::time::Duration;

use bytesize::ByteSize;

use super::checker::{BuiltTool, Question, Reply, TESTLIB_OUTPUT, Tools};
use super::protocol::accepting_exits;
use super::{Fault, Judge, Ran, Run};
use crate::build::Program;
use crate::executor::job::{Caching, Exchange, Interactor, Kept, Output};
use crate::problem::{Limits, Protocol};
use crate::store::Data;
use crate::text::excerpt::Excerpt;
use crate::verdict::{Verdict, rule_interaction};

const DIFFERENT: &str = "[this is a second run, which went differently]\n";

/// A submission and an interactor, set to meet on one input.
pub(super) struct Meeting<'a> {
    pub judge: &'a Judge<'a>,
    pub tools: &'a Tools,
    pub interactor: &'a BuiltTool,
    pub program: &'a Program,
    pub question: &'a Question<'a>,
}

/// How each of the two ended.
struct Ending {
    submission: Ran,
    interactor: Ran,
    interactor_first: bool,
    dismissed: bool,
    transcript: Excerpt,
}

impl Meeting<'_> {
    /// The submission's run, with the verdict on it, and what the interactor and the checkers replied.
    pub fn judge(&self, run: &Run<'_>) -> Result<(Ran, Option<Reply>), Fault> {
        let ending = self.hold(run.clone(), false)?;
        let mut ran = ending.submission.clone();
        if ending.dismissed {
            (ran.transcript, ran.outcome.cached) = self.transcribe(run, &ending)?;
            return Ok((ran, None));
        }
        let mut reply = match self.judge.reply(self.interactor, &ending.interactor) {
            // A fault is never taken from the cache.
            Err(_) if ran.outcome.cached => return self.judge(&Run { caching: Caching::Refresh, ..run.clone() }),
            Err(fault) => return self.blame(run, &ending, fault).map(|ran| (ran, None)),
            Ok(reply) => reply,
        };
        ran.ruling = rule_interaction(ran.ruling, reply.ruling.clone(), ending.interactor_first);
        if ran.ruling.is_accepted() && self.interactor.protocol == Protocol::Testlib {
            let files = ending.interactor.outcome.files.as_ref();
            ran.outcome.kept = files.and_then(|files| files.get(TESTLIB_OUTPUT)).map(Kept::Stored);
            let output = ran.outcome.output();
            reply = reply.then(self.judge.check(self.tools, self.question, &output, run.caching)?);
            ran.ruling = reply.ruling.clone();
        }
        if !ran.ruling.is_accepted() {
            (ran.transcript, ran.outcome.cached) = self.transcribe(run, &ending)?;
        }
        Ok((ran, Some(reply)))
    }

    fn hold(&self, run: Run<'_>, recorded: bool) -> Result<Ending, Fault> {
        let (judge, tool) = (self.judge, self.interactor);
        let job = judge.run_job(&tool.program, tool.call(self.question, None));
        let interactor = Interactor { job: job.clone(), accepting: accepting_exits(tool.protocol), recorded };
        let output = Output::Converse(Box::new(interactor));
        let mut submission = judge.run(self.program, Run { stdin: Data::new(""), output, ..run })?;
        let Exchange { mut interactor, interactor_first, dismissed, transcript } =
            *submission.outcome.exchange.take().ok_or(Fault::NoExchange)?;
        interactor.cached = submission.outcome.cached;
        Ok(Ending {
            submission,
            interactor: Ran::of(&tool.program, &job, interactor),
            interactor_first,
            dismissed,
            transcript,
        })
    }

    /// An interactor's failure is a fault, unless it drowned in more than the output limit. Only a recorded run counts.
    fn blame(&self, run: &Run<'_>, ending: &Ending, fault: Fault) -> Result<Ran, Fault> {
        if ending.interactor.ruling.verdict == Verdict::MemoryLimit {
            let Ending { submission, transcript, .. } = self.hold(run.clone(), true)?;
            if submission.ruling.verdict == Verdict::OutputLimit {
                return Ok(Ran { transcript, ..submission });
            }
        }
        let own = &ending.submission.ruling;
        let how = if own.is_accepted() { "exit code 0" } else { &own.message };
        Err(if ending.interactor_first {
            fault
        } else {
            Fault::AfterSubmission { fault: fault.into(), how: how.into() }
        })
    }

    /// Repeats a failure with the judge listening in, which is slower and so decides nothing. Was all of it cached?
    fn transcribe(&self, run: &Run<'_>, first: &Ending) -> Result<(Excerpt, bool), Fault> {
        let (submission, timed_out) = (&first.submission, first.submission.ruling.verdict == Verdict::TimeLimit);
        // One that waited in vain need not wait as long again. In company, a run goes on to twice its limit.
        let used = submission.outcome.measurement.cpu.min(submission.limits.cpu) / 2 + Duration::from_millis(50);
        let time = if timed_out { used.min(run.limits.time) } else { run.limits.time };
        let flooded = submission.ruling.verdict == Verdict::OutputLimit;
        let output = if flooded { run.limits.output } else { run.limits.output.max(ByteSize::gib(1)) };
        let caching =
            if submission.outcome.cached || run.caching == Caching::Off { run.caching } else { Caching::Refresh };
        let limits = Limits { time, output, ..run.limits };
        let again = self.hold(Run { limits, caching, alone: false, ..run.clone() }, true)?;
        let said = |ending: &Ending| {
            let outcome = &ending.interactor.outcome;
            (outcome.measurement.exit, outcome.files.clone(), outcome.stderr.clone())
        };
        let same = said(first) == said(&again) || timed_out && again.submission.ruling.verdict == Verdict::TimeLimit;
        let mut transcript = again.transcript;
        transcript.head.insert_str(0, if same { "" } else { DIFFERENT });
        Ok((transcript, again.submission.outcome.cached))
    }
}
