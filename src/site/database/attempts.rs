//! Submissions as marks need them: many at a time, and without their texts.

use jiff::Timestamp;

use super::error::Result;
use super::sql::among;
use super::{Database, Owner, Row, TaskId};
use crate::store::Digest;

/// How many sources are in memory at once while starters are looked for.
const BATCH: i64 = 200;

#[derive(Clone, Debug)]
pub struct StoredAttempt {
    pub id: TaskId,
    pub owner: Owner,
    pub problem: String,
    pub language: String,
    pub submitted: Timestamp,
    pub is_starter: bool,
    /// Whether its problem has been in an assignment since it was sent.
    pub was_assigned: bool,
    pub judging: Judging,
}

#[derive(Clone, Copy, Debug)]
pub enum Judging {
    Queued,
    QueuedAgain,
    /// `share` is of the full score, and `None` if the judge could not decide.
    Done {
        snapshot: Digest,
        share: Option<f64>,
    },
}

impl Database {
    /// The submissions to these problems by these owners, or with `None` by everyone. The oldest comes first.
    pub fn attempts(&self, problems: &[&str], owners: Option<&[Owner]>) -> Result<Vec<StoredAttempt>> {
        let mut params = Vec::new();
        let statement = format!(
            "SELECT id, tasks.owner, problem, language, submitted, is_starter, rejudge, tasks.snapshot, score, max_score
             FROM tasks LEFT JOIN queue ON queue.task = id WHERE kind = 'submission' AND {} AND {}",
            among("problem", Some(problems), &mut params),
            among("tasks.owner", owners, &mut params)
        );
        let rows = self.read(|sql| sql.query(&statement, &params))?;
        let mut attempts = rows.into_iter().map(attempt).collect::<Result<Vec<_>>>()?;
        // With `ORDER BY id`, the database may prefer an index that goes through every submission.
        attempts.sort_unstable_by_key(|attempt| attempt.id);
        Ok(attempts)
    }

    /// Records which of the problem's submissions are starter code, where that is not known yet. `is_starter` gets a
    /// language's id and a source.
    pub fn find_starters(&self, problem: &str, is_starter: impl Fn(&str, &str) -> bool) -> Result<()> {
        let unexamined = "SELECT id, language, source FROM tasks JOIN sources ON task = id
                          WHERE problem = $1 AND is_starter IS NULL AND kind = 'submission' LIMIT $2";
        loop {
            let mut findings = Vec::<(TaskId, bool)>::new();
            for mut row in self.read(|sql| sql.query(unexamined, &[&problem, &BATCH]))? {
                let (language, source) = (row.take::<String>(1)?, row.take::<Vec<u8>>(2)?);
                findings.push((row.take(0)?, is_starter(&language, &String::from_utf8_lossy(&source))));
            }
            if findings.is_empty() {
                return Ok(());
            }
            // Two servers that update in one order cannot deadlock.
            findings.sort_unstable();
            self.write(|sql| {
                let record = "UPDATE tasks SET is_starter = $2 WHERE id = $1";
                findings.iter().try_for_each(|(id, found)| sql.execute(record, &[id, found]).map(drop))
            })?;
        }
    }
}

fn attempt(mut row: Row) -> Result<StoredAttempt> {
    let judging = match row.take(6)? {
        Some(true) => Judging::QueuedAgain,
        Some(false) => Judging::Queued,
        None => {
            let scores = row.take::<Option<f64>>(8)?.zip(row.take::<Option<f64>>(9)?);
            Judging::Done { snapshot: row.take(7)?, share: scores.map(|(score, most)| score / most) }
        }
    };
    let is_starter: Option<bool> = row.take(5)?;
    Ok(StoredAttempt {
        id: row.take(0)?,
        owner: row.take(1)?,
        problem: row.take(2)?,
        language: row.take(3)?,
        submitted: row.take(4)?,
        is_starter: is_starter.unwrap_or(false),
        was_assigned: is_starter.is_some(),
        judging,
    })
}
