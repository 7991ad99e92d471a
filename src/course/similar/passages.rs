//! Lines up the passages that two submissions share, for a person to read. The score does not depend on them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::fingerprints::{Fingerprint, phrases};
use super::symbols::{BORDER, Token, mix};

/// Long matches are taken first, so that a short one elsewhere does not break them up.
const LENGTHS: [usize; 4] = [64, 32, 16, 10];

/// A stretch of one file.
#[derive(Clone, Debug)]
pub struct Span {
    pub file: usize,
    pub bytes: Range<usize>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Starter,
    /// The other side has it too, under the same number. They count from 1, in the first side's order.
    Passage(usize),
}

/// For each side, the spans in the order of its text. They do not overlap, and one passage may have several.
pub fn spans(sides: [&[Token]; 2], starter: &[Token], discounted: &HashSet<Fingerprint>) -> [Vec<Span>; 2] {
    let mut origins = sides.map(|tokens| {
        let mut origins = vec![None; tokens.len()];
        for [given, _] in matches([Side::new(tokens), Side::new(starter)]) {
            origins[given].fill(Some(Origin::Starter));
        }
        origins
    });
    let mut found = matches([0, 1].map(|side| {
        let mut own = Side::new(sides[side]);
        own.free.iter_mut().zip(&origins[side]).for_each(|(free, origin)| *free &= origin.is_none());
        own
    }));
    found.retain(|[first, _]| phrases(&sides[0][first.clone()]).any(|phrase| !discounted.contains(&phrase)));
    found.sort_by_key(|[first, _]| first.start);
    for (ranges, number) in found.into_iter().zip(1..) {
        for (origins, range) in origins.iter_mut().zip(ranges) {
            origins[range].fill(Some(Origin::Passage(number)));
        }
    }
    [0, 1].map(|side| joined(sides[side], &origins[side]))
}

struct Side<'a> {
    tokens: &'a [Token],
    /// Whether each token may still join a match.
    free: Vec<bool>,
}

impl<'a> Side<'a> {
    fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, free: tokens.iter().map(|token| token.symbol != BORDER).collect() }
    }

    fn symbol(&self, place: usize) -> Option<u64> {
        self.free.get(place).filter(|free| **free).map(|_| self.tokens[place].symbol)
    }

    /// The hash of `length` tokens, if all are free.
    fn run(&self, start: usize, length: usize) -> Option<u64> {
        (start..start + length).try_fold(0, |hash, place| Some(mix(hash, self.symbol(place)?)))
    }
}

/// Equal runs of tokens, none in two matches.
fn matches([mut a, mut b]: [Side<'_>; 2]) -> Vec<[Range<usize>; 2]> {
    let mut found = Vec::new();
    for length in LENGTHS {
        let mut places = HashMap::<u64, VecDeque<usize>>::new();
        for start in 0..b.tokens.len() {
            b.run(start, length).into_iter().for_each(|run| places.entry(run).or_default().push_back(start));
        }
        for start in 0..a.tokens.len() {
            let Some(places) = a.run(start, length).and_then(|run| places.get_mut(&run)) else { continue };
            let Some(other) = std::iter::from_fn(|| places.pop_front()).find(|&other| b.run(other, length).is_some())
            else {
                continue;
            };
            let agrees = |step: &usize| a.symbol(start + step).is_some_and(|own| b.symbol(other + step) == Some(own));
            let length = (0..).take_while(agrees).count();
            a.free[start..start + length].fill(false);
            b.free[other..other + length].fill(false);
            found.push([start..start + length, other..other + length]);
        }
    }
    found
}

/// Joins tokens that have one origin and follow each other in the text, with whatever stands between them.
fn joined(tokens: &[Token], origins: &[Option<Origin>]) -> Vec<Span> {
    let mut written: Vec<_> = tokens.iter().zip(origins).filter(|(token, _)| !token.bytes.is_empty()).collect();
    written.sort_by_key(|(token, origin)| (token.file, token.bytes.start, origin.is_none()));
    written.dedup_by_key(|(token, _)| (token.file, token.bytes.start));
    let runs = written.chunk_by(|(a, first), (b, second)| a.file == b.file && first == second);
    runs.filter_map(|run| {
        let ((first, origin), (last, _)) = (run.first()?, run.last()?);
        Some(Span { file: first.file, bytes: first.bytes.start..last.bytes.end, origin: (**origin)? })
    })
    .collect()
}
