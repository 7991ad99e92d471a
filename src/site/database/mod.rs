//! The practice site's store and its queue, in SQLite or PostgreSQL.
//!
//! Every query is written once, against [`Sql`]. Every call blocks, so async code makes it in `spawn_blocking`.

mod accounts;
mod address;
mod attempts;
mod certificates;
mod changes;
mod chunks;
mod error;
mod leases;
mod migrations;
mod orphans;
mod pool;
mod postgresql;
mod probe;
mod queue;
mod revisions;
mod sql;
mod sqlite;
mod standings;
mod tasks;
mod tls;
mod transfer;

pub use accounts::Account;
pub use address::{Address, URL_VARIABLE};
pub use attempts::{Judging, StoredAttempt};
pub use changes::Change;
pub use error::DatabaseError;
pub use error::Result;
pub use leases::{Claim, Conclusion, Lane, Lease, Roll};
pub use queue::{NewTask, QueueError, QueueLimits};
pub use sql::{Column, Param, Row, Sql, placeholders};
pub use standings::Standing;
pub use tasks::{Filter, Kind, Owner, Progress, State, Step, Summary, Task, TaskId, View};

use std::fs::File;
use std::sync::{Arc, OnceLock};

use changes::Watchers;
use pool::Pool;
use sql::Durability;

/// A clone shares the connections. Drop the last one outside async code.
#[derive(Clone)]
pub struct Database(Arc<Shared>);

struct Shared {
    address: Address,
    readers: Arc<Pool>,
    /// SQLite gets one connection to write with, since waiting in line is quicker than its own sleeping and retrying.
    writers: Arc<Pool>,
    watchers: Watchers,
    probes: probe::Probes,
    server_lock: OnceLock<File>,
}

impl Database {
    /// Makes the database if it is SQLite's and is not there, and brings the schema up to date.
    pub fn open(address: Address) -> Result<Self> {
        let readers = Arc::new(Pool::new(address.clone(), 8));
        let writers = if address.is_shared() { readers.clone() } else { Arc::new(Pool::new(address.clone(), 1)) };
        let (watchers, probes, server_lock) = Default::default();
        let database = Self(Arc::new(Shared { address, readers, writers, watchers, probes, server_lock }));
        database.write(migrations::apply)?;
        Ok(database)
    }

    /// As [`open`](Self::open). An SQLite file has one server, so whatever was running in it is queued again at once.
    pub fn open_to_serve(address: Address) -> Result<Self> {
        let lock = address.file().map(sqlite::lock).transpose()?;
        let database = Self::open(address)?;
        if let Some(lock) = lock {
            database.0.server_lock.get_or_init(|| lock);
            database.end_leases()?;
        }
        Ok(database)
    }

    pub fn address(&self) -> &Address {
        &self.0.address
    }

    /// Each statement sees what was committed before it began. `work` is repeated if its connection was stale.
    pub fn read<T>(&self, mut work: impl FnMut(&mut dyn Sql) -> Result<T>) -> Result<T> {
        self.0.readers.lend(|connection| work(connection))
    }

    /// One transaction, which is on disk when this returns. An error undoes it.
    pub fn write<T>(&self, work: impl FnMut(&mut dyn Sql) -> Result<T>) -> Result<T> {
        self.transact(Durability::Synced, work)
    }

    fn transact<T>(&self, durability: Durability, mut work: impl FnMut(&mut dyn Sql) -> Result<T>) -> Result<T> {
        let (value, changes) = self.0.writers.lend(|connection| {
            connection.begin(durability)?;
            let value = work(connection)?;
            // A commit whose answer is lost may have been made, so it must not be repeated.
            Ok(connection.commit().map(|changes| (value, changes)))
        })??;
        changes.into_iter().for_each(|change| self.0.watchers.tell(change));
        Ok(value)
    }
}
