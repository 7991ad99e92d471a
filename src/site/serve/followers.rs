//! Wakes the live streams of a task when it changes, and no others.

use std::collections::HashMap;
use std::sync::Mutex;

use tokio::sync::watch;

use crate::site::database::{Change, TaskId};

#[derive(Default)]
pub struct Followers(Mutex<HashMap<TaskId, watch::Sender<()>>>);

impl Followers {
    /// Changes that come faster than they are read count as one.
    pub fn follow(&self, task: TaskId) -> watch::Receiver<()> {
        let mut followed = self.0.lock().unwrap();
        followed.retain(|_, bell| !bell.is_closed());
        followed.entry(task).or_default().subscribe()
    }

    pub fn tell(&self, change: Change) {
        let followed = self.0.lock().unwrap();
        match change {
            Change::Queued => {}
            Change::Task(task) => followed.get(&task).into_iter().for_each(|bell| bell.send_replace(())),
            Change::Unknown => followed.values().for_each(|bell| bell.send_replace(())),
        }
    }
}
