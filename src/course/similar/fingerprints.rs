//! Hashes of small pieces of a submission. Two submissions are alike if they have rare ones in common.

use std::collections::HashMap;

use super::symbols::{BORDER, Token, mix, statements};

pub type Fingerprint = u64;

/// The tokens in a phrase.
const PHRASE: usize = 10;

/// A longer statement is told by its start.
const LONGEST_STATEMENT: usize = 32;

/// Sorted, and each once: what is written twice is no more evidence.
pub fn fingerprints(tokens: &[Token]) -> Vec<Fingerprint> {
    let mut all: Vec<_> = phrases(tokens).collect();
    for function in tokens.split(|token| token.symbol == BORDER) {
        add_flows(function, &mut all);
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// Every few tokens in a row, which tell how the author orders things.
pub fn phrases(tokens: &[Token]) -> impl Iterator<Item = Fingerprint> {
    tokens.split(|token| token.symbol == BORDER).flat_map(|function| function.windows(PHRASE)).map(shape)
}

/// Each statement, and each step of a variable from one statement to the next that names it. These stay the same when
/// unrelated statements are moved or put in between.
fn add_flows(function: &[Token], all: &mut Vec<Fingerprint>) {
    let mut last_use = HashMap::new();
    for statement in statements(function) {
        let whole = shape(&statement[..statement.len().min(LONGEST_STATEMENT)]);
        all.push(whole);
        for (place, token) in statement.iter().enumerate() {
            let Some(name) = token.name else { continue };
            let here = mix(whole, place.min(LONGEST_STATEMENT) as u64);
            all.extend(last_use.insert(name, here).map(|before| mix(before, here)));
        }
    }
}

/// A name counts as the place where it first stands in `tokens`, so `a[i] = a[j]` differs from `a[i] = b[j]`.
fn shape(tokens: &[Token]) -> Fingerprint {
    tokens.iter().fold(0, |hash, token| {
        let first = token.name.and_then(|_| tokens.iter().position(|other| other.name == token.name));
        mix(hash, token.symbol ^ (first.unwrap_or(0) as u64) << 8)
    })
}
