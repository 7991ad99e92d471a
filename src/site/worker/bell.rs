//! What the threads of one process's workers share, and how they wait for it to change.

use std::collections::HashMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::site::database::{Lease, Progress};

#[derive(Default)]
pub struct Bell {
    pub state: Mutex<State>,
    rung: Condvar,
}

#[derive(Default)]
pub struct State {
    /// Each with the progress that is yet to be written.
    pub held: HashMap<Lease, Option<Progress>>,
    /// The one of those that is from the slow lane, and when it was taken.
    pub slow: Option<(Lease, Instant)>,
    pub overtaken: Option<Lease>,
    /// A suspect runs, or waits for the others to end.
    pub isolating: bool,
    /// The queue may have changed since it was found empty.
    pub has_news: bool,
    pub stopping: bool,
    /// The last trouble with the database, which is not told twice in a row.
    pub trouble: Option<String>,
}

impl Bell {
    pub fn ring(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock().unwrap());
        self.rung.notify_all();
    }

    /// `None` if the workers are stopping.
    pub fn wait(&self, at_most: Duration, until: impl Fn(&State) -> bool) -> Option<MutexGuard<'_, State>> {
        let waited =
            self.rung.wait_timeout_while(self.state.lock().unwrap(), at_most, |now| !now.stopping && !until(now));
        Some(waited.unwrap().0).filter(|state| !state.stopping)
    }

    pub fn sleep(&self, time: Duration) -> Option<()> {
        self.wait(time, |_| false).map(drop)
    }
}
