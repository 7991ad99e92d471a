//! Builds a solution that is part of a Cargo project, by trying the alternatives that the workspace gives for it.

use super::linked::Linked;
use super::slices::{Build, Part};
use super::{BuildError, Builder, Built};
use crate::description::signature::Signature;
use crate::language::Source;
use crate::language::adapter::Bundle;
use crate::language::rust::USER_FILE;
use crate::workspace::CargoBuild;
use crate::workspace::cargo::{Alternative, Crate};
use crate::workspace::libraries::Unavailable;

impl Builder<'_> {
    pub(super) fn compile_member(
        &self,
        source: &Source,
        build: &CargoBuild,
        signature: Option<&Signature>,
        debug: bool,
    ) -> Result<Built, BuildError> {
        let mut failure = Ok(Built::Rejected(String::new()));
        for alternative in &build.alternatives {
            failure = match self.compile_alternative(source, build, alternative, signature.is_some(), debug) {
                failure @ (Ok(Built::Rejected(_)) | Err(BuildError::Library(_))) => failure,
                decided => return decided,
            };
        }
        if let (Ok(Built::Rejected(diagnostics)), Some(cause)) = (&failure, &build.foreign_node)
            && diagnostics.starts_with("error: the code cannot be called")
        {
            return Err(Unavailable(cause.clone()).into());
        }
        failure
    }

    fn compile_alternative(
        &self,
        source: &Source,
        CargoBuild { member, harness, .. }: &CargoBuild,
        alternative: &Alternative,
        harnessed: bool,
        debug: bool,
    ) -> Result<Built, BuildError> {
        let Alternative { program, library, flags, environment, .. } = alternative;
        let mut given = Linked { flags: flags.clone(), ..Linked::default() };
        if alternative.needs_build_script {
            given.add(&*self.run_build_script(&source.language, &member.package)?);
        }
        given.environment.extend(environment.clone());
        given.origins.extend(alternative.crates().flat_map(|one| one.origins.clone()));

        let files_of = |one: &Crate| -> Vec<(String, String)> { one.files.clone().into_iter().collect() };
        let bundle = Bundle {
            files: [files_of(program), harness.files.clone()].concat(),
            verbatim: program.data.clone().into_iter().collect(),
            user_file: USER_FILE.into(),
            sources: program.arguments.clone(),
            entry: "program".into(),
            ..harness.clone()
        };
        let library_files = library.as_ref().map(|(_, library)| files_of(library)).unwrap_or_default();
        let part = library.as_ref().map(|(name, library)| Part {
            files: &library_files,
            data: library.data.clone().into_iter().collect(),
            arguments: [&["--crate-type=rlib".into(), format!("--crate-name={name}")], &library.arguments[..]].concat(),
            flag: format!("--extern={name}={{part}}/lib{name}.rlib"),
        });
        self.with_crates(&source.language, member.dependencies(), &alternative.crate_names, |linked| {
            let mut all = given.clone();
            all.add(linked);
            let (bundle, part) = (&bundle, part.as_ref());
            self.compile_bundle(
                Build { source, bundle, checked_apart: Vec::new(), part, linked: &all, harnessed },
                debug,
            )
            .map(Built::from)
        })
    }
}
