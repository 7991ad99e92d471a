//! Who may see which problem, and when its answers may be given away.

use std::sync::Arc;

use jiff::Timestamp;

use super::course::Course;
use super::people::{Role, Viewer};
use super::posted::{Posted, Stage};
use super::refusal::Refusal;
use crate::authoring::input_obstacle;
use crate::language::Language;
use crate::problem::{CaseKind, Problem};
use crate::site::database::Owner;

/// What one viewer may do with one problem, now.
pub struct Access<'a> {
    pub problem: &'a Arc<Problem>,
    /// The assignment whose rules hold, and the problem's place among its tasks.
    pub assigned: Option<(&'a Posted, usize)>,
    /// It and the others that have the problem at the same stage. Each marks only its own languages.
    peers: Vec<&'a Posted>,
    /// Whether students see it.
    pub is_open: bool,
    /// Whether the viewer may have the reference's output, a counterexample and, once it is solved, the editorial.
    pub reveals: bool,
}

/// What may be asked of a problem beyond its samples.
pub struct Abilities {
    pub own_input: bool,
    pub reference: bool,
    pub search: bool,
}

impl Abilities {
    pub fn of(problem: &Problem, reveals: bool) -> Self {
        let reference = reveals && problem.reference.is_some();
        Self {
            // An interactor knows the answer to whatever input it is given, and may tell.
            own_input: (reveals || !problem.is_interactive())
                && problem.unit_tests.is_none()
                && problem.case_kind != CaseKind::CommandLine,
            reference,
            search: reference && input_obstacle(problem).is_none(),
        }
    }
}

impl Viewer {
    pub fn may_read_work_of(&self, owner: Owner, problem: &str, course: &Course) -> bool {
        // A result shows samples, so it is withdrawn along with its problem.
        let is_shown = course.problem(problem).is_none_or(|problem| self.access(course, problem).is_some());
        self.teaches() || self.id == owner && is_shown
    }

    /// `None` if, for this viewer, there is no such problem.
    pub fn access<'a>(&self, course: &'a Course, problem: &'a Arc<Problem>) -> Option<Access<'a>> {
        let now = Timestamp::now();
        let stage = |(posted, task): &(&Posted, usize)| posted.stage_of(*task, now);
        let mut uses = course.uses_of(&problem.id);
        let assigned = uses.clone().min_by_key(stage);
        let peers = uses.clone().filter(|one| Some(stage(one)) == assigned.as_ref().map(stage));
        let peers = peers.map(|(posted, _)| posted).collect();
        let is_open = assigned.map_or(!course.is_in_doubt, |assigned| stage(&assigned) != Stage::Upcoming);
        let is_over = !course.is_in_doubt && uses.all(|one| stage(&one) == Stage::Closed);
        let previews = self.role == Role::Teacher;
        (is_open || previews).then_some(Access { problem, assigned, peers, is_open, reveals: is_over || previews })
    }

    pub fn access_by_id<'a>(&self, course: &'a Course, id: &str) -> Result<Access<'a>, Refusal> {
        course.problem(id).and_then(|problem| self.access(course, problem)).ok_or_else(|| Refusal::missing("problem"))
    }
}

impl Access<'_> {
    pub fn require_reveals(&self, what: &str) -> Result<(), Refusal> {
        if self.reveals { Ok(()) } else { Err(Self::withheld(what)) }
    }

    pub fn withheld(what: &str) -> Refusal {
        Refusal::forbidden(format!("{what} is withheld until the assignment closes"))
    }

    pub fn allows(&self, language: &Language) -> bool {
        (language.has_harness() || self.problem.signature.is_none())
            && self.problem.unit_tests.as_ref().is_none_or(|tests| tests.layout.language.id == language.id)
            && (self.peers.is_empty() || self.peers.iter().any(|posted| posted.register.assignment.allows(language)))
    }

    pub fn deadline(&self, viewer: &Viewer) -> Option<Timestamp> {
        self.assigned.and_then(|(posted, task)| posted.register.due(&viewer.login, task))
    }
}
