//! A throwaway workspace, and the judge's runs in it.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use judge::internals::Random;
use serde::Deserialize;

use crate::Fallible;
use crate::measure::{Figures, measure};

pub const SUM: &str = include_str!("programs/sum.c");
/// Wrong on every case of [`Site::sum_problem`].
pub const NOISY: &str = include_str!("programs/noisy.c");

/// Roomy, so that a busy machine changes no verdict.
pub const LIMITS: &str = "time_limit = '20s'\nmemory_limit = '512MiB'\noutput_limit = '2GiB'\n";

pub struct Site {
    judge: PathBuf,
    cache: PathBuf,
    folder: tempfile::TempDir,
    pub random: Random,
}

/// The part of the JSON report that is checked.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Document {
    pub submissions: Vec<Submission>,
    pub counterexample: Option<Counterexample>,
    pub search: Option<Search>,
}

#[derive(Deserialize)]
pub struct Submission {
    pub cases: Vec<Case>,
}

#[derive(Deserialize)]
pub struct Case {
    pub verdict: String,
    pub cpu_ms: f64,
}

#[derive(Deserialize)]
pub struct Counterexample {
    pub input: String,
}

#[derive(Deserialize)]
pub struct Search {
    pub inputs: usize,
}

/// How many cases get AC, and how many WA.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally(pub usize, pub usize);

impl Site {
    pub fn new(judge: &Path, cache: &Path, random: Random) -> Fallible<Self> {
        let site = Self { judge: judge.into(), cache: cache.into(), folder: tempfile::tempdir()?, random };
        site.write("judge.toml", "cache_size = '20GiB'\n")?;
        Ok(site)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Fallible<()> {
        let path = self.path(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, text)?)
    }

    /// The C program with a change that keeps it from sharing a build or results with any other.
    pub fn salted(&mut self, program: &str) -> String {
        format!("{program}\nunsigned long long salt = {}u;\n", self.random.seed())
    }

    pub fn numbers(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.random.between(-1_000_000_000, 1_000_000_000)).collect()
    }

    pub fn case(&self, problem: &str, name: &str, input: &str, answer: i64) -> Fallible<()> {
        self.write(&format!("problems/{problem}/tests/{name}.in"), input)?;
        self.write(&format!("problems/{problem}/tests/{name}.ans"), &format!("{answer}\n"))
    }

    /// A stdin/stdout problem that [`SUM`] solves. A tenth of its cases are public, and only `distinct` of them differ.
    pub fn sum_problem(&mut self, id: &str, cases: usize, distinct: usize) -> Fallible<()> {
        self.write(&format!("problems/{id}/problem.toml"), LIMITS)?;
        let name = |case: usize| format!("{}/{case}", if case.is_multiple_of(10) { "sample" } else { "secret" });
        for case in 0..distinct {
            let numbers = self.numbers(10);
            self.case(id, &name(case), &format!("10\n{}\n", joined(&numbers, " ")), numbers.iter().sum())?;
        }
        for (case, ending) in (distinct..cases).flat_map(|case| [(case, "in"), (case, "ans")]) {
            let file = |case| self.path(&format!("problems/{id}/tests/{}.{ending}", name(case)));
            fs::hard_link(file(case % distinct), file(case))?;
        }
        Ok(())
    }

    /// Runs the judge with these words, and fails unless it exits with `code`.
    pub fn run(&self, words: &str, code: i32) -> Fallible<(Figures, Document)> {
        let (stdout, stderr) = (self.path(".stdout"), self.path(".stderr"));
        let mut command = Command::new(&self.judge);
        command.args(words.split_whitespace()).args(["--format", "json"]).current_dir(&self.folder);
        command.env("JUDGE_CACHE_DIR", &self.cache).env_remove("GITHUB_ACTIONS");
        let (status, figures) = measure(command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?))?;
        if status.code() != Some(code) {
            let said = fs::read_to_string(stderr)? + &fs::read_to_string(stdout)?;
            return Err(
                format!("`judge {words}` ended with {status}: {}", judge::internals::shorten(&said, 1000)).into()
            );
        }
        Ok((figures, serde_json::from_reader(BufReader::new(File::open(stdout)?))?))
    }

    /// A run in which all goes as expected, and the cases get these verdicts.
    pub fn judge(&self, words: &str, wanted: Tally) -> Fallible<Figures> {
        let (figures, document) = self.run(words, 0)?;
        let cases = || document.submissions.iter().flat_map(|submission| &submission.cases);
        let count = |verdict: &str| cases().filter(|case| case.verdict == verdict).count();
        let found = Tally(count("AC"), count("WA"));
        if found != wanted {
            return Err(format!("`judge {words}` gave (AC, WA) as {found:?}, and should give {wanted:?}").into());
        }
        Ok(figures)
    }
}

pub fn joined(numbers: &[i64], separator: &str) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(separator)
}
