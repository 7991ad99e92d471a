//! A token, and the numbers that stand for its text.

use std::ops::Range;

/// Stands for every name that the author was free to choose.
pub const NAME: u64 = 1;

/// Ends a statement or a condition.
pub const STOP: u64 = 2;

/// Opens and closes a function or a file. Nothing is matched across one, so their order makes no difference.
pub const BORDER: u64 = 3;

#[derive(Clone, Debug)]
pub struct Token {
    pub symbol: u64,
    /// Tells the author's own names apart, within this submission.
    pub name: Option<u32>,
    /// Its file's place among the submission's.
    pub file: usize,
    /// Empty for what does not stand in the text.
    pub bytes: Range<usize>,
}

/// One step of the hash that symbols and fingerprints are made with. It is the same on every run.
pub fn mix(hash: u64, more: u64) -> u64 {
    (hash.rotate_left(26) ^ more).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub fn symbol(text: &str) -> u64 {
    text.bytes().fold(BORDER, |hash, byte| mix(hash, byte.into()))
}

/// Each statement or condition, with the token that ends it.
pub fn statements(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|token| matches!(token.symbol, STOP | BORDER))
}
