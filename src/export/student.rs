//! The kit for students: a workspace with statements, samples and starter code.
//!
//! It is made of what is known to be public. Whatever else a problem holds, now or later, stays out.

use toml::Table;

use super::settings::{add_assignment, add_tools, add_workspace};
use super::unit_tests::{Reader, add_problem};
use super::{ExportError, Package, public_part, statement_of};
use crate::compare::Mode;
use crate::course::Assignment;
use crate::judging::Judge;
use crate::language::Language;
use crate::problem::statement::{pdf, statement_file};
use crate::problem::{Case, PROBLEM_FILE, Problem};
use crate::text::settings::SettingsFile;
use crate::workspace::{Workspace, WorkspaceError};

const PROBLEM_KEYS: [&str; 12] = [
    "title",
    "time_limit",
    "memory_limit",
    "output_limit",
    "passes",
    "input_file",
    "output_file",
    "compare",
    "function",
    "class",
    "input",
    "rules",
];

const INSTRUCTIONS: &str = "\
Each problem's statement and samples are in `problems/`. Write your answer in one of its files in `submissions/`, and
try it on the samples:

    judge run submissions/PROBLEM/FILE

Keep the file's name when you hand it in. It is graded on further cases that are not here.
";

/// A checker may well hold a solution, so it goes in only `with_checkers`. Unit tests need the `judge`, to list them.
pub fn kit(
    workspace: &Workspace,
    judge: Option<&Judge<'_>>,
    assignment: &Assignment,
    with_checkers: bool,
) -> Result<Package, ExportError> {
    let mut kit = Package::default();
    add_workspace(&mut kit, "", workspace)?;
    if assignment.tasks.iter().any(|task| !task.problem.overlay.files.is_empty()) {
        add_assignment(&mut kit, "", assignment);
        kit.note("the overlay is in the kit, since submissions are built with it");
    }
    kit.add("README.md".into(), format!("# {}\n\n{INSTRUCTIONS}", assignment.title));
    for problem in assignment.tasks.iter().map(|task| &task.problem) {
        let (id, home) = (&problem.id, format!("problems/{}", problem.id));
        if let Some(judge) = judge.filter(|_| problem.unit_tests.is_some()) {
            add_problem(&mut kit, "", judge, problem, Reader::Students)?;
            if problem.package.is_none() {
                add_statement(&mut kit, problem, &home)?;
            }
            continue;
        } else if problem.is_interactive() && !with_checkers {
            let message = "students cannot run this problem without its interactor or checker; read that, since it may \
                           hold a solution, and then pass --with-checkers";
            return Err(ExportError::in_file(&problem.folder, message));
        }
        kit.add(format!("{home}/{PROBLEM_FILE}"), problem_settings(problem, with_checkers)?.to_string());
        add_statement(&mut kit, problem, &home)?;
        for case in problem.cases.iter().filter(|case| case.public) {
            let lack = || ExportError::in_file(&case.input, format!("this sample has no answer; run `judge gen {id}`"));
            problem.check_answer_is_current(case, None)?;
            add_given_and_expected(&mut kit, case, &format!("{home}/tests/{}", case.name))?;
            if case.answer.is_some() || !problem.is_interactive() && !case.settings.skips_answer {
                kit.copy(format!("{home}/tests/{}.ans", case.name), case.answer.as_ref().ok_or_else(lack)?)?;
            }
        }
        if with_checkers {
            add_tools(&mut kit, "", workspace, problem)?;
        }
        if problem.cases.iter().all(|case| !case.public) {
            kit.note(format!("{id} has no cases in tests/sample, so students have nothing to run it on"));
        } else if !problem.checkers.is_empty() && !with_checkers {
            kit.note(format!(
                "the checker of {id} is left out, so only a sample's own answer is accepted; see --with-checkers"
            ));
        }
        for language in assignment.languages.iter().filter(|language| language.has_harness()) {
            if let Some(starter) = problem.starter(language) {
                kit.add(format!("submissions/{id}/{}", starter_name(problem, language)), starter);
            }
        }
    }
    Ok(kit)
}

/// All of a case but its answer. `stem` is its path in the kit, with no extension.
fn add_given_and_expected(kit: &mut Package, case: &Case, stem: &str) -> Result<(), ExportError> {
    if Case::is_input_file(&case.input) {
        kit.copy(format!("{stem}.in"), &case.input)?;
    }
    if let Some(path) = &case.settings.parts.table {
        // Comments are the teacher's own notes.
        let table: Table = SettingsFile::read(path).and_then(|file| file.parse()).map_err(WorkspaceError::from)?;
        kit.add(format!("{stem}.toml"), table.to_string());
    }
    let Some(expected) = &case.settings.expected else { return Ok(()) };
    for (folder, files) in [("files", &case.settings.files), ("after", &expected.files)] {
        files.iter().try_for_each(|(name, path)| kit.copy(format!("{stem}.{folder}/{name}"), path))?;
    }
    Ok(())
}

/// A course system drops a file's folder, so its name must tell the problem.
pub fn starter_name(problem: &Problem, language: &Language) -> String {
    format!("{}.{}", problem.id, language.extensions[0])
}

fn problem_settings(problem: &Problem, with_checkers: bool) -> Result<Table, WorkspaceError> {
    let mut table = public_part(&problem.settings_file(), &PROBLEM_KEYS)?;
    let mut compare = table.remove("compare").and_then(|compare| compare.as_table().cloned()).unwrap_or_default();
    // The unit may have been told from hidden cases.
    if problem.rule.mode == Mode::UnorderedLines {
        compare.insert("unit".into(), "lines".into());
    }
    // Without its checker, a right answer that differs from the sample's must not be called wrong.
    if !problem.checkers.is_empty() && !with_checkers {
        compare.insert("many_answers".into(), true.into());
    }
    if !compare.is_empty() {
        table.insert("compare".into(), compare.into());
    }
    Ok(table)
}

/// With the pictures that it shows.
fn add_statement(kit: &mut Package, problem: &Problem, home: &str) -> Result<(), ExportError> {
    for file in statement_file(problem).into_iter().chain(pdf(problem)) {
        kit.copy(format!("{home}/{}", file.file_name().unwrap_or_default().display()), &file)?;
    }
    statement_of(problem)?
        .pictures(problem)
        .iter()
        .try_for_each(|(name, file)| kit.copy(format!("{home}/{name}"), file))
}
