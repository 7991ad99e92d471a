//! The plan for a package's tool that comes with `build` and `run` scripts, or that is a script itself.

use std::collections::HashSet;
use std::sync::Arc;

use super::plan::{Alternative, Compile, Files, Plan, SUPPORT, Step};
use crate::language::{Language, Languages, Source};

/// Scripts get the toolchains that packages may count on, and any other that they name.
pub(super) fn named_languages(texts: &[String], languages: &Languages) -> Vec<Arc<Language>> {
    let words: HashSet<&str> = texts.iter().flat_map(|text| text.split([' ', '\t', '\n', '/', '(', '`'])).collect();
    let wanted = languages.iter().filter(|language| {
        let mut tools = language.commands().next().into_iter().chain(language.run.first());
        language.is_promised_to_scripts() || tools.any(|word| words.contains(word.as_str()))
    });
    wanted.cloned().collect()
}

pub(super) fn plan(source: &Source, languages: &Languages) -> Plan {
    let other_languages = named_languages(&Vec::from_iter(source.texts()), languages);
    let bundle = source.script_bundle();
    // The script copies the files from a stored folder, since only there are they executable.
    let build = Compile { files: Files::Own(Vec::new(), Vec::new()), ..Compile::program(&source.language, &bundle) };
    let alternative = Alternative::new(&source.language, bundle, vec![Step::Store(SUPPORT), Step::Compile(build)]);
    Plan::Try(vec![Alternative { other_languages, ..alternative }])
}
