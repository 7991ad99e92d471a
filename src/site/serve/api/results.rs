//! Shows a task to its owner or a teacher, and lists submissions. Only the redacted result is ever sent.

use std::collections::HashMap;

use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Answer, Caller, Path, Query};
use super::views::moment;
use crate::report::json::number;
use crate::site::database::{Account, Filter, Kind, Owner, State, Summary, Task, TaskId, View};
use crate::site::serve::enrolment;
use crate::site::serve::obstacles::judge_error;
use crate::site::serve::people::{Viewer, sole_account};
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;
use crate::verdict::Verdict;

const PAGE: u32 = 50;
const MAX_PAGE: u32 = 200;

/// The part of the API that a kind of task belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Submissions,
    Runs,
    Searches,
}

#[derive(Deserialize)]
pub struct History {
    problem: Option<String>,
    student: Option<String>,
    #[serde(default)]
    everyone: bool,
    before: Option<TaskId>,
    limit: Option<u32>,
}

impl Shelf {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Submission => Self::Submissions,
            Kind::Samples | Kind::Comparison | Kind::Run => Self::Runs,
            Kind::Search => Self::Searches,
        }
    }

    fn missing(self) -> Refusal {
        Refusal::missing(match self {
            Self::Submissions => "submission",
            Self::Runs => "run",
            Self::Searches => "search",
        })
    }
}

pub async fn show(caller: Caller, Extension(shelf): Extension<Shelf>, Path(id): Path<TaskId>) -> Answer {
    caller.blocking(move |site, viewer| view(site, viewer, shelf, id).map(Json)).await
}

pub fn view(site: &Site, viewer: &Viewer, shelf: Shelf, id: TaskId) -> Answer<Value> {
    let course = site.course(viewer)?;
    let is_theirs = |Task { summary, .. }: &Task| {
        Shelf::of(summary.kind) == shelf && viewer.may_read_work_of(summary.owner, &summary.problem, &course)
    };
    let task = site.database.task(id, View::Redacted)?.filter(is_theirs).ok_or_else(|| shelf.missing())?;
    let Task { summary, source, progress, result, .. } = task;
    let problem = course.problem(&summary.problem);
    let extension = course.workspace.languages.by_id(&summary.language).map_or("txt", |own| &own.extensions[0]);
    let mut shown = json!({
        "path": format!("{}.{extension}", summary.problem),
        "message": "",
        "cases": progress.cases,
        "case_count": progress.case_count,
        "max_score": problem.and_then(|problem| number(problem.max_score())),
        "source": String::from_utf8_lossy(&source),
    });
    match shelf {
        Shelf::Submissions => {}
        Shelf::Runs => shown["trial"] = Value::Null,
        Shelf::Searches => shown["counterexample"] = Value::Null,
    }
    let mut entry = entry(&summary, &owners(site, viewer, std::slice::from_ref(&summary))?);
    if summary.max_score.is_none() {
        entry["max_score"] = shown["max_score"].take();
    }
    extend(&mut shown, result.filter(|_| summary.state == State::Done).unwrap_or_default());
    extend(&mut shown, entry);
    if shown["verdict"] == Verdict::JudgeError.code() && viewer.teaches() {
        // Whoever must mend the problem needs the cause.
        shown["message"] = judge_error(site, id)?.into();
    }
    Ok(shown)
}

pub async fn history(caller: Caller, Query(asked): Query<History>) -> Answer {
    let work = move |site: &Site, viewer: &Viewer| {
        let owner = match asked.student.as_deref().filter(|login| *login != viewer.login) {
            None if !asked.everyone => Some(viewer.id),
            _ if !viewer.teaches() => return Err(Refusal::forbidden("only teachers see other people's work")),
            Some(login) => Some(enrolment::find(&site.database, login)?.id),
            None => None,
        };
        let limit = asked.limit.unwrap_or(PAGE).clamp(1, MAX_PAGE);
        let filter = Filter { owner, problem: asked.problem.as_deref(), before: asked.before, limit: Some(limit + 1) };
        let mut found = site.database.submissions(&filter)?;
        let has_more = found.drain(found.len().min(limit as usize)..).len() > 0;
        let next = found.last().map(|last| last.id).filter(|_| has_more);
        let course = site.course(viewer)?;
        found.retain(|summary| viewer.may_read_work_of(summary.owner, &summary.problem, &course));
        let owners = owners(site, viewer, &found)?;
        let entries = found.iter().map(|summary| entry(summary, &owners));
        Ok(Json(json!({ "submissions": Value::from_iter(entries), "next": next })))
    };
    caller.blocking(work).await
}

/// Puts the fields of `more` in `object`.
pub fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// While a submission is judged again, it has no verdict.
fn entry(summary: &Summary, owners: &HashMap<Owner, Viewer>) -> Value {
    let (owner, is_done) = (owners.get(&summary.owner), summary.state == State::Done);
    json!({
        "id": summary.id,
        "state": summary.state,
        "student": owner.map(|owner| &owner.login),
        "name": owner.map(|owner| &owner.name),
        "submitted": moment(summary.submitted),
        "problem": summary.problem,
        "language": summary.language,
        "verdict": summary.verdict.filter(|_| is_done),
        "score": summary.score.filter(|_| is_done).and_then(number),
        "max_score": summary.max_score.and_then(number),
    })
}

fn owners(site: &Site, viewer: &Viewer, tasks: &[Summary]) -> Answer<HashMap<Owner, Viewer>> {
    let others: Vec<Owner> = tasks.iter().map(|task| task.owner).filter(|owner| *owner != viewer.id).collect();
    let accounts = if others.is_empty() { Vec::new() } else { site.database.accounts_with_ids(&others)? };
    let before = Account { name: "No account".into(), ..sole_account() };
    let people = accounts.into_iter().chain([before]).map(Viewer::from).chain([viewer.clone()]);
    Ok(people.map(|person| (person.id, person)).collect())
}
