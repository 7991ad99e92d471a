//! Goes through a rubric in order, and makes each subtask's result from those of its members.

use std::collections::BTreeMap;

use super::{Node, Rubric, Slot, marks};
use crate::event::{CaseResult, GroupScore};
use crate::problem::{Blame, Combine, Grader, PLAIN_POINTS, Subtask, WHOLE_GROUP};
use crate::verdict::Verdict::{self, Accepted, JudgeError};

const WORST_FIRST: [Verdict; 5] =
    [Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::TimeLimit, Verdict::OutputLimit, Verdict::WrongAnswer];

/// Has a grader make one verdict and score of these, or says why it could not.
pub type AskGrader<'a> = &'a dyn Fn(&Grader, &[(Verdict, f64)]) -> Result<(Verdict, f64), String>;

/// What a submission earned.
#[derive(Debug, PartialEq)]
pub struct Sheet {
    /// With its message, unless the first case that failed gives them.
    pub verdict: Option<(Verdict, String)>,
    pub score: f64,
    pub groups: Vec<GroupScore>,
    /// The score of every subtask, listed or not.
    pub subtotals: Vec<(String, f64)>,
    /// For each case, whether it had a say.
    pub counted: Vec<bool>,
}

/// The result of a case or a subtask.
#[derive(Clone)]
struct Outcome {
    verdict: Verdict,
    score: f64,
    message: String,
}

#[derive(Clone, Default)]
struct Tally {
    score: f64,
    /// Whether every case in it was accepted.
    passed: bool,
    blocked_by: Option<usize>,
}

struct Walk<'a> {
    rubric: &'a Rubric,
    results: &'a BTreeMap<usize, CaseResult>,
    ask: AskGrader<'a>,
    counted: Vec<bool>,
    tallies: Vec<Tally>,
}

impl Rubric {
    /// `results` are by their cases' places. With none, as after a compile error, nothing is earned.
    pub fn sheet(&self, results: &BTreeMap<usize, CaseResult>, ask: AskGrader<'_>) -> Sheet {
        let (counted, tallies) = (vec![false; self.seats.len()], vec![Tally::default(); self.nodes.len()]);
        let mut walk = Walk { rubric: self, results, ask, counted, tallies };
        let Outcome { verdict, score, message } = walk.subtask(0);
        let is_own_fault = verdict == JudgeError && results.values().all(|result| result.verdict != JudgeError);
        let tallied = || self.nodes.iter().zip(&walk.tallies);
        let part = |(node, tally): (&Node, &Tally)| GroupScore {
            name: node.rules.name.clone(),
            score: tally.score,
            max_score: node.ceiling,
            per_case: !matches!(node.rules.combine, Combine::AllOrNothing | Combine::Min),
            case_count: self.case_count(node),
            blocked_by: tally.blocked_by.map(|earlier| self.nodes[earlier].rules.name.clone()),
        };
        let mut sheet = Sheet {
            verdict: (self.scheme.graded || is_own_fault).then_some((verdict, message)),
            score,
            groups: tallied().filter(|(node, _)| node.rules.listed).map(part).collect(),
            subtotals: tallied().map(|(node, tally)| (node.rules.name.clone(), tally.score)).collect(),
            counted: walk.counted,
        };
        if !self.scheme.scored {
            sheet.score = if verdict == Accepted { PLAIN_POINTS } else { 0.0 };
            let (name, whole) = (WHOLE_GROUP.into(), part((&self.nodes[0], &Tally::default())));
            sheet.groups =
                vec![GroupScore { name, score: sheet.score, max_score: PLAIN_POINTS, per_case: false, ..whole }];
        }
        sheet
    }

    fn case_count(&self, node: &Node) -> usize {
        node.slots
            .iter()
            .map(|slot| if let Slot::Node(inner) = slot { self.case_count(&self.nodes[*inner]) } else { 1 })
            .sum()
    }
}

impl Walk<'_> {
    fn subtask(&mut self, index: usize) -> Outcome {
        let node = &self.rubric.nodes[index];
        let blocked_by = node.depends_on.iter().copied().find(|earlier| !self.tallies[*earlier].passed);
        let (mut outcomes, mut passed) = (Vec::new(), blocked_by.is_none());
        for slot in node.slots.iter().filter(|_| blocked_by.is_none() || self.rubric.scheme.runs_blocked) {
            let outcome = self.member(*slot);
            let is_accepted = outcome.verdict == Accepted;
            passed &= if let Slot::Node(inner) = slot { self.tallies[*inner].passed } else { is_accepted };
            outcomes.push(outcome);
            if node.rules.stops && !is_accepted {
                break;
            }
        }
        let outcome =
            if blocked_by.is_some() || self.results.is_empty() { unearned() } else { self.merge(node, &outcomes) };
        let passed = passed && outcomes.len() == node.slots.len();
        self.tallies[index] = Tally { score: outcome.score, passed, blocked_by };
        outcome
    }

    fn member(&mut self, slot: Slot) -> Outcome {
        match slot {
            Slot::Node(inner) => self.subtask(inner),
            Slot::Case(index, worth) => {
                self.counted[index] = true;
                self.results.get(&index).map_or_else(unearned, |result| match marks::score(worth, result) {
                    Ok(score) => Outcome { verdict: result.verdict, score, message: result.message.clone() },
                    Err(message) => Outcome { verdict: JudgeError, score: 0.0, message },
                })
            }
        }
    }

    fn merge(&self, node: &Node, outcomes: &[Outcome]) -> Outcome {
        let rules = &node.rules;
        let heeded = if rules.last_only { &outcomes[outcomes.len().saturating_sub(1)..] } else { outcomes };
        let fault = |message| Outcome { verdict: JudgeError, score: 0.0, message };
        let (verdict, score) = match &rules.grader {
            _ if outcomes.iter().any(|outcome| outcome.verdict == JudgeError) => (JudgeError, combine(node, heeded)),
            Some(grader) => {
                let lines: Vec<_> = outcomes.iter().map(|outcome| (outcome.verdict, outcome.score)).collect();
                match (self.ask)(grader, &lines) {
                    Ok(answer) => answer,
                    Err(cause) => return fault(cause),
                }
            }
            None => (blame(rules, heeded), combine(node, heeded)),
        };
        if verdict != Accepted {
            let culprit = heeded.iter().chain(outcomes).find(|outcome| outcome.verdict == verdict);
            let by_grader = || format!("the grader gave {verdict} for {}", rules.name);
            let message = culprit.map_or_else(by_grader, |culprit| culprit.message.clone());
            if let Some(score) = rules.rejected.or((verdict == JudgeError).then_some(score)) {
                return Outcome { verdict, score, message };
            }
            return bounded(rules, Outcome { verdict, score, message });
        }
        bounded(rules, Outcome { verdict, score, message: String::new() })
    }
}

fn bounded(rules: &Subtask, outcome: Outcome) -> Outcome {
    let (name, (least, most), score) = (&rules.name, rules.range.clone().into_inner(), outcome.score);
    match marks::within(score, least, most) {
        Some(score) => Outcome { score, ..outcome },
        None => {
            let advice = "correct that range, or the points of what is in it";
            let message = format!("`{name}` scored {score}, and may score from {least} to {most}; {advice}");
            Outcome { verdict: JudgeError, score: 0.0, message }
        }
    }
}

fn unearned() -> Outcome {
    Outcome { verdict: Verdict::WrongAnswer, score: 0.0, message: String::new() }
}

fn blame(rules: &Subtask, outcomes: &[Outcome]) -> Verdict {
    let mut verdicts = outcomes.iter().map(|outcome| outcome.verdict);
    let found = match rules.blame {
        _ if rules.accepts_any && verdicts.clone().any(|verdict| verdict == Accepted) => None,
        Blame::Nobody => None,
        Blame::First => verdicts.find(|verdict| *verdict != Accepted),
        Blame::Worst => WORST_FIRST.into_iter().find(|worst| verdicts.clone().any(|verdict| verdict == *worst)),
    };
    found.unwrap_or(Accepted)
}

fn combine(node: &Node, outcomes: &[Outcome]) -> f64 {
    let (most, scores) = (node.rules.most(), outcomes.iter().map(|outcome| outcome.score));
    match node.rules.combine {
        Combine::AllOrNothing if outcomes.iter().all(|outcome| outcome.verdict == Accepted) => most,
        Combine::AllOrNothing => 0.0,
        Combine::Shares if !outcomes.is_empty() => {
            let count = node.slots.len() as f64;
            let (whole, partial): (Vec<f64>, Vec<f64>) = scores.partition(|score| *score == most / count);
            most * (whole.len() as f64 / count) + Combine::Sum.of(partial)
        }
        Combine::Weighted if !outcomes.is_empty() => {
            let worth = |slot: &Slot| if let Slot::Case(_, worth) = slot { worth.accepted } else { 0.0 };
            most * (scores.sum::<f64>() / node.slots.iter().map(worth).sum::<f64>())
        }
        other => other.of(scores.collect()),
    }
}
