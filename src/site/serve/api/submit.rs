//! Takes in a submission, a run or a search, and queues it.

use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::request::{Answer, Body, Caller};
use super::results::Shelf;
use super::views::{broken, reloaded};
use crate::site::database::{Kind, NewTask, QueueError, QueueLimits};
use crate::site::serve::course::Course;
use crate::site::serve::limits::{MAX_INPUT, MAX_SOURCE};
use crate::site::serve::people::Viewer;
use crate::site::serve::policy::{Abilities, Access};
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;
use crate::site::worker::PublishError;
use crate::store::Digest;

#[derive(Deserialize)]
pub struct Request {
    problem: String,
    language: String,
    source: String,
    input: Option<String>,
}

pub async fn submit(
    caller: Caller,
    Extension(shelf): Extension<Shelf>,
    headers: HeaderMap,
    Body(request): Body<Request>,
) -> Answer<impl IntoResponse> {
    let received = Instant::now();
    let work = move |site: &Site, viewer: &Viewer| {
        let Request { problem, language, source, input } = &request;
        let course = site.course(viewer)?;
        let access = viewer.access_by_id(&course, problem)?;
        let kind = kind_of(shelf, input.is_some(), &course, &access, viewer)?;
        let input = input.as_deref().unwrap_or_default();
        for (what, text, most) in [("source", source.as_str(), MAX_SOURCE), ("input", input, MAX_INPUT)] {
            if text.len() as u64 > most.as_u64() {
                let message = format!("the {what} is larger than the limit of {most}; shorten it");
                return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
            }
        }
        check_language(site, &course, &access, language)?;
        let total = site.limits.queue.get().into();
        let mut limits = QueueLimits { total, per_owner: u64::MAX };
        if !viewer.teaches() {
            limits.per_owner = site.limits.pending.get().into();
            let turn = site.tasks.take(&viewer.login, site.limits.between_tasks());
            turn.map_err(|wait| Refusal::too_often("you are sending programs too fast; wait a moment", wait))?;
        }
        let task = NewTask {
            kind,
            owner: viewer.id,
            problem,
            language,
            snapshot: publish(site, &course, &access, viewer)?,
            source: source.as_bytes(),
            is_starter: course.is_starter(problem, language, source),
            input: input.as_bytes(),
            received,
            idempotency_key: headers.get("idempotency-key").map(|key| key.as_bytes()),
        };
        let id = site.database.submit(&task, limits)??;
        Ok((StatusCode::CREATED, Json(json!({ "id": id }))))
    };
    caller.blocking(work).await
}

pub fn publish(site: &Site, course: &Course, access: &Access<'_>, viewer: &Viewer) -> Answer<Digest> {
    site.publish(course, access.problem).map_err(|fault| match fault {
        PublishError::Database(fault) => fault.into(),
        PublishError::Problem(fault) => broken(viewer, fault),
    })
}

fn kind_of(shelf: Shelf, has_input: bool, course: &Course, access: &Access<'_>, viewer: &Viewer) -> Answer<Kind> {
    let able = || reloaded(course, access, viewer).map(|problem| Abilities::of(&problem, access.reveals));
    match (shelf, has_input) {
        (Shelf::Submissions, false) => Ok(Kind::Submission),
        (Shelf::Runs, false) => Ok(Kind::Samples),
        (Shelf::Runs, true) if access.problem.unit_tests.is_some() => {
            Err(Refusal::impossible("unit tests judge this problem, so it takes no input"))
        }
        (Shelf::Runs, true) => match able()? {
            Abilities { own_input: false, .. } if !access.problem.is_interactive() => Err(Refusal::impossible(
                "this problem's cases have arguments or files, which an input alone cannot give",
            )),
            Abilities { own_input: false, .. } => Err(Access::withheld("a run against the judge on your own input")),
            Abilities { reference: true, .. } => Ok(Kind::Comparison),
            _ => Ok(Kind::Run),
        },
        (Shelf::Searches, false) => {
            access.require_reveals("a failing input")?;
            let refusal = || Refusal::impossible("this problem has no way to make new inputs and their answers");
            able()?.search.then_some(Kind::Search).ok_or_else(refusal)
        }
        (_, true) => Err(Refusal::malformed("only a run takes an `input`")),
    }
}

fn check_language(site: &Site, course: &Course, access: &Access<'_>, id: &str) -> Answer<()> {
    let allowed = || course.workspace.languages.iter().filter(|language| access.allows(language));
    if allowed().any(|language| language.id == id && site.can_judge(language)) {
        return Ok(());
    }
    let ids: Vec<&str> =
        allowed().filter(|language| site.can_judge(language)).map(|language| language.id.as_str()).collect();
    Err(Refusal::malformed(format!("that language is not offered for this problem; use one of: {}", ids.join(", "))))
}

impl From<QueueError> for Refusal {
    fn from(error: QueueError) -> Self {
        match error {
            QueueError::QueueFull(_) => Self::unavailable(error),
            QueueError::TooManyOwn(_) => Self::too_often(error, Duration::from_secs(1)),
            QueueError::KeyReused => Self::impossible(error),
        }
    }
}
