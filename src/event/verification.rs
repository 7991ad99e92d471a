//! What `judge verify` tells of one problem.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::problem::{Level, Remark};
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default, Serialize, schemars::JsonSchema)]
pub struct Verification {
    /// Its id.
    pub problem: String,
    /// How many it has.
    pub cases: usize,
    pub groups: Vec<String>,
    #[serde(skip)]
    pub solutions: Vec<SolutionRow>,
    #[serde(rename = "time_limit_ms", serialize_with = "milliseconds")]
    #[schemars(with = "u64")]
    pub time_limit: Duration,
    /// The package sets no time limit, so it follows from the solutions.
    pub time_limit_inferred: bool,
    #[serde(rename = "suggested_time_limit_ms", serialize_with = "maybe_milliseconds")]
    #[schemars(with = "Option<u64>")]
    pub suggested_time_limit: Option<Duration>,
    pub remarks: Vec<Remark>,
    /// Only with `--mutants`.
    pub mutants: Option<MutantReport>,
    pub skipped: Vec<Skip>,
    /// Whether its cases are unfit to use, so that nothing was judged.
    #[serde(skip)]
    pub broken: bool,
}

/// A solution whose language is unknown or not installed.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Skip {
    /// From the problem's folder.
    pub path: String,
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct SolutionRow {
    /// From the problem's folder.
    pub path: PathBuf,
    pub verdict: Verdict,
    /// For a package that gives points.
    pub score: Option<f64>,
    pub as_expected: bool,
    /// One for each group, or `None` where no case was run.
    pub groups: Vec<Option<GroupResult>>,
}

#[derive(Clone, Copy, Debug)]
pub struct GroupResult {
    pub verdict: Verdict,
    /// Of the slowest case.
    pub cpu: Duration,
}

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct MutantReport {
    pub killed: usize,
    pub uncompilable: usize,
    pub survivors: Vec<Survivor>,
    /// Whether inputs were sought that expose the survivors. Unit tests have none.
    #[serde(skip)]
    pub searched: bool,
}

/// A mutant that passes every test.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Survivor {
    pub change: String,
    /// An input on which it is wrong. If the search found none, the change may well be harmless.
    pub exposed_by: Option<Exposure>,
}

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Exposure {
    pub input: String,
    pub message: String,
}

impl Verification {
    /// Whether the problem passes, leaving aside the verdicts of its solutions.
    pub fn is_sound(&self) -> bool {
        let missed =
            self.mutants.iter().flat_map(|report| &report.survivors).any(|survivor| survivor.exposed_by.is_some());
        !missed && self.remarks.iter().all(|remark| remark.level != Level::Error)
    }
}

fn milliseconds<S: Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    time.as_millis().serialize(out)
}

fn maybe_milliseconds<S: Serializer>(time: &Option<Duration>, out: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.as_millis()).serialize(out)
}
