//! Asks a package's grader for the result of a group: a line such as `WA 0` for each member in, and one line out.

use super::{Fault, Judge, Run};
use crate::executor::job::Caching;
use crate::problem::{Grader, Limits, OWN_LIMITS};
use crate::store::Data;
use crate::text::excerpt::{shorten, text_of};
use crate::verdict::Verdict;

const LIMITS: Limits = Limits { output: bytesize::ByteSize::mib(8), ..OWN_LIMITS };

impl Judge<'_> {
    pub(super) fn grade(&self, grader: &Grader, members: &[(Verdict, f64)]) -> Result<(Verdict, f64), Fault> {
        let program = self.build_listed(&grader.listing)?;
        let lines: String = members.iter().map(|(verdict, score)| format!("{} {score}\n", code(*verdict))).collect();
        let mut run = Run { arguments: grader.arguments.clone(), ..Run::new(Data::new(lines), LIMITS) };
        loop {
            let ran = self.run(&program, run.clone())?;
            let cause = if ran.ruling.is_accepted() {
                let said = text_of(&self.store.read(&ran.outcome.output())?);
                match answer(&said) {
                    Some(answer) => return Ok(answer),
                    None => format!("it printed {:?}, and must print one line such as `AC 10`", shorten(&said, 60)),
                }
            } else {
                ran.ruling.message
            };
            // A fault is never taken from the cache.
            if !ran.outcome.cached {
                return Err(Fault::ToolFailed { role: "grader", path: program.path.clone(), cause });
            }
            run.caching = Caching::Refresh;
        }
    }
}

/// Graders know only four verdicts.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
        Verdict::OutputLimit => "WA",
        other => other.code(),
    }
}

fn answer(said: &str) -> Option<(Verdict, f64)> {
    let [verdict, score] = said.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let verdict = if verdict == "RTE" { Some(Verdict::RuntimeError) } else { Verdict::named(verdict) };
    verdict
        .filter(|verdict| *verdict != Verdict::CompileError)
        .zip(score.parse().ok().filter(|score: &f64| score.is_finite()))
}
