//! The flags that judging commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ValueEnum};

use crate::judging::{Coverage, Options};
use crate::report::kinds::{KINDS, Kind};
use crate::workspace::{Workspace, WorkspaceError, advice_on_missing};

/// How programs are run.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Execution {
    /// Run this many builds and cases at a time [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Ignore stored results, but keep builds
    #[arg(long)]
    rerun: bool,
    /// Run programs with no confinement; only for code that you trust
    #[arg(long)]
    no_sandbox: bool,
}

/// How programs are run, and how results are reported.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// Go on past a submission's first failing case
    #[arg(long)]
    all: bool,
    /// Take the overlay from this assignment, where several set one problem
    #[arg(long, value_name = "FILE", value_parser = existing())]
    pub assignment: Option<PathBuf>,
    #[command(flatten)]
    execution: Execution,
    /// What to print on stdout
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    #[arg(long = "report", value_name = "KIND=PATH", help = report_help(KINDS.iter().filter(|kind| !kind.needs_class)))]
    pub reports: Vec<ReportFile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

#[derive(Clone, Debug)]
pub struct ReportFile {
    pub kind: Kind,
    pub path: PathBuf,
}

impl Execution {
    pub fn options(&self) -> Options {
        Options { jobs: self.jobs, rerun: self.rerun, no_sandbox: self.no_sandbox, ..Options::default() }
    }
}

impl Judging {
    pub fn workspace(&self) -> Result<Workspace, WorkspaceError> {
        Ok(Workspace { assignment: self.assignment.clone(), ..Workspace::current()? })
    }

    pub fn options(&self) -> Options {
        Options { coverage: if self.all { Coverage::All } else { Coverage::FirstFailure }, ..self.execution.options() }
    }
}

impl ReportFile {
    fn parse(text: &str, kinds: &[Kind]) -> Result<Self, String> {
        let usage = format!("write KIND=PATH, where KIND is one of: {}", names(kinds));
        let (name, path) = text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or(&usage)?;
        let kind = kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or(usage)?;
        if path == "-" {
            return Err("name a file, or write /dev/stdout; for JSON alone on stdout, use --format json".into());
        }
        Ok(Self { kind: *kind, path: path.into() })
    }
}

impl FromStr for ReportFile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, KINDS)
    }
}

/// Narrows `--report` to the kinds that one command writes.
pub fn reports_among(names: &[&str]) -> impl FnOnce(Arg) -> Arg {
    let kinds: Vec<Kind> = KINDS.iter().filter(|kind| names.contains(&kind.name)).copied().collect();
    |flag| flag.help(report_help(&kinds)).value_parser(move |text: &str| ReportFile::parse(text, &kinds))
}

pub fn report_help<'k>(kinds: impl IntoIterator<Item = &'k Kind>) -> String {
    format!("Also write a report; may be repeated [kinds: {}]", names(kinds))
}

/// For a path that is read.
pub fn existing() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.try_exists() {
        Ok(false) if path.as_os_str() != "-" => Err(format!("there is nothing there; {}", advice_on_missing(&path))),
        _ => Ok(path),
    })
}

fn names<'k>(kinds: impl IntoIterator<Item = &'k Kind>) -> String {
    kinds.into_iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ")
}
