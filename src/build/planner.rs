//! Chooses how a source is built. Nothing here runs a program or asks the cache.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::BuildError;
use super::plan::{Alternative, BUILD, Compile, CrateList, Library, Missed, Plan, Request, Role, Step};
use super::sources::{self, Layout};
use super::{cargo, scripts};
use crate::language::adapter::LibraryKind;
use crate::language::{Dialect, MAX_SOURCE_SIZE, Source};
use crate::workspace::cargo::crates_named_in;
use crate::workspace::libraries::Libraries;
use crate::workspace::{CargoError, Workspace};

pub(super) fn plan(request: &Request<'_>, workspace: &Workspace, missed: &Missed) -> Result<Plan, BuildError> {
    let (source, language) = (&*request.source, &request.source.language);
    if request.signature.is_some() && !language.has_harness() {
        return Err(BuildError::NoHarness { language: language.name.clone() });
    }
    Ok(if language.is_shell() {
        scripts::plan(source, &workspace.languages)
    } else if source.is_too_large() {
        Plan::Reject(format!("{} is larger than {MAX_SOURCE_SIZE}, the limit for a source file", source.path.display()))
    } else {
        match workspace.cargo_build(source, request.signature) {
            Ok(None) => compiled(request, &workspace.libraries, missed),
            Ok(Some(build)) => cargo::plan(build, language, missed),
            Err(CargoError::Rejected(message)) => Plan::Reject(message),
            Err(CargoError::Fault(cause)) => return Err(cause.into()),
        }
    })
}

/// By its language's own command: as it is written, then with the adapter's workarounds, then in each dialect.
fn compiled(request: &Request<'_>, granted: &Libraries, missed: &Missed) -> Plan {
    let language = &request.source.language;
    let Layout { bundle, checked_apart, data, is_packaged } = match sources::lay_out(request, &missed.modules) {
        Ok(layout) => layout,
        Err(unfit) => return request.reject(unfit),
    };
    let steps = if language.compile.is_empty() {
        vec![Step::Store(BUILD)]
    } else {
        let main = Compile::program(language, &bundle);
        let checks =
            checked_apart.into_iter().map(|name| Compile { sources: vec![name], leaves: None, ..main.clone() });
        checks.chain([main.clone()]).map(Step::Compile).collect()
    };
    let libraries = library_of(&request.source, granted, missed).into_iter().collect();
    let written = Alternative { data, libraries, ..Alternative::new(language, bundle, steps) };
    let rewritten = written.bundle.with_workarounds().map(|bundle| Alternative {
        role: Role::Workaround,
        bundle: Arc::new(bundle),
        ..written.clone()
    });
    let last = rewritten.as_ref().unwrap_or(&written);
    let dialects: Vec<_> = language.dialects(is_packaged).map(|dialect| in_dialect(last, dialect)).collect();
    Plan::Try([written].into_iter().chain(rewritten).chain(dialects).collect())
}

fn in_dialect(usual: &Alternative, dialect: &Dialect) -> Alternative {
    let mut alternative = Alternative { role: Role::Dialect(dialect.clone()), ..usual.clone() };
    alternative.given.flags.extend_from_slice(dialect.flags());
    alternative
}

/// What a source uses of the libraries that `judge.toml` grants.
fn library_of(source: &Source, granted: &Libraries, missed: &Missed) -> Option<Library> {
    let texts = sources::texts(source);
    match source.language.library_kind()? {
        LibraryKind::Crates => (!granted.crates.is_empty()).then(|| {
            let named = granted.crates.among(&texts.flat_map(|text| crates_named_in(text)).collect());
            Library::Crates(CrateList::Granted, missed.add_crates_to(named, 0))
        }),
        LibraryKind::Wheels => {
            let requirements: BTreeSet<String> = texts.flat_map(|text| granted.wheels.used_by(text)).collect();
            (!requirements.is_empty()).then_some(Library::Wheels(requirements))
        }
        LibraryKind::Jars => (!granted.jars.is_empty()).then_some(Library::Jars),
    }
}
