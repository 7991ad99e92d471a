//! Holds a submission's build to its problem's `[rules]`.

use std::borrow::Cow;
use std::sync::Arc;

use super::builder::Builder;
use super::error::BuildError;
use super::plan::{Alternative, Missed, Request};
use super::program::Built;
use crate::language::{Source, read_text};
use crate::problem::Rules;
use crate::text::excerpt::shorten;
use crate::workspace::as_typed;

impl<'a> Request<'a> {
    pub fn under(mut self, rules: &'a Rules) -> Self {
        if let Some(language) = self.source.language.with_rules(rules.preloaded, rules.sanitize) {
            self.source = Cow::Owned(Source { language: Arc::new(language), ..self.source.into_owned() });
        }
        Self { rules, ..self }
    }

    /// The message for CE, if the author's files use something that is forbidden.
    pub(super) fn forbidden_uses(&self, plan: &[Alternative], missed: &Missed) -> Result<Option<String>, BuildError> {
        if self.rules.forbid.is_empty() {
            return Ok(None);
        }
        let Source { language, files, .. } = &*self.source;
        let mut own = self.source.authors_files(&missed.modules);
        // A Cargo project that is read where it lies: its last alternative has only the modules that are needed.
        let modules = plan.last().filter(|_| files.others.is_empty()).into_iter().flat_map(|last| &last.given.origins);
        for (_, path) in modules.filter(|(_, path)| language.is_code(path)) {
            let text = read_text(path).unwrap_or_default();
            if own.iter().all(|(_, known)| *known != text) {
                own.push((as_typed(path), text));
            }
        }
        let found = language.forbidden_uses(&self.rules.forbid, &own, self.signature.is_some());
        let found = found.ok_or_else(|| BuildError::NoGrammar { language: language.name.clone() })?;
        Ok(Some(found).filter(|message| !message.is_empty()))
    }
}

impl Builder<'_> {
    /// A compile error stands only if the language's probe can be built with the same sanitizer.
    pub(super) fn unless_sanitizer_is_missing(&self, request: &Request<'_>, built: Built) -> Result<Built, BuildError> {
        let language = &request.source.language;
        let is_suspect = request.rules.sanitize && language.is_sanitized && matches!(built, Built::Rejected(_));
        let Some(probe) = language.probe_source().filter(|_| is_suspect) else { return Ok(built) };
        match self.build(&Request::new(&probe, None, request.debug))? {
            Built::Program(_) => Ok(built),
            Built::Rejected(said) => {
                Err(BuildError::NoSanitizer { language: language.name.clone(), cause: shorten(said.trim(), 1000) })
            }
        }
    }
}
