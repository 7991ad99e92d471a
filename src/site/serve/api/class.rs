//! The class grid: each student's progress on each problem and, in an assignment, their marks.

use std::collections::HashMap;

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::marks::MarkView;
use super::problems::Progress;
use super::request::{Answer, Query, Teacher};
use crate::report::json::number;
use crate::site::database::{Account, Owner};
use crate::site::serve::course::Course;
use crate::site::serve::marks::Attempts;
use crate::site::serve::obstacles;
use crate::site::serve::people::{Role, Viewer, sole_account};
use crate::site::serve::posted::Posted;
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;

const PAGE: u32 = 100;
const MAX_PAGE: u32 = 1000;

#[derive(Deserialize)]
pub struct Page {
    assignment: Option<String>,
    #[serde(default)]
    offset: u32,
    limit: Option<u32>,
}

#[derive(Serialize)]
pub struct Grid {
    problems: Vec<Value>,
    students: Vec<Row>,
    total: u64,
    /// What keeps these students' marks from being final.
    faults: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    login: String,
    name: String,
    solved: usize,
    cells: Vec<Option<Progress>>,
    /// `None` without an assignment.
    marks: Option<Vec<Option<MarkView>>>,
}

pub async fn grid(Teacher(caller): Teacher, Query(page): Query<Page>) -> Answer<Json<Grid>> {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.course(viewer)?;
        let posted = chosen(&course, page.assignment.as_deref())?;
        let problems: Vec<_> = match posted {
            Some(posted) => posted.problems().collect(),
            None => course.problems.iter().collect(),
        };
        let (accounts, total) = match viewer.role {
            Role::Sole => (Vec::from_iter((page.offset == 0).then(sole_account)), 1),
            _ => site.database.students(page.offset, page.limit.unwrap_or(PAGE).min(MAX_PAGE))?,
        };
        let owners: Vec<Owner> = accounts.iter().map(|account| account.id).collect();
        let rows: HashMap<Owner, usize> = owners.iter().copied().zip(0..).collect();
        let columns: HashMap<&str, usize> = problems.iter().map(|problem| problem.id.as_str()).zip(0..).collect();
        let attempts = posted.map(|_| Attempts::read(site, &course, &problems, Some(&owners))).transpose()?;
        let marks = attempts.as_ref().zip(posted).map(|(attempts, posted)| attempts.under(posted));
        let faults = marks.map(|marks| obstacles::find(site, &course, marks, &accounts)).transpose()?;
        let row = |Account { id, login, name, .. }| Row {
            marks: marks.map(|marks| (0..problems.len()).map(|task| MarkView::of(marks, id, &login, task)).collect()),
            login,
            name,
            solved: 0,
            cells: problems.iter().map(|_| None).collect(),
        };
        let mut students: Vec<Row> = accounts.into_iter().map(row).collect();
        let ids = posted.map(|_| Vec::from_iter(problems.iter().map(|problem| problem.id.as_str())));
        for standing in site.database.standings_on(ids.as_deref(), Some(&owners))? {
            if let Some((row, column)) = rows.get(&standing.owner).zip(columns.get(standing.problem.as_str())) {
                students[*row].solved += usize::from(standing.solved);
                students[*row].cells[*column] = Some(Progress::of(Some(&standing), problems[*column]));
            }
        }
        let problems = problems
            .iter()
            .map(|own| json!({ "id": own.id, "title": own.title, "max_score": number(own.max_score()) }));
        Ok(Json(Grid { problems: problems.collect(), students, total, faults: faults.unwrap_or_default() }))
    };
    caller.blocking(work).await
}

pub fn chosen<'a>(course: &'a Course, id: Option<&str>) -> Answer<Option<&'a Posted>> {
    let Some(id) = id.filter(|id| !id.is_empty()) else { return Ok(None) };
    match course.assignment(id) {
        None => require_sound(course).and(Err(Refusal::missing("assignment"))),
        found => Ok(found),
    }
}

pub fn require_sound(course: &Course) -> Answer<()> {
    if course.is_in_doubt { Err(Refusal::impossible(course.faults.join("\n"))) } else { Ok(()) }
}
