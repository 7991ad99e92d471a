//! Which cases must still be run, past a solution's first failure, to tell whether its requirements hold.
//!
//! A requirement is followed through its cases in order. It is settled by a verdict that it does not permit, or once a
//! case has failed and all that it asks for has been seen. Results may come in any order: each can only settle it sooner.

use super::{Expectation, Requirement, Verdict};

pub struct Inquiry<'a>(Vec<(&'a Requirement, Firsts)>);

/// The place of the earliest case known to be of each kind.
#[derive(Clone, Copy)]
struct Firsts {
    failed: usize,
    forbidden: usize,
    required: usize,
    message: usize,
}

const NONE_YET: usize = usize::MAX;

impl<'a> Inquiry<'a> {
    pub fn new(expectation: &'a Expectation) -> Self {
        let start = |requirement: &'a Requirement| {
            let required = if requirement.required.is_some() { NONE_YET } else { 0 };
            let message = if requirement.message.is_some() { NONE_YET } else { 0 };
            (requirement, Firsts { failed: NONE_YET, forbidden: NONE_YET, required, message })
        };
        Self(expectation.requirements.iter().map(start).collect())
    }

    pub fn note(&mut self, place: usize, case: &str, verdict: Verdict, message: &str) {
        for (requirement, firsts) in self.0.iter_mut().filter(|(requirement, _)| requirement.covers(case)) {
            let kinds = [
                (&mut firsts.failed, verdict != Verdict::Accepted),
                (&mut firsts.forbidden, !requirement.permitted.contains(verdict)),
                (&mut firsts.required, requirement.required.as_ref().is_some_and(|wanted| wanted.contains(verdict))),
                (&mut firsts.message, requirement.message.as_ref().is_some_and(|wanted| message.contains(wanted))),
            ];
            kinds.into_iter().filter(|(_, is_one)| *is_one).for_each(|(first, _)| *first = place.min(*first));
        }
    }

    pub fn needs(&self, place: usize, case: &str) -> bool {
        self.0.iter().any(|(requirement, Firsts { failed, forbidden, required, message })| {
            place <= *forbidden.min(failed.max(required).max(message)) && requirement.covers(case)
        })
    }
}
