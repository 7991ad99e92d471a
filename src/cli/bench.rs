//! `judge bench`.

use std::path::PathBuf;

use anstream::adapter::strip_str;

use super::flags::{Judging, reports_among};
use super::output::{print_styled, width};
use super::pipe::stop_when_unread;
use super::status::{Failure, Status};
use super::summary::Summary;
use crate::authoring::growth::measure;
use crate::judging::Judge;
use crate::report::PLAIN_WIDTH;
use crate::report::growth::{MOST_SOLUTIONS, document, human};
use crate::workspace::{Catalogue, Found};

/// Plot how solutions' time and memory grow with the input
#[derive(Debug, clap::Args)]
#[command(mut_arg("reports", reports_among(&["human", "json"])))]
pub struct Args {
    /// Solutions to one problem, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A problem's id or folder [default: the one that the paths name]
    #[arg(short, long)]
    problem: Option<String>,
    /// Draw other inputs
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        stop_when_unread(&self.judging.reports);
        let workspace = self.judging.workspace()?;
        let catalogue = Catalogue::new(&workspace);
        let chosen = catalogue.chosen(self.problem.as_deref())?;
        let Found { submissions, unmatched, .. } = catalogue.find_submissions(&self.files, chosen.as_ref())?;
        let problem = &submissions.first().ok_or_else(|| Failure::bad_input("there is nothing to measure"))?.problem;
        let others = submissions.iter().filter(|other| other.problem.folder != problem.folder);
        if let Some(stray) = others.map(|other| &other.source.path).chain(&unmatched).next() {
            let (stray, id) = (stray.display(), &problem.id);
            return Err(Failure::bad_input(format!(
                "{stray} does not answer `{id}`; name one problem's files, or use -p"
            )));
        } else if submissions.len() > MOST_SOLUTIONS {
            return Err(Failure::bad_input(format!("a plot holds at most {MOST_SOLUTIONS} solutions; name fewer")));
        }
        let private = self.files.into_iter().chain([problem.folder.clone()]);
        let judge = Judge::open(&workspace, self.judging.options(), private)?;
        let summary = Summary::open(self.judging.format, &self.judging.reports, &workspace)?;
        let sources: Vec<_> = submissions.iter().map(|submission| &submission.source).collect();
        let comparison = measure(&judge, problem, &sources, self.seed)?;
        let sandboxed = !judge.options.no_sandbox;
        if summary.is_human {
            print_styled(&human(&comparison, sandboxed, width()));
        }
        summary.finish(&document(&comparison, &problem.id, sandboxed), |out| {
            write!(out, "{}", strip_str(&human(&comparison, sandboxed, PLAIN_WIDTH)))
        })?;
        let mut own = comparison.series.iter().filter(|series| !series.is_reference).zip(&submissions);
        let surprise = own.any(|(series, submission)| {
            series.failures().iter().any(|(_, ruling)| !submission.expected.allows(ruling.verdict))
        });
        Ok(if surprise { Status::Unexpected } else { Status::AsExpected })
    }
}
