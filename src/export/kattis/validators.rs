//! The programs that say whether an input is valid, and whether an output is right.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::export::Export;
use super::names::Names;
use super::programs::obstacle;
use crate::compare::{Mode, Rule};
use crate::description::signature::Type;
use crate::export::ExportError;
use crate::judging::Suite;
use crate::language::Source;
use crate::problem::Tool;
use crate::workspace::WorkspaceError;

/// The name of the input validator that is made from the description.
pub const BOUNDS: &str = "bounds";

/// Each imports only those before it.
const INPUT: [(&str, &str); 5] = [
    ("expressions", include_str!("validators/input/expressions.py")),
    ("bounds", include_str!("validators/input/bounds.py")),
    ("calls", include_str!("validators/input/calls.py")),
    ("layout", include_str!("validators/input/layout.py")),
    ("main", include_str!("validators/input/main.py")),
];

pub enum Checking {
    /// The default validator, with these flags.
    Default(&'static [&'static str]),
    Custom,
}

impl Export<'_> {
    pub(super) fn add_output_validator(&mut self) -> Result<Checking, ExportError> {
        let problem = self.problem;
        let folder = if self.is_legacy() { "output_validators/checker" } else { "output_validator" };
        match *problem.interactor.iter().chain(&problem.checkers).collect::<Vec<_>>() {
            [tool] => {
                let source = self.tool(tool)?;
                self.add_folder(folder, &source.language, source.language.kattis().standalone(&source));
            }
            [] => match self.default_flags() {
                Some(flags) => return Ok(Checking::Default(flags)),
                None => {
                    let program = fill(include_str!("validators/compare.py"), "@RULE@", &self.rule()?);
                    self.add_files(folder, vec![("main.py".into(), program)]);
                }
            },
            _ => {
                return Err(
                    self.refusal("a package has one output validator; move the checker's work to the interactor")
                );
            }
        }
        Ok(Checking::Custom)
    }

    /// The flags under which the default validator gives every output our verdict, if there are any.
    fn default_flags(&self) -> Option<&'static [&'static str]> {
        let result = self.problem.signature.as_ref().and_then(|signature| signature.result_type());
        let Rule { mode, ignore_case } = self.problem.rule;
        // The default validator ignores the case of ASCII letters only.
        let is_ascii = |answer: &PathBuf| fs::read(answer).is_ok_and(|text| text.is_ascii());
        let folds_alike = || self.problem.cases.iter().flat_map(|case| &case.answer).all(is_ascii);
        match (mode, result) {
            (Mode::Exact, _) if ignore_case => folds_alike().then_some(&["space_change_sensitive"]),
            (Mode::Tokens { tolerance: None }, _) if ignore_case => folds_alike().then_some(&[]),
            (Mode::Exact, _) => Some(&["case_sensitive", "space_change_sensitive"]),
            (Mode::Tokens { tolerance: None }, _) | (Mode::Value { .. }, Some(Type::Bool)) => Some(&["case_sensitive"]),
            // A harness writes JSON, in which `2.0` passes for `2`, and a double holds any `int`.
            (Mode::Value { .. }, Some(Type::Int)) => Some(&["case_sensitive", "float_absolute_tolerance", "0"]),
            _ => None,
        }
    }

    fn rule(&self) -> Result<Value, ExportError> {
        let (mode, tolerance, depth) = match self.problem.rule.mode {
            Mode::Exact => ("exact", None, 0),
            Mode::Layout => ("layout", None, 0),
            Mode::Tokens { tolerance } => ("tokens", tolerance, 0),
            Mode::Lines { tolerance } | Mode::Dialogue { tolerance } => ("lines", tolerance, 0),
            Mode::UnorderedLines => ("unordered lines", None, 0),
            Mode::UnorderedTokens => ("unordered tokens", None, 0),
            Mode::Value { unordered_depth, tolerance } => ("values", tolerance, unordered_depth),
            Mode::Kattis(_) => return Err(self.refusal("this way of comparing cannot be exported")),
        };
        Ok(json!({"mode": mode, "tolerance": tolerance, "depth": depth, "ignore_case": self.problem.rule.ignore_case}))
    }

    fn tool(&mut self, tool: &Tool) -> Result<Source, ExportError> {
        let source = self.judge.workspace.source(&tool.listing.path).map_err(WorkspaceError::from)?;
        if !source.language.kattis().suits_validators() {
            let (path, name) = (source.path.display(), &source.language.name);
            self.package
                .note(format!("{path} is in {name}, and a judge need build validators only in C, C++ and Python"));
        }
        match obstacle(&source) {
            Some(cause) => Err(ExportError::in_file(&source.path, format!("this cannot be exported: {cause}"))),
            None => Ok(source),
        }
    }

    pub(super) fn add_input_validators(&mut self, suite: &Suite) -> Result<(), ExportError> {
        let (problem, mut names) = (self.problem, Names::default());
        if let Some(whole) = &problem.description {
            let groups = problem.groups.iter().enumerate();
            let groups: Value = groups.map(|(place, group)| (place.to_string(), json!(group.description))).collect();
            let settings = json!({"whole": whole, "groups": groups, "strict": self.check_cases(suite)?});
            let files = vec![("main.py".into(), fill(&joined_input_validator(), "@SETTINGS@", &settings))];
            self.add_files(&format!("input_validators/{}", names.take(BOUNDS, "")), files);
        }
        for tool in &problem.validators {
            let source = self.tool(tool)?;
            match source.language.kattis().accepting_with_42(&source) {
                Some(files) => self.add_program("input_validators", "validator", &mut names, &source.language, files),
                None => self.package.note(format!(
                    "{} is left out, since a program in {} cannot be made to accept with 42; add it to input_validators",
                    source.path.display(),
                    source.language.name
                )),
            }
        }
        if problem.description.is_none() && problem.validators.is_empty() {
            self.package.note("there is no input validator, which Kattis requires; describe the input in [input]");
        }
        for unread in &problem.unread {
            self.package.note(format!("no input validator checks this `unread` constraint: {unread}"));
        }
        Ok(())
    }

    /// Refuses a case that breaks the bounds. Tells whether all are so tidy that spare whitespace may be rejected.
    fn check_cases(&self, suite: &Suite) -> Result<bool, ExportError> {
        let checked = self.judge.map(self.problem.cases.iter().zip(&suite.cases), |(case, data)| {
            let invalid = |cause: &dyn std::fmt::Display| ExportError::in_file(&case.input, cause);
            let Some(description) = self.problem.description_of(&case.name) else { return Ok(true) };
            let text = self.judge.store.read(&data.input).map_err(|cause| invalid(&cause))?;
            let input =
                description.read(&text).map_err(|cause| invalid(&format!("{cause}; mend the case or the bounds")))?;
            let tidy = description.render(&input);
            Ok(tidy.as_bytes() == text && tidy.lines().all(|line| line == line.trim() && !line.contains("  ")))
        });
        checked.into_iter().try_fold(true, |all, one: Result<bool, ExportError>| Ok(one? && all))
    }
}

/// The modules as one file, which every judge runs alike.
fn joined_input_validator() -> String {
    let is_joined = |line: &&str| {
        let module = line.strip_prefix("from ").and_then(|rest| rest.split(' ').next());
        module.is_some_and(|module| module == "__future__" || INPUT.iter().any(|(name, _)| *name == module))
    };
    let lines = INPUT.iter().flat_map(|(_, text)| text.split_inclusive('\n')).filter(|line| !is_joined(line));
    ["from __future__ import annotations\n\n"].into_iter().chain(lines).collect()
}

/// Puts JSON in place of a Python string.
fn fill(program: &str, mark: &str, value: &Value) -> String {
    program.replace(&format!("\"\"\"{mark}\"\"\""), &json!(value.to_string()).to_string())
}
