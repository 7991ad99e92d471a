//! What several routes show or load alike.

use jiff::Timestamp;

use super::request::Answer;
use crate::problem::Problem;
use crate::site::serve::course::Course;
use crate::site::serve::people::Viewer;
use crate::site::serve::policy::Access;
use crate::site::serve::refusal::Refusal;

/// The course watches only a problem's settings, and its cases may have changed.
pub fn reloaded(course: &Course, access: &Access<'_>, viewer: &Viewer) -> Answer<Problem> {
    let workspace = &course.workspace;
    Problem::load(&access.problem.folder, workspace.limits, &workspace.languages).map_err(|cause| broken(viewer, cause))
}

/// The cause may quote the problem's files.
pub fn broken(viewer: &Viewer, cause: impl ToString) -> Refusal {
    let message = if viewer.teaches() { cause.to_string() } else { "this problem is broken; tell your teacher".into() };
    Refusal::impossible(message).because(cause)
}

/// To the second, since a deadline at the end of a day has nine nines.
pub fn moment(time: Timestamp) -> String {
    format!("{time:.0}")
}
