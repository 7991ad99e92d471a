//! A small problem of each kind, complete enough to generate and verify, for an author to turn into their own.

use super::NewProblem;
use super::draft::Sample;
use super::render::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Submissions define one function
    #[default]
    Function,
    /// Submissions read standard input and write standard output
    Stdio,
    /// Submissions define a class, which is sent a list of calls
    Class,
    /// Stdin/stdout with many right answers, which a checker tells from the wrong ones
    Checker,
    /// Submissions talk with an interactor, on standard input and output
    Interactive,
}

macro_rules! files {
    ($kind:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("scaffolds/", $kind, "/", $name)))),+]
    };
}

pub fn scaffold(kind: Kind, title: &str) -> NewProblem {
    let (files, input, answer): (&[(&str, &str)], _, _) = match kind {
        Kind::Function => (files!("function": "problem.toml", "statement.md", "reference.rs"), "[3,-1,4]\n", "6\n"),
        Kind::Stdio => (files!("stdio": "problem.toml", "statement.md", "reference.rs"), "3\n3 -1 4\n", "6\n"),
        Kind::Class => (
            files!("class": "problem.toml", "statement.md", "reference.rs"),
            "[\"Tally\",\"add\",\"add\",\"total\"]\n[[10],[3],[-1],[]]\n",
            "[null,null,null,12]\n",
        ),
        Kind::Checker => {
            (files!("checker": "problem.toml", "statement.md", "reference.rs", "checker.rs"), "3\n4 1 4\n", "1\n")
        }
        Kind::Interactive => (
            files!("interactive": "problem.toml", "statement.md", "reference.rs", "interactor.rs", "tests/sample/01.in"),
            "",
            "",
        ),
    };
    let mut problem = NewProblem::default();
    for (name, text) in files {
        let heading = match *name {
            "problem.toml" => format!("title = {}\n", quoted(title)),
            "statement.md" => format!("# {title}\n\n"),
            _ => String::new(),
        };
        problem.add(name, heading + text);
    }
    if !input.is_empty() {
        problem.add_sample(0, &Sample { input: input.into(), answer: answer.into() });
    }
    problem
}
