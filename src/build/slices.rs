//! Builds one slice of a Cargo project.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::builder::Builder;
use super::compilation::{Compilation, Compiled};
use super::error::BuildError;
use super::linked::Linked;
use super::plan::{Alternative, Compile, Files, Request, Step};
use super::program::Built;
use crate::executor::job::Channel;
use crate::language::adapter::Bundle;
use crate::language::{Language, Payload, Source};
use crate::workspace::libraries::Crates;

/// All that goes into one program.
pub(super) struct Build<'a> {
    pub source: &'a Source,
    pub bundle: &'a Bundle,
    #[expect(dead_code)]
    pub checked_apart: Vec<String>,
    pub part: Option<&'a Part<'a>>,
    pub linked: &'a Linked,
    pub harnessed: bool,
}

/// Some of the user's code that is compiled first and by itself, such as their library. It leaves `{part}`.
pub(super) struct Part<'a> {
    pub files: &'a [(String, String)],
    pub data: Vec<(String, Payload)>,
    pub arguments: Vec<String>,
    /// Has the main build use it.
    pub flag: String,
}

impl From<Compiled> for Built {
    fn from(compiled: Compiled) -> Self {
        compiled.map_or_else(|rejection| Self::Rejected(rejection.diagnostics), |program| Self::Program(program.into()))
    }
}

impl Builder<'_> {
    /// Has `attempt` build code that mentions `names`, with the crates that it turns out to need.
    pub(super) fn with_crates(
        &self,
        language: &Arc<Language>,
        crates: &Crates,
        names: &BTreeSet<String>,
        attempt: impl Fn(&Linked) -> Result<Built, BuildError>,
    ) -> Result<Built, BuildError> {
        let mut used = crates.among(names);
        loop {
            let linked = self.link_crates(language, crates, &used);
            let built = attempt(&linked)?;
            let Built::Rejected(diagnostics) = &built else { return Ok(built) };
            // A name may only look like a crate's, so a crate that cannot be had matters just if the build fails.
            if let Some(absent) = linked.absent {
                return Err(absent.into());
            }
            let missed = crates.missed_in(diagnostics);
            if missed.is_subset(&used) {
                return Ok(built);
            }
            used.extend(missed);
        }
    }

    pub(super) fn compile_bundle(&self, build: Build<'_>, debug: bool) -> Result<Compiled, BuildError> {
        let Build { source, bundle, part, linked, harnessed, .. } = build;
        let (language, mut steps) = (&source.language, Vec::new());
        let mut main = Compile::program(language, bundle);
        if let Some(Part { files, data, arguments, flag }) = part {
            let command =
                [&[language.compile[0].clone(), "{flags}".into()], &arguments[..], &bundle.extra_flags].concat();
            let files = Files::Own(files.to_vec(), data.clone());
            steps.push(Step::Compile(Compile { command, sources: Vec::new(), files, leaves: Some("{part}") }));
            main.command.push(flag.clone());
        }
        steps.push(Step::Compile(main));
        let alternative = Alternative { given: linked.clone(), ..Alternative::new(language, bundle.clone(), steps) };
        let compiled = Compilation::prepare(self, &Request::new(source, None, debug), &alternative)?.run(&|| true)?;
        let channel = if harnessed { Channel::Harness } else { Channel::Stdout };
        Ok(compiled.map(|program| super::Program { channel, ..program }))
    }
}
