//! Decides when a job may start: not beside one that runs alone, and not beyond the machine's memory.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, Weak};

use bytesize::ByteSize;

use crate::sandbox;

pub struct Gate {
    memory: ByteSize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    running: usize,
    reserved: u64,
    exclusive: bool,
    /// Tickets in order of arrival, so that small jobs cannot keep a large or lone one waiting for ever.
    queue: VecDeque<u64>,
    tickets: u64,
}

/// Leave to run, until it is dropped.
pub struct Pass<'a> {
    gate: &'a Gate,
    memory: u64,
}

impl Gate {
    /// The one that all of this process's judges share, since a lone run must be clear of the others' programs too.
    pub fn shared() -> Arc<Self> {
        static IN_USE: Mutex<Weak<Gate>> = Mutex::new(Weak::new());
        let mut in_use = IN_USE.lock().unwrap();
        let gate = in_use.upgrade().unwrap_or_else(|| Arc::new(Self::new(sandbox::available_memory())));
        *in_use = Arc::downgrade(&gate);
        gate
    }

    pub fn new(memory: ByteSize) -> Self {
        Self { memory, state: Mutex::default(), changed: Condvar::new() }
    }

    /// Waits for a job's turn. One that may need more than the machine has still runs, by itself.
    pub fn enter(&self, memory: ByteSize, alone: bool) -> Pass<'_> {
        let memory = memory.as_u64();
        let mut state = self.state.lock().unwrap();
        state.tickets += 1;
        let ticket = state.tickets;
        state.queue.push_back(ticket);
        let fits = |state: &State| {
            state.running == 0 || !(alone || state.exclusive || state.reserved + memory > self.memory.as_u64())
        };
        let mut state = self.changed.wait_while(state, |state| state.queue[0] != ticket || !fits(state)).unwrap();
        state.queue.pop_front();
        (state.running, state.reserved, state.exclusive) = (state.running + 1, state.reserved + memory, alone);
        self.wake(&state);
        Pass { gate: self, memory }
    }

    fn wake(&self, state: &State) {
        if !state.queue.is_empty() {
            self.changed.notify_all();
        }
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut state = self.gate.state.lock().unwrap();
        (state.running, state.reserved, state.exclusive) = (state.running - 1, state.reserved - self.memory, false);
        self.gate.wake(&state);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    /// The most weight that was inside at once, of jobs given as (memory, alone, weight).
    fn peak_weight(machine: u64, jobs: &[(u64, bool, u64)]) -> u64 {
        let (gate, inside, peak) = (Gate::new(ByteSize(machine)), AtomicU64::new(0), AtomicU64::new(0));
        std::thread::scope(|scope| {
            for (memory, alone, weight) in jobs.iter().copied().cycle().take(24) {
                let (gate, inside, peak) = (&gate, &inside, &peak);
                scope.spawn(move || {
                    let _pass = gate.enter(ByteSize(memory), alone);
                    peak.fetch_max(inside.fetch_add(weight, SeqCst) + weight, SeqCst);
                    std::thread::sleep(std::time::Duration::from_millis(2));
                    inside.fetch_sub(weight, SeqCst);
                });
            }
        });
        peak.into_inner()
    }

    #[test]
    fn jobs_together_stay_within_the_machines_memory() {
        assert!(peak_weight(100, &[(40, false, 40), (25, false, 25)]) <= 100);
    }

    #[test]
    fn a_lone_or_oversized_job_has_no_company() {
        assert_eq!(peak_weight(100, &[(1, false, 1), (1, true, 1000), (500, false, 1000)]), 1000);
    }
}
