//! Copies everything from SQLite to PostgreSQL, table by table, so that a new table needs no code here.

use super::error::Result;
use super::sql::Value;
use super::{Database, Param, Row, Sql};

/// In the order of their making, so each comes after those that it refers to.
const TABLES: &str = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('migrations', 'sqlite_sequence') ORDER BY rowid";

impl Database {
    /// Fills this PostgreSQL from an SQLite that nobody is serving, in one transaction. Gives false, and does nothing,
    /// if it has accounts or submissions of its own.
    pub fn fill_from(&self, source: &Self) -> Result<bool> {
        let query = |statement: &str, params: &[&dyn Param]| source.read(|sql| sql.query(statement, params));
        let tables: Vec<String> = query(TABLES, &[])?.into_iter().map(|mut row| row.take(0)).collect::<Result<_>>()?;
        self.write(|sql| {
            sql.script("LOCK TABLE accounts, tasks")?;
            if sql.first("SELECT id FROM accounts UNION ALL SELECT id FROM tasks LIMIT 1", &[])?.is_some() {
                return Ok(false);
            }
            for table in &tables {
                // A chunk may hold megabytes.
                let count = if table == "chunks" { 4 } else { 50 };
                let page = format!("SELECT rowid, * FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT {count}");
                let mut rows = query(&page, &[&i64::MIN])?;
                while let Some(last) = rows.last_mut().map(|row| row.take::<i64>(0)).transpose()? {
                    insert(sql, table, &rows)?;
                    rows = query(&page, &[&last])?;
                }
            }
            for mut row in query("SELECT name, seq FROM sqlite_sequence WHERE seq > 0", &[])? {
                let (table, last) = (row.take::<String>(0)?, row.take::<i64>(1)?);
                sql.query("SELECT setval(pg_get_serial_sequence($1, 'id'), $2)", &[&table, &last])?;
            }
            Ok(true)
        })
    }
}

/// Leaves out each row's first column. SQLite's NULL has no type, so it is spelled out.
fn insert(sql: &mut dyn Sql, table: &str, rows: &[Row]) -> Result<()> {
    let (mut tuples, mut params) = (Vec::new(), Vec::<&dyn Param>::new());
    for Row(cells) in rows {
        let places = cells.iter().skip(1).map(|cell| match cell {
            None | Some(Value::Integer(None)) => "NULL".into(),
            Some(value) => {
                params.push(value);
                format!("${}", params.len())
            }
        });
        tuples.push(format!("({})", places.collect::<Vec<String>>().join(", ")));
    }
    // A server may have stored the same problem already.
    let repeats = if table == "chunks" { "ON CONFLICT DO NOTHING" } else { "" };
    let statement = format!("INSERT INTO {table} VALUES {} {repeats}", tuples.join(", "));
    sql.execute(&statement, &params).map(drop)
}
