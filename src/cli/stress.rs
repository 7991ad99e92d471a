//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::flags::Judging;
use super::pipe::stop_when_unread;
use super::reports::Reports;
use super::status::{Failure, Status};
use crate::authoring::stress::{Budget, Plan, stress};
use crate::event::Event;
use crate::judging::{Judge, Options};
use crate::report::stress::{Spinner, fields, notes};
use crate::workspace::Catalogue;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find an input on which a solution fails, and shrink it
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The solution's source file
    file: PathBuf,
    /// A problem's id or folder [default: the one that the path names]
    #[arg(short, long)]
    problem: Option<String>,
    /// Search for this long, such as 30s or 2m [default: 10s, unless --inputs is given]
    #[arg(long, value_parser = search_time)]
    time: Option<Duration>,
    /// Try at most this many inputs
    #[arg(long, value_name = "N")]
    inputs: Option<NonZeroU64>,
    /// Repeat the search that had this seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the counterexample as one of the problem's cases
    #[arg(long)]
    save: bool,
    /// Take this brute force as the truth, and keep inputs small
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Build with sanitizers or overflow checks, to catch faults that happen to give the right answer
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    judging: Judging,
}

fn search_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(&text.to_lowercase()).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a time above zero, such as 30s or 2m")
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        if !self.save {
            stop_when_unread(&self.judging.reports);
        }
        let started = Instant::now();
        let workspace = self.judging.workspace()?;
        let catalogue = Catalogue::new(&workspace);
        let chosen = catalogue.chosen(self.problem.as_deref())?;
        let files: Vec<PathBuf> = [&self.file].into_iter().chain(&self.against).cloned().collect();
        if let Some(folder) = files.iter().find(|file| file.is_dir()) {
            return Err(Failure::bad_input(format!("{} is a folder; name one source file", folder.display())));
        }
        let submission = catalogue.find_submissions(&files[..1], chosen.as_ref())?.submissions.remove(0);
        let problem = &submission.problem;
        problem.check_inputs()?;
        if self.save {
            problem.check_writable()?;
        }
        if self.against.is_some() {
            catalogue.find_submissions(&files[1..], Some(problem))?;
        }
        let options = Options { debug: self.debug, ..self.judging.options() };
        let judge = Judge::open(&workspace, options, files.into_iter().chain([problem.folder.clone()]))?;
        let mut reports = Reports::open(&self.judging, &workspace)?;

        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let budget = Budget {
            inputs: self.inputs.map_or(u64::MAX, NonZeroU64::get),
            time: self.time.or(self.inputs.is_none().then_some(DEFAULT_TIME)),
        };
        let spinner = Spinner::start();
        let plan = Plan {
            seed,
            budget,
            against: self.against.as_deref(),
            secrets: Default::default(),
            progress: &|tried| spinner.tried(tried),
        };
        let stressed = stress(&judge, &submission, &plan)?;
        drop(spinner);
        let found = stressed.findings.counterexample.as_ref().filter(|_| self.save);
        // The find is shown even if it cannot be saved.
        let saved = found.map(|found| found.save(&judge, problem, self.against.is_none())).transpose();
        let file = saved.as_ref().ok().and_then(Option::as_deref);

        reports.event(&Event::Started { submissions: 1, cases: 0, sandboxed: !judge.options.no_sandbox });
        fields(&stressed, seed, file).into_iter().for_each(|(name, value)| reports.add_field(name, &value));
        let notes = notes(&stressed, seed, file);
        reports.event(&Event::Judged(Box::new(stressed.result)));
        notes.into_iter().for_each(|note| reports.event(&Event::Notice(note)));
        reports.event(&Event::Finished { elapsed: started.elapsed() });
        saved?;
        reports.finish()
    }
}
