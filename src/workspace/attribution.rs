//! Tells from a file's path which problem it answers.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::patterns::Naming;
use super::{Catalogue, WorkspaceError, as_typed};
use crate::language::Surveys;
use crate::problem::{Problem, SOLUTIONS_FOLDER, is_problem};

/// What has been learnt of folders, since thousands of files may ask about the same ones.
#[derive(Default)]
pub(super) struct Surroundings {
    /// By the folder as it was named.
    real: RefCell<HashMap<PathBuf, Option<PathBuf>>>,
    is_problem: RefCell<HashMap<PathBuf, bool>>,
    pub surveys: Surveys,
}

impl Catalogue<'_> {
    /// The problem's folder that a file lies in.
    pub fn home_of(&self, file: &Path) -> Option<PathBuf> {
        let known = &mut self.surroundings.is_problem.borrow_mut();
        let is_home = |folder: &&Path| *known.entry(folder.into()).or_insert_with(|| is_problem(folder));
        self.real_folder(file)?.ancestors().find(is_home).map(Path::to_owned)
    }

    fn real_folder(&self, file: &Path) -> Option<PathBuf> {
        self.surroundings.real.borrow_mut().entry(file.parent()?.into()).or_insert_with(|| real_folder(file)).clone()
    }

    /// The highest folder above a file that holds nothing but answers to its problem: one that is named after the
    /// problem, one of the `given` real paths, or one in a verdict's folder among the problem's own solutions.
    pub(super) fn answers_folder(&self, file: &Path, problem: &Problem, given: &[PathBuf]) -> Option<PathBuf> {
        let (real, home) = (self.real_folder(file)?, self.home_of(file));
        let is_named = |folder: &Path| {
            let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            let meant = if self.workspace.patterns.is_empty() {
                self.folder_meant_by(name)
            } else {
                self.folder_captured(name)
            };
            meant.map_or_else(|| name == problem.id, |meant| meant == problem.folder)
                && !self.workspace.root.starts_with(folder)
        };
        let is_for_it = |folder: &&Path| match &home {
            Some(home) => folder.ancestors().nth(2) == Some(&home.join(SOLUTIONS_FOLDER)),
            None => given.iter().any(|given| given == folder) || is_named(folder),
        };
        real.ancestors().filter(is_for_it).last().map(Path::to_owned)
    }

    pub fn no_problem_for(&self, file: &Path) -> WorkspaceError {
        let names = [file.file_stem(), file.parent().and_then(Path::file_name)]
            .into_iter()
            .flatten()
            .filter_map(|name| name.to_str());
        let hint = self.suggestion(names).map(|hint| format!(" ({hint})")).unwrap_or_default();
        let message = format!(
            "cannot tell which problem {} solves{hint}; name the file or its folder after the problem, or pass -p PROBLEM",
            file.display()
        );
        self.workspace.require_marker().err().unwrap_or(WorkspaceError::Usage(message))
    }

    /// A file's path from the workspace's root, as patterns see it.
    pub(super) fn inside(&self, file: &Path) -> Option<String> {
        let real = self.real_folder(file)?.join(file.file_name()?);
        let typed = || std::path::absolute(file).ok().filter(|path| path.starts_with(&self.workspace.root));
        let path = Some(real).filter(|real| real.starts_with(&self.workspace.root)).or_else(typed)?;
        Some(path.strip_prefix(&self.workspace.root).ok()?.to_string_lossy().into_owned())
    }

    pub(super) fn fits_a_pattern(&self, file: &Path) -> bool {
        self.inside(file).is_some_and(|path| self.workspace.patterns.namings(&path).next().is_some())
    }

    pub(super) fn problem_of(&self, file: &Path) -> Option<Result<Arc<Problem>, WorkspaceError>> {
        Some(self.folder_of(file)?.and_then(|folder| self.load(&folder)))
    }

    /// A problem's own folder decides first, and then the patterns. For a file that fits none, its folder does, then its
    /// name, and then the folders further up.
    pub(super) fn folder_of(&self, file: &Path) -> Option<Result<PathBuf, WorkspaceError>> {
        let real = self.real_folder(file)?;
        if let Some(home) = &self.home_of(file) {
            let listed = home.file_name().and_then(|id| self.folder_meant_by(id.to_str()?));
            let same = listed.filter(|listed| listed.canonicalize().is_ok_and(|listed| listed == *home));
            return Some(Ok(same.map_or_else(|| as_typed(home), Path::to_owned)));
        }
        let path = self.inside(file).unwrap_or_default();
        let mut namings = self.workspace.patterns.namings(&path).peekable();
        if namings.peek().is_some() {
            return namings.find_map(|naming| match naming {
                Naming::Fixed(name) => Some(self.named(name).map(|problem| problem.folder.clone())),
                Naming::Captured(name) => Some(Ok(self.folder_captured(name)?.into())),
            });
        }
        // The folders that hold the workspace are named for other reasons.
        let mut folders =
            real.ancestors().take_while(|folder| !self.workspace.root.starts_with(folder)).map(Path::file_name);
        let names = folders.next().into_iter().chain([file.file_stem()]).chain(folders);
        names.flatten().find_map(|name| self.folder_meant_by(name.to_str()?)).map(|folder| Ok(folder.into()))
    }
}

pub(super) fn real_folder(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent()?.canonicalize().ok()
}
