//! `judge show`.

use super::output::{print_styled, width};
use super::status::{Failure, Status};
use crate::problem::ProblemError;
use crate::problem::statement::{Documents, editorial_file};
use crate::report::statement::{editorial, statement};
use crate::workspace::{Catalogue, Workspace};

/// Read a problem's statement and samples
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem's id, folder or zip
    problem: String,
    /// Read how it is solved
    #[arg(long)]
    editorial: bool,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::current()?;
        let catalogue = Catalogue::without_overlays(&workspace);
        let problem = catalogue.named(&self.problem)?;
        let unreadable = |cause| ProblemError::in_file(&problem.folder, cause);
        let documents = Documents::new(|_, folder| format!("{}/", folder.display()));
        if self.editorial {
            let lack = || ProblemError::in_file(&problem.folder, "it has no editorial; write one in editorial.md");
            editorial_file(&problem).ok_or_else(lack)?;
            print_styled(&editorial(&problem, &documents.editorial(&problem).map_err(unreadable)?.html, width()));
        } else {
            print_styled(&statement(&problem, &documents.statement(&problem).map_err(unreadable)?.html, width()));
        }
        Ok(Status::AsExpected)
    }
}
