//! `judge serve`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use super::flags::existing;
use super::output::{print_line, print_warning};
use super::status::{Failure, Status};
use super::worker::{Working, stop_request};
use crate::sandbox;
use crate::site::database::{Address, Database, URL_VARIABLE};
use crate::site::serve::{CourseError, Limits, PublicUrl, ServeError, Server, Settings};
use crate::site::worker::Workers;
use crate::workspace::{Catalogue, Workspace};

const PORT: u16 = 8417;

/// Serve the problems as a practice site
#[derive(Debug, clap::Args)]
pub struct Args {
    /// An address, a port or both; any but loopback demands accounts
    #[arg(long, value_name = "ADDR", value_parser = address, default_value_t = (Ipv4Addr::LOCALHOST, PORT).into())]
    listen: SocketAddr,
    /// Where people reach the site through a proxy, such as https://judge.example.org
    #[arg(long, value_name = "URL")]
    url: Option<PublicUrl>,
    #[command(flatten)]
    storage: Storage,
    /// An assignment that is neither beside judge.toml nor in assignments/; may be repeated
    #[arg(long = "assignment", value_name = "FILE", value_parser = existing())]
    assignments: Vec<PathBuf>,
    /// Judge this many submissions at a time; 0 leaves them to `judge worker` [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// The requests that a student may send in a second; every 20 allow one program
    #[arg(long, value_name = "N", default_value = "20")]
    rate: NonZeroU32,
    /// The most unfinished submissions and runs that a student may have
    #[arg(long, value_name = "N", default_value = "10")]
    pending_limit: NonZeroU32,
    /// The most that everyone together may have
    #[arg(long, value_name = "N", default_value = "20000")]
    queue_limit: NonZeroU32,
    #[command(flatten)]
    working: Working,
}

/// Where the site keeps its accounts and submissions.
#[derive(Debug, clap::Args)]
pub struct Storage {
    #[arg(long, global = true, value_name = "URL", help = format!("Use PostgreSQL, as postgres://USER@HOST/NAME [default: {URL_VARIABLE}, or else SQLite in the workspace]"))]
    database: Option<String>,
}

impl Storage {
    pub fn address(&self, workspace: &Workspace) -> Result<Address, Failure> {
        Ok(Address::choose(self.database.as_deref(), &workspace.root)?)
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim();
    let port = text.trim_start_matches(':').parse().ok().filter(|_| !text.starts_with("::"));
    let alone = port.map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    let alone = alone.or_else(|| Some((text.parse::<IpAddr>().ok()?, PORT).into()));
    let named =
        || text.to_socket_addrs().or_else(|_| (text, PORT).to_socket_addrs()).ok()?.min_by_key(SocketAddr::is_ipv6);
    alone.or_else(named).ok_or("write an address and a port, such as 127.0.0.1:8417 or 0.0.0.0:8417")
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::current()?;
        // In a folder with nothing to serve, no database is left behind.
        Catalogue::new(&workspace).select_folders(&[])?;
        if let Some(absent) = self.assignments.iter().find(|file| !file.is_file()) {
            return Err(Failure::bad_input(format!(
                "there is no assignment file {}; check the path",
                absent.display()
            )));
        }
        let stopped = stop_request();
        sandbox::raise_descriptor_limit()?;
        let database = Database::open_to_serve(self.storage.address(&workspace)?)?;
        let limits = Limits { rate: self.rate, pending: self.pending_limit, queue: self.queue_limit };
        let (root, assignments) = (workspace.root.clone(), self.assignments);
        let settings = Settings { root, listen: self.listen, url: self.url, assignments, limits, warn: print_warning };
        let server = Server::bind(database.clone(), settings)?;
        let start =
            || Workers::start(database, &workspace, self.working.settings(self.jobs.and_then(NonZeroUsize::new)));
        let workers = (self.jobs != Some(0)).then(start).transpose()?;
        let audience = if server.has_accounts { "with accounts" } else { "for one person, with no login" };
        let unconfined = if self.working.no_sandbox { ", with no sandbox" } else { "" };
        print_line(&format!("http://{}\nserving {audience}{unconfined}; Ctrl-C stops it", server.address));
        server.run(|| {
            let _ = stopped.recv();
            drop(workers);
        })?;
        Ok(Status::AsExpected)
    }
}

impl From<ServeError> for Failure {
    fn from(error: ServeError) -> Self {
        match error {
            ServeError::Course(CourseError::Database(error)) => error.into(),
            error => Self::bad_input(error),
        }
    }
}
