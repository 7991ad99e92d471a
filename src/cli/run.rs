//! `judge run`.

use std::path::{Path, PathBuf};

use super::flags::Judging;
use super::output::Reports;
use super::status::{Failure, Status};
use crate::event::Event;
use crate::judging::{Judge, Options};
use crate::workspace::{Catalogue, Found, Unmatched, Workspace};

/// Judge files or folders
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Source files, or folders of them [default: the workspace's submissions]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A problem's id or folder [default: the one that each path names]
    #[arg(short, long)]
    problem: Option<String>,
    /// Build with sanitizers or overflow checks, to show the line of a crash
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::find(Path::new("."))?;
        let catalogue = Catalogue::new(&workspace);
        let chosen = self.problem.as_deref().map(|name| catalogue.named(name)).transpose()?;
        let Found { submissions, unmatched } = if self.paths.is_empty() {
            catalogue.own_submissions(chosen.as_ref())?
        } else {
            catalogue.find_submissions(&self.paths, chosen.as_ref())?
        };
        let private =
            self.paths.into_iter().chain(submissions.iter().map(|submission| submission.problem.folder.clone()));
        let judge = Judge::open(&workspace, Options { debug: self.debug, ..self.judging.options() }, private)?;
        let mut reports = Reports::open(&self.judging)?;
        judge.judge(&submissions, &mut |event| {
            if matches!(event, Event::Finished { .. }) {
                let ignored = workspace.unmatched == Unmatched::Ignore;
                reports.event(&Event::Unmatched { paths: unmatched.clone(), ignored });
            }
            reports.event(&event);
        })?;
        reports.finish()
    }
}
