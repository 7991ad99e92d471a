//! The gradebook as a download. A teacher uploads it unread, so it is refused while any mark is not final.

use std::io;

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;

use super::class::chosen;
use super::request::{Answer, Query, Teacher};
use crate::event::Gradebook;
use crate::report::sheets;
use crate::site::serve::marks::Attempts;
use crate::site::serve::obstacles;
use crate::site::serve::people::Viewer;
use crate::site::serve::posted::Posted;
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;

#[derive(Deserialize)]
pub struct Download {
    assignment: Option<String>,
    #[serde(default)]
    format: Format,
    /// Whether to give it even so, with no number for the pending marks.
    #[serde(default)]
    partial: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Csv,
    Canvas,
    Moodle,
}

pub async fn download(Teacher(caller): Teacher, Query(asked): Query<Download>) -> Answer<impl IntoResponse> {
    let work = move |site: &Site, viewer: &Viewer| {
        let course = site.fresh_course(viewer)?;
        let practice;
        let posted = match chosen(&course, asked.assignment.as_deref())? {
            Some(posted) => posted,
            None => {
                practice = Posted::practice(&course);
                &practice
            }
        };
        let attempts = Attempts::read(site, &course, &Vec::from_iter(posted.problems()), None)?;
        let marks = attempts.under(posted);
        let obstacles = obstacles::find(site, &course, marks, &course.students)?;
        // With unreadable adjustments, every mark is pending.
        if !obstacles.is_empty() && (!asked.partial || posted.fault.is_some()) {
            return Err(Refusal::impossible(obstacles.join("\n")));
        }
        let (write, suffix): (fn(&Gradebook, &mut dyn io::Write) -> _, _) = match asked.format {
            Format::Csv => (sheets::csv, ""),
            Format::Canvas => (sheets::canvas, "-canvas"),
            Format::Moodle => (sheets::moodle, "-moodle"),
        };
        let mut sheet = Vec::new();
        write(&marks.gradebook(&course.students), &mut sheet).map_err(Refusal::fault)?;
        let name = posted.id.replace(|sign: char| !sign.is_ascii_alphanumeric(), "-");
        let disposition = format!("attachment; filename=\"gradebook-{name}{suffix}.csv\"");
        Ok(([(CONTENT_TYPE, "text/csv; charset=utf-8".into()), (CONTENT_DISPOSITION, disposition)], sheet))
    };
    caller.blocking(work).await
}
