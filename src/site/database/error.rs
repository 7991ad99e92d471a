//! Why a call to the database failed.

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("the database URL is unfit: {0}; write it as postgres://USER@HOST:PORT/NAME")]
    Url(String),
    /// It may pass. A write that ends so may or may not have been made.
    #[error("cannot reach the database: {0}; check that it is running, and its URL and password")]
    Unreachable(String),
    #[error("the database failed: {0}")]
    Failed(String),
    #[error("the database has schema {found}, and this judge knows only {known}; install the newer judge that made it")]
    Newer { found: i64, known: i64 },
    #[error("another `judge serve` is using {0}; stop it, or move to PostgreSQL to have several servers")]
    InUse(String),
}

pub type Result<T> = std::result::Result<T, DatabaseError>;
