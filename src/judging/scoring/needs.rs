//! Which cases a submission's verdict and score may still need, from the failures that are known so far.
//!
//! Failures may be noted in any order. A case is given up only if it would be left out whatever the others get.

use super::{Rubric, Seat};
use crate::problem::Blame;

pub struct Needs<'a> {
    rubric: &'a Rubric,
    /// One for each subtask.
    states: Vec<State>,
}

#[derive(Clone, Default)]
struct State {
    /// The position of its earliest member that is sure to be rejected, and how many there are.
    first_rejected: Option<usize>,
    rejections: usize,
    is_rejected: bool,
    /// Whether some case in it is sure not to be accepted.
    has_failed: bool,
    is_blocked: bool,
}

impl<'a> Needs<'a> {
    pub fn new(rubric: &'a Rubric) -> Self {
        Self { rubric, states: vec![State::default(); rubric.nodes.len()] }
    }

    pub fn note_failure(&mut self, case: usize) {
        let (mut rejects, mut is_news) = (true, false);
        for Seat { node, position } in self.rubric.seats_of(case) {
            let (state, node) = (&mut self.states[node], &self.rubric.nodes[node]);
            is_news |= !std::mem::replace(&mut state.has_failed, true);
            if !rejects {
                continue;
            }
            state.first_rejected = Some(state.first_rejected.map_or(position, |first| first.min(position)));
            state.rejections += 1;
            let rules = &node.rules;
            let none_is_accepted = state.rejections == node.slots.len() || rules.stops && position == 0;
            rejects = !state.is_rejected
                && rules.grader.is_none()
                && rules.blame != Blame::Nobody
                && (none_is_accepted || !rules.accepts_any && !rules.last_only);
            state.is_rejected |= rejects;
        }
        if is_news && !self.rubric.scheme.runs_blocked {
            self.block_dependents();
        }
    }

    /// A subtask comes after those that it depends on, so one sweep is enough.
    fn block_dependents(&mut self) {
        for (index, node) in self.rubric.nodes.iter().enumerate() {
            if node.depends_on.iter().any(|earlier| self.states[*earlier].has_failed) {
                (self.states[index].is_blocked, self.states[index].has_failed) = (true, true);
            }
        }
    }

    pub fn includes(&self, case: usize) -> bool {
        self.rubric.seats_of(case).all(|Seat { node, position }| {
            let State { first_rejected, is_blocked, .. } = self.states[node];
            let is_cut_off =
                self.rubric.nodes[node].rules.stops && first_rejected.is_some_and(|first| first < position);
            !is_blocked && !is_cut_off
        })
    }
}
