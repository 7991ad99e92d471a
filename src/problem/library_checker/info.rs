//! `info.toml`, as Library Checker writes it. Keys that change no verdict are passed over.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::text::settings::Mistake;
use crate::verdict::Verdict::{Accepted, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::verdict::{Expectation, Requirement, Verdict, Verdicts};

pub const INFO_FILE: &str = "info.toml";

#[derive(Deserialize)]
pub struct Info {
    pub title: Option<String>,
    timelimit: Spanned<f64>,
    pub checker: Option<String>,
    pub verifier: Option<String>,
    pub tests: Vec<Tests>,
    #[serde(default)]
    pub solutions: Vec<Solution>,
    #[serde(default)]
    params: BTreeMap<String, Spanned<Value>>,
}

/// A generator, or the stem of stored inputs.
#[derive(Deserialize)]
pub struct Tests {
    pub name: String,
    pub number: Spanned<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Solution {
    pub name: String,
    pub function: bool,
    expect: Option<Status>,
    /// The older way to expect WA.
    wrong: bool,
    allow_wa: bool,
    allow_tle: bool,
    allow_re: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Status {
    Ac,
    Wa,
    Tle,
    Re,
}

impl Info {
    pub fn time_limit(&self) -> Result<Duration, Mistake> {
        let seconds = Some(*self.timelimit.get_ref()).filter(|seconds| (0.001..=86_400.0).contains(seconds));
        let unfit = || Mistake::at(&self.timelimit, "give the time limit in seconds, from 0.001 to 86400");
        seconds.map(Duration::from_secs_f64).ok_or_else(unfit)
    }

    /// The text of `params.h`.
    pub fn macros(&self) -> Result<String, Mistake> {
        let define = |(name, value): (&String, &Spanned<Value>)| match value.get_ref() {
            Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
            Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
            Value::String(text) => Ok(format!("#define {name} \"{text}\"\n")),
            _ => Err(Mistake::at(value, "a parameter becomes a macro, so give a number or a string")),
        };
        self.params.iter().map(define).collect()
    }
}

impl Solution {
    pub fn model() -> Self {
        Self { name: "correct.cpp".into(), ..Self::default() }
    }

    pub fn expected(&self) -> Expectation {
        let expect = self.expect.or(self.wrong.then_some(Status::Wa));
        let allowed = [(self.allow_wa, Status::Wa), (self.allow_tle, Status::Tle), (self.allow_re, Status::Re)];
        let allowed = allowed.into_iter().filter_map(|(allowed, status)| allowed.then_some(status));
        let permitted = [Status::Ac].into_iter().chain(expect).chain(allowed);
        Expectation::requiring([Requirement {
            permitted: Verdicts::of(permitted.flat_map(Status::verdicts)),
            required: expect.map(|status| Verdicts::of(status.verdicts())),
            ..Requirement::new("info.toml")
        }])
    }
}

impl Status {
    /// The format has no memory limit, so a program that passes ours would there go on until it crashes or times out.
    fn verdicts(self) -> Vec<Verdict> {
        match self {
            Self::Ac => vec![Accepted],
            Self::Wa => vec![WrongAnswer],
            Self::Tle => vec![TimeLimit, MemoryLimit],
            Self::Re => vec![RuntimeError, MemoryLimit],
        }
    }
}
