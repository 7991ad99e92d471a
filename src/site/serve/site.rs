//! What every request shares.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{Semaphore, watch};

use super::course::Course;
use super::followers::Followers;
use super::limits::{Limits, Seats, Throttle};
use super::origin::Origins;
use super::orphans::Orphan;
use super::people::{Viewer, sole_account};
use super::refusal::Refusal;
use super::settings::Settings;
use crate::language::Language;
use crate::problem::Problem;
use crate::problem::statement::Documents;
use crate::site::database::{Account, Database, DatabaseError};
use crate::site::worker::{PublishError, Publisher};
use crate::store::Digest;
use crate::workspace::WorkspaceError;

/// How many threads may work for those who have not logged in, on each kind of request.
const LANES: usize = 2;

pub struct Site {
    pub database: Database,
    pub publisher: Publisher,
    pub documents: Documents,
    pub origins: Origins,
    pub limits: Limits,
    pub requests: Throttle,
    pub tasks: Throttle,
    pub guesses: Throttle,
    pub log: Throttle,
    pub streams: Seats,
    pub password_lanes: Arc<Semaphore>,
    pub health_lanes: Arc<Semaphore>,
    pub followers: Arc<Followers>,
    pub stopping: watch::Sender<bool>,
    pub warn: fn(&str),
    root: PathBuf,
    assignment_files: Vec<PathBuf>,
    course: Mutex<Option<Arc<Course>>>,
    rereading: Mutex<()>,
    /// Accounts are never removed, so once this is true it stays so.
    has_accounts: AtomicBool,
}

#[derive(Debug, thiserror::Error)]
pub enum CourseError {
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

impl Site {
    pub fn new(database: Database, settings: Settings) -> Self {
        let Settings { root, listen, url, assignments, limits, warn } = settings;
        let origins = Origins { is_loopback: listen.ip().to_canonical().is_loopback(), url };
        let followers = Arc::<Followers>::default();
        let told = followers.clone();
        database.watch(move |change| told.tell(change));
        let (requests, tasks, guesses, log, streams, course, rereading) = Default::default();
        Self {
            publisher: Publisher::new(database.clone(), &root),
            documents: Documents::new(|problem, _| super::origin::files_of(problem)),
            has_accounts: AtomicBool::new(!origins.is_private()),
            password_lanes: Arc::new(Semaphore::new(LANES)),
            health_lanes: Arc::new(Semaphore::new(LANES)),
            stopping: watch::Sender::new(false),
            assignment_files: assignments,
            database,
            origins,
            limits,
            requests,
            tasks,
            guesses,
            log,
            streams,
            followers,
            warn,
            root,
            course,
            rereading,
        }
    }

    /// Runs `work` where it may block.
    pub async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let site = self.clone();
        tokio::task::spawn_blocking(move || work(&site)).await.map_err(Refusal::fault)?
    }

    /// The same, when one of the `lanes` is free. It stays taken even if the sender hangs up.
    pub async fn in_lane<T: Send + 'static>(
        self: &Arc<Self>,
        lanes: &Arc<Semaphore>,
        work: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let lane = lanes.clone().acquire_owned().await.map_err(Refusal::fault)?;
        self.blocking(move |site| (work(site), lane).0).await
    }

    /// The first account may be made while the server runs.
    pub fn demands_login(&self) -> Result<bool, DatabaseError> {
        if !self.has_accounts.load(Ordering::Relaxed) && self.database.has_accounts()? {
            self.has_accounts.store(true, Ordering::Relaxed);
        }
        Ok(self.has_accounts.load(Ordering::Relaxed))
    }

    /// As its files and accounts are now. While one request reads changed files, the others go on with the old ones.
    pub fn course(&self, viewer: &Viewer) -> Result<Arc<Course>, Refusal> {
        let revision = self.database.revision()?;
        let known = || self.course.lock().unwrap().clone().filter(|course| course.revision >= revision);
        match known() {
            Some(course) if !course.is_stale() => Ok(course),
            Some(course) => self.rereading.try_lock().map_or(Ok(course), |_turn| self.fresh_course(viewer)),
            // A course that lacks a new student has no marks for them, so everyone waits for one reading.
            None => {
                let _turn = self.rereading.lock().unwrap_or_else(PoisonError::into_inner);
                known().map_or_else(|| self.fresh_course(viewer), Ok)
            }
        }
    }

    pub fn fresh_course(&self, viewer: &Viewer) -> Result<Arc<Course>, Refusal> {
        self.read_course().map_err(|fault| match fault {
            CourseError::Database(fault) => fault.into(),
            fault if viewer.teaches() => Refusal::unavailable(fault),
            fault => Refusal::unavailable("the course's settings cannot be read; tell your teacher").because(fault),
        })
    }

    pub fn read_course(&self) -> Result<Arc<Course>, CourseError> {
        let revision = self.database.revision()?;
        let read = match Course::read(&self.root, &self.assignment_files, self.students()?, revision) {
            Ok(course) => Ok(Arc::new(self.join_submissions(course)?)),
            Err(fault) => Err(fault),
        };
        let before = std::mem::replace(&mut *self.course.lock().unwrap(), read.as_ref().ok().cloned());
        let (course, told) = (read?, before.map(|before| before.warnings()).unwrap_or_default());
        course.warnings().iter().filter(|warning| !told.contains(warning)).for_each(|warning| (self.warn)(warning));
        Ok(course)
    }

    /// Finds the submissions that are orphaned, and the starter code among those whose problem is newly assigned.
    fn join_submissions(&self, mut course: Course) -> Result<Course, DatabaseError> {
        for Problem { id, .. } in course.assigned_problems().map(Arc::as_ref) {
            self.database
                .find_starters(id, |language, source| course.is_starter(id, language, source) == Some(true))?;
        }
        course.orphans = Orphan::find(&self.database, &course)?;
        Ok(course)
    }

    /// The snapshot of a problem as it is now. One in an assignment is scored as by `judge grade`.
    pub fn publish(&self, course: &Course, problem: &Problem) -> Result<Digest, PublishError> {
        let graded = course
            .uses_of(&problem.id)
            .next()
            .map(|(posted, task)| &posted.register.assignment.tasks[task].problem.overlay.files);
        self.publisher.publish(problem, &course.workspace, graded)
    }

    /// With no accounts, the one person is the class.
    fn students(&self) -> Result<Vec<Account>, DatabaseError> {
        let mut accounts = self.database.accounts()?;
        accounts.extend(accounts.is_empty().then(sole_account));
        accounts.retain(|account| !account.teacher);
        Ok(accounts)
    }

    /// Whether some worker may be expected to have the language. Other machines' workers have at least the usual ones.
    pub fn can_judge(&self, language: &Language) -> bool {
        let is_installed = |word| which::which_in(word, std::env::var_os("PATH"), &self.root).is_ok();
        self.database.address().is_shared() && !language.is_optional || language.commands().all(is_installed)
    }
}

impl From<DatabaseError> for Refusal {
    fn from(fault: DatabaseError) -> Self {
        Self::unavailable("the database cannot be used just now; try again").because(fault)
    }
}
