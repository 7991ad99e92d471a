//! Compares a program's output with the answer, as streams and in bounded memory.

mod any_order;
mod difference;
mod kattis;
mod number;
mod ordered;
mod stream;
#[cfg(test)]
mod tests;
mod unordered;
mod value;

pub use difference::{Difference, Passage};
pub use kattis::KattisRule;

use std::io::{self, Read};

use serde::Serialize;

use number::Tolerance;
use ordered::Leeway;
use stream::{Stream, Unit};

/// How output is held against the answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Rule {
    /// The same bytes.
    Exact,
    /// The same tokens, however they are spaced.
    Tokens { tolerance: Option<f64> },
    /// The same tokens on the same lines.
    Lines { tolerance: Option<f64> },
    /// As Kattis's default output validator has it.
    Kattis(KattisRule),
    /// The same lines, in any order.
    UnorderedLines,
    /// The same tokens, in any order.
    UnorderedTokens,
    /// The same JSON value, as a function returns it. The outer `unordered_depth` levels of arrays may be permuted.
    Value { unordered_depth: usize, tolerance: Option<f64> },
}

/// Finds the first difference, if there is one. It may stop reading as soon as it has one to show.
///
/// An error is a failed read or, under [`Rule::Value`], an answer that is not JSON. No output causes one.
pub fn compare(rule: Rule, mut answer: impl Read, mut output: impl Read) -> io::Result<Option<Difference>> {
    let (expected, actual) = (&mut Stream::new(&mut answer), &mut Stream::new(&mut output));
    match rule {
        Rule::Exact => ordered::bytes(expected, actual),
        Rule::Tokens { tolerance } => ordered::tokens(Leeway::of(Unit::Token, tolerance), expected, actual),
        Rule::Lines { tolerance } => ordered::tokens(Leeway::of(Unit::Line, tolerance), expected, actual),
        Rule::Kattis(rule) => ordered::tokens(rule.leeway(), expected, actual),
        Rule::UnorderedLines => unordered::items(Unit::Line, expected, actual),
        Rule::UnorderedTokens => unordered::items(Unit::Token, expected, actual),
        Rule::Value { unordered_depth, tolerance } => {
            value::values(unordered_depth, tolerance.map(Tolerance::new), &mut answer, &mut output)
        }
    }
}
