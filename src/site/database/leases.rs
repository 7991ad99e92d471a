//! The way out of the queue. A worker holds a task by a lease that it keeps renewing, and only the holder may write.

use std::time::Duration;

use super::error::Result;
use super::sql::Durability;
use super::{Change, Database, Kind, Param, Progress, Sql, TaskId, placeholders, standings};
use crate::store::Digest;
use crate::verdict::Verdict;

/// A worker's entry among the living.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    /// Random, and new at each start.
    pub worker: i64,
    pub jobs: i64,
    /// How long it and its leases outlast its last sign of life.
    pub term: Duration,
}

/// Every task starts in the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Usual,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lease {
    pub task: TaskId,
    token: i64,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub lease: Lease,
    pub kind: Kind,
    pub problem: String,
    pub language: String,
    pub snapshot: Digest,
    pub source: Vec<u8>,
    pub input: Vec<u8>,
    /// How many workers have vanished while they held it.
    pub lost_leases: u64,
    /// Every live worker has declined it, this one included, so what comes of it now stands.
    pub is_last_try: bool,
}

#[derive(Clone, Debug)]
pub struct Conclusion {
    /// `None` for a run that nothing judged.
    pub verdict: Option<Verdict>,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub whole: serde_json::Value,
    pub redacted: serde_json::Value,
}

const SHORTEST_TURN: Duration = Duration::from_secs(15);

const DECLINED: &str = "EXISTS (SELECT 1 FROM declines WHERE declines.task = queue.task AND worker = $1)";

const ANOTHER_MAY_TRY: &str = "EXISTS (SELECT 1 FROM workers WHERE alive_until > {now} AND NOT EXISTS
    (SELECT 1 FROM declines WHERE declines.task = queue.task AND worker = workers.id))";

impl Database {
    /// Takes the next task that is free or whose lease has run out, unless that lease is one of those `held`.
    pub fn claim(&self, roll: &Roll, lane: Lane, held: &[Lease]) -> Result<Option<Claim>> {
        let token = getrandom::u64().map_err(|cause| super::DatabaseError::Failed(cause.to_string()))? as i64;
        // A worker that could do a declined task may be just restarting.
        let grace = if self.address().is_shared() { roll.term * 2 } else { Duration::ZERO };
        let take = format!(
            "UPDATE queue SET lease = $2, leased_until = {{now}} + $3, progress = NULL,
                lost_leases = lost_leases + CASE WHEN lease IS NULL THEN 0 ELSE 1 END
             WHERE task = (SELECT task FROM queue
                WHERE slow {} 0 AND leased_until <= {{now}} AND NOT COALESCE(lease IN ({}), FALSE)
                AND (declined = 0 OR NOT {DECLINED} OR declined <= {{now}} - $4 AND NOT {ANOTHER_MAY_TRY})
                ORDER BY slow, rejudge, turn, task LIMIT 1 {{skip_locked}})
             RETURNING task, snapshot, lost_leases",
            if lane == Lane::Slow { ">" } else { "=" },
            placeholders(5, held.len())
        );
        let mut params: Vec<&dyn Param> = vec![&roll.worker, &token, &roll.term, &grace];
        params.extend(held.iter().map(|lease| &lease.token as &dyn Param));
        self.transact(Durability::Relaxed, |sql| {
            let Some(mut taken) = sql.first(&take, &params)? else { return Ok(None) };
            let task = taken.take(0)?;
            let mut row = sql.one(
                "SELECT kind, problem, language, source, input,
                        EXISTS (SELECT 1 FROM declines WHERE task = $1 AND worker = $2)
                 FROM tasks JOIN sources ON task = id WHERE id = $1",
                &[&task, &roll.worker],
            )?;
            sql.announce(Change::Task(task));
            Ok(Some(Claim {
                lease: Lease { task, token },
                kind: row.take(0)?,
                problem: row.take(1)?,
                language: row.take(2)?,
                snapshot: taken.take(1)?,
                source: row.take(3)?,
                input: row.take(4)?,
                lost_leases: taken.take(2)?,
                is_last_try: row.take(5)?,
            }))
        })
    }

    /// Says that the worker lives, and extends its leases.
    pub fn renew(&self, roll: &Roll, held: &[Lease]) -> Result<()> {
        self.transact(Durability::Relaxed, |sql| {
            sql.execute(
                "INSERT INTO workers VALUES ($1, $2, {now} + $3)
                 ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until",
                &[&roll.worker, &roll.jobs, &roll.term],
            )?;
            let mut held = held.to_vec();
            held.sort_by_key(|lease| lease.task);
            held.iter().try_for_each(|lease| lease.set(sql, "leased_until = {now} + $3", &[&roll.term]).map(drop))
        })
    }

    pub fn report_progress(&self, lease: Lease, progress: &Progress) -> Result<()> {
        self.transact(Durability::Relaxed, |sql| {
            if lease.set(sql, "progress = $3", &[&serde_json::json!(progress).to_string()])? {
                sql.announce(Change::Task(lease.task));
            }
            Ok(())
        })
    }

    /// Writes the result and takes the task off the queue. Gives false, and writes nothing, if the lease has passed on.
    pub fn finish(&self, lease: Lease, conclusion: &Conclusion) -> Result<bool> {
        let Conclusion { verdict, score, max_score, whole, redacted } = conclusion;
        let (whole, redacted) = (whole.to_string(), redacted.to_string());
        self.write(|sql| {
            let leave = "DELETE FROM queue WHERE task = $1 AND lease = $2 RETURNING snapshot";
            let Some(mut left) = sql.first(leave, &[&lease.task, &lease.token])? else { return Ok(false) };
            let mut row = sql.one(
                "UPDATE tasks SET verdict = $2, score = $3, max_score = $4, snapshot = $5 WHERE id = $1
                 RETURNING kind, owner, problem",
                &[&lease.task, &verdict.map(Verdict::code), score, max_score, &left.take::<Digest>(0)?],
            )?;
            sql.execute(
                "INSERT INTO results VALUES ($1, $2, $3)
                 ON CONFLICT (task) DO UPDATE SET redacted = excluded.redacted, whole = excluded.whole",
                &[&lease.task, &redacted, &whole],
            )?;
            if row.take::<Kind>(0)? == Kind::Submission {
                standings::update(sql, row.take(1)?, &row.take::<String>(2)?)?;
            }
            sql.announce(Change::Task(lease.task));
            Ok(true)
        })
    }

    /// Gives a task back, at no cost to it.
    pub fn release(&self, lease: Lease) -> Result<()> {
        self.transact(Durability::Relaxed, |sql| lease.give_back(sql))
    }

    /// Gives a task back into the slow lane, after so much more work on it. What has been judged of it stays on show.
    pub fn postpone(&self, lease: Lease, worked: Duration, progress: &Progress) -> Result<()> {
        self.transact(Durability::Relaxed, |sql| {
            let progress = serde_json::json!(progress).to_string();
            lease.set(
                sql,
                "slow = slow + 1 + $3, lease = NULL, leased_until = 0, progress = $4",
                &[&worked, &progress],
            )?;
            sql.announce(Change::Task(lease.task));
            Ok(())
        })
    }

    /// Whether a slow task should make way: its lease has passed on, or another waits that has had far less time. Turns
    /// so grow longer, and a case of any length is finished in the end.
    pub fn is_overtaken(&self, lease: Lease, worked: Duration) -> Result<bool> {
        let statement = "SELECT 1 FROM queue AS own WHERE task = $1 AND lease = $2 AND NOT EXISTS (SELECT 1 FROM queue
                         WHERE slow > 0 AND slow < (own.slow + $3 - $4) / 2 AND leased_until <= {now})";
        Ok(self.read(|sql| sql.first(statement, &[&lease.task, &lease.token, &worked, &SHORTEST_TURN]))?.is_none())
    }

    /// Gives back a task that this worker cannot do, for the others to try.
    pub fn decline(&self, roll: &Roll, lease: Lease) -> Result<()> {
        self.transact(Durability::Relaxed, |sql| {
            if lease.set(sql, "declined = CASE declined WHEN 0 THEN {now} ELSE declined END", &[])? {
                sql.execute(
                    "INSERT INTO declines VALUES ($1, $2) ON CONFLICT DO NOTHING",
                    &[&lease.task, &roll.worker],
                )?;
            }
            lease.give_back(sql)
        })
    }

    /// A clean stop: the tasks go back, and the worker is struck off.
    pub fn leave(&self, roll: &Roll, held: &[Lease]) -> Result<()> {
        held.iter().try_for_each(|lease| self.release(*lease))?;
        self.write(|sql| sql.execute("DELETE FROM workers WHERE id = $1", &[&roll.worker]).map(drop))
    }

    /// For when every worker is known to be gone. Their leases count as lost.
    pub(super) fn end_leases(&self) -> Result<()> {
        self.write(|sql| sql.script("UPDATE queue SET leased_until = 0 WHERE leased_until > 0; DELETE FROM workers"))
    }
}

impl Lease {
    /// Changes the task's row if the lease is still this one. `params` start at `$3`.
    fn set(&self, sql: &mut dyn Sql, assignments: &str, params: &[&dyn Param]) -> Result<bool> {
        let statement = format!("UPDATE queue SET {assignments} WHERE task = $1 AND lease = $2");
        Ok(sql.execute(&statement, &[&[&self.task as &dyn Param, &self.token], params].concat())? > 0)
    }

    /// The next claim then does not count the lease as lost.
    fn give_back(&self, sql: &mut dyn Sql) -> Result<()> {
        sql.announce(Change::Queued);
        sql.announce(Change::Task(self.task));
        self.set(sql, "lease = NULL, leased_until = 0, progress = NULL", &[]).map(drop)
    }
}
