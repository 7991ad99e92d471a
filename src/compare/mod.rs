//! Compares a program's output with the answer, as streams and in bounded memory.

mod any_order;
pub mod dialogue;
mod difference;
mod kattis;
mod letter_case;
mod near_miss;
mod number;
mod ordered;
mod phrases;
mod stream;
#[cfg(test)]
mod tests;
mod trimmed;
mod unordered;
mod value;

pub use difference::{Difference, Passage};
pub use kattis::KattisRule;
pub use phrases::Phrases;

use std::io::{self, Read};

use serde::Serialize;

use letter_case::Folding;
use number::Tolerance;
use ordered::Leeway;
use stream::{Stream, Unit};
use trimmed::Trimmed;

/// How output is held against the answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rule {
    pub mode: Mode,
    /// [`Mode::Kattis`] has a flag of its own instead.
    pub ignore_case: bool,
}

impl From<Mode> for Rule {
    fn from(mode: Mode) -> Self {
        Self { mode, ignore_case: false }
    }
}

impl Rule {
    pub fn is_dialogue(self) -> bool {
        matches!(self.mode, Mode::Dialogue { .. })
    }

    /// The rule for what is no dialogue, such as a file that the program writes.
    pub fn for_files(self) -> Self {
        let Mode::Dialogue { tolerance } = self.mode else { return self };
        Self { mode: Mode::Lines { tolerance }, ..self }
    }
}

/// What must agree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Mode {
    /// The same bytes.
    Exact,
    /// The same bytes, but for the spaces at the ends of lines and the blank lines at the end.
    Layout,
    /// The same tokens, however they are spaced.
    Tokens { tolerance: Option<f64> },
    /// The same tokens on the same lines.
    Lines { tolerance: Option<f64> },
    /// The same answers, as for [`Lines`](Self::Lines), in the recording of a dialogue.
    Dialogue { tolerance: Option<f64> },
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
/// An error is a failed read or, under [`Mode::Value`], an answer that is not JSON. No output causes one.
pub fn compare(rule: Rule, mut answer: impl Read, mut output: impl Read) -> io::Result<Option<Difference>> {
    let (expected, actual) = (&mut Stream::new(&mut answer), &mut Stream::new(&mut output));
    let (Rule { mode, ignore_case }, folding) = (rule, Folding::of(rule.ignore_case));
    match mode {
        Mode::Exact => ordered::bytes(folding, expected, actual),
        Mode::Layout => {
            let (mut answer, mut output) = (Trimmed::new(answer), Trimmed::new(output));
            ordered::bytes(folding, &mut Stream::new(&mut answer), &mut Stream::new(&mut output))
        }
        Mode::Tokens { tolerance } => ordered::tokens(Leeway::of(Unit::Token, tolerance, folding), expected, actual),
        Mode::Lines { tolerance } => ordered::tokens(Leeway::of(Unit::Line, tolerance, folding), expected, actual),
        Mode::Dialogue { .. } => {
            let (mut expected, mut recording) = (Vec::new(), Vec::new());
            answer.read_to_end(&mut expected)?;
            output.read_to_end(&mut recording)?;
            dialogue::difference(rule, &expected, &recording)
        }
        Mode::Kattis(rule) => ordered::tokens(rule.leeway(), expected, actual),
        Mode::UnorderedLines => unordered::items(Unit::Line, ignore_case, expected, actual),
        Mode::UnorderedTokens => unordered::items(Unit::Token, ignore_case, expected, actual),
        Mode::Value { unordered_depth, tolerance } => {
            value::values(unordered_depth, tolerance.map(Tolerance::new), ignore_case, &mut answer, &mut output)
        }
    }
}
