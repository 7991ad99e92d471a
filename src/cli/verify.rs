//! `judge verify`.

use std::sync::Arc;

use super::flags::Judging;
use super::output::{print_error, print_warning};
use super::pipe::stop_when_unread;
use super::reports::Reports;
use super::status::{Failure, Status};
use crate::authoring::verify::{Subject, verify};
use crate::judging::{Coverage, Judge};
use crate::problem::Problem;
use crate::report::kinds::Topic;
use crate::workspace::{Catalogue, as_named};

/// Check problems: inputs, answers, known solutions and limits
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Problems' ids, folders or zips, or a folder of problems [default: all of the workspace's]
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
        stop_when_unread(&self.judging.reports);
        let workspace = self.judging.workspace()?;
        let catalogue = Catalogue::new(&workspace);
        if self.problems.is_empty() {
            catalogue.passed_over().iter().for_each(|warning| print_warning(warning));
        }
        let (mut subjects, mut unloaded) = (Vec::new(), Vec::new());
        for folder in catalogue.select_folders(&self.problems)? {
            match catalogue.load(&folder).map_err(Failure::from).and_then(|problem| subject(&catalogue, &problem)) {
                Ok(subject) => subjects.push(subject),
                Err(failure) => unloaded.push(failure.message),
            }
        }
        if subjects.is_empty() {
            return Err(Failure::bad_input(unloaded.join("\n")));
        }
        let mut options = self.judging.options();
        if subjects.iter().all(|subject| subject.problem.package.is_none()) {
            options.coverage = options.coverage.max(Coverage::EachGroup);
        }
        let judge = Judge::open(&workspace, options, subjects.iter().map(|subject| subject.problem.folder.clone()))?;
        let mut reports = Reports::open_for(&self.judging, &workspace, Topic::Problems, Some(Vec::new()))?;
        if !unloaded.is_empty() {
            reports.add_field("errors", &unloaded.iter().map(|message| as_named(message)).collect());
        }
        verify(&judge, &subjects, self.mutants, &mut |event| reports.event(&event))?;
        let status = reports.finish()?;
        unloaded.iter().for_each(|message| print_error(message));
        Ok(if unloaded.is_empty() { status } else { status.max(Status::BadInput) })
    }
}

pub fn subject(catalogue: &Catalogue<'_>, problem: &Arc<Problem>) -> Result<Subject, Failure> {
    Ok(Subject { problem: problem.clone(), solutions: catalogue.known_solutions(problem)? })
}
