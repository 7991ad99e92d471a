//! A Kattis/ICPC problem package, which needs nothing of ours on the judge that it is set on.

mod data;
mod drivers;
mod escaping;
mod export;
mod latex;
mod limits;
mod names;
mod programs;
mod solutions;
mod statement;
mod validators;

pub use export::Version;

use std::path::Path;

use bytesize::ByteSize;
use serde_json::json;

use super::{ExportError, Package, is_zip};
use crate::course::Assignment;
use crate::judging::Judge;
use crate::language::Language;
use crate::problem::{CaseKind, Limits, Pipeline, Problem};
use crate::workspace::{Catalogue, Submission};
use export::Export;
use names::Names;
use validators::Checking;

/// One problem's package or, for several problems, a folder of packages. `out` is where it will be saved.
pub fn packages(
    judge: &Judge<'_>,
    catalogue: &Catalogue<'_>,
    assignment: &Assignment,
    version: Version,
    out: &Path,
) -> Result<Package, ExportError> {
    let (mut all, mut names) = (Package::default(), Names::default());
    for problem in assignment.tasks.iter().map(|task| &task.problem) {
        if problem.unit_tests.is_some() {
            let message =
                "unit tests judge this problem, and a Kattis package has only inputs and outputs; leave it out";
            return Err(ExportError::in_file(&problem.folder, message));
        }
        let languages = &assignment.languages;
        let export = Export { judge, problem, languages, version, package: Package::default() };
        let one = export.finish(&catalogue.known_solutions(problem)?)?;
        let home = if assignment.tasks.len() > 1 { names.take(&short_name(&problem.id), "") + "/" } else { "".into() };
        all.files.extend(one.files.into_iter().map(|(name, content)| (format!("{home}{name}"), content)));
        all.notes.extend(one.notes.iter().map(|note| format!("{}: {note}", problem.id)));
    }
    let name = if is_zip(out) { out.file_stem() } else { out.file_name() }.unwrap_or_default().to_string_lossy();
    if assignment.tasks.len() == 1 && short_name(&name) != name {
        all.note(format!("a package's name may hold only a-z and 0-9, so rename it to {}", short_name(&name)));
    }
    if assignment.tasks.iter().any(|task| !task.problem.overlay.files.is_empty()) {
        all.note("the assignment's overlay is left out");
    }
    Ok(all)
}

impl Export<'_> {
    fn finish(mut self, solutions: &[Submission]) -> Result<Package, ExportError> {
        if let Some(cause) = self.problem.lacks_checker() {
            return Err(self.refusal(cause));
        }
        if let Some(part) = beyond_the_format(self.problem) {
            return Err(self.refusal(format!("a Kattis package cannot hold {part}; leave this problem out")));
        }
        if self.problem.passes > 1 && self.is_legacy() {
            return Err(self.needs_new_version("several passes"));
        }
        let rules = self.problem.stated_rules();
        if !rules.is_empty() {
            self.package.note(format!("the format cannot carry [rules], so these are lost: {}", rules.join(" ")));
        }
        let suite = self.judge.suite(self.problem)?;
        let checking = self.add_output_validator()?;
        self.add_input_validators(&suite)?;
        self.add_data(&suite, &checking)?;
        let harnessed = self.add_drivers()?;
        self.add_statement(&harnessed)?;
        self.add_solutions(solutions)?;
        let limits = self.limits(solutions)?;
        self.add_metadata(&checking, &harnessed, limits);
        Ok(self.package)
    }

    fn add_metadata(&mut self, checking: &Checking, harnessed: &[&Language], Limits { time, memory, output }: Limits) {
        let problem = self.problem;
        let mebibytes = |size: ByteSize| size.as_u64().div_ceil(1 << 20);
        let seconds = time.as_secs_f64();
        let mut limits = json!({"memory": mebibytes(memory), "output": mebibytes(output)});
        let mut entries = vec![("name", json!(problem.title)), ("uuid", json!(uuid(problem)))];
        let kind = if problem.has_points() { "scoring" } else { "pass-fail" };
        if self.is_legacy() {
            entries.push(("type", json!(kind)));
            entries.extend(problem.has_points().then(|| ("grading", json!({"show_test_data_groups": true}))));
            entries.push(match checking {
                Checking::Default(flags) => ("validator_flags", json!(flags.join(" "))),
                Checking::Custom if problem.interactor.is_some() => ("validation", json!("custom interactive")),
                Checking::Custom => ("validation", json!("custom")),
            });
            // The format has no key for it. DOMjudge reads this file, and Kattis works out its own limit.
            self.package.add(".timelimit".into(), format!("{seconds}\n"));
        } else {
            let more = [(problem.interactor.is_some(), "interactive"), (problem.passes > 1, "multi-pass")];
            let kinds: Vec<&str> =
                [(true, kind)].iter().chain(&more).filter(|(is, _)| *is).map(|(_, kind)| *kind).collect();
            entries.insert(0, ("problem_format_version", json!("2025-09")));
            entries.push(("type", json!(kinds)));
            let codes: Vec<&str> = harnessed.iter().map(|language| language.code()).collect();
            entries.extend(problem.signature.as_ref().map(|_| ("languages", json!(codes))));
            limits["time_limit"] = json!(seconds);
            if seconds.fract() != 0.0 {
                limits["time_resolution"] = json!(seconds);
            }
            if problem.passes > 1 {
                limits["validation_passes"] = json!(problem.passes);
            }
        }
        entries.push(("limits", limits));
        self.add_yaml("problem.yaml", &entries);
    }
}

fn beyond_the_format(problem: &Problem) -> Option<String> {
    if problem.rule.is_dialogue() {
        return Some("a dialogue".into());
    } else if problem.pipeline != Pipeline::default() {
        return Some("`input_file` or `output_file`".into());
    }
    let case = problem.cases.iter().find(|case| case.kind() != CaseKind::Plain)?;
    Some(format!("the arguments, files or further checks of the case {}", case.name))
}

/// A UUID of version 8, which stays the same while the problem's id and title do.
fn uuid(problem: &Problem) -> String {
    let hash = blake3::hash(format!("{}\n{}", problem.id, problem.title).as_bytes()).to_hex();
    format!("{}-{}-8{}-a{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30])
}

fn short_name(name: &str) -> String {
    let short: String = name.to_ascii_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    if short.is_empty() { "problem".into() } else { short }
}
