//! Ranks pairs of submissions by the uncommon code that they share. It only reads: nothing is built or run.
//!
//! Files become [`tokens`], tokens become [`fingerprints`], and an [`index`] of those finds and scores the pairs.
//! [`passages`] are lined up for just the pairs that are shown.

mod cohorts;
mod dead_code;
mod fingerprints;
mod index;
mod kinds;
mod order;
mod passages;
mod rewrites;
mod symbols;
mod tokens;
mod walk;

pub use cohorts::{Class, Cohort, Work};
pub use passages::{Origin, Span};

use crate::language::{Source, readable};
use crate::scheduler;
use fingerprints::fingerprints;
use index::{Index, Likeness};
use symbols::Token;
use tokens::tokens;

/// A pair that scores less is not worth a look.
const LEAST_SCORE: f64 = 0.2;

pub struct Ranking<'a> {
    pub class: &'a Class,
    /// For each cohort, the median of its submissions' best scores: how alike its programs are as a matter of course.
    pub typical: Vec<f64>,
    /// The highest score first.
    pub pairs: Vec<Pair<'a>>,
}

pub struct Pair<'a> {
    /// The place of its cohort in the class.
    pub cohort: usize,
    /// From 0 to 1.
    pub score: f64,
    pub sides: [Side<'a>; 2],
}

pub struct Side<'a> {
    pub work: &'a Work,
    /// How much of this side's uncommon code the other has too, from 0 to 1.
    pub share: f64,
    pub spans: Vec<Span>,
}

/// A cohort, once it is indexed.
struct Indexed {
    starter: Vec<Token>,
    index: Index,
}

/// The `top` closest pairs of all cohorts together. `starters` are discounted along with each problem's own.
pub fn rank<'a>(class: &'a Class, starters: &[Source], top: usize, jobs: usize) -> Ranking<'a> {
    let indexed: Vec<Indexed> = class.cohorts.iter().map(|cohort| Indexed::new(cohort, starters, jobs)).collect();
    let (mut typical, mut close) = (Vec::new(), Vec::new());
    for (place, (cohort, Indexed { index, .. })) in class.cohorts.iter().zip(&indexed).enumerate() {
        let mut best = vec![0.0_f64; cohort.submissions.len()];
        for (pair, likeness) in index.pairs() {
            pair.into_iter().for_each(|side| best[side] = best[side].max(likeness.score));
            if likeness.score >= LEAST_SCORE {
                close.push((place, pair, likeness));
            }
        }
        best.sort_by(f64::total_cmp);
        typical.push(best[(best.len() - 1) / 2]);
    }
    close.sort_by(|(.., a), (.., b)| b.score.total_cmp(&a.score));
    close.truncate(top);
    let pairs = scheduler::map(jobs, close, |(cohort, pair, Likeness { score, shares })| {
        let works = pair.map(|side| &class.cohorts[cohort].submissions[side]);
        // Reading a few again costs less than keeping everybody's tokens.
        let [first, second] = works.map(|work| tokens(&work.files, class.cohorts[cohort].language()));
        let Indexed { starter, index } = &indexed[cohort];
        let mut spans = passages::spans([&first, &second], starter, &index.discounted);
        let side =
            |side: usize| Side { work: works[side], share: shares[side], spans: std::mem::take(&mut spans[side]) };
        Pair { cohort, score, sides: [0, 1].map(side) }
    });
    Ranking { class, typical, pairs }
}

impl Indexed {
    fn new(cohort: &Cohort, starters: &[Source], jobs: usize) -> Self {
        let language = cohort.language();
        let mut starter = Vec::new();
        for written_in in cohort.languages.values() {
            let own = cohort.problem.as_ref().and_then(|problem| match &problem.unit_tests {
                Some(tests) => tests.starter_text(written_in),
                None => written_in.starter(problem.signature.as_ref()),
            });
            let own = own.map(|text| Source::of_text("", written_in, readable(&text)));
            starter.extend(tokens(own.as_slice(), language));
        }
        let given: Vec<Source> = starters.iter().filter(|file| cohort.accepts(&file.language)).cloned().collect();
        starter.extend(tokens(&given, language));
        let prints = scheduler::map(jobs, &cohort.submissions, |work| fingerprints(&tokens(&work.files, language)));
        Self { index: Index::new(prints, fingerprints(&starter).into_iter().collect()), starter }
    }
}
