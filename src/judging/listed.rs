//! Builds the programs that come with a problem, and submissions with what their problem adds to them.

use std::sync::Arc;

use super::{Built, Judge, Program};
use crate::executor::Fault;
use crate::language::toolchain::ToolchainError;
use crate::language::{Listing, Source, SourceError};
use crate::problem::Problem;

impl Judge<'_> {
    /// Builds a submission: a function with its harness if the problem has a signature, and otherwise a whole program.
    pub fn build_for(&self, source: &Source, problem: &Problem) -> Result<Built, Fault> {
        let included = problem.included.get(source.language.code()).or_else(|| problem.included.get("default"));
        match included {
            Some(added) => self.build(&source.including(added)?, problem.signature.as_ref()),
            None => self.build(source, problem.signature.as_ref()),
        }
    }

    /// Builds a whole program that comes with a problem. Failing to is a fault.
    pub fn build_listed(&self, listing: &Listing) -> Result<Arc<Program>, Fault> {
        self.build_trusted(&self.workspace.tool(listing)?, None)
    }

    /// Reads one of a package's solutions, and finds its toolchain. See [`Fault::is_unsupported`].
    pub fn usable(&self, listing: &Listing) -> Result<Source, Fault> {
        let source = self.workspace.listed(listing)?;
        self.toolchain(&source.language)?;
        Ok(source)
    }
}

impl Fault {
    /// Whether a program's language is unknown or not installed, so that nothing is known against the program.
    pub fn is_unsupported(&self) -> bool {
        matches!(
            self,
            Self::Source(SourceError::UnknownLanguage { .. } | SourceError::Unsupported { .. })
                | Self::Toolchain(ToolchainError::Missing { .. } | ToolchainError::Broken { .. })
        )
    }

    /// The message, for a report that names the program itself.
    pub fn cause(&self) -> String {
        match self {
            Self::Source(SourceError::Unsupported { cause, .. }) => cause.clone(),
            Self::Toolchain(ToolchainError::Broken { path, install, .. }) => {
                format!("{} does not work; mend it, or install {install}", path.display())
            }
            _ => self.to_string(),
        }
    }
}
