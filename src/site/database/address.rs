//! Which database is meant, and how to connect to it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::Result;
use super::postgresql::{self, Server};
use super::sql::Connection;
use super::sqlite;

/// Stands in for `--database`, and keeps a password out of the list of processes.
pub const URL_VARIABLE: &str = "JUDGE_DATABASE_URL";

/// It is shown with no password.
#[derive(Clone)]
pub enum Address {
    Sqlite(PathBuf),
    Postgres(Arc<Server>),
}

impl Address {
    /// PostgreSQL if the flag or the environment gives a URL, and otherwise the file in the workspace at `root`.
    pub fn choose(url: Option<&str>, root: &Path) -> Result<Self> {
        let inherited = std::env::var(URL_VARIABLE).ok().filter(|url| !url.trim().is_empty());
        Ok(match url.or(inherited.as_deref()) {
            Some(url) => Self::Postgres(Arc::new(Server::parse(url.trim())?)),
            None => Self::within(root),
        })
    }

    pub fn within(root: &Path) -> Self {
        Self::Sqlite(root.join(".judge/site.sqlite3"))
    }

    /// Whether other servers and workers may use it too.
    pub fn is_shared(&self) -> bool {
        self.file().is_none()
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::Sqlite(path) = self { Some(path) } else { None }
    }

    pub(super) fn connect(&self) -> Result<Box<dyn Connection>> {
        Ok(match self {
            Self::Sqlite(path) => Box::new(sqlite::Link::open(path)?),
            Self::Postgres(server) => Box::new(postgresql::Link::open(server)?),
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            Self::Postgres(server) => server.fmt(out),
        }
    }
}
