//! Each owner's best on each problem, kept up to date so that no list has to go through the submissions.

use super::error::Result;
use super::sql::among;
use super::{Database, Owner, Row, Sql};

/// There is one once a submission has been judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub owner: Owner,
    pub problem: String,
    pub attempts: u64,
    pub solved: bool,
    /// The best. `None` if the judge could decide none of the attempts.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
}

impl Database {
    /// Of these owners, who may be some thousands, or with `None` of everyone. They come in no order.
    pub fn standings(&self, owners: Option<&[Owner]>) -> Result<Vec<Standing>> {
        self.standings_on(None, owners)
    }

    /// The same, on these problems or with `None` on all.
    pub fn standings_on(&self, problems: Option<&[&str]>, owners: Option<&[Owner]>) -> Result<Vec<Standing>> {
        let mut params = Vec::new();
        let statement = format!(
            "SELECT owner, problem, attempts, solved, score, max_score FROM standings WHERE {} AND {}",
            among("owner", owners, &mut params),
            among("problem", problems, &mut params)
        );
        let standing = |mut row: Row| {
            Ok(Standing {
                owner: row.take(0)?,
                problem: row.take(1)?,
                attempts: row.take(2)?,
                solved: row.take(3)?,
                score: row.take(4)?,
                max_score: row.take(5)?,
            })
        };
        self.read(|sql| sql.query(&statement, &params))?.into_iter().map(standing).collect()
    }
}

/// Counts afresh, since a rejudge can take a score away.
pub(super) fn update(sql: &mut dyn Sql, owner: Owner, problem: &str) -> Result<()> {
    // Two verdicts that are written at once must not each miss the other.
    sql.lock(&format!("standing {owner} {problem}"))?;
    sql.execute(
        "INSERT INTO standings
         SELECT $1, $2, COUNT(*), COUNT(*) FILTER (WHERE verdict = 'AC'), MAX(score), MAX(max_score) FROM tasks
         WHERE owner = $1 AND problem = $2 AND kind = 'submission' AND verdict IS NOT NULL HAVING COUNT(*) > 0
         ON CONFLICT (owner, problem) DO UPDATE SET
         attempts = excluded.attempts, solved = excluded.solved, score = excluded.score, max_score = excluded.max_score",
        &[&owner, &problem],
    )?;
    Ok(())
}
