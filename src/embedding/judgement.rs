//! What the library tells of one submission.

use std::fmt;
use std::time::Duration;

use super::Error;
use crate::event::{CaseResult, Event};
use crate::report::PLAIN_WIDTH;
use crate::report::{Human, Report};
use crate::verdict;

/// What became of a submission, or of one case. A fault of the judge is none of these, but an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// AC
    Accepted,
    /// WA
    WrongAnswer,
    /// TLE
    TimeLimit,
    /// MLE
    MemoryLimit,
    /// OLE
    OutputLimit,
    /// RE
    RuntimeError,
    /// CE, which a syntax error is in every language.
    CompileError,
}

/// The result of one submission. `Display` gives what `judge run` would print, as plain text, hidden cases included.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// That of the first case that failed, unless a package's rules say otherwise.
    pub verdict: Verdict,
    /// Whether it was accepted, or else got what it declares in a comment such as `// judge: expect WA`.
    pub as_expected: bool,
    /// The points that it earned.
    pub score: f64,
    /// What the problem is worth: 100, unless its groups have points.
    pub max_score: f64,
    /// The compiler's diagnostics, or what went wrong on the case that gave the verdict.
    pub message: String,
    /// Those that were run, in the problem's order.
    pub cases: Vec<Case>,
    explanation: String,
}

/// The result of one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Such as `sample/01`.
    pub name: String,
    /// Never [`Verdict::CompileError`].
    pub verdict: Verdict,
    /// The CPU time, which the time limit is for.
    pub cpu: Duration,
    /// The peak resident size.
    pub memory_bytes: u64,
    /// What went wrong, if anything did.
    pub message: String,
}

impl Verdict {
    fn of(verdict: verdict::Verdict) -> Option<Self> {
        match verdict {
            verdict::Verdict::Accepted => Some(Self::Accepted),
            verdict::Verdict::WrongAnswer => Some(Self::WrongAnswer),
            verdict::Verdict::TimeLimit => Some(Self::TimeLimit),
            verdict::Verdict::MemoryLimit => Some(Self::MemoryLimit),
            verdict::Verdict::OutputLimit => Some(Self::OutputLimit),
            verdict::Verdict::RuntimeError => Some(Self::RuntimeError),
            verdict::Verdict::CompileError => Some(Self::CompileError),
            verdict::Verdict::JudgeError => None,
        }
    }
}

impl Judgement {
    /// From the events of judging one submission.
    pub(super) fn of(events: Vec<Event>) -> Result<Self, Error> {
        let mut styled = Vec::new();
        let mut report = Human::new(&mut styled, PLAIN_WIDTH);
        let mut shown = events.iter().filter(|event| !matches!(event, Event::Finished { .. }));
        shown.try_for_each(|event| report.event(event)).map_err(Error::undecided)?;
        let explanation = anstream::adapter::strip_str(&String::from_utf8_lossy(&styled)).to_string();
        let explanation = explanation.trim_end();

        let judged = events.into_iter().find_map(|event| {
            let Event::Judged(result) = event else { return None };
            Some(Self {
                verdict: Verdict::of(result.verdict)?,
                as_expected: result.is_as_expected(),
                score: result.score,
                max_score: result.max_score,
                message: result.message,
                cases: result.cases.into_iter().map(Case::of).collect::<Option<_>>()?,
                explanation: explanation.to_owned(),
            })
        });
        judged.ok_or_else(|| Error::undecided(explanation))
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.explanation)
    }
}

impl Case {
    fn of(CaseResult { name, verdict, cpu, memory, message, .. }: CaseResult) -> Option<Self> {
        Some(Self { name, verdict: Verdict::of(verdict)?, cpu, memory_bytes: memory.as_u64(), message })
    }
}
