//! All that a build asks of a [`Source`] about the files that it holds.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use super::plan::Request;
use crate::language::adapter::{Bundle, Unfit};
use crate::language::{Module, Payload, Source, SourceError};
use crate::problem::Problem;

/// A source's files, laid out for its language's compiler.
pub(super) struct Layout {
    pub bundle: Bundle,
    /// Modules that each need a run of the compile command to themselves.
    pub checked_apart: Vec<String>,
    /// For the working folder of each run.
    pub data: Vec<(String, Payload)>,
    /// It was read from a problem's package, and may be as old as its contest.
    pub is_packaged: bool,
}

/// A submission with the files that its problem adds to it.
pub fn request_for<'a>(source: &'a Source, problem: &'a Problem, debug: bool) -> Result<Request<'a>, SourceError> {
    let request = Request::new(source, problem.signature.as_ref(), debug);
    Ok(match problem.included.get(source.language.code()).or_else(|| problem.included.get("default")) {
        Some(added) => Request { source: Cow::Owned(source.including(added)?), ..request },
        None => request,
    })
}

/// A spare module is left out unless the compiler has `missed` it.
pub(super) fn lay_out(
    Request { source, signature, .. }: &Request<'_>,
    missed: &BTreeSet<String>,
) -> Result<Layout, Unfit> {
    let modules: Vec<&Module> =
        source.modules.iter().filter(|module| !module.spare || missed.contains(&module.name)).collect();
    let mut bundle = source.language.bundle(&source.text, *signature)?;
    source.assemble(&mut bundle)?;
    Ok(Layout {
        checked_apart: source.language.add_modules(&mut bundle, &modules)?,
        bundle,
        data: source.data_files().map(|(name, payload)| (name.to_owned(), payload.clone())).collect(),
        is_packaged: source.parts.as_ref().is_some_and(|parts| parts.packaged),
    })
}

/// The names of the spare modules that a failed build's diagnostics ask for.
pub(super) fn missed_modules(source: &Source, diagnostics: &str) -> Vec<String> {
    source.missed_modules(diagnostics).filter(|module| module.spare).map(|module| module.name.clone()).collect()
}

/// The texts in which libraries may be named.
pub(super) fn texts(source: &Source) -> impl Iterator<Item = &String> {
    source.modules.iter().map(|module| &module.text).chain([&source.text])
}

/// The name of each file in the build, with the user's path for it. The main file comes first, as `user_file`.
pub(super) fn paths(source: &Source, user_file: &str) -> Vec<(String, PathBuf)> {
    let main = source.parts.as_ref().map_or_else(|| source.path.clone(), |parts| parts.top.join(&parts.main));
    let parts = source.parts.iter().flat_map(|parts| &parts.files).filter(|(_, part)| !part.added);
    let parts = parts.map(|(name, _)| (name.clone(), source.folder().join(name)));
    let modules = source.modules.iter().map(|module| (module.name.clone(), source.path_of(module)));
    [(user_file.to_owned(), main)].into_iter().chain(parts).chain(modules).collect()
}
