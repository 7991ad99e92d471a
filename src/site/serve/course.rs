//! The workspace's problems and assignments, and the class, as they were when last read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::orphans::Orphan;
use super::people::person;
use super::posted::Posted;
use crate::problem::Problem;
use crate::site::database::Account;
use crate::store::Stamp;
use crate::workspace::{Catalogue, WORKSPACE_FILE, Workspace, WorkspaceError, assignment_files};

/// What mends a fault may be a file that is not watched.
const RETRY: Duration = Duration::from_secs(3);

pub struct Course {
    pub workspace: Workspace,
    /// In the order of their ids.
    pub problems: Vec<Arc<Problem>>,
    /// The ids of those that cannot be read.
    broken: Vec<String>,
    pub assignments: Vec<Posted>,
    pub students: Vec<Account>,
    pub orphans: Vec<Orphan>,
    /// The database's, from before the students and the orphans were read.
    pub revision: u64,
    /// By a problem's id, its place among the assignments and among the tasks of each.
    places: HashMap<String, Vec<(usize, usize)>>,
    /// An assignment file cannot be read, and any problem may be one of its own.
    pub is_in_doubt: bool,
    /// For the teacher.
    pub faults: Vec<String>,
    watched: Watched,
    retry: Instant,
}

#[derive(Default)]
struct Watched(Vec<(PathBuf, Option<Stamp>)>);

impl Watched {
    /// To be called before the file is read.
    fn add(&mut self, path: &Path) {
        let stamp = Stamp::at(path);
        // A stamp that might hide a further change is left out, so that the file is read again.
        self.0.push((path.to_owned(), stamp.filter(Stamp::settle)));
    }
}

impl Course {
    /// `named` are assignment files beside those that are found. It has no orphans yet.
    pub fn read(root: &Path, named: &[PathBuf], students: Vec<Account>, revision: u64) -> Result<Self, WorkspaceError> {
        let people = &Vec::from_iter(students.iter().map(person));
        let (mut watched, started) = (Watched::default(), Instant::now());
        [root, &root.join(WORKSPACE_FILE)].into_iter().for_each(|path| watched.add(path));
        let workspace = Workspace::find(root)?;
        watched.add(&workspace.problems);
        // A folder becomes a problem when its settings are put in it.
        std::fs::read_dir(&workspace.problems)
            .into_iter()
            .flatten()
            .flatten()
            .for_each(|entry| watched.add(&entry.path()));
        let catalogue = Catalogue::without_overlays(&workspace);
        let (mut problems, mut broken, mut faults) = (Vec::<Arc<Problem>>::new(), Vec::new(), Vec::new());
        for folder in catalogue.select_folders(&[])? {
            match catalogue.load(&folder) {
                Ok(problem) => {
                    watched.add(&problem.settings_file());
                    problems.push(problem);
                }
                Err(fault) => {
                    broken.extend(folder.file_name().map(|id| id.to_string_lossy().into_owned()));
                    faults.push(fault.to_string());
                }
            }
        }

        let (mut assignments, mut is_in_doubt) = (Vec::<Posted>::new(), false);
        let files = assignment_files::find(root, named, &mut |path| watched.add(path));
        let is_only = files.len() == 1;
        for file in files {
            let posted = file.and_then(|file| Posted::read(&file, people, &catalogue, &mut |path| watched.add(path)));
            match posted.and_then(|posted| posted.check_beside(&assignments, &problems, is_only).map(|()| posted)) {
                Ok(mut posted) => {
                    while assignments.iter().any(|other| other.id == posted.id) {
                        posted.id.push('_');
                    }
                    faults.extend(posted.fault.clone());
                    assignments.push(posted);
                }
                Err(fault) => {
                    is_in_doubt = true;
                    faults.push(format!(
                        "{fault}\nUntil it is mended, only the problems of other open assignments are shown."
                    ));
                }
            }
        }
        let mut places = HashMap::<String, Vec<_>>::new();
        for (index, posted) in assignments.iter().enumerate() {
            for (task, own) in posted.register.assignment.tasks.iter().enumerate() {
                places.entry(own.problem.id.clone()).or_default().push((index, task));
                // The assignment's own has the overlay. It may name it by a folder outside the workspace's.
                match problems.iter_mut().find(|known| known.id == own.problem.id) {
                    Some(known) => *known = own.problem.clone(),
                    None => {
                        watched.add(&own.problem.settings_file());
                        problems.push(own.problem.clone());
                    }
                }
            }
        }
        problems.sort_by(|a, b| alphanumeric_sort::compare_str(&a.id, &b.id));
        // Under a fault that nobody mends, a large workspace must not spend its time being read again.
        let retry = Instant::now() + RETRY.max(50 * started.elapsed());
        let orphans = Vec::new();
        Ok(Self {
            workspace,
            problems,
            broken,
            assignments,
            students,
            orphans,
            revision,
            places,
            is_in_doubt,
            faults,
            watched,
            retry,
        })
    }

    pub fn is_stale(&self) -> bool {
        !self.faults.is_empty() && self.retry < Instant::now()
            || self.watched.0.iter().any(|(path, stamp)| Stamp::at(path) != *stamp)
    }

    pub fn problem(&self, id: &str) -> Option<&Arc<Problem>> {
        self.problems.iter().find(|problem| problem.id == id)
    }

    /// Whether a problem has this id, even one that cannot be read.
    pub fn has_folder(&self, id: &str) -> bool {
        self.problem(id).is_some() || self.broken.iter().any(|broken| broken == id)
    }

    /// All that the teacher must mend or settle.
    pub fn warnings(&self) -> Vec<String> {
        self.faults.iter().cloned().chain(self.orphans.iter().map(Orphan::message)).collect()
    }

    /// Whether a source is the problem's untouched starter code. `None` if no assignment has the problem.
    pub fn is_starter(&self, problem: &str, language: &str, source: &str) -> Option<bool> {
        let (posted, task) = self.uses_of(problem).next()?;
        let language = self.workspace.languages.by_id(language);
        Some(language.is_some_and(|language| posted.register.assignment.is_starter(task, language, source)))
    }

    /// Those that are in an assignment.
    pub fn assigned_problems(&self) -> impl Iterator<Item = &Arc<Problem>> {
        self.problems.iter().filter(|problem| self.places.contains_key(&problem.id))
    }

    pub fn assignment(&self, id: &str) -> Option<&Posted> {
        self.assignments.iter().find(|posted| posted.id == id)
    }

    /// The assignments that have this problem, each with its place among their tasks.
    pub fn uses_of(&self, problem: &str) -> impl Iterator<Item = (&Posted, usize)> + Clone {
        self.places.get(problem).into_iter().flatten().map(|&(index, task)| (&self.assignments[index], task))
    }
}
