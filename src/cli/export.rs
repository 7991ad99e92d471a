//! `judge export`.

use std::path::PathBuf;

use super::flags::{Execution, existing};
use super::output::print_line;
use super::status::{Failure, Status};
use crate::course::Assignment;
use crate::export::kattis::{self, Version};
use crate::export::{gradescope, student};
use crate::judging::Judge;
use crate::workspace::{Catalogue, Workspace};

/// Write problems out for students, for Kattis or DOMjudge, or for Gradescope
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
    #[arg(long, value_name = "FILE", value_parser = existing())]
    assignment: Option<PathBuf>,
    /// Give students the checkers and interactors too; read them first, since one may hold a solution
    #[arg(long)]
    with_checkers: bool,
    /// The version of Kattis's format: legacy or 2025-09 [default: legacy]
    #[arg(long, value_name = "VERSION")]
    kattis_version: Option<Version>,
    /// Have the Gradescope bundle grade with no sandbox, so that a hand-in can read the hidden cases
    #[arg(long)]
    grade_unconfined: bool,
    #[command(flatten)]
    execution: Execution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// Statements, samples and starter code
    Student,
    /// A Kattis/ICPC problem package
    Kattis,
    /// An autograder that holds this program
    Gradescope,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        self.check_flags()?;
        let workspace = Workspace { assignment: self.assignment.clone(), ..Workspace::current()? };
        let catalogue = Catalogue::without_overlays(&workspace);
        let mut assignment = Assignment::load(self.assignment.as_deref(), &self.problems, &catalogue)?;
        assignment.lay_overlay(&catalogue)?;
        let problems = || assignment.tasks.iter().map(|task| &task.problem);
        if let Some(problem) = problems().find(|problem| problem.package.is_some() && problem.unit_tests.is_none()) {
            let folder = problem.folder.display();
            return Err(Failure::bad_input(format!("{folder}: only a problem with a problem.toml can be exported")));
        }
        let judge = || Judge::open(&workspace, self.execution.options(), problems().map(|one| one.folder.clone()));
        let package = match self.to {
            Target::Student => {
                let judge = problems().any(|problem| problem.unit_tests.is_some()).then(judge).transpose()?;
                student::kit(&workspace, judge.as_ref(), &assignment, self.with_checkers)
            }
            Target::Kattis => {
                kattis::packages(&judge()?, &catalogue, &assignment, self.kattis_version.unwrap_or_default(), &self.out)
            }
            Target::Gradescope => gradescope::bundle(&judge()?, &assignment, self.grade_unconfined),
        };
        let package = package.map_err(Failure::bad_input)?;
        package.save(&self.out).map_err(Failure::bad_input)?;
        package.notes.iter().for_each(|note| print_line(&format!("note: {note}")));
        print_line(&format!("Wrote {}.", self.out.display()));
        Ok(Status::AsExpected)
    }

    fn check_flags(&self) -> Result<(), Failure> {
        let flags = [
            (self.with_checkers, Target::Student, "--with-checkers is for --to student"),
            (self.kattis_version.is_some(), Target::Kattis, "--kattis-version is for --to kattis"),
            (self.grade_unconfined, Target::Gradescope, "--grade-unconfined is for --to gradescope"),
        ];
        let stray = flags.into_iter().find(|(is_given, target, _)| *is_given && *target != self.to);
        stray.map_or(Ok(()), |(.., message)| Err(Failure::bad_input(format!("{message}; leave it out"))))
    }
}
