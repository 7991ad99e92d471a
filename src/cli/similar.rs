//! `judge similar`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::flags::{Format, ReportFile, existing, reports_among};
use super::output::print_styled;
use super::pipe::stop_when_unread;
use super::status::{Failure, Status};
use super::summary::Summary;
use crate::course::handins::{self, Naming};
use crate::course::similar::{Class, rank};
use crate::judging::Options;
use crate::language::{Languages, MAX_SOURCE_SIZE, Source};
use crate::report::similar::{document, html, human};
use crate::text::files::plain_text;
use crate::workspace::{Catalogue, Workspace};

/// Rank pairs of submissions that share code
#[derive(Debug, clap::Args)]
#[command(mut_arg("reports", reports_among(&["html", "json"])))]
pub struct Args {
    /// A class's hand-ins, as a folder or a zip; or a folder with one source file for each student
    #[arg(value_parser = existing())]
    path: PathBuf,
    /// Compare only this problem's files, and those that name no problem
    #[arg(short, long)]
    problem: Option<String>,
    /// Code that everybody was given, which is then no evidence; may be repeated
    #[arg(long = "starter", value_name = "FILE", value_parser = existing())]
    starters: Vec<PathBuf>,
    /// Show this many pairs at most
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    top: u16,
    /// Read this many submissions at a time [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// What to print on stdout
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[arg(long = "report", value_name = "KIND=PATH")]
    reports: Vec<ReportFile>,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        stop_when_unread(&self.reports);
        let workspace = Workspace::current()?;
        let starters = self.starters.iter().map(|path| starter(path, &workspace.languages));
        let starters = starters.collect::<Result<Vec<_>, _>>()?;
        let class = self.class(&Catalogue::without_overlays(&workspace))?;
        let summary = Summary::open(self.format, &self.reports, &workspace)?;
        let jobs = Options { jobs: self.jobs, ..Options::default() }.jobs_in(&workspace);
        let ranking = rank(&class, &starters, self.top.into(), jobs);
        if summary.is_human {
            print_styled(&human(&ranking));
        }
        summary.finish(&document(&ranking), |out| html(&ranking, out))?;
        Ok(Status::AsExpected)
    }

    fn class(&self, catalogue: &Catalogue<'_>) -> Result<Class, Failure> {
        let chosen = catalogue.chosen(self.problem.as_deref())?;
        let hand_ins = handins::read(&self.path, Naming { catalogue, set: &[] }, &[]);
        let real = self.path.canonicalize().unwrap_or_default();
        let of_path = real.file_stem().and_then(|name| catalogue.folder_meant_by(name.to_str()?));
        let usual = chosen.clone().map(Ok).or_else(|| of_path.map(|folder| catalogue.load(folder))).transpose()?;
        let mut class = Class::sort(hand_ins.map_err(Failure::bad_input)?, catalogue, usual)?;
        if let Some(chosen) = chosen {
            class.cohorts.retain(|cohort| cohort.problem.as_ref().is_some_and(|problem| problem.id == chosen.id));
        }
        if class.cohorts.iter().all(|cohort| cohort.submissions.len() < 2) {
            let first = class.left_out.first().map(|one| format!(" ({} was left out: {})", one.name, one.reason));
            return Err(Failure::bad_input(format!(
                "there is nothing to compare in {}: no two students have code for one problem in one language{}; name a \
                 folder or zip that holds a folder for each student, or only a source file for each",
                self.path.display(),
                first.unwrap_or_default()
            )));
        }
        Ok(class)
    }
}

fn starter(path: &Path, languages: &Languages) -> Result<Source, Failure> {
    let unfit = |cause: String| Failure::bad_input(format!("cannot use {} as starter code: {cause}", path.display()));
    let size = path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
    if size.ok_or_else(|| unfit("it is not a file; name each file with its own --starter".into()))?
        > MAX_SOURCE_SIZE.as_u64()
    {
        return Err(unfit(format!("it is larger than {MAX_SOURCE_SIZE}, the limit for a source file")));
    }
    let bytes = std::fs::read(path).map_err(|cause| unfit(cause.to_string()))?;
    let language = languages.iter().find(|language| language.is_code(path));
    let unknown = || unfit("it is in no known language; name it with its language's extension".into());
    Ok(Source::of_text(path, language.ok_or_else(unknown)?, plain_text(&bytes)))
}
