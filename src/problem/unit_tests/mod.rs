//! A problem that the teacher's own unit tests judge.
//!
//! Only the framework knows which tests a suite has, so a loader leaves the problem without cases. The judge lists the
//! tests, and [`Problem::with_listed`] makes a case of each.

mod folders;
mod listed;
mod table;

pub(super) use table::{SuiteTable, load};

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Problem;
use crate::language::Source;
use crate::language::unit_tests::{Files, SuiteLayout};
use listed::Listed;
use table::Choices;

pub const SUITE_FOLDER: &str = "suite";
pub const REFERENCE_FOLDER: &str = "reference";
pub const STARTER_FOLDER: &str = "starter";

#[derive(Clone, Debug)]
pub struct UnitTests {
    pub layout: SuiteLayout,
    pub suite: Files,
    /// Where each of the suite's files lies.
    paths: BTreeMap<String, PathBuf>,
    pub reference: Option<Source>,
    pub starter: Option<Source>,
    choices: Choices,
    /// `None` until the judge has listed the tests. An error is the message for JE.
    pub listed: Option<Result<Listed, String>>,
}

impl UnitTests {
    /// All of the suite that a public test's process and a student may see.
    pub fn public_suite(&self) -> &Files {
        static NOTHING: Files = Files::new();
        self.listed.iter().flatten().next().map_or(&NOTHING, |listed| &listed.public_suite)
    }

    /// Why no submission can be judged, if none can.
    pub fn fault(&self) -> Option<&str> {
        self.listed.as_ref()?.as_ref().err().map(String::as_str)
    }

    /// Whether this file on disk is one of the suite's.
    pub fn has_file(&self, path: &Path) -> bool {
        self.paths.values().any(|own| is_same_file(own, path))
    }

    pub fn is_reference(&self, path: &Path) -> bool {
        self.reference.as_ref().is_some_and(|reference| is_same_file(&reference.path, path))
    }

    /// The reference or the starter, if this is its main file.
    pub fn own_solution_at(&self, path: &Path) -> Option<Source> {
        let own = self.reference.iter().chain(&self.starter).find(|own| is_same_file(&own.path, path))?;
        Some(Source { path: path.to_owned(), ..own.clone() })
    }
}

impl Problem {
    /// Whether its cases are all the tests of its suite, which those of a students' kit may not be.
    pub fn has_every_unit_test(&self) -> bool {
        let listed = self.unit_tests.as_ref().and_then(|tests| tests.listed.as_ref()?.as_ref().ok());
        listed.is_some_and(|listed| listed.count == self.cases.len())
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name()
        && one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|it| it == one))
}
