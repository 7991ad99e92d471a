//! Submissions name their problem by its id, so they are orphaned when its folder is renamed or deleted, or when
//! their assignment stops naming it. `is_starter` is set for just those that have been in an assignment.

use super::error::Result;
use super::{Database, Owner, Row, TaskId, revisions, standings};

/// The stretch of submissions over which a problem's id was in use.
#[derive(Clone, Debug)]
pub struct ProblemUse {
    pub problem: String,
    pub first: TaskId,
    pub last: TaskId,
    /// The last that has been in an assignment. 0 if none has.
    pub last_assigned: TaskId,
    /// Submissions up to this one were dismissed. 0 if none was.
    pub dismissed: TaskId,
}

impl Database {
    /// One for each problem that has submissions, in the order of their ids.
    pub fn problem_uses(&self) -> Result<Vec<ProblemUse>> {
        let statement = "SELECT uses.problem, oldest, newest, COALESCE(assigned, 0), COALESCE(last_task, 0) FROM
            (SELECT problem, MIN(id) AS oldest, MAX(id) AS newest, MAX(id) FILTER (WHERE is_starter IS NOT NULL) AS assigned
             FROM tasks WHERE kind = 'submission' GROUP BY problem) AS uses
            LEFT JOIN dismissals ON dismissals.problem = uses.problem ORDER BY uses.problem";
        let read = |mut row: Row| {
            let (problem, first, last) = (row.take(0)?, row.take(1)?, row.take(2)?);
            Ok(ProblemUse { problem, first, last, last_assigned: row.take(3)?, dismissed: row.take(4)? })
        };
        self.read(|sql| sql.query(statement, &[]))?.into_iter().map(read).collect()
    }

    /// Makes one problem's submissions another's. They keep their times, and their results until they are rejudged.
    /// With `only_assigned`, those that were never in an assignment stay.
    pub fn move_submissions(&self, from: &str, to: &str, only_assigned: bool) -> Result<()> {
        self.write(|sql| {
            let moved = "UPDATE tasks SET problem = $2, is_starter = NULL
                         WHERE problem = $1 AND kind = 'submission' AND ($3 = 0 OR is_starter IS NOT NULL)";
            sql.execute(moved, &[&from, &to, &only_assigned])?;
            for mut row in sql.query("DELETE FROM standings WHERE problem = $1 RETURNING owner", &[&from])? {
                let owner: Owner = row.take(0)?;
                [from, to].into_iter().try_for_each(|problem| standings::update(sql, owner, problem))?;
            }
            revisions::add(sql)
        })
    }

    /// The submissions are kept, and count again if a problem with that id comes back.
    pub fn dismiss_submissions(&self, problem: &str, last: TaskId) -> Result<()> {
        self.write(|sql| {
            let dismiss = "INSERT INTO dismissals VALUES ($1, $2) ON CONFLICT (problem) DO UPDATE SET last_task = $2";
            sql.execute(dismiss, &[&problem, &last])?;
            revisions::add(sql)
        })
    }
}
