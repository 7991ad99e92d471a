//! Splits submissions among the jobs of a CI matrix. Every job works out the same split by itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::workspace::{Found, Submission};

/// A build is reckoned to take as long as this many cases. No time is measured, since jobs would not agree on it.
const BUILD_COST: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    /// The costliest submission left goes to the shard with the least work. The first shard has the unmatched files.
    pub(super) fn keep_own(self, Found { submissions, unmatched, .. }: &mut Found) {
        let cost = |submission: &Submission| BUILD_COST + submission.problem.cases.len();
        let mut order: Vec<(usize, &Submission)> = submissions.iter().enumerate().collect();
        order.sort_by_key(|(_, one)| (Reverse(cost(one)), &one.problem.id, &one.source.path));
        let mut loads: BinaryHeap<_> = (1..=self.count.min(order.len())).map(|number| Reverse((0, number))).collect();
        let mut is_own = vec![false; order.len()];
        for (index, submission) in order {
            let Some(Reverse((load, number))) = loads.pop() else { break };
            is_own[index] = number == self.number;
            loads.push(Reverse((load + cost(submission), number)));
        }
        let mut is_own = is_own.into_iter();
        submissions.retain(|_| is_own.next() == Some(true));
        unmatched.retain(|_| self.number == 1);
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("write K/N with K from 1 to N, as in 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}
