//! The seam's SQLite side.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;
use std::time::Duration;

use rusqlite::types::ValueRef;

use super::error::{DatabaseError, Result};
use super::sql::{Connection, Dialect, Durability, Value};
use super::{Change, Param, Row, Sql};

const DIALECT: Dialect = Dialect {
    now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    // One transaction writes at a time, so no row is ever found locked.
    skip_locked: "",
    id: "INTEGER PRIMARY KEY AUTOINCREMENT",
    bytes: "BLOB",
};

pub struct Link {
    connection: rusqlite::Connection,
    changes: Vec<Change>,
}

impl Link {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> std::result::Result<_, Box<dyn std::error::Error>> {
            // Two connections that turn a new file to WAL at once would not wait for each other.
            let turn = make_folder(path)?;
            turn.lock()?;
            let connection = rusqlite::Connection::open(path)?;
            connection.busy_timeout(Duration::from_secs(30))?;
            connection.set_prepared_statement_cache_capacity(128);
            connection
                .execute_batch("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")?;
            Ok(Self { connection, changes: Vec::new() })
        };
        open().map_err(|cause| unfit(path, &cause))
    }

    fn bound(&self, statement: &str, params: &[&dyn Param]) -> Result<rusqlite::CachedStatement<'_>> {
        let mut prepared = self.connection.prepare_cached(&DIALECT.spell(statement).replace('$', "?"))?;
        for (index, param) in params.iter().enumerate() {
            let value = param.value();
            let plain = match &value {
                Value::Integer(Some(number)) => ValueRef::Integer(*number),
                Value::Real(Some(number)) => ValueRef::Real(*number),
                Value::Text(Some(text)) => ValueRef::Text(text.as_bytes()),
                Value::Bytes(Some(bytes)) => ValueRef::Blob(bytes),
                _ => ValueRef::Null,
            };
            prepared.raw_bind_parameter(index + 1, plain)?;
        }
        Ok(prepared)
    }
}

impl Sql for Link {
    fn query(&mut self, statement: &str, params: &[&dyn Param]) -> Result<Vec<Row>> {
        let mut prepared = self.bound(statement, params)?;
        let width = prepared.column_count();
        let (mut found, mut rows) = (prepared.raw_query(), Vec::new());
        while let Some(row) = found.next()? {
            let cell = |index| match row.get_ref_unwrap(index) {
                ValueRef::Null => Value::Integer(None),
                ValueRef::Integer(number) => Value::Integer(Some(number)),
                ValueRef::Real(number) => Value::Real(Some(number)),
                ValueRef::Text(text) => Value::Text(Some(String::from_utf8_lossy(text).into_owned().into())),
                ValueRef::Blob(bytes) => Value::Bytes(Some(bytes.to_vec().into())),
            };
            rows.push(Row((0..width).map(cell).map(Some).collect()));
        }
        Ok(rows)
    }

    fn execute(&mut self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        Ok(self.bound(statement, params)?.raw_execute()? as u64)
    }

    fn script(&mut self, statements: &str) -> Result<()> {
        Ok(self.connection.execute_batch(&DIALECT.spell(statements))?)
    }

    fn lock(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn announce(&mut self, change: Change) {
        self.changes.push(change);
    }
}

impl Connection for Link {
    fn begin(&mut self, durability: Durability) -> Result<()> {
        self.script(match durability {
            Durability::Synced => "PRAGMA synchronous = FULL; BEGIN IMMEDIATE",
            Durability::Relaxed => "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
        })
    }

    fn commit(&mut self) -> Result<Vec<Change>> {
        let changes = std::mem::take(&mut self.changes);
        self.script("COMMIT").inspect_err(|_| _ = self.script("ROLLBACK")).map(|()| changes)
    }
}

/// Held by the file's one server. The kernel lets go of it however that ends.
pub fn lock(path: &Path) -> Result<File> {
    let file = make_folder(path).and_then(|_| File::create(path.with_extension("lock")));
    let file = file.map_err(|cause| unfit(path, &cause))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(DatabaseError::InUse(path.display().to_string())),
        Err(TryLockError::Error(cause)) => Err(unfit(path, &cause)),
    }
}

/// The folder holds hidden cases and students' work, so it is private, and git passes over it.
fn make_folder(path: &Path) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    if !folder.join(".gitignore").exists() {
        fs::write(folder.join(".gitignore"), "*\n")?;
    }
    File::open(folder)
}

fn unfit(path: &Path, cause: &dyn std::fmt::Display) -> DatabaseError {
    let advice = "make its folder writable, or restore the file from a backup";
    DatabaseError::Failed(format!("cannot open {}: {cause}; {advice}", path.display()))
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
