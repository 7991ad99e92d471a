//! `judge export`.

use std::path::{Path, PathBuf};

use super::output::print_line;
use super::status::{Failure, Status};
use crate::export::student;
use crate::grade::Assignment;
use crate::workspace::{Catalogue, Workspace};

/// Write problems out for students
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Problems' ids or folders [default: the assignment's, or all of the workspace's]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Whom it is for
    #[arg(long, value_enum, ignore_case = true)]
    to: Target,
    /// A new folder, or a file that ends in .zip
    #[arg(short, long, value_name = "PATH")]
    out: PathBuf,
    /// Names the problems and languages [default: assignment.toml beside judge.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// Give students the checkers and interactors too; read them first, since one may hold a solution
    #[arg(long)]
    with_checkers: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    /// Statements, samples and starter code
    Student,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::find(Path::new("."))?;
        let assignment = Assignment::load(self.assignment.as_deref(), &self.problems, &Catalogue::new(&workspace))?;
        let package = match self.to {
            Target::Student => student::kit(&workspace, &assignment, self.with_checkers),
        };
        package.and_then(|package| package.save(&self.out)).map_err(Failure::bad_input)?;
        for problem in assignment.tasks.iter().map(|task| &task.problem) {
            let id = &problem.id;
            if problem.cases.iter().all(|case| !case.public) {
                print_line(&format!("note: {id} has no cases in tests/sample, so students have nothing to run it on"));
            } else if !problem.checkers.is_empty() && !self.with_checkers {
                print_line(&format!(
                    "note: the checker of {id} is left out, so only a sample's own answer is accepted; see --with-checkers"
                ));
            }
        }
        print_line(&format!("Wrote {}.", self.out.display()));
        Ok(Status::AsExpected)
    }
}
