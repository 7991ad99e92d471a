//! An assignment on the site: its rules for this class, and whether it is open.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;

use super::course::Course;
use super::people::person;
use crate::course::{ASSIGNMENT_FILE, Assignment, Person, Register};
use crate::language::OverlayFiles;
use crate::problem::Problem;
use crate::workspace::{Catalogue, WorkspaceError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Open,
    Closed,
    Upcoming,
}

pub struct Posted {
    /// The file's name without its extension, or its folder's if it is called `assignment.toml`.
    pub id: String,
    pub register: Register,
    /// What is wrong with its adjustments.
    pub fault: Option<String>,
}

impl Posted {
    /// Submissions know only their problem's id, so it must be judged in one way throughout.
    pub fn check_beside(&self, others: &[Self], problems: &[Arc<Problem>], is_only: bool) -> Result<(), String> {
        // A file that is not filled in yet would open the others' problems.
        if self.register.assignment.has_all && !is_only {
            return Err(format!("{}: there are several assignments, so list this one's `problems`", self.id));
        }
        let real = |problem: &Problem| problem.folder.canonicalize().ok();
        for (problem, files) in self.tasks() {
            let (name, id) = (&self.id, &problem.id);
            let theirs = || others.iter().flat_map(Self::tasks).filter(|(other, _)| other.id == *id);
            let mut namesakes = problems.iter().filter(|other| other.id == *id).chain(theirs().map(|(other, _)| other));
            if namesakes.any(|other| other.folder != problem.folder && real(other) != real(problem)) {
                return Err(format!("{name}: two problems have the id `{id}`; rename the folder of one"));
            } else if theirs().any(|(_, theirs)| theirs != files) {
                return Err(format!(
                    "{name}: another assignment has `{id}` with a different overlay; copy the problem"
                ));
            }
        }
        Ok(())
    }

    /// Stands for no assignment at all: each student's best score on every problem. Nothing is judged under it.
    pub fn practice(course: &Course) -> Self {
        let (catalogue, people) =
            (Catalogue::new(&course.workspace), Vec::from_iter(course.students.iter().map(person)));
        let (register, _) = Register::new(Assignment::practice(&course.problems, &catalogue), &people, &catalogue);
        Self { id: "practice".into(), register, fault: None }
    }

    /// One for each task.
    pub fn problems(&self) -> impl Iterator<Item = &Arc<Problem>> {
        self.register.assignment.tasks.iter().map(|task| &task.problem)
    }

    fn tasks(&self) -> impl Iterator<Item = (&Arc<Problem>, &OverlayFiles)> {
        self.problems().map(|problem| (problem, &problem.overlay.files))
    }

    /// `watch` gets each path that it depends on, before that is read.
    pub fn read(
        file: &Path,
        people: &[Person],
        catalogue: &Catalogue<'_>,
        watch: &mut dyn FnMut(&Path),
    ) -> Result<Self, String> {
        let name = file.display();
        watch(file);
        let mut assignment = Assignment::load(Some(file), &[], catalogue).map_err(|fault| match fault {
            WorkspaceError::Problem(fault) => format!("{name} has a problem that must be mended: {fault}"),
            fault => fault.to_string(),
        })?;
        let given = assignment.overlay.iter().flat_map(walkdir::WalkDir::new).flatten();
        given.for_each(|entry| watch(entry.path()));
        assignment.lay_overlay(catalogue).map_err(|fault| format!("{name}: {fault}"))?;
        assignment.adjustments.iter().chain(&assignment.roster).for_each(|sheet| watch(sheet));
        let (register, fault) = Register::new(assignment, people, catalogue);
        let folder = file.parent().and_then(Path::file_name).filter(|_| file.ends_with(ASSIGNMENT_FILE));
        let is_own = file.canonicalize().is_ok_and(|real| real.parent() == Some(&catalogue.workspace.root));
        let id = folder.filter(|_| !is_own).or(file.file_stem()).unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            id,
            register,
            fault: fault.map(|fault| {
                format!("{fault}\nOn the site, the accounts are the roster. Marks are pending until this is mended.")
            }),
        })
    }

    pub fn stage_of(&self, task: usize, now: Timestamp) -> Stage {
        match self.register.assignment.opens {
            Some(opens) if now < opens => Stage::Upcoming,
            _ if self.register.is_closed(task, now) => Stage::Closed,
            _ => Stage::Open,
        }
    }

    /// It is open while any of its tasks is.
    pub fn stage(&self, now: Timestamp) -> Stage {
        let tasks = 0..self.register.assignment.tasks.len();
        tasks.map(|task| self.stage_of(task, now)).min().unwrap_or(Stage::Closed)
    }
}
