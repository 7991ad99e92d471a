//! Keeps a busy machine from deciding a verdict: a run that may have lost to its neighbours is repeated alone.
//!
//! Load only ever adds time, so a run that met the limit stands.

use super::{Executor, Fault, Wanted};
use crate::job::{Job, Outcome};
use crate::sandbox::Exit;

/// Shared caches and cores do not slow a program by this factor, so past it a run needs no second opinion.
pub const CLEARLY_OVER: u32 = 2;

/// Lone runs that are tried while other work on the machine goes on disturbing them.
const LONE_TRIES: usize = 2;

pub struct Steady<E>(pub E);

impl<E: Executor> Executor for Steady<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        let mut outcome = self.0.execute(job, wanted)?;
        if !could_be_load(job, &outcome) {
            return Ok(outcome);
        }
        let lone = Job { alone: true, ..job.clone() };
        for _ in 0..LONE_TRIES {
            outcome = self.0.execute(&lone, wanted)?;
            if !could_be_load(job, &outcome) || !was_disturbed(job, &outcome) {
                return Ok(outcome);
            }
        }
        Ok(Outcome { doubtful: true, ..outcome })
    }
}

fn could_be_load(job: &Job, outcome: &Outcome) -> bool {
    if outcome.ran_out_of_memory(&job.limits) || outcome.wrote_too_much(job) {
        return false;
    }
    let borderline = outcome.ran_out_of_time(&job.limits) && outcome.measurement.cpu < job.limits.cpu * CLEARLY_OVER;
    borderline || killed_from_outside(job, outcome)
}

fn was_disturbed(job: &Job, outcome: &Outcome) -> bool {
    let measurement = &outcome.measurement;
    // Threads that outnumber the cores wait for each other, and the sum of their time shows it.
    let waited = measurement.starved > measurement.wall / 5 && measurement.cpu < measurement.wall;
    waited || killed_from_outside(job, outcome)
}

/// As by the kernel when the machine is out of memory.
fn killed_from_outside(job: &Job, outcome: &Outcome) -> bool {
    let stopped_by_us = outcome.wrote_too_much(job) || outcome.measurement.excess.is_some();
    outcome.measurement.exit == Exit::KILLED && !stopped_by_us
}
