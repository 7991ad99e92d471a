//! Whether a generated answer still belongs to its input.

use super::{Case, Fingerprint, Problem, ProblemError};
use crate::store::Digest;

impl Problem {
    /// Fails if the case's answer was generated for another input. The `digest` of the input's file, if it is at hand,
    /// usually spares reading it.
    pub fn check_answer_is_current(&self, case: &Case, digest: Option<Digest>) -> Result<(), ProblemError> {
        let (Some(entry), Some(answer)) = (self.manifest.0.get(&case.name), &case.answer) else { return Ok(()) };
        let Some(input) = entry.input.as_ref().or(entry.answered.as_ref()) else { return Ok(()) };
        let is_same = digest.map(Fingerprint::of_digest).as_ref() == Some(input)
            || Fingerprint::of_file(&case.input)?.is_none_or(|found| found == *input);
        // An answer that was edited too is the author's own.
        if is_same || Fingerprint::of_file(answer)?.as_ref() != Some(&entry.answer) {
            return Ok(());
        }
        let message = format!("this input has changed since its answer was generated; run `judge gen {}`", self.id);
        Err(ProblemError::in_file(&case.input, message))
    }
}
