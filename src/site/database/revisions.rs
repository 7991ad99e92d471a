//! Lets a server notice that another process has changed the class, at the cost of one small query.

use super::error::Result;
use super::{Database, Sql};

impl Database {
    /// Grows whenever accounts are saved or orphaned submissions are settled.
    pub fn revision(&self) -> Result<u64> {
        self.read(|sql| sql.one("SELECT COUNT(*) FROM revisions", &[]))?.take(0)
    }
}

pub(super) fn add(sql: &mut dyn Sql) -> Result<()> {
    sql.execute("INSERT INTO revisions VALUES ({now})", &[]).map(drop)
}
