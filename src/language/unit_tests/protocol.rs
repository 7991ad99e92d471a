//! What the judge asks of a test runner, and what the runner answers.
//!
//! A runner reads a token from stdin, and then the ids of the tests to run, a line for each. It closes stdin
//! before any of the solution's code runs. Each report is a line on descriptor 3: the token, a space, and JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub enum Task<'a> {
    List,
    /// In this order. They are all of one runner.
    Run(&'a [&'a Test]),
}

pub struct Invocation {
    /// With the placeholders of a language's `run`.
    pub command: Vec<String>,
    pub stdin: String,
    pub environment: Vec<(String, String)>,
}

/// One test, as its framework lists it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Test {
    /// How its runner knows it. No other test of that runner has the same.
    pub id: String,
    /// What people call it, without its parameters. The teacher's globs match this.
    pub name: String,
    /// What tells it from the other tests of that name, such as `[2-3]`. It may give a hidden test's data away.
    pub parameters: String,
    /// The file of the suite that it was found in.
    pub file: String,
    /// Where its code is, in the framework's own terms. An inherited test shares this with others.
    pub definition: String,
    /// The judge fills this in.
    pub runner: String,
    /// What the test's own source says, if anything.
    pub points: Option<f64>,
    pub public: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Listed(Test),
    /// The tests cannot be listed, or the machine lacks something that they need. This is the reason.
    Broken(String),
    /// By the test's id.
    Started(String),
    Ended {
        id: String,
        status: Status,
        /// A line or two on what went wrong.
        #[serde(default)]
        message: String,
        /// The traceback, and what the test printed to stderr.
        #[serde(default)]
        details: String,
        #[serde(default)]
        stdout: String,
        #[serde(default)]
        seconds: f64,
        /// The process's peak so far. A runner that takes a [`Sequel`] must give it.
        #[serde(default)]
        memory_kib: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    /// An assertion does not hold.
    Failed,
    /// Any other exception.
    Raised,
    Skipped,
}

/// More tests for a runner that has done its task.
///
/// An empty line after the ids announces it. The runner then keeps stdin open, gives the [cue](Self::cue) when its tests
/// have ended, and reads this as JSON.
#[derive(Serialize)]
pub struct Sequel<'a> {
    /// They add to the files of its build, or replace them.
    pub files: BTreeMap<String, String>,
    /// By their ids.
    pub tests: Vec<&'a str>,
}

impl Sequel<'_> {
    pub fn cue(token: &str) -> String {
        format!("{token} {{\"ready\"")
    }
}

impl Test {
    pub fn is_public(&self) -> bool {
        self.public == Some(true)
    }
}

impl Invocation {
    /// The command gets a last word: `list` or `run`.
    pub fn of_runner(mut command: Vec<String>, task: Task<'_>, token: &str) -> Self {
        let (verb, tests) = match task {
            Task::List => ("list", &[][..]),
            Task::Run(tests) => ("run", tests),
        };
        command.push(verb.into());
        let lines = [token].into_iter().chain(tests.iter().map(|test| test.id.as_str()));
        let stdin = lines.flat_map(|line| [line, "\n"]).collect();
        Self { command, stdin, environment: Vec::new() }
    }
}

impl Report {
    /// Reads a runner's output, which may have been cut off. What lacks the token is the solution's, and is passed over.
    pub fn read_all(token: &str, output: &str) -> Vec<Self> {
        output.lines().filter_map(|line| serde_json::from_str(line.split_once(token)?.1).ok()).collect()
    }
}
