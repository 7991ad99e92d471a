//! `judge verify`.

use std::path::Path;
use std::sync::Arc;

use super::flags::Judging;
use super::output::Reports;
use super::status::{Failure, Status};
use crate::judging::{Coverage, Judge};
use crate::problem::Problem;
use crate::report::kinds::Topic;
use crate::verify::{Subject, verify};
use crate::workspace::{Catalogue, Workspace};

/// Check problems: inputs, answers, known solutions and limits
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Problems' ids or folders [default: all of the workspace's]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Also make small changes to the reference, and report those that the tests miss
    #[arg(long)]
    mutants: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::find(Path::new("."))?;
        let catalogue = Catalogue::new(&workspace);
        let subjects = catalogue
            .select(&self.problems)?
            .iter()
            .map(|problem| subject(&catalogue, problem))
            .collect::<Result<Vec<_>, _>>()?;
        let mut options = self.judging.options();
        options.coverage = options.coverage.max(Coverage::EachGroup);
        let judge = Judge::open(&workspace, options, subjects.iter().map(|subject| subject.problem.folder.clone()))?;
        let mut reports = Reports::open_for(&self.judging, Topic::Problems)?;
        verify(&judge, &subjects, self.mutants, &mut |event| reports.event(&event))?;
        reports.finish()
    }
}

pub fn subject(catalogue: &Catalogue<'_>, problem: &Arc<Problem>) -> Result<Subject, Failure> {
    Ok(Subject { problem: problem.clone(), solutions: catalogue.known_solutions(problem)? })
}
