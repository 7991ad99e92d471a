//! `listed.json`: what the judge learnt from the reference, for an exported problem that goes without it.

use std::collections::BTreeSet;
use std::path::Path;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use super::folders::Parts;
use super::{Choices, UnitTests};
use crate::language::Language;
use crate::language::unit_tests::{Files, Framework, SuiteLayout, Test};
use crate::problem::{Problem, ProblemError};
use crate::text::files::{plain_text, read_up_to};

pub const LISTED_FILE: &str = "listed.json";

const MAX_SIZE: ByteSize = ByteSize::mib(64);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    /// The names of the reference's files, its main one first.
    files: Vec<String>,
    definitions: BTreeSet<String>,
    /// How many tests the whole suite has.
    count: usize,
    together: bool,
    tests: Vec<Test>,
    skipped: Vec<Test>,
}

impl Problem {
    /// The suite and the text of its [`LISTED_FILE`], once the tests are listed. Students get only the public part.
    pub fn saved_tests(&self, for_students: bool) -> Option<(&Files, String)> {
        let unit_tests = self.unit_tests.as_ref()?;
        let listed = unit_tests.listing()?;
        let suite = if for_students { &listed.public_suite } else { &unit_tests.suite };
        let is_given = |test: &&Test| !for_students || test.is_public();
        let saved = Saved {
            files: unit_tests.layout.names.clone(),
            definitions: unit_tests.layout.definitions_named_in(suite),
            count: listed.count,
            together: listed.together,
            tests: self.cases.iter().map(|case| &listed.tests[&case.name]).filter(is_given).cloned().collect(),
            skipped: listed.skipped.iter().filter(is_given).cloned().collect(),
        };
        Some((suite, serde_json::to_string_pretty(&saved).ok()? + "\n"))
    }
}

/// The problem with the tests that its [`LISTED_FILE`] names.
pub(super) fn load(
    problem: &Problem,
    parts: Parts,
    framework: &'static dyn Framework,
    language: &std::sync::Arc<Language>,
) -> Result<Problem, ProblemError> {
    let path = problem.folder.join(LISTED_FILE);
    let damaged = |cause: String| ProblemError::in_file(&path, format!("{cause}; export the problem again"));
    let Saved { files, definitions, count, together, tests, skipped } = read(&path).map_err(damaged)?;
    let main = files.first().ok_or_else(|| damaged("it names no file".into()))?;
    let (suite, starter) = (parts.suite(language)?, parts.starter(language, main)?);
    let given = suite.keys().cloned().collect();
    let layout = SuiteLayout { framework, language: language.clone(), names: files, definitions, given };
    let (paths, choices) = (parts.suite.into_iter().collect(), Choices::default());
    let unit_tests = UnitTests { layout, suite, paths, reference: None, starter, choices, listed: None };
    let public_suite = unit_tests.without_hidden(&[&tests[..], &skipped].concat()).map_err(damaged)?;
    Ok(problem.with_listed(&unit_tests, super::Listing { count, together, tests, skipped, public_suite }))
}

fn read(path: &Path) -> Result<Saved, String> {
    let bytes = read_up_to(path, MAX_SIZE).map_err(|cause| cause.to_string())?;
    let text = plain_text(&bytes.ok_or_else(|| format!("it is larger than {MAX_SIZE}"))?);
    serde_json::from_str(&text).map_err(|cause| cause.to_string())
}
