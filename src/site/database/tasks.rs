//! What has been asked of the judge, and what came of it.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::error::Result;
use super::sql::Value;
use super::{Column, Database, Param, Row};
use crate::verdict::Verdict;

pub type TaskId = i64;

/// An account's id, or 0 for the one person of a site with no accounts.
pub type Owner = i64;

/// All but submissions are removed after this long.
const KEPT: Duration = Duration::from_hours(24);

/// Each result is the JSON report's submission object. The kinds say what they add to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    /// The only kind that counts, and is kept. Every kind adds `case_count`.
    Submission,
    Samples,
    /// On the task's input, beside the reference. It adds `trial`.
    Comparison,
    /// On the task's input, with nothing of the reference. It adds `trial`.
    Run,
    /// For a small failing input. It adds `counterexample`.
    Search,
}

impl Kind {
    const NAMES: [(Self, &str); 5] = [
        (Self::Submission, "submission"),
        (Self::Samples, "samples"),
        (Self::Comparison, "comparison"),
        (Self::Run, "run"),
        (Self::Search, "search"),
    ];
}

impl Param for Kind {
    fn value(&self) -> Value<'_> {
        Value::Text(Self::NAMES.into_iter().find(|(kind, _)| kind == self).map(|(_, name)| name.into()))
    }
}

impl Column for Kind {
    fn of(value: Value<'static>) -> Option<Self> {
        let text = String::of(value)?;
        Self::NAMES.into_iter().find(|(_, name)| *name == text).map(|(kind, _)| kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Queued,
    Running,
    Done,
}

/// A task without its texts.
#[derive(Clone, Debug)]
pub struct Summary {
    pub id: TaskId,
    pub kind: Kind,
    pub owner: Owner,
    pub problem: String,
    pub language: String,
    pub submitted: Timestamp,
    /// While it is judged again, this is not `Done`, and the fields below are from the time before.
    pub state: State,
    pub verdict: Option<Verdict>,
    /// `None` too if the judge could not decide.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub summary: Summary,
    pub source: Vec<u8>,
    /// Empty before it starts and once it is done. Anyone may see it.
    pub progress: Progress,
    /// The latest one.
    pub result: Option<serde_json::Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// 0 until the worker has read the problem.
    pub case_count: usize,
    /// Those judged so far, in the problem's order.
    pub cases: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The whole result does not even leave the database.
    Redacted,
    Whole,
}

/// Which submissions to list. What is `None` narrows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    pub owner: Option<Owner>,
    pub problem: Option<&'a str>,
    pub before: Option<TaskId>,
    pub limit: Option<u32>,
}

const SUMMARY: &str = "tasks.id, tasks.kind, tasks.owner, tasks.problem, tasks.language, tasks.submitted, \
                       queue.leased_until > {now}, tasks.verdict, tasks.score, tasks.max_score";

fn summary(row: &mut Row) -> Result<Summary> {
    Ok(Summary {
        id: row.take(0)?,
        kind: row.take(1)?,
        owner: row.take(2)?,
        problem: row.take(3)?,
        language: row.take(4)?,
        submitted: row.take(5)?,
        state: match row.take(6)? {
            None => State::Done,
            Some(true) => State::Running,
            Some(false) => State::Queued,
        },
        verdict: row.take(7)?,
        score: row.take(8)?,
        max_score: row.take(9)?,
    })
}

impl Database {
    /// Anyone's task: the caller checks its owner and its kind.
    pub fn task(&self, id: TaskId, view: View) -> Result<Option<Task>> {
        let result = if view == View::Whole { "whole" } else { "redacted" };
        let statement = format!(
            "SELECT {SUMMARY}, source, progress, {result} FROM tasks JOIN sources ON sources.task = id
             LEFT JOIN queue ON queue.task = id LEFT JOIN results ON results.task = id WHERE id = $1"
        );
        let Some(mut row) = self.read(|sql| sql.first(&statement, &[&id]))? else { return Ok(None) };
        let summary = summary(&mut row)?;
        let progress = row.take::<Option<String>>(11)?;
        Ok(Some(Task {
            summary,
            source: row.take(10)?,
            progress: progress.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default(),
            result: row.take::<Option<String>>(12)?.and_then(|json| serde_json::from_str(&json).ok()),
        }))
    }

    /// The newest first. Each filter has an index.
    pub fn submissions(&self, filter: &Filter<'_>) -> Result<Vec<Summary>> {
        let (before, limit) = (filter.before.unwrap_or(TaskId::MAX), filter.limit.map_or(i64::MAX, i64::from));
        let mut params: Vec<&dyn Param> = vec![&limit, &before];
        let mut statement = format!(
            "SELECT {SUMMARY} FROM tasks LEFT JOIN queue ON queue.task = id WHERE kind = 'submission' AND id < $2"
        );
        let owner = filter.owner.as_ref().map(|owner| ("owner", owner as &dyn Param));
        let problem = filter.problem.as_ref().map(|problem| ("problem", problem as &dyn Param));
        for (column, wanted) in owner.into_iter().chain(problem) {
            params.push(wanted);
            statement += &format!(" AND tasks.{column} = ${}", params.len());
        }
        statement += " ORDER BY id DESC LIMIT $1";
        self.read(|sql| sql.query(&statement, &params))?.iter_mut().map(summary).collect()
    }

    /// Removes old runs and searches, and workers that are long gone.
    pub fn sweep(&self) -> Result<()> {
        self.write(|sql| {
            sql.lock("sweep")?;
            sql.execute("DELETE FROM workers WHERE alive_until < {now} - $1", &[&KEPT])?;
            sql.execute(
                "DELETE FROM tasks WHERE kind IN ('samples', 'comparison', 'run', 'search') AND submitted < {now} - $1",
                &[&KEPT],
            )?;
            Ok(())
        })
    }
}
