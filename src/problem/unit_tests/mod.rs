//! A problem that the teacher's own unit tests judge.
//!
//! Only the framework knows which tests a suite has, so a loader leaves the problem without cases. The judge lists the
//! tests, and [`Problem::with_listed`] makes a case of each.

mod folders;
mod listed;
mod saved;
mod table;

pub(super) use folders::{Parts, Places, files_under};
pub use listed::Listing;
pub use saved::LISTED_FILE;
pub use table::OTHER_KEYS;
pub(super) use table::{Choices, SuiteTable, load};

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Problem, ProblemError};
use crate::language::unit_tests::{Files, SuiteLayout};
use crate::language::{Language, Payload, Source};
use listed::Listed;

pub const NO_INPUTS: &str = "unit tests judge this problem, so it has no inputs; use `judge run` or `judge verify`";

pub const SUITE_FOLDER: &str = "suite";
pub const REFERENCE_FOLDER: &str = "reference";
pub const STARTER_FOLDER: &str = "starter";

#[derive(Clone, Debug)]
pub struct UnitTests {
    pub layout: SuiteLayout,
    pub suite: Files,
    /// Where each of the suite's files lies.
    pub paths: BTreeMap<String, PathBuf>,
    pub reference: Option<Source>,
    pub starter: Option<Source>,
    choices: Choices,
    /// `None` until the judge has listed the tests. An error is the message for JE.
    pub listed: Option<Result<Listed, String>>,
}

impl UnitTests {
    pub fn listing(&self) -> Option<&Listed> {
        self.listed.as_ref()?.as_ref().ok()
    }

    /// The text of the main file that a solution begins with. `None` for another language than the tests'.
    pub fn starter_text(&self, language: &Language) -> Option<String> {
        let blank = || language.starter_for_suite(self.layout.main());
        let text = self.starter.as_ref().map(|starter| starter.text.clone()).or_else(blank);
        text.filter(|_| language.id == self.layout.language.id)
    }

    /// All the files that a solution begins with.
    pub fn starter_files(&self) -> Files {
        let text = self.starter_text(&self.layout.language).unwrap_or_default();
        self.starter
            .as_ref()
            .map_or_else(|| [(self.layout.main().into(), Payload::of_text(&text))].into(), Source::payloads)
    }

    /// All of the suite that a public test's process and a student may see.
    pub fn public_suite(&self) -> &Files {
        static NOTHING: Files = Files::new();
        self.listing().map_or(&NOTHING, |listed| &listed.public_suite)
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
        let listed = self.unit_tests.as_ref().and_then(|tests| tests.listing());
        listed.is_some_and(|listed| listed.count == self.cases.len())
    }

    /// Refuses a problem with unit tests, for a command that makes inputs or runs a program on one.
    pub fn check_inputs(&self) -> Result<(), ProblemError> {
        self.unit_tests.as_ref().map_or(Ok(()), |_| Err(ProblemError::in_file(&self.folder, NO_INPUTS)))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name()
        && one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|it| it == one))
}
