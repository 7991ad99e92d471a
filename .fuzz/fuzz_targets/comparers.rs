//! Holds every rule to the naive model, at any size of read.
//!
//! An input is three bytes of choices, then the answer, a `|`, and the output.

#![no_main]

#[path = "../../src/compare/tests/model.rs"]
mod model;

use judge::internals::{KattisRule, Mode, Rule, compare};
use libfuzzer_sys::fuzz_target;
use serde_json::Value;

fuzz_target!(|data: &[u8]| {
    let [rule, size, padding, texts @ ..] = data else { return };
    let mut texts = texts.splitn(2, |byte| *byte == b'|');
    let (answer, output) = (texts.next().unwrap_or_default(), texts.next().unwrap_or_default());
    let tolerance = [None, Some(0.0), Some(1e-6), Some(0.1)][usize::from(rule >> 6)];
    let mode = match rule % 8 {
        0 if tolerance.is_some() => Mode::Layout,
        0 => Mode::Exact,
        1 => Mode::Tokens { tolerance },
        2 => Mode::Lines { tolerance },
        3 => Mode::UnorderedLines,
        4 => Mode::UnorderedTokens,
        depth => Mode::Value { unordered_depth: usize::from(depth - 5), tolerance },
    };
    let rule = Rule { mode, ignore_case: rule & 8 != 0 };
    let sizes = [usize::from(*size) + 1, 1];
    if matches!(mode, Mode::Value { .. }) {
        // The loader hands over only answers that it has read and written again.
        let Ok(answer) = serde_json::from_slice::<Value>(answer) else { return };
        return model::check(rule, answer.to_string().as_bytes(), output, &sizes);
    }
    // Now and then the texts lie across the edge of the comparer's window, which no short input would reach.
    let lead = if (*padding, size % 16) == (0xa5, 7) { b"1234.678 abcdef\n".repeat(8191) } else { Vec::new() };
    model::check(rule, &[&lead, answer].concat(), &[&lead, output].concat(), &sizes);
    assert_eq!(compare(rule, output, output).unwrap(), None);
});
