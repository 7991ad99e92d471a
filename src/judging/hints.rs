//! Hints for beginners that take a run to see. They go in the case's message, which a hidden case never shows.

use super::{Fault, Judge, Ran};
use crate::build::Program;
use crate::description::signature::{Answer, Signature};
use crate::problem::Problem;
use crate::store::Data;
use crate::verdict::Verdict;

impl Judge<'_> {
    /// Says so if a function printed its answer where it should have returned it.
    pub(super) fn hint_at_printing(
        &self,
        problem: &Problem,
        program: &Program,
        ran: &mut Ran,
        answer: &Data,
    ) -> Result<(), Fault> {
        let Some(Signature::Function { function, staging }) = &problem.signature else { return Ok(()) };
        let should_return = function.returns.is_some() && staging.answer == Answer::Returned;
        // C++ crashes at the end of a function that has no `return`.
        let has_failed = ran.ruling.verdict == Verdict::WrongAnswer
            || ran.ruling.verdict == Verdict::RuntimeError && !ran.raised && !program.language.is_sanitized;
        if !should_return || !has_failed || ran.outcome.stdout.is_empty() {
            return Ok(());
        }
        let returned = ran.outcome.difference.as_ref().map(|found| found.actual.before.clone() + &found.actual.after);
        let (printed, expected) = (ran.outcome.stdout.to_string(), self.excerpt(answer)?.to_string());
        if let Some(hint) = program.language.printed_not_returned(&printed, &expected, &returned.unwrap_or_default()) {
            ran.ruling.message += &format!("\nhint: {hint}");
        }
        Ok(())
    }
}
