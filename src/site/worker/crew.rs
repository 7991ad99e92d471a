//! One process's workers: a thread that claims tasks, a thread for each task, one for the slow lane, and one that keeps
//! their leases alive.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::bell::{Bell, State};
use super::conclusion;
use super::outcome::Outcome;
use super::task::{Overseer, Station};
use crate::judging::{Fault, Options};
use crate::site::database::{self, Change, Claim, Database, DatabaseError, Lane, Lease, Progress, Roll};
use crate::workspace::Workspace;

pub const DEFAULT_LEASE: Duration = Duration::from_secs(15);

/// A task that has lost this many workers runs with no other in its process, so that it can take none down with it.
const SUSPECT: u64 = 2;

/// After this many it is JE. Most were lost to it alone, which chance hardly ever does.
const POISONOUS: u64 = 8;

/// A submission that has run out of time, and is still at it after this long, could go on so for an hour.
const SLOW: Duration = Duration::from_secs(3);

/// Progress is written at most this often, so a quick task writes none.
const PROGRESS_PAUSE: Duration = Duration::from_millis(50);

/// A lease runs out with no announcement, so an idle worker also looks at least this often.
const LONGEST_NAP: Duration = Duration::from_secs(1);

const RETRY_PAUSE: Duration = Duration::from_millis(100);
const SWEEP_PAUSE: Duration = Duration::from_hours(1);

pub struct Settings {
    /// How many tasks run at a time, beside one from the slow lane. By default, as for `judge run`.
    pub jobs: Option<NonZeroUsize>,
    pub no_sandbox: bool,
    /// How long after a worker's death its tasks go to another.
    pub lease: Duration,
    /// Gets a line for the log, such as why a task was declined. It may hold users' text.
    pub warn: fn(&str),
}

/// Dropping this is a clean stop: it gives the running tasks back at no cost to them, and does not wait for them.
pub struct Workers(Arc<Crew>);

struct Crew {
    database: Database,
    station: Station,
    roll: Roll,
    warn: fn(&str),
    bell: Arc<Bell>,
    /// Held while the worker tells the database what it has, so that nothing is taken or renewed after it has left.
    claiming: Mutex<()>,
    renewing: Mutex<()>,
}

impl Workers {
    /// `workspace` is this machine's: the sandbox hides it, and relative paths to compilers start from it.
    pub fn start(database: Database, workspace: &Workspace, settings: Settings) -> Result<Self, Fault> {
        let options = Options { jobs: settings.jobs, no_sandbox: settings.no_sandbox, ..Options::default() };
        let station = Station::open(database.clone(), workspace, options)?;
        let worker = getrandom::u64().map_err(std::io::Error::other)? as i64;
        let roll = Roll { worker, jobs: station.jobs() as i64, term: settings.lease };
        let (bell, claiming, renewing) = <(Arc<Bell>, _, _)>::default();
        let watcher = bell.clone();
        database.watch(move |change| {
            if !matches!(change, Change::Task(_)) {
                watcher.ring(|state| state.has_news = true);
            }
        });
        let crew = Arc::new(Crew { database, station, roll, warn: settings.warn, bell, claiming, renewing });
        crew.renew();
        let workers = Self(crew.clone());
        crew.spawn(Crew::dispatch)?;
        crew.spawn(|crew| crew.work_slow_lane())?;
        crew.spawn(|crew| crew.keep_alive())?;
        crew.spawn(|crew| crew.write_progress())?;
        Ok(workers)
    }

    pub fn jobs(&self) -> usize {
        self.0.station.jobs()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let crew = &self.0;
        crew.bell.ring(|state| state.stopping = true);
        let _quiet = (crew.claiming.lock(), crew.renewing.lock());
        crew.checked(crew.database.leave(&crew.roll, &crew.held()));
        crew.station.shelf.clear();
    }
}

impl Crew {
    fn spawn<T>(self: &Arc<Self>, work: impl FnOnce(Arc<Self>) -> T + Send + 'static) -> std::io::Result<()> {
        let crew = self.clone();
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || drop(work(crew))).map(drop)
    }

    fn held(&self) -> Vec<Lease> {
        self.bell.state.lock().unwrap().held.keys().copied().collect()
    }

    fn dispatch(self: Arc<Self>) -> Option<()> {
        let has_room = |state: &State| match state.isolating {
            true => state.held.is_empty(),
            false => state.held.len() < self.station.jobs() + usize::from(state.slow.is_some()),
        };
        loop {
            self.bell.wait(Duration::MAX, has_room)?.has_news = false;
            let claiming = self.claiming.lock();
            self.bell.sleep(Duration::ZERO)?;
            let held = self.held();
            let claim = self.checked(self.database.claim(&self.roll, Lane::Usual, &held)).flatten();
            let is_suspect = claim.as_ref().is_some_and(|claim| claim.lost_leases >= SUSPECT);
            self.bell.ring(|state| state.isolating = is_suspect);
            let Some(claim) = claim else {
                drop(claiming);
                drop(self.bell.wait(self.nap(), |state| state.has_news)?);
                continue;
            };
            let lease = claim.lease;
            // It must not be blamed for what the others do while it waits for them.
            if is_suspect && !held.is_empty() {
                self.checked(self.database.release(lease));
                continue;
            }
            self.bell.ring(|state| _ = state.held.insert(lease, None));
            if let Err(cause) = self.spawn(move |crew| crew.work(&claim, Lane::Usual)) {
                (self.warn)(&format!("cannot start a thread for task {}: {cause}", lease.task));
                self.checked(self.database.release(lease));
                self.bell.ring(|state| _ = state.held.remove(&lease));
                self.bell.sleep(LONGEST_NAP)?;
            }
        }
    }

    /// One task at a time, beside the others, so that neither lane can hold up the other.
    fn work_slow_lane(&self) -> Option<()> {
        loop {
            let claiming = self.claiming.lock();
            let is_free = !self.bell.wait(Duration::ZERO, |_| true)?.isolating;
            let claim = is_free.then(|| self.checked(self.database.claim(&self.roll, Lane::Slow, &self.held())));
            let Some(claim) = claim.flatten().flatten() else {
                drop(claiming);
                self.bell.sleep(self.nap())?;
                continue;
            };
            self.bell.ring(|state| {
                state.held.insert(claim.lease, None);
                state.slow = Some((claim.lease, Instant::now()));
            });
            drop(claiming);
            self.work(&claim, Lane::Slow)?;
        }
    }

    fn nap(&self) -> Duration {
        LONGEST_NAP.min(self.roll.term / 4)
    }

    /// `None` if the workers were stopped meanwhile. The signal may have reached the program too, so no result counts.
    fn work(&self, claim: &Claim, lane: Lane) -> Option<()> {
        let (lease, started) = (claim.lease, Instant::now());
        let outcome = if claim.lost_leases >= POISONOUS {
            let cause =
                format!("{} workers died while they judged this; see their logs, and rejudge", claim.lost_leases);
            (self.warn)(&format!("task {} is JE: {cause}", lease.task));
            Outcome::Decided(conclusion::undecided(claim, cause))
        } else {
            self.attempt(claim, lane)?
        };
        match outcome {
            Outcome::Undecided(_, cause) if !claim.is_last_try => {
                (self.warn)(&format!("cannot judge task {}: {cause}", lease.task));
                self.persist(|| self.database.decline(&self.roll, lease))?
            }
            Outcome::Decided(conclusion) | Outcome::Undecided(conclusion, _) => {
                self.persist(|| self.database.finish(lease, &conclusion).map(drop))?
            }
            Outcome::Postponed(progress) => {
                self.persist(|| self.database.postpone(lease, started.elapsed(), &progress))?
            }
        };
        self.bell.ring(|state| {
            state.held.remove(&lease);
            state.slow.take_if(|_| lane == Lane::Slow);
        });
        Some(())
    }

    fn attempt(&self, claim: &Claim, lane: Lane) -> Option<Outcome> {
        let tell = |progress: &Progress| {
            self.bell.ring(|state| _ = state.held.insert(claim.lease, Some(progress.clone())));
        };
        let started = Instant::now();
        let postpones = || match lane {
            Lane::Usual => started.elapsed() > SLOW,
            Lane::Slow => {
                let state = self.bell.state.lock().unwrap();
                state.isolating || state.overtaken == Some(claim.lease)
            }
        };
        let overseer = Overseer { tell: &tell, postpones: &postpones };
        let outcome = self.persist(|| {
            let outcome = catch_unwind(AssertUnwindSafe(|| self.station.perform(claim, overseer)));
            outcome.unwrap_or_else(|_| Ok(Outcome::fault(claim, "the judge panicked; please report this".into())))
        })?;
        Some(outcome.unwrap_or_else(|| Outcome::fault(claim, "the database failed; see the worker's log".into())))
    }

    /// Waits for the database to come back. The outer `None` is for a stop, and the inner for any other failure.
    fn persist<T>(&self, work: impl Fn() -> database::Result<T>) -> Option<Option<T>> {
        let mut pause = Duration::ZERO;
        loop {
            self.bell.sleep(pause)?;
            let result = work();
            let may_pass = matches!(result, Err(DatabaseError::Unreachable(_)));
            match self.checked(result) {
                None if may_pass => pause = RETRY_PAUSE,
                value => return Some(value),
            }
        }
    }

    fn renew(&self) -> Option<()> {
        let _renewing = self.renewing.lock();
        self.bell.sleep(Duration::ZERO)?;
        self.checked(self.database.renew(&self.roll, &self.held()))
    }

    fn keep_alive(&self) -> Option<()> {
        let (mut swept, mut pause) = (None::<Instant>, self.roll.term / 4);
        loop {
            self.bell.sleep(pause)?;
            pause = if self.renew().is_some() { self.roll.term / 4 } else { RETRY_PAUSE };
            let slow = self.bell.state.lock().unwrap().slow;
            if let Some((lease, since)) = slow
                && self.checked(self.database.is_overtaken(lease, since.elapsed())) == Some(true)
            {
                self.bell.ring(|state| state.overtaken = Some(lease));
            }
            if swept.is_none_or(|swept| swept.elapsed() > SWEEP_PAUSE) {
                swept = self.checked(self.database.sweep()).map(|()| Instant::now());
            }
        }
    }

    fn write_progress(&self) -> Option<()> {
        loop {
            drop(self.bell.wait(Duration::MAX, |state| state.held.values().any(Option::is_some))?);
            let mut state = self.bell.wait(PROGRESS_PAUSE, |_| false)?;
            let news: Vec<_> = state.held.iter_mut().filter_map(|(lease, news)| Some((*lease, news.take()?))).collect();
            drop(state);
            for (lease, progress) in news {
                self.checked(self.database.report_progress(lease, &progress));
            }
        }
    }

    fn checked<T>(&self, result: database::Result<T>) -> Option<T> {
        let trouble = result.as_ref().err().map(ToString::to_string);
        let before = std::mem::replace(&mut self.bell.state.lock().unwrap().trouble, trouble.clone());
        trouble.filter(|trouble| before.as_ref() != Some(trouble)).inspect(|trouble| (self.warn)(trouble));
        result.ok()
    }
}
