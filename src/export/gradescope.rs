//! The autograder for Gradescope: this very program, a workspace for it to grade with, and the two scripts.

use std::path::Path;
use std::sync::Arc;

use super::settings::{add_assignment, add_tools, add_workspace};
use super::unit_tests::{Reader, add_problem};
use super::{ExportError, Package};
use crate::course::{ASSIGNMENT_FILE, Assignment};
use crate::judging::Judge;
use crate::language::Language;
use crate::problem::{Problem, SOLUTIONS_FOLDER};

const SETUP: &str = include_str!("gradescope/setup.sh");
const RUN: &str = include_str!("gradescope/run_autograder");

const WORKSPACE: &str = "workspace/";

/// Ubuntu 22.04 has glibc 2.35.
const BASE_GLIBC: u32 = 35;

/// The sandbox is dropped only if `unconfined`, and never because it is missing.
pub fn bundle(judge: &Judge<'_>, assignment: &Assignment, unconfined: bool) -> Result<Package, ExportError> {
    let mut bundle = Package::default();
    add_judge(&mut bundle)?;
    let mut languages = assignment.languages.clone();
    for problem in assignment.tasks.iter().map(|task| &task.problem) {
        if let Some(tests) = &problem.unit_tests {
            add_problem(&mut bundle, WORKSPACE, judge, problem, Reader::Grader)?;
            languages.push(tests.layout.language.clone());
            continue;
        }
        // This finds a fault in the cases now, and makes those that are not committed.
        let suite = judge.suite(problem)?;
        // The bundle holds no solution that could show, later, that a failure is not the student's.
        judge.check_controls(&suite).map_err(|fault| ExportError::in_file(&problem.folder, fault))?;
        if let Some(cause) = problem.lacks_checker() {
            return Err(ExportError::in_file(problem.settings_file(), cause));
        }
        let home = format!("{WORKSPACE}problems/{}", problem.id);
        copy_folder(&mut bundle, &problem.folder, &home, |path| !gives_away(problem, path))?;
        add_tools(&mut bundle, WORKSPACE, judge.workspace, problem)?;
        let tools = problem.checkers.iter().chain(&problem.interactor);
        languages.extend(tools.filter_map(|tool| judge.workspace.languages.of_file(&tool.listing.path)).cloned());
    }
    add_workspace(&mut bundle, WORKSPACE, judge.workspace)?;
    add_assignment(&mut bundle, WORKSPACE, assignment);

    languages.sort_by(|one, other| one.id.cmp(&other.id));
    languages.dedup_by(|one, other| one.id == other.id);
    let is_known = |language: &&Arc<Language>| SETUP.contains(&format!("\n    {})", language.id));
    let (built_in, others): (Vec<_>, Vec<_>) = languages.iter().partition(is_known);
    let ids: Vec<&str> = built_in.iter().map(|language| language.id.as_str()).collect();
    bundle.add_executable("setup.sh", SETUP.replace("@LANGUAGES@", &ids.join(" ")));
    bundle.add_executable("run_autograder", RUN.replace("@FLAGS@", if unconfined { "--no-sandbox" } else { "" }));

    if !others.is_empty() {
        let names: Vec<&str> = others.iter().map(|language| language.name.as_str()).collect();
        bundle.note(format!(
            "setup.sh does not install {}, so such a hand-in gets no mark; add to it, or list the `languages` in {ASSIGNMENT_FILE}",
            names.join(", ")
        ));
    }
    if assignment.deadline.is_some() || assignment.adjustments.is_some() {
        bundle.note("the deadline, late penalty and adjustments are left out; set them in Gradescope");
    }
    bundle.note(match unconfined {
        true => "the bundle grades with no sandbox, so a hand-in can read the hidden cases and change its results",
        false => "try the bundle with Gradescope's \"Test Autograder\" before students do",
    });
    Ok(bundle)
}

fn add_judge(bundle: &mut Package) -> Result<(), ExportError> {
    let path = Path::new("/proc/self/exe");
    let binary = std::fs::read(path).map_err(|cause| ExportError::in_file(path, cause))?;
    if !cfg!(target_arch = "x86_64") {
        bundle.note(format!("this judge is built for {}, and starts on no other processor", std::env::consts::ARCH));
    }
    if let Some(minor) = glibc_needed(&binary).filter(|minor| *minor > BASE_GLIBC) {
        bundle.note(format!(
            "this judge needs glibc 2.{minor}, and Ubuntu 22.04 has 2.{BASE_GLIBC}; choose a newer base image, or \
             export with a judge that was built on 22.04"
        ));
    }
    bundle.add_executable("judge", binary);
    Ok(())
}

/// The greatest N of the symbol versions `GLIBC_2.N` that a program names. A static one has none.
fn glibc_needed(binary: &[u8]) -> Option<u32> {
    const MARK: &[u8] = b"\0GLIBC_2.";
    let minor = |start: usize| {
        let digits = binary[start + MARK.len()..].split(|byte| !byte.is_ascii_digit()).next()?;
        str::from_utf8(digits).ok()?.parse().ok()
    };
    memchr::memmem::find_iter(binary, MARK).filter_map(minor).max()
}

/// Grading needs no solution, so none is uploaded.
fn gives_away(problem: &Problem, path: &Path) -> bool {
    problem.reference.as_deref() == Some(path)
        || [SOLUTIONS_FOLDER, "editorial.md"].iter().any(|name| path == problem.folder.join(name))
}

fn copy_folder(bundle: &mut Package, from: &Path, to: &str, keep: impl Fn(&Path) -> bool) -> Result<(), ExportError> {
    let walk = walkdir::WalkDir::new(from).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !entry.is_hidden() && keep(entry.path())) {
        let entry = entry.map_err(|cause| ExportError::in_file(from, cause))?;
        if entry.file_type().is_file() {
            bundle.copy(format!("{to}/{}", entry.relative_path().display()), entry.path())?;
        }
    }
    Ok(())
}
