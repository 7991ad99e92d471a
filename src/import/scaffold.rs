//! A small problem of each kind, complete enough to generate and verify, for an author to turn into their own.

use super::NewProblem;
use super::render::quoted;
use crate::problem::{Entry, Fingerprint, MANIFEST_FILE, Manifest, STAND_IN_SAMPLE};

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
    /// Your own unit tests judge the submissions
    Suite,
    /// Submissions take command-line arguments, read and write files, and end with an exit code
    #[value(alias = "files")]
    Arguments,
    /// Submissions prompt for their input, as at a terminal
    Dialogue,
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
        Kind::Interactive => {
            (files!("interactive": "problem.toml", "statement.md", "reference.rs", "interactor.rs"), "10 7\n", "")
        }
        Kind::Suite => (
            files!("suite": "problem.toml", "statement.md", "suite/test_averages.py", "reference/averages.py", "starter/averages.py"),
            "",
            "",
        ),
        Kind::Arguments => (
            files!("arguments": "problem.toml", "statement.md", "reference.rs", "tests/sample/01.toml",
                "tests/sample/01.ans", "tests/sample/01.files/in.txt", "tests/sample/01.after/out.txt",
                "tests/secret/missing.toml", "tests/secret/usage.toml"),
            "",
            "",
        ),
        Kind::Dialogue => (
            files!("dialogue": "problem.toml", "statement.md", "reference.rs", "tests/sample/01.in",
                "tests/sample/01.ans", "tests/secret/bounds.in", "tests/secret/bounds.ans"),
            "",
            "",
        ),
    };
    let mut problem = NewProblem::default();
    for (name, text) in files {
        let text = match *name {
            "problem.toml" => format!("title = {}\n{text}", quoted(title)),
            // No reader sees a comment, so the example's statement never passes for that of another problem.
            "statement.md" => {
                format!("# {title}\n\n<!-- Write the statement here. The example's would be:\n{text}-->\n")
            }
            _ => (*text).to_owned(),
        };
        problem.add(name, text);
    }
    if kind == Kind::Suite {
        return problem;
    }
    if input.is_empty() {
        problem.add(format!("tests/{MANIFEST_FILE}"), answers_among(files).text());
        return problem;
    }
    for (extension, text) in [("in", input), ("ans", answer)].into_iter().filter(|(_, text)| !text.is_empty()) {
        problem.add(format!("tests/{STAND_IN_SAMPLE}.{extension}"), text);
    }
    // The sample is listed as generated, so `judge gen` renews it for whatever the problem becomes.
    let [input, answer] = [input, answer].map(|text| Fingerprint::of(text.as_bytes()));
    let manifest = Manifest([(STAND_IN_SAMPLE.into(), Entry::generated(input, answer, None))].into());
    problem.add(format!("tests/{MANIFEST_FILE}"), manifest.text());
    problem
}

/// Lists what hand-made cases expect as generated, so that `judge gen` renews it when the reference changes.
fn answers_among(files: &[(&str, &str)]) -> Manifest {
    let mut manifest = Manifest::default();
    for (path, text) in files {
        let (name, fingerprint) = (path.trim_start_matches("tests/"), Fingerprint::of(text.as_bytes()));
        if let Some((case, file)) = name.split_once(".after/") {
            manifest.0.entry(case.into()).or_default().after.insert(file.into(), fingerprint);
        } else if let Some(case) = name.strip_suffix(".ans") {
            manifest.0.entry(case.into()).or_default().answer = fingerprint;
        }
    }
    manifest
}
