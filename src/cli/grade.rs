//! `judge grade`.

use std::path::PathBuf;

use super::destination::protect;
use super::flags::{Judging, existing, report_help};
use super::pipe::stop_when_unread;
use super::reports::Reports;
use super::status::{Failure, Status};
use crate::course::{Assignment, Class};
use crate::event::{Event, Gradebook, Standing};
use crate::judging::{Coverage, Judge, Options};
use crate::report::kinds::{KINDS, Topic};
use crate::workspace::Catalogue;

const ASSIGNMENT_HELP: &str =
    "Weights, deadline and other rules [default: assignment.toml beside judge.toml, if there is one]";

/// Turn a class's hand-ins into a gradebook
#[derive(Debug, clap::Args)]
#[command(mut_arg("reports", |flag| flag.help(report_help(KINDS))))]
#[command(mut_arg("assignment", |flag| flag.help(ASSIGNMENT_HELP).help_heading(None)))]
pub struct Args {
    /// A folder or zip: a folder for each student, a Canvas or Moodle download, or GitHub Classroom clones
    #[arg(value_parser = existing())]
    path: PathBuf,
    /// Grade only this problem; may be repeated [default: the assignment's, or all of the workspace's]
    #[arg(short, long = "problem", value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The class list, as CSV, so that those who handed in nothing are listed too
    #[arg(long, value_name = "FILE", value_parser = existing())]
    roster: Option<PathBuf>,
    /// Extensions, hand-in times and overridden marks, as CSV
    #[arg(long, value_name = "FILE", value_parser = existing())]
    adjustments: Option<PathBuf>,
    /// Your own files, to lay over each submission
    #[arg(long, value_name = "FOLDER", value_parser = existing())]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        stop_when_unread(&self.judging.reports);
        let workspace = self.judging.workspace()?;
        let catalogue = Catalogue::without_overlays(&workspace);
        let mut assignment = Assignment::load(workspace.assignment.as_deref(), &self.problems, &catalogue)?;
        assignment.roster = self.roster.or(assignment.roster);
        assignment.adjustments = self.adjustments.or(assignment.adjustments);
        assignment.overlay = self.overlay.or(assignment.overlay);
        assignment.lay_overlay(&catalogue)?;
        let sheets = [&assignment.roster, &assignment.adjustments].into_iter().flatten();
        let inputs: Vec<PathBuf> = sheets.chain(&workspace.assignment).chain([&self.path]).cloned().collect();
        // A course system's file is both a roster and the form of a report, so the slip is an easy one.
        protect(&self.judging.reports, &inputs)?;
        let class = Class::read(&self.path, &assignment, &catalogue).map_err(Failure::bad_input)?;
        let grading = class.select(&catalogue).map_err(Failure::bad_input)?;
        let problems = assignment.tasks.iter().map(|task| task.problem.folder.clone());
        let options = Options { coverage: Coverage::All, ..self.judging.options() };
        let judge = Judge::open(&workspace, options, problems.chain(inputs).chain(assignment.overlay.clone()))?;
        let (mut reports, mut status) =
            (Reports::open_for(&self.judging, &workspace, Topic::Class, None)?, Status::AsExpected);
        grading.grade(&judge, &mut |event| {
            if let Event::Graded(gradebook) = &event {
                status = status_of(gradebook);
            }
            reports.event(&event);
        })?;
        reports.finish().map(|_| status)
    }
}

/// Low marks are no failure. Marks that are lacking are.
fn status_of(gradebook: &Gradebook) -> Status {
    let lacking = gradebook.students.iter().flat_map(|student| &student.marks).filter(|mark| mark.is_lacking());
    let status = |standing| if standing == Standing::Ungraded { Status::Undecided } else { Status::Unexpected };
    lacking.map(|mark| status(mark.standing)).max().unwrap_or_default()
}
