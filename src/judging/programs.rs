//! Asks the builder for submissions and for a problem's own programs, and decides who is to blame for a failure.

use std::path::Path;
use std::sync::Arc;

use super::{Fault, Judge, Run};
use crate::build::{Built, Program, Request};
use crate::language::{Language, Listing, Source};
use crate::problem::Problem;
use crate::store::Data;
use crate::text::excerpt::shorten;

impl Judge<'_> {
    /// Builds a submission with the files that its problem adds to it.
    pub fn build_for(&self, source: &Source, problem: &Problem) -> Result<Built, Fault> {
        self.vetted(source, self.builder.build(&Request::for_problem(source, problem, self.options.debug)?)?)
    }

    /// A compile error stands only if the toolchain works.
    pub(super) fn vetted(&self, source: &Source, built: Built) -> Result<Built, Fault> {
        if matches!(built, Built::Rejected(_)) {
            self.check_toolchain(&source.language, self.options.debug)?;
        }
        Ok(built)
    }

    /// Builds a solution that gives the answers, such as the reference, as a submission is built. Failing to is a fault.
    pub fn build_solution(&self, path: &Path, problem: &Problem) -> Result<Arc<Program>, Fault> {
        let rules = problem.rules.for_reference();
        let source = self.workspace.solution(path, problem)?;
        self.build_trusted(&Request::new(&source, problem.signature.as_ref(), false).under(&rules))
    }

    /// Builds a problem's generator. Failing to is a fault.
    pub fn build_generator(&self, path: &Path) -> Result<Arc<Program>, Fault> {
        self.build_trusted(&Request::new(&self.workspace.source(path)?, None, false))
    }

    /// Builds a whole program that comes with a problem. Failing to is a fault.
    pub fn build_listed(&self, listing: &Listing) -> Result<Arc<Program>, Fault> {
        self.build_trusted(&Request::new(&self.workspace.tool(listing)?, None, false))
    }

    fn build_trusted(&self, request: &Request<'_>) -> Result<Arc<Program>, Fault> {
        let source = &request.source;
        match self.builder.build(request)? {
            Built::Program(program) => Ok(program),
            Built::Rejected(diagnostics) => Err(Fault::DoesNotCompile { path: source.path.clone(), diagnostics }),
        }
    }

    /// Reads one of a package's solutions, and finds its toolchain. See [`Fault::is_unsupported`].
    pub fn usable(&self, listing: &Listing) -> Result<Source, Fault> {
        let source = self.workspace.listed(listing)?;
        self.builder.toolchain(&source.language)?;
        Ok(source)
    }

    /// Fails if the language cannot even build and run its probe, in which case no submission is to blame.
    pub fn check_toolchain(&self, language: &Arc<Language>, debug: bool) -> Result<(), Fault> {
        let Some(source) = language.probe_source() else { return Ok(()) };
        let cause = match self.builder.build(&Request::new(&source, None, debug))? {
            Built::Rejected(message) => message,
            Built::Program(program) => {
                let ran = self.run(&program, Run::new(Data::new(""), self.workspace.build_limits))?;
                if ran.ruling.is_accepted() && self.store.read(&ran.outcome.output())?.trim_ascii() == b"ok" {
                    return Ok(());
                }
                format!("{}\n{}{}", ran.ruling.message, ran.outcome.stdout, ran.outcome.stderr)
            }
        };
        let [id, name, install] = [&language.id, &language.name, &language.install].map(String::clone);
        Err(Fault::Probe { id, name, install, cause: shorten(cause.trim(), 1000) })
    }
}
