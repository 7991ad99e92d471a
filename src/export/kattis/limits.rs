//! The package's limits, which are the same for every language. They are ours unless a known solution needs more.

use std::time::Duration;

use bytesize::ByteSize;

use super::export::Export;
use crate::event::Event;
use crate::export::ExportError;
use crate::problem::Limits;
use crate::verdict::Verdict;
use crate::workspace::Submission;

/// problemtools limits address space, of which some runtimes reserve much.
const ROOM_TO_START: ByteSize = ByteSize::gib(1);

/// By default, the format wants a limit of this many times an accepted solution's time.
const MARGIN: u32 = 2;

impl Export<'_> {
    pub(super) fn limits(&mut self, solutions: &[Submission]) -> Result<Limits, ExportError> {
        Ok(Limits { time: self.time(solutions)?, memory: self.memory(solutions), ..self.problem.limits })
    }

    /// Only running the accepted solutions tells whether one of them leans on its language's time factor.
    fn time(&mut self, solutions: &[Submission]) -> Result<Duration, ExportError> {
        let own = self.problem.limits.time;
        let mut favoured = solutions.to_vec();
        favoured.retain(|one| one.expected.allows(Verdict::Accepted) && one.source.language.time_factor > 1.0);
        let mut leaning = Vec::new();
        self.judge.judge(&favoured, &mut |event| {
            if let Event::Judged(result) = event {
                leaning.push(result.cases.iter().any(|case| case.cpu * MARGIN > own));
            }
        })?;
        let sources = favoured.iter().zip(leaning).filter_map(|(one, leans)| leans.then_some(&one.source));
        let Some(source) = sources.max_by(|one, other| one.language.time_factor.total_cmp(&other.language.time_factor))
        else {
            return Ok(own);
        };
        let raised = own.mul_f64(source.language.time_factor);
        self.package.note(format!(
            "the time limit is {raised:?} in place of {own:?}, since {} needs its language's time factor",
            source.path.display()
        ));
        Ok(raised)
    }

    fn memory(&mut self, solutions: &[Submission]) -> ByteSize {
        let own = self.problem.limits.memory;
        let has_driver = self.problem.signature.is_some();
        let needs_room = solutions.iter().any(|one| one.source.language.kattis().reserves_memory(has_driver));
        let tests_memory = solutions.iter().any(|solution| solution.expected.allows(Verdict::MemoryLimit));
        if own >= ROOM_TO_START || !needs_room || tests_memory {
            return own;
        }
        self.package.note(format!(
            "the memory limit is {ROOM_TO_START} in place of {own}, since problemtools counts the address space \
             that Node.js and PyPy reserve"
        ));
        ROOM_TO_START
    }
}
