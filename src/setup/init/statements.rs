//! Finds the statements that a repository keeps with its solutions, and imports them as problems.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use heck::ToKebabCase;

use super::error::InitError;
use super::layout::{Solution, beside, inside};
use crate::import::{Imported, import};
use crate::language::{read_text, readable};
use crate::problem::PROBLEM_FILE;
use crate::workspace::{Catalogue, Workspace, number_in, unnumbered};

#[derive(Debug, Default)]
pub struct Statements {
    pub imported: usize,
    /// How many of those have constraints that were not understood.
    pub with_unread: usize,
    /// Why each of the others was not imported.
    pub refused: Vec<String>,
}

impl Statements {
    pub(super) fn import(solutions: &[Solution], catalogue: &Catalogue<'_>) -> Result<Self, InitError> {
        let mut by_id = BTreeMap::<String, Vec<&Solution>>::new();
        for solution in solutions.iter().filter(|one| catalogue.folder_captured(one.name()).is_none()) {
            let name = solution.name();
            by_id
                .entry(number_in(name).and(unnumbered(name)).unwrap_or(name).to_kebab_case())
                .or_default()
                .push(solution);
        }
        let mut statements = Self::default();
        for (id, solutions) in by_id {
            match first_imported(&solutions, catalogue.workspace) {
                None => {}
                Some(Err(cause)) => statements.refused.push(cause),
                Some(Ok(Imported { mut problem, unread, .. })) => {
                    let settings = problem.files.iter_mut().find(|(path, _)| path == Path::new(PROBLEM_FILE));
                    if let (Some((_, text)), Some(number)) = (settings, number_in(solutions[0].name())) {
                        text.insert_str(0, &format!("number = {number}\n"));
                    }
                    match problem.write(&catalogue.workspace.problems.join(id)) {
                        Err(cause) => statements.refused.push(cause.to_string()),
                        Ok(()) => {
                            statements.imported += 1;
                            statements.with_unread += usize::from(!unread.is_empty());
                        }
                    }
                }
            }
        }
        Ok(statements)
    }
}

/// `None` if the solutions have no statement. Otherwise the first that can be imported, or why the first cannot.
fn first_imported(solutions: &[&Solution], workspace: &Workspace) -> Option<Result<Imported, String>> {
    let sources: Vec<PathBuf> = solutions.iter().map(|solution| solution.path.clone()).collect();
    let attempt = |statement: &Path| {
        import(workspace, &[&sources[..], &[statement.to_owned()]].concat(), None).map_err(|cause| cause.to_string())
    };
    let places = solutions
        .iter()
        .flat_map(|one| one.problem_folder().map_or_else(|| beside(&one.path), |folder| inside(&folder)));
    let from_files = places.filter(|file| file.is_file()).map(|file| attempt(&file));
    let from_comments = sources.iter().filter_map(|source| {
        let comment = statement_in(&readable(&read_text(source).ok()?))?;
        let copy = tempfile::Builder::new().suffix(".md").tempfile().ok()?;
        std::fs::write(&copy, comment).ok()?;
        Some(
            attempt(copy.path())
                .map_err(|cause| cause.replace(&*copy.path().to_string_lossy(), &source.to_string_lossy())),
        )
    });
    let mut attempts = from_files.chain(from_comments);
    Some(attempts.next()?.or_else(|cause| attempts.flatten().next().ok_or(cause)))
}

/// The comment that a file opens with, if it has an example. Editors' LeetCode plug-ins paste the statement there.
fn statement_in(source: &str) -> Option<String> {
    let source = source.trim_start();
    let enclosed = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
        .into_iter()
        .find_map(|(open, close)| Some(source.strip_prefix(open)?.split_once(close)?.0));
    let is_comment = |line: &&str| line.is_empty() || line.starts_with("//") || line.split(' ').next() == Some("#");
    let lines: Vec<&str> =
        enclosed.map_or_else(|| source.lines().take_while(is_comment).collect(), |text| text.lines().collect());
    let text: String = lines
        .iter()
        .map(|line| format!("{}\n", line.trim_start().trim_start_matches(['*', '/', '#', '!']).trim()))
        .collect();
    (text.contains("Input") && text.contains("Output")).then_some(text)
}
