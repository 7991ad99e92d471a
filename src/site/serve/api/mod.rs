//! The routes of `docs/api.md`. A handler that takes a [`Caller`](request::Caller) is for those who are logged in.

mod accounts;
mod class;
mod gradebook;
mod live;
mod marks;
mod problems;
mod rejudge;
mod request;
mod results;
mod session;
mod submit;
mod views;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use bytesize::ByteSize;
use serde_json::json;

use super::limits::{MAX_BODY, MAX_LOGIN_BODY};
use super::refusal::Refusal;
use super::site::Site;
use request::Answer;
use results::Shelf;

pub fn router() -> Router<Arc<Site>> {
    let at_most = |size: ByteSize| DefaultBodyLimit::max(size.as_u64() as usize);
    let shelf = |shelf: Shelf| {
        Router::new()
            .route("/", post(submit::submit))
            .route("/{id}", get(results::show))
            .route("/{id}/events", get(live::follow))
            .layer(Extension(shelf))
    };
    Router::new()
        .route("/health", get(health))
        .route(
            "/session",
            get(session::show).post(session::log_in).delete(session::log_out).layer(at_most(MAX_LOGIN_BODY)),
        )
        .route("/password", post(session::change_password))
        .route("/problems", get(problems::list))
        .route("/problems/{id}", get(problems::show))
        .route("/problems/{id}/editorial", get(problems::editorial))
        .route("/problems/{id}/files/{*name}", get(problems::file))
        .nest("/submissions", shelf(Shelf::Submissions).route("/", get(results::history)))
        .nest("/runs", shelf(Shelf::Runs))
        .nest("/searches", shelf(Shelf::Searches))
        .route("/class", get(class::grid))
        .route("/rejudge", post(rejudge::rejudge))
        .route("/orphans/move", post(rejudge::move_orphan))
        .route("/orphans/dismiss", post(rejudge::dismiss_orphan))
        .route("/gradebook", get(gradebook::download))
        .route("/accounts", get(accounts::list).post(accounts::import))
        .route("/accounts/reset", post(accounts::reset))
        .route("/accounts/disable", post(accounts::set_disabled::<true>))
        .route("/accounts/enable", post(accounts::set_disabled::<false>))
        .layer(at_most(MAX_BODY))
}

async fn health(State(site): State<Arc<Site>>) -> Answer {
    let check = |site: &Site| {
        let queue = site.database.queue_state()?;
        let advice = "the database cannot store submissions; check that its disk has room and can be written";
        site.database.check_writable().map_err(|cause| Refusal::unavailable(advice).because(cause))?;
        Ok(queue)
    };
    let queue = site.in_lane(&site.health_lanes, check).await?;
    Ok(Json(json!({
        "status": "ok",
        "queued": queue.queued,
        "running": queue.running,
        "workers": queue.workers,
        "jobs": queue.jobs,
        "longest_wait_ms": queue.longest_wait.as_millis() as u64,
    })))
}
