//! Tells a file that answers a problem from one that only serves another file.

use std::collections::BTreeSet;

use super::names::stem;
use super::overlay::Overlay;
use crate::description::signature::Signature;
use crate::language::imports::words;
use crate::language::{Language, Source};

impl Source {
    pub fn could_answer(&self, signature: Option<&Signature>, overlay: &Overlay) -> bool {
        self.is_too_large() || !entry_points(&self.files.own, &self.text, &self.language, signature, overlay).is_empty()
    }
}

/// What a file offers to the problem: a `main`, the function that is asked for, or what the overlay's driver calls.
pub(super) fn entry_points(
    name: &str,
    text: &str,
    language: &Language,
    signature: Option<&Signature>,
    overlay: &Overlay,
) -> BTreeSet<String> {
    let loosely = |text: &str| text.to_ascii_lowercase().replace('_', "");
    let is_answer = match (signature, overlay.driver(language)) {
        (Some(Signature::Function { function, .. }), _) => loosely(text).contains(&loosely(&function.name)),
        (Some(Signature::Class { name, .. }), _) => loosely(text).contains(&loosely(name)),
        (None, None) => stem(name) == "__main__" || stem(name) != "__init__" && language.is_program(text),
        (None, Some((_, driver))) => match language.definitions(text) {
            Some(defined) => {
                return words(driver)
                    .filter(|word| *word != "main" && defined.contains(*word))
                    .map(Into::into)
                    .collect();
            }
            None => true,
        },
    };
    is_answer.then(|| "main".to_owned()).into_iter().collect()
}
