//! Streams a task's changes as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::Extension;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use serde_json::Value;
use tokio::sync::watch;

use super::request::{Answer, Caller, Path};
use super::results::{self, Shelf};
use crate::site::database::TaskId;
use crate::site::serve::limits::Seat;
use crate::site::serve::refusal::Refusal;

/// For one student. A teacher has no limit.
const MAX_STREAMS: usize = 16;

/// A lease that runs out is announced by nobody.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

struct Follower {
    caller: Caller,
    shelf: Shelf,
    id: TaskId,
    changes: watch::Receiver<()>,
    stopping: watch::Receiver<bool>,
    latest: Value,
    is_sent: bool,
    _seat: Seat,
}

pub async fn follow(
    caller: Caller,
    Extension(shelf): Extension<Shelf>,
    Path(id): Path<TaskId>,
) -> Answer<impl IntoResponse> {
    let Caller { site, viewer } = &caller;
    let seat = site.streams.take(&viewer.login, if viewer.teaches() { usize::MAX } else { MAX_STREAMS });
    let refusal = || Refusal::too_often(format!("you have {MAX_STREAMS} live streams open; close one"), LONGEST_WAIT);
    let _seat = seat.ok_or_else(refusal)?;
    // Listening starts before the first look, so nothing falls between them.
    let (changes, stopping) = (site.followers.follow(id), site.stopping.subscribe());
    let mut follower = Follower { caller, shelf, id, changes, stopping, latest: Value::Null, is_sent: false, _seat };
    follower.latest = follower.look().await?;
    let events = stream::unfold(follower, |mut follower| async {
        let event = follower.next().await?;
        Some((Ok::<_, Infallible>(event), follower))
    });
    // Without the header, nginx holds the events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}

impl Follower {
    async fn look(&self) -> Answer<Value> {
        let (shelf, id) = (self.shelf, self.id);
        self.caller.clone().blocking(move |site, viewer| results::view(site, viewer, shelf, id)).await
    }

    /// `None` ends the stream. If that is for a fault or a shutdown, the client connects again.
    async fn next(&mut self) -> Option<Event> {
        while self.is_sent {
            if self.latest["state"] == "done" {
                return None;
            }
            tokio::select! {
                _ = tokio::time::timeout(LONGEST_WAIT, self.changes.changed()) => {}
                _ = self.stopping.wait_for(|stopping| *stopping) => return None,
            }
            let now = self.look().await.ok()?;
            self.is_sent = now == self.latest;
            self.latest = now;
        }
        self.is_sent = true;
        Some(Event::default().data(self.latest.to_string()))
    }
}
