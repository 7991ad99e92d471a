//! `judge worker`, and the flags that it shares with `judge serve`.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::output::{print_line, print_warning};
use super::status::{Failure, Status};
use crate::report::visible;
use crate::sandbox;
use crate::site::database::{Address, Database, DatabaseError, URL_VARIABLE};
use crate::site::worker::{DEFAULT_LEASE, Settings, Workers};
use crate::workspace::Workspace;

/// Judge what the practice site's servers queue in PostgreSQL
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "URL", help = format!("The servers' database, as postgres://USER@HOST/NAME [default: {URL_VARIABLE}]"))]
    database: Option<String>,
    /// Judge this many submissions at a time [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    working: Working,
}

/// How workers work.
#[derive(Debug, clap::Args)]
pub struct Working {
    /// If this process dies, give its submissions to another after this long [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = lease)]
    lease: Option<Duration>,
    /// Run programs with no confinement; only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,
}

fn lease(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(100)..=Duration::from_hours(1);
    let time = humantime::parse_duration(&text.to_lowercase()).ok();
    time.filter(|time| allowed.contains(time)).ok_or("write a time from 100ms to 1h, such as 15s")
}

impl Working {
    pub fn settings(&self, jobs: Option<NonZeroUsize>) -> Settings {
        let warn = |text: &str| print_warning(&visible(text));
        Settings { jobs, no_sandbox: self.no_sandbox, lease: self.lease.unwrap_or(DEFAULT_LEASE), warn }
    }
}

/// Hears the first interrupt, which then no longer ends the judge.
pub fn stop_request() -> Receiver<()> {
    let (stop, stopped) = channel();
    sandbox::stop_gently(move || _ = stop.send(()));
    stopped
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::current()?;
        let address = Address::choose(self.database.as_deref(), &workspace.root)?;
        if !address.is_shared() {
            return Err(Failure::bad_input(format!(
                "a worker needs PostgreSQL; pass --database postgres://USER@HOST/NAME, or set {URL_VARIABLE}. With \
                 SQLite, `judge serve` does the judging itself"
            )));
        }
        let workers = Workers::start(Database::open(address.clone())?, &workspace, self.working.settings(self.jobs))?;
        let stopped = stop_request();
        let unconfined = if self.working.no_sandbox { ", with no sandbox" } else { "" };
        print_line(&format!("judging for {address}, {} at a time{unconfined}", workers.jobs()));
        let _ = stopped.recv();
        Ok(Status::AsExpected)
    }
}

impl From<DatabaseError> for Failure {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::Unreachable(_) | DatabaseError::Failed(_) => Self::undecided(error),
            _ => Self::bad_input(error),
        }
    }
}
