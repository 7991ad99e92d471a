//! The alternative that builds a C or C++ project by its own Makefile, in the sandbox like any compiler.

use super::plan::{Alternative, BUILD, Compile, Files, Step};
use super::scripts::named_languages;
use crate::language::{Languages, Source};

pub(super) fn alternative(source: &Source, languages: &Languages) -> Option<Alternative> {
    let (make, bundle) = source.make_bundle()?;
    let rules = source.files.makefile.as_ref().and_then(|name| bundle.verbatim.iter().find(|(own, _)| own == name));
    let rules = rules.and_then(|(_, payload)| payload.bytes().ok()).unwrap_or_default();
    let command = [&make.compile[..], &bundle.extra_flags].concat();
    let step = Step::Compile(Compile { command, sources: Vec::new(), files: Files::Bundle, leaves: Some(BUILD) });
    Some(Alternative {
        tool: Some(make),
        other_languages: named_languages(&[String::from_utf8_lossy(&rules).into_owned()], languages),
        data: source.data_files().collect(),
        ..Alternative::new(&source.language, bundle, vec![step])
    })
}
