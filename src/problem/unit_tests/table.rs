//! The `[suite]` of `problem.toml`.

use std::collections::BTreeMap;
use std::sync::Arc;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::Spanned;

use super::folders::{Parts, files_under};
use super::{LISTED_FILE, REFERENCE_FOLDER, STARTER_FOLDER, SUITE_FOLDER, saved};
use crate::language::Languages;
use crate::language::unit_tests::{FRAMEWORKS, Framework, framework_named};
use crate::problem::{Problem, ProblemError};
use crate::text::settings::{Mistake, SettingsFile};

pub(super) const MAX_POINTS: f64 = 1e6;

/// The only other keys of `problem.toml` that mean something beside a suite.
pub const OTHER_KEYS: [&str; 6] = ["title", "number", "time_limit", "memory_limit", "output_limit", "rules"];

#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SuiteTable {
    /// What runs the tests. "pytest" also runs those of unittest.
    #[schemars(with = "String")]
    framework: Spanned<String>,
    /// Globs for the names of the tests that students may see. The others are hidden.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    public: Vec<Spanned<String>>,
    /// What each test is worth beside the others, by a glob for its name; 1 by default.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, f64>")]
    points: BTreeMap<String, Spanned<f64>>,
}

#[derive(Deserialize)]
struct Settings {
    suite: Option<Spanned<SuiteTable>>,
}

/// What the teacher says of the tests, by their names.
#[derive(Clone, Debug, Default)]
pub(in crate::problem) struct Choices {
    pub(super) public: Vec<NameGlob>,
    pub(super) points: Vec<(NameGlob, f64)>,
}

#[derive(Clone, Debug)]
pub(super) struct NameGlob(GlobMatcher);

impl Choices {
    pub fn all_public() -> Self {
        Self { public: Vec::from_iter(NameGlob::new("*")), points: Vec::new() }
    }
}

impl NameGlob {
    fn new(pattern: &str) -> Result<Self, globset::Error> {
        Ok(Self(GlobBuilder::new(pattern).build()?.compile_matcher()))
    }

    pub fn text(&self) -> &str {
        self.0.glob().glob()
    }

    /// The file or the class at the start of a name may be left out.
    pub fn matches(&self, name: &str) -> bool {
        let mut starts = [0].into_iter().chain(name.match_indices([':', '.', '/']).map(|(place, _)| place + 1));
        starts.any(|start| self.0.is_match(&name[start..]))
    }
}

impl SuiteTable {
    fn framework(&self) -> Result<&'static dyn Framework, Mistake> {
        framework_named(self.framework.get_ref()).ok_or_else(|| {
            let known: Vec<String> = FRAMEWORKS.iter().map(|framework| format!("\"{}\"", framework.name())).collect();
            let message = format!("the judge has no such framework; write one of {}", known.join(", "));
            Mistake::at(&self.framework, message + " (pytest also runs unittest)")
        })
    }

    fn choices(&self) -> Result<Choices, Mistake> {
        let public = |glob: &Spanned<String>| NameGlob::new(glob.get_ref()).map_err(|cause| Mistake::at(glob, cause));
        let points = |(glob, points): (&String, &Spanned<f64>)| match *points.get_ref() {
            worth @ 0.0..=MAX_POINTS => Ok((NameGlob::new(glob).map_err(|cause| Mistake::at(points, cause))?, worth)),
            _ => Err(Mistake::at(points, format!("points are a number from 0 to {MAX_POINTS}"))),
        };
        Ok(Choices {
            public: self.public.iter().map(public).collect::<Result<_, _>>()?,
            points: self.points.iter().map(points).collect::<Result<_, _>>()?,
        })
    }
}

/// Gives a problem of our own format its unit tests, if its settings have a `[suite]`.
pub fn load(mut problem: Problem, file: &SettingsFile, languages: &Languages) -> Result<Problem, ProblemError> {
    let [suite, reference, starter] =
        [SUITE_FOLDER, REFERENCE_FOLDER, STARTER_FOLDER].map(|name| problem.folder.join(name));
    let Some(table) = file.parse::<Settings>()?.suite else {
        let warning = || format!("{} is passed over; add a [suite] to {}", suite.display(), file.path().display());
        problem.warnings.extend(suite.is_dir().then(warning));
        return Ok(problem);
    };
    let keys = file.parse::<toml::Table>()?.into_iter().map(|(key, _)| key);
    if let Some(key) = keys.into_iter().find(|key| key != "suite" && !OTHER_KEYS.contains(&key.as_str())) {
        let message = format!("unit tests judge this problem, so `{key}` would do nothing; remove it, or [suite]");
        return Err(file.show(Mistake::at(&table, message)).into());
    }
    let tools = problem.checkers.iter().chain(&problem.interactor).chain(&problem.validators);
    let programs = tools.map(|tool| &tool.listing.path).chain(&problem.generator);
    if let Some(path) = programs.chain(problem.cases.iter().map(|case| &case.input)).next() {
        return Err(ProblemError::in_file(path, "unit tests judge this problem, so this would do nothing; remove it"));
    } else if let Some(path) = &problem.reference {
        let message = format!("move this into {REFERENCE_FOLDER}/, under the name by which the tests know it");
        return Err(ProblemError::in_file(path, message));
    }
    let framework = table.get_ref().framework().map_err(|mistake| file.show(mistake))?;
    let choices = table.get_ref().choices().map_err(|mistake| file.show(mistake))?;
    let language = languages.by_id(framework.language()).expect("a framework's language is built in");
    let parts =
        Parts { suite: files_under(&suite)?, reference: files_under(&reference)?, starter: files_under(&starter)? };
    if parts.reference.is_empty() && problem.folder.join(LISTED_FILE).exists() {
        return saved::load(&problem, parts, framework, language);
    } else if parts.suite.is_empty() {
        return Err(ProblemError::in_file(suite, "there are no tests; put their files in this folder"));
    }
    let tests = parts.read(&problem.id, framework, language, choices)?;
    let message = format!("there is no reference; put a right solution in {} in this folder", language.name);
    problem.unit_tests = Some(Arc::new(tests.ok_or_else(|| ProblemError::in_file(reference, message))?));
    Ok(problem)
}
