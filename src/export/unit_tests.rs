//! Writes a problem that unit tests judge. The list of its tests goes in place of the reference.

use std::sync::Arc;

use toml::Table;

use super::{ExportError, Package, public_part, statement_of};
use crate::judging::Judge;
use crate::language::unit_tests::Files;
use crate::problem::unit_tests::{LISTED_FILE, OTHER_KEYS, STARTER_FOLDER, SUITE_FOLDER};
use crate::problem::{PROBLEM_FILE, Problem};

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// They get only the public tests, and the starter to work in.
    Students,
    Grader,
}

/// Writes the problem into the workspace at `top`, which is empty or ends in `/`.
pub fn add_problem(
    package: &mut Package,
    top: &str,
    judge: &Judge<'_>,
    problem: &Arc<Problem>,
    reader: Reader,
) -> Result<(), ExportError> {
    let problem = judge.with_tests(problem)?;
    let (Some(tests), Some((suite, list))) = (&problem.unit_tests, problem.saved_tests(reader == Reader::Students))
    else {
        return Ok(());
    };
    let (id, home) = (&problem.id, format!("{top}problems/{}", problem.id));
    let mut settings = match problem.package {
        None => public_part(&problem.settings_file(), &OTHER_KEYS)?,
        Some(_) => Table::new(),
    };
    let framework = tests.layout.framework.name();
    settings.insert("suite".into(), toml::toml! { framework = framework }.into());
    package.add(format!("{home}/{PROBLEM_FILE}"), settings.to_string());
    package.add(format!("{home}/{LISTED_FILE}"), list);
    add_files(package, &format!("{home}/{SUITE_FOLDER}"), suite)?;
    if tests.starter.is_some() {
        add_files(package, &format!("{home}/{STARTER_FOLDER}"), &tests.starter_files())?;
    }
    if reader == Reader::Students {
        let statement = statement_of(&problem)?;
        if problem.package.is_some() {
            package.add(format!("{home}/statement.md"), statement.markdown.as_str());
        }
        add_files(package, &format!("{top}submissions/{id}"), &tests.starter_files())?;
        match problem.cases.iter().filter(|case| case.public).count() {
            0 => package.note(format!("{id} has no public tests, so students have nothing to run it on")),
            public if public < problem.cases.len() => package.note(format!(
                "the hidden tests of {id} are cut out of {home}/{SUITE_FOLDER}; read what is left before you hand it out"
            )),
            _ => {}
        }
    }
    Ok(())
}

fn add_files(package: &mut Package, folder: &str, files: &Files) -> Result<(), ExportError> {
    for (name, payload) in files {
        let bytes = payload.bytes().map_err(|cause| ExportError::in_file(name, cause))?;
        package.add(format!("{folder}/{name}"), &*bytes);
    }
    Ok(())
}
