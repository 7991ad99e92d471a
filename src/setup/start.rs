//! Writes the code that a solution starts from.

use std::path::PathBuf;

use crate::export::student::starter_name;
use crate::language::Language;
use crate::problem::{Problem, UnitTests};
use crate::text::new_files::{NewFileError, write_new};
use crate::workspace::Workspace;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    NewFile(#[from] NewFileError),
    #[error("{problem} asks for a function or a class, which cannot be called in {language}; use one of: {able}")]
    NoHarness { problem: String, language: String, able: String },
    #[error("the tests of {problem} are in {language}; use -l {id}")]
    OtherLanguage { problem: String, language: String, id: String },
    #[error("cannot read the starter: {0}")]
    Unreadable(#[from] std::io::Error),
}

pub struct Started {
    pub path: PathBuf,
    /// Whether the file was there already, and so is left as it is.
    pub existed: bool,
}

pub fn start(workspace: &Workspace, problem: &Problem, language: &Language) -> Result<Started, StartError> {
    if let Some(tests) = &problem.unit_tests {
        return start_for_suite(workspace, &problem.id, tests, language);
    }
    let signature = problem.signature.as_ref();
    if signature.is_some() && !language.has_harness() {
        let able = workspace.languages.iter().filter(|language| language.has_harness());
        let able = able.map(|language| language.id.as_str()).collect::<Vec<_>>().join(", ");
        return Err(StartError::NoHarness { problem: problem.id.clone(), language: language.name.clone(), able });
    }
    let folder = workspace.submissions.join(&problem.id);
    let from_kit = Some(folder.join(starter_name(problem, language))).filter(|file| file.exists());
    // The usual name may be that of a file in the overlay, as `Main.java` is.
    let usual = Some(language.starter_name(signature)).filter(|name| !problem.overlay.has_file_called(name));
    let path = from_kit.unwrap_or_else(|| folder.join(usual.unwrap_or_else(|| starter_name(problem, language))));
    match write_new(&path, problem.starter(language).unwrap_or_default()) {
        Err(NewFileError::Taken(_)) => Ok(Started { path, existed: true }),
        written => Ok(written.map(|()| Started { path, existed: false })?),
    }
}

/// Writes each of the starter's files that is not there yet.
fn start_for_suite(
    workspace: &Workspace,
    id: &str,
    tests: &UnitTests,
    language: &Language,
) -> Result<Started, StartError> {
    let own = &tests.layout.language;
    if language.id != own.id {
        return Err(StartError::OtherLanguage { problem: id.into(), language: own.name.clone(), id: own.id.clone() });
    }
    let folder = workspace.submissions.join(id);
    let path = folder.join(tests.starter.as_ref().map_or(tests.layout.main(), |starter| &starter.files.own));
    let existed = path.exists();
    for (name, payload) in tests.starter_files().iter().filter(|(name, _)| !folder.join(name).exists()) {
        write_new(&folder.join(name), payload.bytes()?)?;
    }
    Ok(Started { path, existed })
}
