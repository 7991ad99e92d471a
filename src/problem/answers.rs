//! Which of the things that a case expects were generated, and whether they still belong to what the case gives.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Case, Entry, Fingerprint, Problem, ProblemError};
use crate::store::Digest;

/// The things that a case expects and that are still as `judge gen` wrote them. An edited one is the author's own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct GeneratedParts {
    pub answer: bool,
    pub exit_code: bool,
    pub files: bool,
}

impl Problem {
    /// Fails if the case's answer was generated for another input. The `digest` of the input's file, if it is at hand,
    /// usually spares reading it.
    pub fn check_answer_is_current(&self, case: &Case, digest: Option<Digest>) -> Result<(), ProblemError> {
        let Some(entry) = self.manifest.0.get(&case.name) else { return Ok(()) };
        let Some(input) = entry.input.as_ref().or(entry.answered.as_ref()) else { return Ok(()) };
        let digest = digest.filter(|_| case.command_line().is_none());
        let is_same = digest.map(Fingerprint::of_digest).as_ref() == Some(input)
            || case.fingerprint()?.is_none_or(|found| found == *input);
        if is_same || self.generated_parts(case)? == GeneratedParts::default() {
            return Ok(());
        }
        let what = if case.command_line().is_some() { "case" } else { "input" };
        let message = format!("this {what} has changed since its answer was generated; run `judge gen {}`", self.id);
        Err(ProblemError::in_file(&case.input, message))
    }

    pub fn generated_parts(&self, case: &Case) -> Result<GeneratedParts, ProblemError> {
        let Some(Entry { answer, exit_code, after, .. }) = self.manifest.0.get(&case.name) else {
            return Ok(GeneratedParts::default());
        };
        let expected = case.settings.expected.clone().unwrap_or_default();
        let stored = case.answer.as_deref().map(Fingerprint::of_file).transpose()?.flatten();
        let files = fingerprints(&expected.files)?;
        Ok(GeneratedParts {
            answer: stored.as_ref() == Some(answer),
            exit_code: exit_code.is_some() && exit_code.map(super::ExitCode::Exactly) == expected.exit_code,
            files: !files.is_empty() && files.iter().all(|(name, found)| after.get(name) == Some(found)),
        })
    }
}

impl Case {
    /// Of all that a program is given. `None` if the input's file is absent.
    pub fn fingerprint(&self) -> Result<Option<Fingerprint>, ProblemError> {
        let input = if Self::is_input_file(&self.input) { Fingerprint::of_file(&self.input)? } else { None };
        if self.command_line().is_none() {
            return Ok(input);
        }
        let given = (input, &self.settings.arguments, fingerprints(&self.settings.files)?);
        Ok(Some(Fingerprint::of(serde_json::json!(given).to_string().as_bytes())))
    }
}

fn fingerprints(files: &[(String, PathBuf)]) -> Result<BTreeMap<String, Fingerprint>, ProblemError> {
    files.iter().map(|(name, path)| Ok((name.clone(), Fingerprint::of_file(path)?.unwrap_or_default()))).collect()
}
