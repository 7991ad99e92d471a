//! Builds a solution that is part of a Cargo project: rustc gets the slice of the project that the solution reaches.

use super::linked::Linked;
use super::slices::{Build, Part};
use super::{BuildError as Fault, Builder, Built};
use crate::description::signature::Signature;
use crate::language::Source;
use crate::language::adapter::Bundle;
use crate::language::rust::{USER_FILE, module_harness};
use crate::workspace::cargo::{Crate, Entry, Member, Reach, Slice, TargetKind};
use crate::workspace::libraries::Unavailable;

/// How rustc misses an `impl`, a trait or a macro.
const SIGNS_OF_MORE: [&str; 13] = [
    "E0277",
    "E0368",
    "E0369",
    "E0432",
    "E0433",
    "E0599",
    "E0600",
    "E0608",
    "E0614",
    "E0689",
    "cannot find macro",
    "cannot find derive macro",
    "cannot find attribute",
];

impl Builder<'_> {
    pub(super) fn compile_member(
        &self,
        source: &Source,
        member: &Member,
        signature: Option<&Signature>,
        debug: bool,
    ) -> Result<Built, Fault> {
        let harness = match signature.map(|signature| module_harness(&source.text, signature)).transpose() {
            Ok(harness) => harness.unwrap_or_default(),
            Err(unfit) => return Ok(Built::Rejected(format!("{}: {unfit}", source.path.display()))),
        };
        if signature.is_none() && !source.is_program() && !member.has_syntax_error() {
            let path = source.path.display();
            return Ok(Built::Rejected(format!("{path}: found no `fn main()`, which a stdin/stdout problem needs")));
        }
        let entry = signature.map_or(Entry::Main, |signature| Entry::Harness { signature, file: &harness.sources[0] });
        let attempt = |slice: &Slice<'_>| self.compile_slice(source, member, slice, entry, &harness, debug);
        let errors = |diagnostics: &str| diagnostics.lines().filter(|line| line.starts_with("error")).count();
        let mut fewest: Option<String> = None;
        let mut widest = None;
        for reach in [Reach::Named, Reach::Crate, Reach::Dependencies] {
            let slice = widest.insert(member.slice(&source.text, reach, signature.is_some()));
            let diagnostics = match (attempt(slice), &fewest) {
                (Ok(Built::Rejected(diagnostics)), _) => diagnostics,
                (Err(Fault::Library(cause)), Some(earlier)) => {
                    return Err(Unavailable(format!("{earlier}\n\nThe cause may be that {cause}")).into());
                }
                (decided, _) => return decided,
            };
            let may_lack_something = SIGNS_OF_MORE.iter().any(|sign| diagnostics.contains(sign));
            fewest = fewest.into_iter().chain([diagnostics]).min_by_key(|diagnostics| errors(diagnostics));
            if !may_lack_something {
                break;
            }
        }
        let diagnostics = fewest.unwrap_or_default();
        // Names do not tell all that code needs, so an error stands only if it does with all of the shared code. What
        // goes wrong then may be no concern of this solution, and is not shown.
        if let Some(mut slice) = widest.filter(|_| errors(&diagnostics) > 0) {
            slice.widen();
            match attempt(&slice) {
                Ok(Built::Rejected(_)) | Err(Fault::Library(_)) => {}
                decided => return decided,
            }
        }
        Ok(Built::Rejected(diagnostics))
    }

    fn compile_slice(
        &self,
        source: &Source,
        Member { package, target, .. }: &Member,
        slice: &Slice<'_>,
        entry: Entry<'_>,
        harness: &Bundle,
        debug: bool,
    ) -> Result<Built, Fault> {
        let (own, library) = slice.print(entry);
        let crates = || [&own].into_iter().chain(&library);
        let has = |sign: &str| crates().flat_map(|one| &one.files).any(|(_, text)| text.contains(sign));
        let mut given = Linked { flags: vec![format!("--edition={}", package.edition)], ..Linked::default() };
        // The package's settings and its build script stay out of the key of a solution that cannot notice them.
        if has("env!") || has("cfg") {
            given.add(&*self.run_build_script(&source.language, package)?);
            given.flags.extend(package.default_features.iter().map(|name| format!("--cfg=feature={name:?}")));
            let variables = [("PKG_NAME", &*package.name), ("PKG_VERSION", &package.version), ("MANIFEST_DIR", ".")];
            given.environment.extend(variables.map(|(name, value)| (format!("CARGO_{name}"), value.to_owned())));
        }
        given.origins.extend(crates().flat_map(|one| one.origins.iter().cloned()));

        let bundle = Bundle {
            files: [&own.files[..], &harness.files].concat(),
            user_file: USER_FILE.into(),
            sources: vec![own.root.clone()],
            entry: "program".into(),
            ..harness.clone()
        };
        let part = library.as_ref().zip(package.library.as_ref()).map(|(Crate { root, files, .. }, (name, _))| Part {
            files,
            arguments: vec!["--crate-type=rlib".into(), format!("--crate-name={name}"), root.clone()],
            flag: format!("--extern={name}={{part}}/lib{name}.rlib"),
        });
        let dependencies =
            if *target == TargetKind::Example { &package.example_dependencies } else { &package.dependencies };
        let built = self.with_crates(&source.language, dependencies, &slice.crates, |linked| {
            let mut all = given.clone();
            all.add(linked);
            let (part, harnessed) = (part.as_ref(), matches!(entry, Entry::Harness { .. }));
            self.compile_bundle(
                Build { source, bundle: &bundle, checked_apart: Vec::new(), part, linked: &all, harnessed },
                debug,
            )
            .map(Built::from)
        })?;
        // The harness can be tied only to a struct that is compiled with it, which is no fault of the solution.
        if let (Built::Rejected(diagnostics), Entry::Harness { signature, .. }) = (&built, entry)
            && diagnostics.starts_with("error: the code cannot be called")
            && !dependencies.among(&slice.crates).is_empty()
            && let Some(node) = signature.offered_nodes().find(|node| signature.uses(node)).map(|node| node.node_name())
            && source.text.contains(node)
            && !has(&format!("struct {node}"))
        {
            let cause =
                format!("the judge cannot make a `{node}` that a dependency defines; define it in this package");
            return Err(Unavailable(cause).into());
        }
        Ok(built)
    }
}
