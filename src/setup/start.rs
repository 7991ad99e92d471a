//! Writes the code that a solution starts from.

use std::path::PathBuf;

use crate::export::student::starter_name;
use crate::language::Language;
use crate::problem::Problem;
use crate::text::new_files::{NewFileError, write_new};
use crate::workspace::Workspace;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    NewFile(#[from] NewFileError),
    #[error("{problem} asks for a function or a class, which cannot be called in {language}; use one of: {able}")]
    NoHarness { problem: String, language: String, able: String },
}

pub struct Started {
    pub path: PathBuf,
    /// Whether the file was there already, and so is left as it is.
    pub existed: bool,
}

pub fn start(workspace: &Workspace, problem: &Problem, language: &Language) -> Result<Started, StartError> {
    let signature = problem.signature.as_ref();
    if signature.is_some() && !language.has_harness() {
        let able = workspace.languages.iter().filter(|language| language.has_harness());
        let able = able.map(|language| language.id.as_str()).collect::<Vec<_>>().join(", ");
        return Err(StartError::NoHarness { problem: problem.id.clone(), language: language.name.clone(), able });
    }
    let folder = workspace.submissions.join(&problem.id);
    let from_kit = Some(folder.join(starter_name(problem, language))).filter(|file| file.exists());
    let path = from_kit.unwrap_or_else(|| folder.join(language.starter_name(signature)));
    match write_new(&path, language.starter(signature).unwrap_or_default()) {
        Err(NewFileError::Taken(_)) => Ok(Started { path, existed: true }),
        written => Ok(written.map(|()| Started { path, existed: false })?),
    }
}
