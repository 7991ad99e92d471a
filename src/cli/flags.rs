//! The flags that judging commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::judging::{Coverage, Options};
use crate::report::kinds::{KINDS, Kind};
use crate::workspace::advice_on_missing;

/// How programs are run.
#[derive(Debug, clap::Args)]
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
pub struct Judging {
    /// Go on past a submission's first failing case
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    execution: Execution,
    /// What to print on stdout
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    #[arg(long = "report", value_name = "KIND=PATH", help = format!("Also write a report; may be repeated [kinds: {}]", kind_names()))]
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
    pub fn options(&self) -> Options {
        Options { coverage: if self.all { Coverage::All } else { Coverage::FirstFailure }, ..self.execution.options() }
    }
}

impl FromStr for ReportFile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = format!("write KIND=PATH, where KIND is one of: {}", kind_names());
        let (name, path) = text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or(&usage)?;
        let kind = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or(usage)?;
        Ok(Self { kind: *kind, path: path.into() })
    }
}

/// For a path that is read.
pub fn existing() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.try_exists() {
        Ok(false) if path.as_os_str() != "-" => Err(format!("there is nothing there; {}", advice_on_missing(&path))),
        _ => Ok(path),
    })
}

fn kind_names() -> String {
    KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ")
}
