//! pytest, which also runs tests that were written for unittest.

mod source;

use std::collections::BTreeSet;
use std::time::Duration;

use bytesize::ByteSize;

use super::BUILD;
use crate::language::adapter::{Support, Unfit};
use crate::language::files::{file_name, folder_of, stem};
use crate::language::layout::owned;
use crate::language::unit_tests::{BuildStep, Files, Framework, Invocation, Task, Test, TestBuild, TestProject};
use crate::language::{Language, Payload, is_named_as_test};
use crate::text::files::has_extension;

const RUNNER: (&str, &str) = ("pytest_runner.py", include_str!("pytest_runner.py"));
const REPORTER: (&str, &str) = ("pytest_reporter.py", include_str!("pytest_reporter.py"));
const STARTUP: (&str, &str) = ("pytest_startup.py", include_str!("pytest_startup.py"));

/// A module that is imported has its bytecode cached, and a script has not.
const START: &str = "import sys; sys.path[0] = sys.argv.pop(1); import pytest_runner; pytest_runner.main()";

/// Tells the runner about the build.
const PLAN_FILE: &str = "judge_suite.json";

/// Where pytest finds its settings, in its own order.
const SETTINGS_FILES: [&str; 5] = ["pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];

/// Python or pytest loads these without being asked.
const HOOK_FILES: [&str; 3] = ["conftest.py", "sitecustomize.py", "usercustomize.py"];

const DECORATORS_PACKAGE: &str = "gradescope_utils";

pub struct Pytest;

impl Framework for Pytest {
    fn name(&self) -> &'static str {
        "pytest"
    }

    fn language(&self) -> &'static str {
        "python"
    }

    fn is_reserved(&self, name: &str) -> bool {
        let is_module = has_extension(name, &["pyc", "pyo", "so", "pth"]);
        is_module || is_test_file(name) || SETTINGS_FILES.iter().chain(&HOOK_FILES).any(|own| *own == file_name(name))
    }

    fn of_exercise(&self, suite: Files, _meta: &Files) -> Files {
        let switched = |(name, payload): (String, Payload)| match is_source(&name) {
            true => (name, Payload::of_text(&source::without_skips(&payload.text()))),
            false => (name, payload),
        };
        suite.into_iter().map(switched).collect()
    }

    fn without(&self, suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit> {
        source::without(suite, hidden, public)
    }

    fn build(&self, TestProject { language, solution, suite, layout }: &TestProject<'_>) -> Result<TestBuild, Unfit> {
        // Only the files that the reference has too are checked, since a project may also hold a draft.
        let expected = solution.iter().filter(|(name, _)| is_source(name) && layout.names.contains(name));
        let mut checked: Files = expected.map(|(name, payload)| (name.clone(), payload.clone())).collect();
        let sources = checked.keys().map(|name| if name.starts_with('-') { format!("./{name}") } else { name.clone() });
        let sources = sources.collect();
        let checker = "judge_check.py";
        checked.insert(checker.into(), Payload::of_text(BUILD.1));
        let command = language.compile.iter().map(|word| word.replace(BUILD.0, checker)).collect();
        let check = BuildStep { command, sources, files: checked, leaves: None };

        let mut files: Files = (*solution).clone();
        files.retain(|name, _| layout.names.contains(name) || !displaces_suite(name, &layout.given));
        files.extend((*suite).clone());
        let data = files.clone();
        let modules: BTreeSet<&str> =
            layout.names.iter().chain(&layout.given).flat_map(|name| name.split('/')).map(stem).collect();
        let plan = serde_json::json!({
            "settings": SETTINGS_FILES.iter().find(|name| suite.contains_key(**name)),
            "tests": Vec::from_iter(suite.keys().filter(|name| is_test_file(name))),
            "suite": Vec::from_iter(suite.keys()),
            "modules": modules,
            "home": folder_of(layout.main()),
        });
        files.insert(PLAN_FILE.into(), Payload::of_text(&plan.to_string()));
        let project = BuildStep { command: Vec::new(), sources: Vec::new(), files, leaves: Some("{build}") };

        let mut texts = suite.iter().filter(|(name, _)| is_source(name)).map(|(_, payload)| payload.text());
        let decorators = texts.any(|text| text.contains(DECORATORS_PACKAGE)).then_some(DECORATORS_PACKAGE);
        let support = Support {
            files: [RUNNER, REPORTER, STARTUP].map(owned).into(),
            compiler: None,
            arguments: ["-S", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash", "."]
                .map(Into::into)
                .into(),
            needed_to_run: true,
        };
        let wheels = ["pytest"].into_iter().chain(decorators).collect();
        let steps = (!language.compile.is_empty()).then_some(check).into_iter().chain([project]).collect();
        Ok(TestBuild { steps, support: Some(support), wheels, data, ..TestBuild::default() })
    }

    fn invoke(&self, language: &Language, _runner: &str, task: Task<'_>, token: &str) -> Invocation {
        let words = [&language.run[0], "-S", "-B", "{flags}", "-c", START, "{support}", "{build}"];
        Invocation::of_runner(words.map(Into::into).into(), task, token)
    }

    fn takes_sequel(&self) -> bool {
        true
    }

    fn overhead(&self) -> (Duration, ByteSize) {
        (Duration::from_millis(200), ByteSize::mib(32))
    }
}

fn is_source(name: &str) -> bool {
    has_extension(name, &["py"])
}

fn is_test_file(name: &str) -> bool {
    is_source(name) && is_named_as_test(name)
}

/// Whether Python would import a solution's file in place of one of the suite's, or run it before one.
fn displaces_suite(name: &str, given: &BTreeSet<String>) -> bool {
    let Some(package) = name.strip_suffix("__init__.py") else { return false };
    let is_displaced =
        |other: &String| other.starts_with(package) || other.strip_suffix(".py") == package.strip_suffix('/');
    given.iter().filter(|other| is_source(other)).any(is_displaced)
}
