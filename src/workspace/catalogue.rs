//! The workspace's problems by name. Each is loaded when it is first asked for.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Workspace, WorkspaceError};
use crate::problem::{PROBLEM_FILE, Problem};
use crate::settings::nearest;

pub struct Catalogue<'a> {
    pub workspace: &'a Workspace,
    folders: BTreeMap<String, PathBuf>,
    /// The ids that each loosely spelled name could mean.
    spellings: HashMap<String, Vec<String>>,
    loaded: RefCell<HashMap<PathBuf, Arc<Problem>>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        let entries =
            std::fs::read_dir(&workspace.problems).into_iter().flatten().flatten().filter(|_| workspace.marked);
        let problems = entries.filter(|entry| entry.path().join(PROBLEM_FILE).exists());
        let folders: BTreeMap<String, PathBuf> =
            problems.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect();
        let mut spellings = HashMap::<String, Vec<String>>::new();
        for id in folders.keys() {
            spellings.entry(letters(id)).or_default().push(id.clone());
        }
        let plain = spellings.clone();
        for id in folders.keys() {
            if let Some(name) = unnumbered(id).map(letters).filter(|name| !plain.contains_key(name)) {
                spellings.entry(name).or_default().push(id.clone());
            }
        }
        Self { workspace, folders, spellings, loaded: RefCell::default() }
    }

    /// The problem with this id, or in this folder.
    pub fn named(&self, name: &str) -> Result<Arc<Problem>, WorkspaceError> {
        let as_folder = Some(Path::new(name)).filter(|folder| folder.join(PROBLEM_FILE).exists());
        if let Some(folder) = self
            .folders
            .get(name)
            .map(PathBuf::as_path)
            .or(as_folder)
            .or_else(|| self.folder_meant_by(name).filter(|_| !name.contains('/')))
        {
            return self.load(folder);
        }
        if Path::new(name).is_dir() {
            return Err(WorkspaceError::Usage(format!(
                "the folder {name} has no {PROBLEM_FILE}, so it is not a problem"
            )));
        }
        self.workspace.require_marker()?;
        let hint =
            self.suggestion([name]).unwrap_or_else(|| format!("a problem is a folder with a {PROBLEM_FILE} in it"));
        Err(WorkspaceError::Usage(format!(
            "there is no problem `{name}` in {}; {hint}",
            self.workspace.problems.display()
        )))
    }

    /// The named problems, or with no names, all of them.
    pub fn select(&self, names: &[String]) -> Result<Vec<Arc<Problem>>, WorkspaceError> {
        if !names.is_empty() {
            return names.iter().map(|name| self.named(name)).collect();
        }
        self.workspace.require_marker()?;
        if self.folders.is_empty() {
            let folder = self.workspace.problems.display();
            return Err(WorkspaceError::Usage(format!(
                "there are no problems in {folder}; each is a folder with a {PROBLEM_FILE} in it"
            )));
        }
        self.folders.values().map(|folder| self.load(folder)).collect()
    }

    /// The one problem that a file or folder name such as `ZumaGame` or `0488-zuma-game` stands for.
    pub fn folder_meant_by(&self, name: &str) -> Option<&Path> {
        let loosely = |name: &str| match self.spellings.get(&letters(name))?.as_slice() {
            [id] if !letters(name).is_empty() => self.folders.get(id),
            _ => None,
        };
        self.folders.get(name).or_else(|| loosely(name)).or_else(|| loosely(unnumbered(name)?)).map(PathBuf::as_path)
    }

    pub fn suggestion<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Option<String> {
        let id = names.into_iter().find_map(|name| nearest(name, self.folders.keys().map(String::as_str)))?;
        Some(format!("did you mean `{id}`?"))
    }

    pub fn load(&self, folder: &Path) -> Result<Arc<Problem>, WorkspaceError> {
        if let Some(problem) = self.loaded.borrow().get(folder) {
            return Ok(problem.clone());
        }
        let problem = Arc::new(Problem::load(folder, self.workspace.limits, &self.workspace.languages)?);
        self.loaded.borrow_mut().insert(folder.to_owned(), problem.clone());
        Ok(problem)
    }
}

fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The name without a leading number such as `0488-`, `488. ` or `p0488_`.
fn unnumbered(name: &str) -> Option<&str> {
    let (prefix, numbered) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
    let prefix = letters(prefix);
    let rest = numbered.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_label =
        prefix.len() <= 1 || ["lc", "no", "problem", "leetcode", "solution", "task"].contains(&prefix.as_str());
    (is_label && letters(rest).len() > 1).then_some(rest)
}
