//! The schema, as numbered steps. A released step never changes; a change is a new file at the end of the list.

use super::Sql;
use super::error::{DatabaseError, Result};

const STEPS: &[&str] = &[
    include_str!("migrations/0001_tasks.sql"),
    include_str!("migrations/0002_accounts.sql"),
    include_str!("migrations/0003_marks.sql"),
];

/// Takes the steps that the database lacks, in the caller's one transaction.
pub fn apply(sql: &mut dyn Sql) -> Result<()> {
    sql.lock("migrations")?;
    sql.script("CREATE TABLE IF NOT EXISTS migrations (number BIGINT PRIMARY KEY, applied BIGINT NOT NULL)")?;
    let found: i64 = sql.one("SELECT COALESCE(MAX(number), 0) FROM migrations", &[])?.take(0)?;
    let known = STEPS.len() as i64;
    if found > known {
        return Err(DatabaseError::Newer { found, known });
    }
    for (number, step) in (1_i64..).zip(STEPS).filter(|(number, _)| *number > found) {
        sql.script(step)?;
        sql.execute("INSERT INTO migrations VALUES ($1, {now})", &[&number])?;
    }
    Ok(())
}
