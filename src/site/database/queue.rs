//! The way into the queue. Owners take turns in it, and rejudging yields to fresh work.

use std::time::{Duration, Instant};

use super::error::Result;
use super::{Change, Database, Kind, Owner, Sql, TaskId};
use crate::store::{Digest, digest_of};

#[derive(Clone, Copy, Debug)]
pub struct NewTask<'a> {
    pub kind: Kind,
    pub owner: Owner,
    pub problem: &'a str,
    pub language: &'a str,
    /// From [`Publisher::publish`](crate::site::worker::Publisher::publish).
    pub snapshot: Digest,
    pub source: &'a [u8],
    /// Whether the source is the untouched starter code. `None` for a problem in no assignment.
    pub is_starter: Option<bool>,
    /// Empty unless the kind takes one.
    pub input: &'a [u8],
    /// When all of it had come in. It counts as submitted then, however long storing it takes.
    pub received: Instant,
    /// The same owner's repeat with the same key is the same task.
    pub idempotency_key: Option<&'a [u8]>,
}

/// For tasks that wait or run. Rejudging counts against neither, and a slow task a tenth against its owner's.
#[derive(Clone, Copy, Debug)]
pub struct QueueLimits {
    pub total: u64,
    pub per_owner: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QueueError {
    #[error("the queue is full, with {0} tasks; try again in a moment")]
    QueueFull(u64),
    #[error("you have {0} tasks in the queue, which is the limit; wait for one to end")]
    TooManyOwn(u64),
    #[error("this Idempotency-Key came with another request before; use a new key for each")]
    KeyReused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QueueState {
    pub queued: u64,
    pub running: u64,
    /// Live worker processes, and the tasks that they can do at a time.
    pub workers: u64,
    pub jobs: u64,
    /// Of the fresh work that is in the queue now.
    pub longest_wait: Duration,
}

impl Database {
    /// The task is on disk when this returns.
    pub fn submit(&self, task: &NewTask<'_>, limits: QueueLimits) -> Result<std::result::Result<TaskId, QueueError>> {
        let NewTask { kind, owner, problem, language, snapshot, source, is_starter, input, received, idempotency_key } =
            task;
        let request =
            idempotency_key.map(|key| (digest_of(&(owner, key)), digest_of(&(kind, problem, language, source, input))));
        self.write_submitted(source.len() + input.len(), |sql| {
            sql.lock(&format!("owner {owner}"))?;
            if let Some((name, content)) = &request
                && let Some(mut row) = sql.first("SELECT task, content FROM requests WHERE name = $1", &[name])?
            {
                return Ok(if row.take::<Digest>(1)? == *content {
                    Ok(row.take(0)?)
                } else {
                    Err(QueueError::KeyReused)
                });
            }
            let turn = match next_turn(sql, *owner, limits)? {
                Ok(turn) => turn,
                Err(refusal) => return Ok(Err(refusal)),
            };
            let insert = "INSERT INTO tasks (kind, owner, problem, language, submitted, is_starter)
                          VALUES ($1, $2, $3, $4, {now} - $5, $6) RETURNING id";
            let id: TaskId =
                sql.one(insert, &[kind, owner, problem, language, &received.elapsed(), is_starter])?.take(0)?;
            sql.execute("INSERT INTO sources VALUES ($1, $2, $3)", &[&id, source, input])?;
            if let Some((name, content)) = &request {
                sql.execute("INSERT INTO requests VALUES ($1, $2, $3)", &[&id, name, content])?;
            }
            sql.execute(
                "INSERT INTO queue (task, owner, rejudge, turn, snapshot, queued) VALUES ($1, $2, 0, $3, $4, {now})",
                &[&id, owner, &turn, snapshot],
            )?;
            sql.announce(Change::Queued);
            Ok(Ok(id))
        })
    }

    /// Queues all of a problem's submissions, and says how many. One that is running on another snapshot starts again.
    pub fn rejudge(&self, problem: &str, snapshot: Digest) -> Result<u64> {
        self.write(|sql| {
            sql.lock("rejudge")?;
            sql.execute(
                "INSERT INTO queue (task, owner, rejudge, turn, snapshot, queued)
                 SELECT id, owner, 1, 0, $2, {now} FROM tasks WHERE problem = $1 AND kind = 'submission'
                 ON CONFLICT (task) DO UPDATE SET snapshot = $2, slow = 0, lease = NULL, leased_until = 0, progress = NULL
                 WHERE queue.snapshot <> $2",
                &[&problem, &snapshot],
            )?;
            sql.announce(Change::Unknown);
            sql.one("SELECT COUNT(*) FROM tasks WHERE problem = $1 AND kind = 'submission'", &[&problem])?.take(0)
        })
    }

    pub fn queue_state(&self) -> Result<QueueState> {
        let statement = "SELECT * FROM
            (SELECT COUNT(*) FILTER (WHERE leased_until <= {now}), COUNT(*) FILTER (WHERE leased_until > {now}),
                    {now} - COALESCE(MIN(queued) FILTER (WHERE slow = 0 AND rejudge = 0), {now}) FROM queue) AS work,
            (SELECT COUNT(*), CAST(COALESCE(SUM(jobs), 0) AS BIGINT) FROM workers WHERE alive_until > {now}) AS crew";
        let mut row = self.read(|sql| sql.one(statement, &[]))?;
        let longest_wait = Duration::from_millis(row.take::<i64>(2)?.max(0) as u64);
        Ok(QueueState {
            queued: row.take(0)?,
            running: row.take(1)?,
            workers: row.take(3)?,
            jobs: row.take(4)?,
            longest_wait,
        })
    }
}

/// The turn after the owner's last, or after the one being served. So a flood of any size puts at most two tasks ahead
/// of a newcomer's, and no stream of newcomers holds a turn open for ever.
fn next_turn(sql: &mut dyn Sql, owner: Owner, limits: QueueLimits) -> Result<std::result::Result<i64, QueueError>> {
    let mut row = sql.one(
        "SELECT COUNT(*) FILTER (WHERE slow = 0) + COUNT(*) FILTER (WHERE slow > 0) / 10,
                COALESCE(MAX(turn), 0), (SELECT COUNT(*) FROM queue WHERE rejudge = 0),
                (SELECT COALESCE(MIN(turn), 0) FROM queue WHERE slow = 0 AND rejudge = 0)
         FROM queue WHERE owner = $1 AND rejudge = 0",
        &[&owner],
    )?;
    Ok(if row.take::<u64>(0)? >= limits.per_owner {
        Err(QueueError::TooManyOwn(limits.per_owner))
    } else if row.take::<u64>(2)? >= limits.total {
        Err(QueueError::QueueFull(limits.total))
    } else {
        Ok(row.take::<i64>(1)?.max(row.take(3)?) + 1)
    })
}
