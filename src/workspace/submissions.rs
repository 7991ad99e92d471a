//! Finds the submissions under the paths that the user gave, and the problem that each one answers.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Catalogue, WorkspaceError};
use crate::language::Source;
use crate::problem::{PROBLEM_FILE, Problem, SOLUTIONS_FOLDER};
use crate::verdict::{Expectation, Verdict};

/// Folders that tools fill with source files that nobody submitted.
const PASSED_OVER: [&str; 4] = ["target", "node_modules", "__pycache__", "__MACOSX"];

#[derive(Clone, Debug)]
pub struct Submission {
    pub source: Source,
    pub problem: Arc<Problem>,
    pub expected: Expectation,
}

#[derive(Debug, Default)]
pub struct Found {
    pub submissions: Vec<Submission>,
    /// Source files in a folder whose paths name no problem.
    pub unmatched: Vec<PathBuf>,
}

impl Submission {
    /// A file is expected to get what it declares, or what its folder under a problem's `solutions` is named for.
    pub fn read(path: &Path, problem: Arc<Problem>, catalogue: &Catalogue<'_>) -> Result<Self, WorkspaceError> {
        let source = catalogue.workspace.source(path)?;
        let declared = Expectation::declared_in(&source.text)
            .map_err(|cause| WorkspaceError::Usage(format!("{}: {cause}", path.display())))?;
        let expected = declared.or_else(|| verdict_of_folder(path).map(Expectation::only)).unwrap_or_default();
        Ok(Self { source, problem, expected })
    }
}

impl Catalogue<'_> {
    /// The workspace's own submissions. With a `chosen` problem, those that answer it or name no other.
    pub fn own_submissions(&self, chosen: Option<&Arc<Problem>>) -> Result<Found, WorkspaceError> {
        self.workspace.require_marker()?;
        let folder = &self.workspace.submissions;
        if !folder.is_dir() {
            let advice = "put a solution in PROBLEM/ under it, or name a file";
            return Err(WorkspaceError::Usage(format!(
                "there is nothing to judge: no folder {}; {advice}",
                folder.display()
            )));
        }
        let Some(chosen) = chosen else { return self.find_submissions(std::slice::from_ref(folder), None) };
        let mut files = self.sources_under(folder)?;
        files.retain(|file| {
            self.problem_of(file).is_none_or(|problem| problem.is_ok_and(|problem| problem.id == chosen.id))
        });
        if files.is_empty() {
            return Err(WorkspaceError::Usage(format!(
                "there is nothing to judge for `{}` in {}; name a file",
                chosen.id,
                folder.display()
            )));
        }
        self.find_submissions(&files, Some(chosen))
    }

    /// A problem's reference, and then the solutions in its `solutions` folder.
    pub fn known_solutions(&self, problem: &Arc<Problem>) -> Result<Vec<Submission>, WorkspaceError> {
        let folder = problem.folder.join(SOLUTIONS_FOLDER);
        let others = if folder.is_dir() { self.sources_under(&folder)? } else { Vec::new() };
        let read = problem.reference.iter().chain(&others).map(|file| Submission::read(file, problem.clone(), self));
        let mut found = Found { submissions: read.collect::<Result<_, _>>()?, ..Found::default() };
        found.drop_modules();
        Ok(found.submissions)
    }

    /// Each file goes with the `chosen` problem, or else with the one that its path names.
    pub fn find_submissions(&self, paths: &[PathBuf], chosen: Option<&Arc<Problem>>) -> Result<Found, WorkspaceError> {
        let (mut found, mut seen) = (Found::default(), HashSet::new());
        for path in paths {
            let is_folder = path.is_dir();
            if !is_folder && !path.is_file() {
                return Err(WorkspaceError::Usage(format!(
                    "there is no file or folder {}; check the path",
                    path.display()
                )));
            }
            for file in if is_folder { self.sources_under(path)? } else { vec![path.clone()] } {
                if !seen.insert(std::path::absolute(&file).unwrap_or_else(|_| file.clone())) {
                    continue;
                }
                match chosen.cloned().map(Ok).or_else(|| self.problem_of(&file)).transpose()? {
                    // A problem's checker, validator and generator are programs, but not solutions.
                    Some(problem) if is_folder && is_tool_of(&problem, &file) => {}
                    Some(problem) => found.submissions.push(Submission::read(&file, problem, self)?),
                    None if is_folder => found.unmatched.push(file),
                    None => return Err(self.no_problem_for(&file)),
                }
            }
        }
        found.drop_modules();
        match (found.submissions.is_empty(), found.unmatched.first()) {
            (false, _) => Ok(found),
            (true, Some(file)) => Err(self.no_problem_for(file)),
            (true, None) => {
                let places: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                Err(WorkspaceError::Usage(format!(
                    "there is nothing to judge: no source files in {}; add one, or name another path",
                    places.join(", ")
                )))
            }
        }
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

    pub fn sources_under(&self, folder: &Path) -> Result<Vec<PathBuf>, WorkspaceError> {
        let wanted = |entry: &walkdir::DirEntry| {
            let is_toolbox = || {
                PASSED_OVER.iter().any(|name| entry.file_name() == *name) || entry.path().join("pyvenv.cfg").exists()
            };
            entry.depth() == 0 || !(entry.is_hidden() || entry.file_type().is_dir() && is_toolbox())
        };
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(wanted) {
            let path = entry
                .map_err(|cause| WorkspaceError::Usage(format!("cannot list {}: {cause}", folder.display())))?
                .into_path();
            if self.workspace.languages.of_file(&path).is_some() && path.is_file() {
                files.push(path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned));
            }
        }
        files.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));
        Ok(files)
    }

    /// A problem's own folder decides first, then the file's folder, the file's name, and the folders further up.
    fn problem_of(&self, file: &Path) -> Option<Result<Arc<Problem>, WorkspaceError>> {
        let real = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
        if let Some(home) = real.ancestors().find(|folder| folder.join(PROBLEM_FILE).exists()) {
            let listed = home.file_name().and_then(|id| self.folder_meant_by(id.to_str()?));
            let same = listed.filter(|listed| listed.canonicalize().is_ok_and(|listed| listed == home));
            return Some(self.load(&same.map_or_else(|| super::as_typed(home), Path::to_owned)));
        }
        // The folders that hold the workspace are named for other reasons.
        let mut folders =
            real.ancestors().take_while(|folder| !self.workspace.root.starts_with(folder)).map(Path::file_name);
        let names = folders.next().into_iter().chain([file.file_stem()]).chain(folders);
        names.flatten().find_map(|name| self.folder_meant_by(name.to_str()?)).map(|folder| self.load(folder))
    }
}

fn is_tool_of(problem: &Problem, file: &Path) -> bool {
    let mut tools = [&problem.checker, &problem.validator, &problem.generator].into_iter().flatten();
    tools.any(|tool| tool.file_name() == file.file_name() && tool.canonicalize().ok() == file.canonicalize().ok())
}

fn verdict_of_folder(file: &Path) -> Option<Verdict> {
    let absolute = std::path::absolute(file).ok()?;
    let folder = absolute.parent()?;
    let solutions = folder.parent().filter(|above| above.ends_with(SOLUTIONS_FOLDER))?;
    let verdict = Verdict::named(folder.file_name()?.to_str()?).filter(|verdict| *verdict != Verdict::JudgeError)?;
    solutions.with_file_name(PROBLEM_FILE).exists().then_some(verdict)
}
