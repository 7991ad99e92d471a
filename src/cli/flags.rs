//! The flags that judging commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;

use crate::judging::{Coverage, Options};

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
    /// Also write a report to a file; may be repeated
    #[arg(long = "report", value_name = "KIND=PATH")]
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
    pub kind: Format,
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
        let names = Format::value_variants()
            .iter()
            .filter_map(ValueEnum::to_possible_value)
            .map(|kind| kind.get_name().to_owned());
        let usage = format!("write KIND=PATH, where KIND is one of: {}", names.collect::<Vec<_>>().join(", "));
        let (kind, path) = text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or(&usage)?;
        Ok(Self { kind: ValueEnum::from_str(kind, true).map_err(|_| usage)?, path: path.into() })
    }
}
