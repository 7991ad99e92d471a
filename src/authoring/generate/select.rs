//! Picks, from many candidates, the few that differ most in their answers and in how their inputs came about.
//!
//! Each candidate has traits, most of them paired with the class of its answer. The next pick is always the candidate
//! whose traits the earlier picks have least of, so a rare answer counts for as much as a common one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::candidates::Candidate;
use crate::description::Description;
use crate::problem::Recipe;

/// Up to this many different answers are each a class. Beyond it, only the frequent ones are.
const FEW_ANSWERS: usize = 12;

/// With no more classes than this, a case tells so little that the counts within its input must be varied too.
const VERDICT_LIKE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class<'a> {
    Exact(&'a [u8]),
    /// Whether the first number is negative, its binary digits, and those of the number of words.
    Rough(bool, u32, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    Class,
    Scale(u32),
    Outline(u64),
    Extent(u8),
    Palette(u8),
    Pattern(u8),
    Blend(u8, u8),
    /// A small change to the input gives an answer of this class.
    Borders(usize),
    /// In one tally: two classes, the gap between their counts, whether one is absent, and the parity of the rest.
    Balance(usize, usize, usize, i64, bool, bool),
    Answer(usize),
}

pub(super) struct Selection {
    /// For each candidate, its traits' numbers and weights. The first is its class.
    traits: Vec<Vec<(usize, u64)>>,
    count: usize,
}

/// Numbers things in the order in which they are first met.
fn number<T: Eq + std::hash::Hash>(numbers: &mut HashMap<T, usize>, thing: T) -> usize {
    let next = numbers.len();
    *numbers.entry(thing).or_insert(next)
}

impl Selection {
    pub fn new(candidates: &[Candidate], description: Option<&Description>) -> Self {
        let mut frequency = HashMap::<&[u8], usize>::new();
        candidates.iter().for_each(|candidate| *frequency.entry(&candidate.answer).or_default() += 1);
        let is_notable = |answer| frequency.len() <= FEW_ANSWERS || frequency[answer] * 40 > candidates.len().max(80);
        let (mut class_numbers, mut answers, mut numbers) = (HashMap::new(), HashMap::new(), HashMap::new());
        let classes = candidates.iter().map(|candidate| match candidate.answer.as_slice() {
            answer if is_notable(answer) => Class::Exact(answer),
            answer => rough_class(answer),
        });
        let classes: Vec<usize> = classes.map(|class| number(&mut class_numbers, class)).collect();
        let mut traits: Vec<Vec<(usize, u64)>> = Vec::with_capacity(candidates.len());
        for (candidate, &class) in candidates.iter().zip(&classes) {
            let scale = (candidate.elements.max(1) * candidate.elements.max(1)).ilog2();
            let mut paired = vec![(Trait::Class, 12), (Trait::Scale(scale), 4)];
            let mut unpaired =
                vec![(Trait::Scale(scale), 8), (Trait::Answer(number(&mut answers, &candidate.answer)), 6)];
            if let Some(Recipe::Draw { strategy, .. }) = candidate.recipe {
                let (palette, pattern) =
                    (strategy.palette.map_or(99, |p| p as u8), strategy.pattern.map_or(99, |p| p as u8));
                let kinds = [Trait::Extent(strategy.extent as u8), Trait::Palette(palette), Trait::Pattern(pattern)];
                paired.extend(kinds.map(|kind| (kind, 1)));
                unpaired.extend(kinds.map(|kind| (kind, 4)).into_iter().chain([(Trait::Blend(palette, pattern), 1)]));
            }
            // The boundary cases already have one value throughout, and more of those show little.
            let mut emphasis = 3;
            if let Some((description, input)) = description.zip(candidate.input.as_ref()) {
                let outline = Trait::Outline(description.outline(input));
                paired.push((outline, 6));
                unpaired.push((outline, 16));
                if class_numbers.len() <= VERDICT_LIKE {
                    paired.extend(balances(&description.tallies(input)).map(|balance| (balance, 6)));
                } else if description.is_monotonous(input) {
                    emphasis = 1;
                }
            }
            if let Some(parent) = candidate.parent.filter(|parent| classes[*parent] != class) {
                paired.push((Trait::Borders(classes[parent]), 3));
            }
            let paired = paired.into_iter().map(|(kind, weight)| ((Some(class), kind), weight));
            let all = paired.chain(unpaired.into_iter().map(|(kind, weight)| ((None, kind), weight)));
            traits.push(all.map(|(key, weight)| (number(&mut numbers, key), weight * emphasis)).collect());
        }
        Self { traits, count: numbers.len() }
    }

    /// The candidates' indices: those `given` first, and then the others, each the most novel of what is left.
    pub fn ranked(&self, given: &[usize]) -> impl Iterator<Item = usize> {
        let mut held = vec![0_u64; self.count];
        let mut given = given.to_vec();
        let taken: HashSet<usize> = given.iter().copied().collect();
        let others = (0..self.traits.len()).filter(|index| !taken.contains(index));
        // A candidate's worth only falls, so one that is still on top once brought up to date is the best.
        let mut queue: BinaryHeap<(u64, Reverse<usize>)> = others.map(|index| (u64::MAX, Reverse(index))).collect();
        given.reverse();
        std::iter::from_fn(move || {
            let chosen = given.pop().or_else(|| {
                loop {
                    let (stated, Reverse(index)) = queue.pop()?;
                    let worth = self.worth(index, &held);
                    if worth == stated {
                        return Some(index);
                    }
                    queue.push((worth, Reverse(index)));
                }
            })?;
            self.traits[chosen].iter().for_each(|(kind, _)| held[*kind] += 1);
            Some(chosen)
        })
    }

    /// Of a candidate, when the picks so far hold each trait this often.
    fn worth(&self, index: usize, held: &[u64]) -> u64 {
        let traits = &self.traits[index];
        let novelty: u64 = traits.iter().map(|(kind, weight)| (weight << 20) / (1 + held[*kind] * 2)).sum();
        // A common class has the most traits left to offer, and must not crowd out the others.
        novelty / (4 + held[traits[0].0])
    }
}

fn rough_class(answer: &[u8]) -> Class<'_> {
    let digits = |count: u64| u64::BITS - count.leading_zeros();
    let words =
        answer.split(|byte| byte.is_ascii_whitespace() || b"[],".contains(byte)).filter(|word| !word.is_empty());
    let first = words.clone().next().unwrap_or_default();
    let value = str::from_utf8(first).ok().and_then(|word| word.parse::<f64>().ok()).unwrap_or(first.len() as f64);
    Class::Rough(value < 0.0, digits(value.abs() as u64), digits(words.count() as u64))
}

fn balances(tallies: &[Vec<usize>]) -> impl Iterator<Item = Trait> {
    tallies.iter().enumerate().flat_map(|(tally, counts)| {
        let total: usize = counts.iter().sum();
        (0..counts.len()).flat_map(|b| (0..b).map(move |a| (a, b))).map(move |(a, b)| {
            let gap = (counts[a] as i64 - counts[b] as i64).clamp(-4, 4);
            Trait::Balance(tally, a, b, gap, counts[a].min(counts[b]) == 0, (total - counts[a] - counts[b]) % 2 == 1)
        })
    })
}
