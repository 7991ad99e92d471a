//! A snapshot: all that judging one problem needs, as a list of hashes that is itself known by its hash.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::store::Blob;

/// It is stored as JSON, so that a later release can still read it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub problem: String,
    /// The chunks of `judge.toml`.
    pub settings: Vec<Blob>,
    /// Go on past the first failure, and give each case its share of the score, as `judge grade` does.
    pub all_cases: bool,
    /// The chunks of each file, by its path in the problem's folder.
    pub files: BTreeMap<String, Vec<Blob>>,
}
