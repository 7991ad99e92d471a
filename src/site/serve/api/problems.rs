//! The list of problems, and what each gives to read.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use bytesize::ByteSize;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Number, Value, json};

use super::marks::MarkView;
use super::rejudge::orphan_view;
use super::request::{Answer, Caller, Path};
use super::views::{broken, moment, reloaded};
use crate::description::signature::Signature;
use crate::problem::Problem;
use crate::problem::statement::{self, Document};
use crate::report::json::number;
use crate::site::database::Standing;
use crate::site::serve::course::Course;
use crate::site::serve::marks::Attempts;
use crate::site::serve::origin::files_of;
use crate::site::serve::people::{Role, Viewer};
use crate::site::serve::policy::{Abilities, Access};
use crate::site::serve::posted::{Posted, Stage};
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;
use crate::text::files::read_up_to;

const MAX_FILE: ByteSize = ByteSize::mib(32);

/// The name under which a statement's PDF is served, wherever it lies.
const PDF_NAME: &str = "statement.pdf";

/// An SVG that is opened by itself runs no script, loads nothing, and is not of our origin.
const PICTURE_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox";
/// Browsers show no PDF in a sandbox.
const PDF_POLICY: &str = "script-src 'none'; frame-ancestors 'none'";

/// How far someone has come with a problem.
#[derive(Serialize)]
pub struct Progress {
    status: &'static str,
    score: Option<Number>,
    attempts: u64,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    title: &'a str,
    assignment: Option<&'a str>,
    open: bool,
    max_score: Option<Number>,
    #[serde(flatten)]
    progress: Progress,
    /// In the `assignment`.
    mark: Option<MarkView>,
    marks: Vec<AssignedMark<'a>>,
}

/// The viewer's mark in one of the assignments that have a problem.
#[derive(Serialize)]
struct AssignedMark<'a> {
    assignment: &'a str,
    title: &'a str,
    #[serde(flatten)]
    mark: MarkView,
}

impl Progress {
    /// The score is out of what the problem is worth now.
    pub fn of(standing: Option<&Standing>, problem: &Problem) -> Self {
        let Some(Standing { solved, score, max_score, attempts, .. }) = standing else {
            return Self { status: "new", score: None, attempts: 0 };
        };
        let scale = max_score.map(|then| problem.max_score() / then).filter(|scale| scale.is_finite()).unwrap_or(1.0);
        let score = score.and_then(|score| number(score * scale));
        Self { status: if *solved { "solved" } else { "tried" }, score, attempts: *attempts }
    }
}

impl<'a> Entry<'a> {
    fn of(
        course: &'a Course,
        access: &Access<'a>,
        viewer: &Viewer,
        standings: &HashMap<String, Standing>,
        attempts: &Attempts,
    ) -> Self {
        let problem @ Problem { id, title, .. } = &**access.problem;
        let assignment = access.assigned.map(|(posted, _)| posted.id.as_str());
        let (max_score, progress) = (number(problem.max_score()), Progress::of(standings.get(id), problem));
        let mark_in = |(posted, task): (&'a Posted, usize)| {
            let mark = MarkView::of(attempts.under(posted), viewer.id, &viewer.login, task)?;
            Some(AssignedMark { assignment: &posted.id, title: &posted.register.assignment.title, mark })
        };
        let begun =
            course.uses_of(id).filter(|(posted, task)| posted.stage_of(*task, Timestamp::now()) != Stage::Upcoming);
        let marks: Vec<_> = begun.filter_map(mark_in).collect();
        let mark = marks.iter().find(|own| Some(own.assignment) == assignment).map(|own| own.mark.clone());
        Self { id, title, assignment, open: access.is_open, max_score, progress, mark, marks }
    }
}

pub async fn list(caller: Caller) -> Answer {
    let work = |site: &Site, viewer: &Viewer| {
        let (course, standings, now) = (site.course(viewer)?, standings(site, viewer)?, Timestamp::now());
        let accessible = course.problems.iter().filter_map(|problem| viewer.access(&course, problem));
        let attempts = Attempts::read(site, &course, &Vec::from_iter(course.assigned_problems()), Some(&[viewer.id]))?;
        let problems =
            Vec::from_iter(accessible.map(|access| Entry::of(&course, &access, viewer, &standings, &attempts)));
        let assignment = |posted @ Posted { id, register, .. }: &Posted| {
            let tasks = &register.assignment.tasks;
            json!({
                "id": id,
                "title": register.assignment.title,
                "opens": register.assignment.opens.map(moment),
                "deadline": (0..tasks.len()).filter_map(|task| register.due(&viewer.login, task)).min().map(moment),
                "state": posted.stage(now),
                "problems": Value::from_iter(tasks.iter().map(|task| task.problem.id.as_str())),
            })
        };
        let shown = course.assignments.iter().filter(|posted| viewer.teaches() || posted.stage(now) != Stage::Upcoming);
        let (faults, orphans) =
            if viewer.teaches() { (course.warnings(), &course.orphans[..]) } else { Default::default() };
        Ok(Json(json!({
            "problems": problems,
            "assignments": Value::from_iter(shown.map(assignment)),
            "faults": faults,
            "orphans": Value::from_iter(orphans.iter().map(orphan_view)),
        })))
    };
    caller.blocking(work).await
}

pub async fn show(caller: Caller, Path(id): Path<String>) -> Answer {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.course(viewer)?;
        let (access, standings) = (viewer.access_by_id(&course, &id)?, standings(site, viewer)?);
        let problem = &reloaded(&course, &access, viewer)?;
        let languages = course.workspace.languages.iter().filter(|own| access.allows(own) && site.can_judge(own));
        let languages = languages.map(|language| {
            let starter = problem.starter(language).unwrap_or_default();
            json!({ "id": language.id, "name": language.name, "starter": starter })
        });
        let (kind, parameters) = match &problem.signature {
            Some(Signature::Function { function, .. }) => ("function", &function.params[..]),
            Some(Signature::Class { .. }) => ("class", &[][..]),
            None if problem.unit_tests.is_some() => ("suite", &[][..]),
            None => (if problem.interactor.is_some() { "interactive" } else { "stdio" }, &[][..]),
        };
        let (able, has_editorial) =
            (Abilities::of(problem, access.reveals), statement::editorial_file(problem).is_some());
        let mut page = json!({
            "statement_html": site.documents.statement(problem).map_err(|cause| broken(viewer, cause))?.html,
            "statement_pdf": statement::pdf(problem).map(|_| files_of(problem) + PDF_NAME),
            "kind": kind,
            "rules": problem.stated_rules(),
            "parameters": Value::from_iter(parameters.iter().map(|parameter| parameter.name.as_str())),
            "time_limit_ms": problem.limits.time.as_millis() as u64,
            "memory_limit_kib": problem.limits.memory.as_u64() / 1024,
            "deadline": access.deadline(viewer).map(moment),
            "samples": statement::samples(problem),
            "languages": Value::from_iter(languages),
            "has_editorial": has_editorial,
            "can": {
                "own_input": able.own_input,
                "reference": able.reference,
                "search": able.search,
                "editorial": has_editorial && require_earned(&access, viewer, &standings).is_ok(),
            },
        });
        let assigned = Vec::from_iter(access.assigned.map(|_| access.problem));
        let attempts = Attempts::read(site, &course, &assigned, Some(&[viewer.id]))?;
        super::results::extend(&mut page, json!(Entry::of(&course, &access, viewer, &standings, &attempts)));
        Ok(Json(page))
    };
    caller.blocking(work).await
}

pub async fn editorial(caller: Caller, Path(id): Path<String>) -> Answer {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.course(viewer)?;
        let access = viewer.access_by_id(&course, &id)?;
        statement::editorial_file(access.problem).ok_or_else(|| Refusal::missing("editorial"))?;
        require_earned(&access, viewer, &standings(site, viewer)?)?;
        let editorial = site.documents.editorial(access.problem).map_err(|cause| broken(viewer, cause))?;
        Ok(Json(json!({ "editorial_html": editorial.html })))
    };
    caller.blocking(work).await
}

pub async fn file(caller: Caller, Path((id, name)): Path<(String, String)>) -> Answer<impl IntoResponse> {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.course(viewer)?;
        let access = viewer.access_by_id(&course, &id)?;
        let problem = &reloaded(&course, &access, viewer)?;
        let shown_by = |document: std::io::Result<Arc<Document>>| document.ok()?.picture(&name, problem);
        let is_earned = require_earned(&access, viewer, &standings(site, viewer)?).is_ok();
        let (found, policy) = match name.as_str() {
            PDF_NAME => (statement::pdf(problem).map(|path| (path, "application/pdf")), PDF_POLICY),
            _ => {
                let in_editorial = || is_earned.then(|| shown_by(site.documents.editorial(problem)))?;
                (shown_by(site.documents.statement(problem)).or_else(in_editorial), PICTURE_POLICY)
            }
        };
        let (path, media_type) = found.ok_or_else(|| Refusal::missing("file"))?;
        let content = read_up_to(&path, MAX_FILE).map_err(|cause| broken(viewer, cause))?;
        let content = content
            .ok_or_else(|| broken(viewer, format!("{} is larger than {MAX_FILE}; shrink it", path.display())))?;
        Ok(([(CONTENT_TYPE, media_type), (CONTENT_SECURITY_POLICY, policy)], content))
    };
    caller.blocking(work).await
}

fn standings(site: &Site, viewer: &Viewer) -> Answer<HashMap<String, Standing>> {
    let own = site.database.standings(Some(&[viewer.id]))?;
    Ok(own.into_iter().map(|standing| (standing.problem.clone(), standing)).collect())
}

fn require_earned(access: &Access<'_>, viewer: &Viewer, standings: &HashMap<String, Standing>) -> Answer<()> {
    access.require_reveals("the editorial")?;
    let is_solved = standings.get(&access.problem.id).is_some_and(|standing| standing.solved);
    let refusal = || Refusal::forbidden("the editorial opens once you have solved the problem");
    (is_solved || viewer.role == Role::Teacher).then_some(()).ok_or_else(refusal)
}
