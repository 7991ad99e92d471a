//! A function problem's `include` folder: each language's own harness, and the little that starts it elsewhere.

use super::export::Export;
use crate::description::signature::Signature;
use crate::export::ExportError;
use crate::language::kattis::{Files, NO_HARNESS};
use crate::language::{Language, Source};

impl<'a> Export<'a> {
    /// Adds the drivers and the starter code, and gives the languages that have them.
    pub(super) fn add_drivers(&mut self) -> Result<Vec<&'a Language>, ExportError> {
        let Some(signature) = &self.problem.signature else { return Ok(Vec::new()) };
        let mut harnessed: Vec<&Language> = Vec::new();
        for language in self.languages {
            let (code, kattis) = (language.code(), language.kattis());
            let is_new = harnessed.iter().all(|other| other.code() != code);
            let Some(starter) = language.starter(Some(signature)).filter(|_| is_new) else { continue };
            let bundle = language.bundle(&starter, Some(signature)).ok();
            let Some(mut files) = bundle.and_then(|bundle| kattis.driver(&starter, &bundle)) else { continue };
            kattis.mark_start(&mut files, false);
            self.add_files(&format!("include/{code}"), files);
            let folder = if self.is_legacy() { "attachments".into() } else { format!("attachments/templates/{code}") };
            self.package.add(format!("{folder}/{}", kattis.solution_name(language)), starter);
            harnessed.push(language);
        }
        if harnessed.is_empty() {
            return Err(self.refusal("none of the assignment's languages has a harness; allow one that has"));
        }
        self.package.note(
            "the harnesses need a judge that reads `include`; there a submission keeps to the starter code, as the \
             statement says",
        );
        Ok(harnessed)
    }
}

/// A known solution as the driver needs it. An error says why it cannot be.
pub fn solution(source: &Source, signature: &Signature) -> Result<Files, &'static str> {
    let language = &source.language;
    let bundled = |text: &str| language.bundle(text, Some(signature)).map_err(|_| "it does not fit the signature");
    let starter = bundled(&language.starter(Some(signature)).ok_or(NO_HARNESS)?)?;
    let bundle = bundled(&source.text)?;
    language.kattis().solution(source, &bundle.with_workarounds().unwrap_or(bundle), &starter)
}
