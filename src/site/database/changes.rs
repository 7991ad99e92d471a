//! Tells whoever waits that something has changed: within the process for SQLite, and by `LISTEN` for PostgreSQL.

use std::sync::{Arc, Mutex, Once};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Address, Database, TaskId};

const RECONNECT_PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// There is something for a worker to take.
    Queued,
    /// This task has started, advanced, ended or gone back to wait.
    Task(TaskId),
    /// Changes may have been missed, or were too many to name, so look at everything again.
    Unknown,
}

type Watcher = Box<dyn Fn(Change) + Send>;

pub(super) struct Watchers {
    all: Mutex<Vec<Watcher>>,
    listening: Once,
}

impl Default for Watchers {
    fn default() -> Self {
        Self { all: Mutex::default(), listening: Once::new() }
    }
}

impl Watchers {
    pub fn tell(&self, change: Change) {
        self.all.lock().unwrap().iter().for_each(|watcher| watcher(change));
    }
}

impl Database {
    /// From now on, `watcher` gets every change, whichever process made it. It must not block or use the database.
    pub fn watch(&self, watcher: impl Fn(Change) + Send + 'static) {
        self.0.watchers.all.lock().unwrap().push(Box::new(watcher));
        let Address::Postgres(server) = self.0.address.clone() else { return };
        let shared = Arc::downgrade(&self.0);
        let listen = move || {
            let tell = |change: Option<Change>| {
                shared.upgrade().map(|shared| change.map(|change| shared.watchers.tell(change))).is_some()
            };
            while tell(None) {
                // The next query reports whatever is wrong.
                let _ = server.listen(tell);
                std::thread::sleep(RECONNECT_PAUSE);
            }
        };
        self.0.watchers.listening.call_once(|| drop(std::thread::spawn(listen)));
    }
}
