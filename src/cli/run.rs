//! `judge run`.

use std::path::{Path, PathBuf};

use super::flags::Judging;
use super::output::Reports;
use super::status::{Failure, Status};
use crate::event::Event;
use crate::judging::{Judge, Options};
use crate::selection::{GitError, Shard, narrow};
use crate::workspace::{Catalogue, Found, Unmatched, Workspace};

/// Judge files or folders
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Source files, or folders of them [default: the workspace's submissions]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A problem's id, folder or zip [default: the one that each path names]
    #[arg(short, long)]
    problem: Option<String>,
    /// Build with sanitizers or overflow checks, to show the line of a crash
    #[arg(long)]
    debug: bool,
    /// Judge only what can be affected by the changes since this git commit or branch, uncommitted ones included
    #[arg(long, value_name = "REF")]
    changed: Option<String>,
    /// Judge only the Kth of N even parts of the work
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::find(Path::new("."))?;
        let catalogue = Catalogue::new(&workspace);
        let chosen = self.problem.as_deref().map(|name| catalogue.named(name)).transpose()?;
        let mut found = if self.paths.is_empty() {
            catalogue.own_submissions(chosen.as_ref())?
        } else {
            catalogue.find_submissions(&self.paths, chosen.as_ref())?
        };
        let problems = found.submissions.iter().map(|submission| submission.problem.folder.clone());
        let private: Vec<PathBuf> = self.paths.into_iter().chain(problems).collect();
        let notices = narrow(&mut found, &workspace, self.changed.as_deref(), self.shard)?;
        let Found { submissions, unmatched } = found;
        let judge = Judge::open(&workspace, Options { debug: self.debug, ..self.judging.options() }, private)?;
        let mut reports = Reports::open(&self.judging)?;
        judge.judge(&submissions, &mut |event| {
            if matches!(event, Event::Finished { .. }) {
                let ignored = workspace.unmatched == Unmatched::Ignore;
                reports.event(&Event::Unmatched { paths: unmatched.clone(), ignored });
            }
            reports.event(&event);
            if matches!(event, Event::Started { .. }) {
                notices.iter().for_each(|notice| reports.event(&Event::Notice(notice.clone())));
            }
        })?;
        reports.finish()
    }
}

impl From<GitError> for Failure {
    fn from(error: GitError) -> Self {
        Self::bad_input(error)
    }
}
