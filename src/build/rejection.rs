//! Explains why a compiler left no program.

use bytesize::ByteSize;

use super::error::BuildError;
use super::names::Names;
use crate::executor::job::{Job, Outcome};
use crate::language::{Language, Symptoms};
use crate::verdict::{Verdict, rule};

#[derive(Default)]
pub(super) struct Rejection {
    pub diagnostics: String,
    /// It was stopped at a limit, which says nothing of the dialect that the code is in.
    pub hit_limit: bool,
    pub cached: bool,
    /// Why the code may not be to blame, such as a library that the build went without. It takes the place of CE.
    pub fault: Option<BuildError>,
}

impl Rejection {
    /// The line that best stands for all the diagnostics.
    pub fn first_error(&self) -> &str {
        let mut lines = self.diagnostics.lines();
        lines.clone().find(|line| line.contains("error:")).or_else(|| lines.next()).unwrap_or_default()
    }

    pub fn of(job: &Job, outcome: &Outcome, language: &Language, names: &Names) -> Self {
        let said = format!("{}{}", names.present(language, &outcome.stderr), names.present(language, &outcome.stdout));
        let out_of_memory = language.symptoms(&said).out_of_memory || said.contains("out of memory allocating");
        let ruling = rule(job, outcome, &Symptoms::default());
        let limit = match ruling.verdict {
            Verdict::MemoryLimit => format!("the compiler passed its memory limit of {}", job.limits.memory),
            Verdict::TimeLimit => {
                format!("the compiler passed its time limit of {}", humantime::format_duration(job.limits.cpu))
            }
            Verdict::OutputLimit if outcome.wrote_too_much(job) => {
                format!("the compiler's messages passed their output limit of {}", job.limits.output)
            }
            _ if outcome.measurement.excess.is_some() || ruling.verdict == Verdict::OutputLimit => {
                format!("the compiler {}", ruling.message)
            }
            _ if out_of_memory && outcome.measurement.memory > ByteSize(job.limits.memory.as_u64() / 2) => {
                format!("the compiler ran out of memory, near its memory limit of {}", job.limits.memory)
            }
            _ if said.trim().is_empty() => format!("the compiler failed without a word: {}", ruling.message),
            _ => String::new(),
        };
        let diagnostics = format!("{limit}\n{said}").trim_matches('\n').to_owned();
        Self { diagnostics, hit_limit: !limit.is_empty(), cached: outcome.cached, fault: None }
    }
}
