//! The teacher's routes for stored submissions: judging them again, and settling those whose problem is gone.

use std::path::Path;

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::class::require_sound;
use super::request::{Answer, Body, Teacher};
use super::submit::publish;
use super::views::{broken, reloaded};
use crate::problem::{Problem, ProblemError};
use crate::site::serve::course::Course;
use crate::site::serve::orphans::{Cause, Orphan};
use crate::site::serve::people::Viewer;
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;
use crate::store::Digest;
use crate::text::files::plain_text;
use crate::text::names::nearest;

#[derive(Deserialize)]
pub struct Named {
    problem: String,
}

#[derive(Deserialize)]
pub struct Move {
    problem: String,
    to: String,
}

pub async fn rejudge(Teacher(caller): Teacher, Body(Named { problem }): Body<Named>) -> Answer {
    let work = move |site: &Site, viewer: &Viewer| {
        let snapshot = judgeable_snapshot(site, &*site.fresh_course(viewer)?, &problem, viewer)?;
        Ok(Json(json!({ "queued": site.database.rejudge(&problem, snapshot)? })))
    };
    caller.blocking(work).await
}

pub async fn move_orphan(Teacher(caller): Teacher, Body(Move { problem, to }): Body<Move>) -> Answer {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.fresh_course(viewer)?;
        let only_assigned = orphan(&course, &problem)?.cause == Cause::Unassigned;
        if to == problem {
            return Err(Refusal::impossible("they belong to that problem already; choose another, or dismiss them"));
        }
        let snapshot = judgeable_snapshot(site, &course, &to, viewer)?;
        site.database.move_submissions(&problem, &to, only_assigned)?;
        Ok(Json(json!({ "queued": site.database.rejudge(&to, snapshot)? })))
    };
    caller.blocking(work).await
}

pub async fn dismiss_orphan(Teacher(caller): Teacher, Body(Named { problem }): Body<Named>) -> Answer {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.fresh_course(viewer)?;
        let last = orphan(&course, &problem)?.attempts.last().map_or(0, |attempt| attempt.id);
        site.database.dismiss_submissions(&problem, last)?;
        Ok(Json(json!({})))
    };
    caller.blocking(work).await
}

/// As the list of problems gives it to a teacher.
pub fn orphan_view(orphan: &Orphan) -> Value {
    let successors = || orphan.successors.iter().map(String::as_str);
    let only = successors().next().filter(|_| orphan.successors.len() == 1);
    json!({
        "problem": orphan.problem,
        "submissions": orphan.attempts.len(),
        "likely": only.or_else(|| nearest(&orphan.problem, successors())),
        "message": orphan.message(),
    })
}

fn orphan<'a>(course: &'a Course, problem: &str) -> Answer<&'a Orphan> {
    course.orphans.iter().find(|orphan| orphan.problem == problem).ok_or_else(|| Refusal::missing("orphaned work"))
}

/// Refuses a problem on which every submission would get JE, since that would replace the results that they have.
fn judgeable_snapshot(site: &Site, course: &Course, id: &str, viewer: &Viewer) -> Answer<Digest> {
    // Whether the problem is graded, and so how it is scored, is not known.
    require_sound(course)?;
    if course.problem(id).is_none() && course.has_folder(id) {
        return Err(Refusal::impossible(course.faults.join("\n")));
    }
    let access = viewer.access_by_id(course, id)?;
    let problem = reloaded(course, &access, viewer)?;
    problem.check_answers().and_then(|()| check_signature(&problem)).map_err(|cause| broken(viewer, cause))?;
    publish(site, course, &access, viewer)
}

/// Fails on the first case file that does not fit a function's signature. A worker rebuilds those that are absent.
fn check_signature(problem: &Problem) -> Result<(), ProblemError> {
    let Some(signature) = &problem.signature else { return Ok(()) };
    let text = |path: &Path| std::fs::read(path).ok().map(|bytes| plain_text(&bytes));
    for case in &problem.cases {
        if let Some(input) = text(&case.input) {
            signature.read_input(input.as_bytes()).map_err(|cause| ProblemError::in_file(&case.input, cause))?;
        }
        if let Some((path, answer)) = case.answer.as_deref().and_then(|path| Some((path, text(path)?))) {
            signature.read_answer(answer.as_bytes()).map_err(|cause| ProblemError::in_file(path, cause))?;
        }
    }
    Ok(())
}
