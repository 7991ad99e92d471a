//! Asks a problem's checker about one output: `checker INPUT ANSWER FEEDBACK/`, with the output on stdin.

use std::time::Duration;

use bytesize::ByteSize;

use super::{CaseData, Judge, Program, Run};
use crate::excerpt::{shorten, text_of};
use crate::executor::Fault;
use crate::job::{Caching, Output};
use crate::problem::Limits;
use crate::sandbox::Exit;
use crate::store::Data;
use crate::verdict::{Ruling, Verdict};

/// For the problem's own programs.
pub const OWN_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory: ByteSize::gib(1), output: ByteSize::gib(1) };

/// Not 0 and 1, which a program that does nothing, or crashes, would give.
const ACCEPT: Exit = Exit::Code(42);
const REJECT: Exit = Exit::Code(43);

const FEEDBACK: &str = "feedback/";
const MESSAGE_FILE: &str = "feedback/judgemessage.txt";

impl Judge<'_> {
    /// Gives AC or WA, and whether that came from the cache. Anything else that the checker does is a fault.
    pub fn check(
        &self,
        checker: &Program,
        case: &CaseData,
        output: Data,
        caching: Caching,
    ) -> Result<(Ruling, bool), Fault> {
        let files = [("input", case.input.clone()), ("answer", case.answer.clone()), (FEEDBACK, Data::new(""))]
            .map(|(name, data)| (name.to_owned(), data));
        let run = Run {
            arguments: files.iter().map(|(name, _)| name.clone()).collect(),
            files: files.into(),
            output: Output::Ignore,
            keep: Some(MESSAGE_FILE.to_owned()),
            caching,
            ..Run::new(output.clone(), Limits { output: ByteSize::mib(8), ..OWN_LIMITS })
        };
        let ran = self.run(checker, run)?;
        let outcome = &ran.outcome;
        let mut said = format!("{}{}", outcome.stderr, outcome.stdout);
        if let Some((_, blob)) = outcome.files.iter().flat_map(|folder| &folder.0).next() {
            said.insert_str(0, &text_of(&self.store.read(&(*blob).into())?));
        }
        let said = shorten(said.trim(), 500);
        let within_limits = matches!(ran.ruling.verdict, Verdict::Accepted | Verdict::RuntimeError)
            && outcome.measurement.excess.is_none();
        let ruling = match outcome.measurement.exit {
            ACCEPT if within_limits => Ruling::new(Verdict::Accepted, ""),
            REJECT if within_limits => Ruling::new(
                Verdict::WrongAnswer,
                if said.is_empty() { "the checker rejected the output".into() } else { said },
            ),
            // A fault is never taken from the cache.
            _ if outcome.cached => return self.check(checker, case, output, Caching::Refresh),
            exit => {
                let cause = match exit {
                    Exit::Code(code) if within_limits => {
                        format!("it ended with exit code {code}, and must end with 42 to accept or 43 to reject")
                    }
                    _ => ran.ruling.message,
                };
                return Err(Fault::Program(
                    format!("the checker {} failed: {cause}\n{said}", checker.path.display()).trim_end().to_owned(),
                ));
            }
        };
        Ok((ruling, outcome.cached))
    }
}
