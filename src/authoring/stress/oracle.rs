//! What is true of a problem, whichever program is on trial: which inputs are valid, and what their answers are.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use bytesize::ByteSize;

use super::Secrets;
use super::batch::{self, Replies};
use super::inputs::{Probe, Supply};
use crate::authoring::generate::Validator;
use crate::build::Program;
use crate::executor::Wanted;
use crate::judging::{Fault, Judge, Suite};
use crate::problem::{Limits, Problem};
use crate::verdict::Verdict;

/// Answers are remembered up to about this total.
const MEMORY: ByteSize = ByteSize::mib(128);
const ENTRY_OVERHEAD: u64 = 96;

pub struct Oracle<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) suite: Suite,
    pub(super) supply: Supply<'a>,
    /// The truth is a brute force, so inputs stay small.
    pub small: bool,
    /// These count as invalid.
    pub secrets: Arc<Secrets>,
    truth: Arc<Program>,
    validator: Validator<'a>,
    known: Mutex<Known>,
}

#[derive(Clone, Debug)]
pub(super) enum Answer {
    Given(Arc<[u8]>),
    Failed {
        slow: bool,
        cause: Arc<str>,
    },
    /// It comes after an input that the truth was too slow for.
    NotAsked,
}

#[derive(Default)]
struct Known {
    /// By the input, and by whether it had a process to itself.
    answers: HashMap<(u128, bool), Answer>,
    size: u64,
}

impl<'a> Oracle<'a> {
    /// `truth` is the problem's reference, or any program to stand in for it.
    pub fn new(judge: &'a Judge<'a>, problem: &Arc<Problem>, truth: Arc<Program>) -> Result<Self, Fault> {
        let suite = Suite::bare(problem.clone());
        suite.tools(judge)?;
        let (supply, validator) = (Supply::new(judge, problem)?, Validator::build(judge, problem)?);
        Ok(Self {
            judge,
            suite,
            supply,
            small: false,
            secrets: Arc::default(),
            truth,
            validator,
            known: Mutex::default(),
        })
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.suite.problem
    }

    /// A probe was drawn within the bounds, but is read back, in case its type or the layout cannot hold a value.
    pub(super) fn is_valid(&self, probe: &Probe) -> Result<bool, Fault> {
        Ok(!self.secrets.include(&probe.text)
            && self.validator.objection(self.problem().description.as_ref(), &probe.text)?.is_none())
    }

    /// One for each probe. Unless they go `together`, each answer comes from a fresh process.
    pub(super) fn answers(&self, probes: &[&Probe], together: bool, wanted: Wanted) -> Result<Vec<Answer>, Fault> {
        let key = |index: usize| (probes[index].key, !together);
        let mut answers: Vec<Answer> = {
            let known = self.known.lock().unwrap();
            (0..probes.len()).map(|index| known.answers.get(&key(index)).cloned().unwrap_or(Answer::NotAsked)).collect()
        };
        let first_slow = |answers: &[Answer]| answers.iter().position(Answer::is_slow).unwrap_or(answers.len());
        let missing: Vec<usize> =
            (0..first_slow(&answers)).filter(|index| matches!(answers[*index], Answer::NotAsked)).collect();
        let mut done = 0;
        while done < missing.len() {
            let asked = if together { &missing[done..] } else { &missing[done..=done] };
            let learnt = self.ask(asked.iter().map(|index| probes[*index]), wanted)?;
            done += learnt.len();
            let mut known = self.known.lock().unwrap();
            for (index, answer) in asked.iter().zip(learnt) {
                known.keep(key(*index), &answer);
                answers[*index] = answer;
            }
            if answers[missing[done - 1]].is_slow() {
                break;
            }
        }
        // What other searches have left in memory must not change what this one sees.
        let after = first_slow(&answers) + 1;
        answers.iter_mut().skip(after).for_each(|answer| *answer = Answer::NotAsked);
        Ok(answers)
    }

    /// Answers the first probe at least. The time limit is the problem's: where the truth itself misses it, a
    /// program that does so too has done nothing wrong.
    fn ask<'p>(&self, probes: impl Iterator<Item = &'p Probe>, wanted: Wanted) -> Result<Vec<Answer>, Fault> {
        let problem = self.problem();
        let limits = Limits { time: problem.limits.time, ..Judge::reference_limits(problem) };
        let Replies { outputs, ran } = batch::run(self, &self.truth, probes, limits, wanted)?;
        let failed = |slow, cause: &str| {
            let cause = if cause.is_empty() { "it exited before the function returned" } else { cause };
            Answer::Failed { slow, cause: format!("{}: {cause}", self.truth.path.display()).into() }
        };
        // A process that stopped later may only have run out of time or memory, so that input starts the next one.
        if outputs.is_empty() {
            let slow = matches!(ran.ruling.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
            return Ok(vec![failed(slow, &ran.ruling.message)]);
        }
        let read = |output: Vec<u8>| match problem.signature.as_ref().map(|signature| signature.read_answer(&output)) {
            Some(Ok(value)) => Answer::Given(format!("{value}\n").into_bytes().into()),
            Some(Err(cause)) => failed(false, &cause.to_string()),
            None => Answer::Given(output.into()),
        };
        Ok(outputs.into_iter().map(read).collect())
    }
}

impl Answer {
    fn is_slow(&self) -> bool {
        matches!(self, Self::Failed { slow: true, .. })
    }
}

impl Known {
    fn keep(&mut self, key: (u128, bool), answer: &Answer) {
        if self.size < MEMORY.as_u64() {
            self.size += ENTRY_OVERHEAD + if let Answer::Given(text) = answer { text.len() as u64 } else { 0 };
            self.answers.insert(key, answer.clone());
        }
    }
}
