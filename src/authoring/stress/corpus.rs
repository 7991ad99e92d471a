//! The inputs worth changing a little: a few for each kind of answer at each size, so that rare answers get their turn.

use std::collections::BTreeMap;

use crate::authoring::inputs::Probe;
use crate::authoring::inputs::SMALL_ELEMENTS;
use crate::description::Random;

/// Inputs kept for one niche. New ones push out old ones, so the search drifts within it.
const KEPT: usize = 24;

/// The first so many different answers are each a kind. Later ones are told apart only by their length.
const EXACT_KINDS: usize = 48;
const LONGEST_EXACT: usize = 32;

/// A kind of answer, and a band of sizes.
pub(super) type Niche = (usize, u32);

#[derive(Default)]
pub(super) struct Corpus {
    kinds: BTreeMap<Vec<u8>, usize>,
    niches: BTreeMap<Niche, Members>,
    /// The niches that have members, each with the total weight up to and including its own.
    wheel: Vec<(Niche, u64)>,
}

#[derive(Default)]
struct Members {
    probes: Vec<Probe>,
    /// How many inputs have landed here, and how many of those were made from scratch.
    seen: u64,
    drawn: u64,
    added: usize,
}

impl Corpus {
    /// Counts an input that passed, and gives its niche if it is worth keeping.
    pub fn note(&mut self, probe: &Probe, answer: &[u8], drawn: bool, random: &mut Random) -> Option<Niche> {
        probe.input.as_ref().filter(|_| probe.elements <= SMALL_ELEMENTS)?;
        let next = self.kinds.len();
        if next < EXACT_KINDS && answer.len() <= LONGEST_EXACT && !self.kinds.contains_key(answer) {
            self.kinds.insert(answer.to_vec(), next);
        }
        let kind = self.kinds.get(answer).copied().unwrap_or(EXACT_KINDS + (answer.len() + 1).pow(2).ilog2() as usize);
        let niche = (kind, probe.elements.max(1).pow(4).ilog2());
        let members = self.niches.entry(niche).or_default();
        members.seen += 1;
        members.drawn += u64::from(drawn);
        // Keeping one may cost a run of the validator, so a crowded niche takes few.
        random.one_in(members.seen.isqrt().div_ceil(2) as usize).then_some(niche)
    }

    pub fn keep(&mut self, niche: Niche, probe: Probe) {
        let members = self.niches.entry(niche).or_default();
        match members.probes.get_mut(members.added % KEPT) {
            Some(oldest) => *oldest = probe,
            None => members.probes.push(probe),
        }
        members.added += 1;
    }

    /// Weighs the niches anew: the less often drawing reaches one, and the smaller its inputs, the more it counts.
    pub fn weigh(&mut self) {
        let mut total = 0;
        let filled = self.niches.iter().filter(|(_, members)| !members.probes.is_empty());
        self.wheel = filled
            .map(|(niche, members)| {
                total += (1 << 30) / (4 + members.drawn).isqrt() / members.probes[0].elements.max(16).pow(2);
                (*niche, total)
            })
            .collect();
    }

    pub fn pick(&self, random: &mut Random) -> Option<&Probe> {
        let point = random.between(0, self.wheel.last()?.1 as i64 - 1) as u64;
        let (niche, _) = self.wheel.get(self.wheel.partition_point(|(_, total)| *total <= point))?;
        let probes = &self.niches[niche].probes;
        probes.get(random.below(probes.len()))
    }
}
