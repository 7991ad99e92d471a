//! Keeps a busy machine from deciding a verdict: a run that may have lost to its neighbours is repeated alone.
//!
//! Load only ever adds time, so a run that met the limit stands. A program that idles until its wall limit, as one
//! does that forgets to flush, gets the whole wait and the repeat only once. Later, a sure deadlock is stopped at once.

use std::collections::HashSet;
use std::sync::Mutex;

use super::{Executor, JobError, Wanted};
use crate::executor::job::{Job, Kind, Outcome};
use crate::sandbox::{Excess, Exit};
use crate::store::{Digest, digest_of};

/// Shared caches and cores do not slow a program by this factor, so past it a run needs no second opinion.
pub const CLEARLY_OVER: u32 = 2;

/// Lone runs that are tried while other work on the machine goes on disturbing them.
const LONE_TRIES: usize = 2;

pub struct Steady<E> {
    inner: E,
    /// The programs that have run out of wall time, each with its interactor.
    idlers: Mutex<HashSet<Digest>>,
}

impl<E: Executor> Steady<E> {
    pub fn new(inner: E) -> Self {
        Self { inner, idlers: Mutex::default() }
    }

    fn repeat_if_disturbed(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, JobError> {
        let mut outcome = self.inner.execute(job, wanted)?;
        if job.rough || !could_be_load(job, &outcome) {
            return Ok(outcome);
        }
        let lone = Job { alone: true, ..job.clone() };
        for _ in 0..LONE_TRIES {
            outcome = self.inner.execute(&lone, wanted)?;
            if !could_be_load(job, &outcome) || !was_disturbed(job, &outcome) {
                return Ok(outcome);
            }
        }
        Ok(Outcome { doubtful: true, ..outcome })
    }
}

impl<E: Executor> Executor for Steady<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, JobError> {
        if job.kind == Kind::Build {
            return self.repeat_if_disturbed(job, wanted);
        }
        let pair = digest_of(&(&job.folders, job.interactor().map(|interactor| &interactor.job.folders)));
        let impatient = self.idlers.lock().unwrap().contains(&pair).then(|| Job { impatient: true, ..job.clone() });
        let outcome = self.repeat_if_disturbed(impatient.as_ref().unwrap_or(job), wanted)?;
        let is_trusted = !(outcome.doubtful || job.rough || job.interactor().is_some_and(|other| other.recorded));
        if is_trusted && outcome.measurement.excess == Some(Excess::Wall) {
            self.idlers.lock().unwrap().insert(pair);
        }
        Ok(outcome)
    }
}

fn could_be_load(job: &Job, outcome: &Outcome) -> bool {
    if let Some((interactor, exchange)) = job.interactor().zip(outcome.exchange.as_ref()) {
        let overruled = exchange.interactor_first && !interactor.accepted(&exchange.interactor);
        let suspect =
            !interactor.recorded && !exchange.dismissed && could_be_load(&interactor.job, &exchange.interactor);
        // The submission's own run then decides nothing.
        if suspect || overruled || interactor.recorded {
            return suspect;
        }
    }
    // Debug prints count only when time runs out, so with them load can still decide.
    let flooded = outcome.wrote_too_much(job) && !outcome.ran_out_of_time(&job.limits);
    let idled = matches!(outcome.measurement.excess, Some(Excess::Wall | Excess::Deadlock))
        && outcome.measurement.cpu < job.limits.cpu / 2;
    if outcome.ran_out_of_memory(&job.limits) || flooded || idled && job.impatient && !was_disturbed(job, outcome) {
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use bytesize::ByteSize;

    use super::*;
    use crate::executor::job::{Channel, Limits, Output};
    use crate::language::toolchain::Toolchain;
    use crate::sandbox::Measurement;
    use crate::store::Data;

    /// Gives its outcomes in turn, and notes whether each run was asked to be alone.
    struct Fake(Vec<Outcome>, Mutex<Vec<bool>>);

    impl Executor for Fake {
        fn execute(&self, job: &Job, _: Wanted<'_>) -> Result<Outcome, JobError> {
            let mut runs = self.1.lock().unwrap();
            runs.push(job.alone);
            Ok(self.0[runs.len() - 1].clone())
        }
    }

    fn job() -> Job {
        let size = ByteSize(1000);
        Job {
            kind: Kind::Run,
            toolchain: Arc::new(Toolchain { identity: digest_of(&0), tools: Default::default(), read: Vec::new() }),
            command: Vec::new(),
            environment: Default::default(),
            folders: Vec::new(),
            folder: String::new(),
            files: Vec::new(),
            stdin: Data::new(""),
            channel: Channel::Harness,
            output: Output::Ignore,
            keep: None,
            powers: Default::default(),
            limits: Limits { cpu: Duration::from_secs(1), memory: size, stack: size, output: size, scratch: size },
            rough: false,
            alone: false,
            impatient: false,
            caching: Default::default(),
        }
    }

    /// A run that ended by itself after this much CPU time and this much waiting for a processor, in milliseconds.
    fn ran(cpu: u64, starved: u64) -> Outcome {
        let [cpu, starved] = [cpu, starved].map(Duration::from_millis);
        let (exit, wall, memory) = (Exit::SUCCESS, cpu + starved, ByteSize(1));
        let measurement =
            Measurement { exit, excess: None, cpu, wall, starved, memory, stack: memory, denied: Default::default() };
        serde_json::from_value(serde_json::json!({ "measurement": measurement, "written": 1, "printed": 0 })).unwrap()
    }

    fn killed(excess: Option<Excess>) -> Outcome {
        let outcome = ran(10, 0);
        Outcome { measurement: Measurement { exit: Exit::KILLED, excess, ..outcome.measurement }, ..outcome }
    }

    /// Checks that all these runs are made, all but the first alone, and that the last counts. Is it in doubt?
    #[track_caller]
    fn doubts(runs: &[Outcome]) -> bool {
        let steady = Steady::new(Fake(runs.to_vec(), Mutex::default()));
        let outcome = steady.execute(&job(), &|| true).unwrap();
        assert_eq!(*steady.inner.1.lock().unwrap(), (0..runs.len()).map(|run| run > 0).collect::<Vec<_>>());
        assert_eq!(outcome.measurement, runs[runs.len() - 1].measurement);
        outcome.doubtful
    }

    #[test]
    fn what_load_cannot_have_caused_stands() {
        let flood = Outcome { written: 1001, ..killed(None) };
        for outcome in [ran(1000, 9000), ran(2000, 9000), killed(Some(Excess::Memory)), flood] {
            assert!(!doubts(&[outcome]));
        }
    }

    #[test]
    fn what_load_may_have_caused_is_repeated_alone() {
        let chatty = Outcome { printed: 5000, ..ran(1100, 0) };
        for outcome in [ran(1001, 0), ran(1999, 0), killed(Some(Excess::Wall)), killed(None), chatty] {
            assert!(!doubts(&[outcome, ran(900, 0)]));
        }
    }

    #[test]
    fn a_quiet_lone_run_is_final() {
        assert!(!doubts(&[ran(1200, 500), ran(1100, 0)]));
        assert!(!doubts(&[ran(1200, 500), ran(1100, 500), ran(1050, 0)]));
    }

    #[test]
    fn a_failure_that_never_had_a_quiet_run_is_in_doubt() {
        assert!(doubts(&[ran(1200, 500), ran(1100, 500), ran(1050, 500)]));
    }
}
