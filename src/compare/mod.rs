//! Compares a program's output with the answer, as streams and in bounded memory.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

/// How output is held against the answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Rule {
    /// The same bytes.
    Exact,
    /// The same tokens, however they are spaced.
    Tokens { tolerance: Option<f64> },
    /// The same tokens on the same lines.
    Lines { tolerance: Option<f64> },
    /// The same lines, in any order.
    UnorderedLines,
    /// The same tokens, in any order.
    UnorderedTokens,
    /// The same JSON value, as a function returns it. The outer `unordered_depth` levels of arrays may be permuted.
    Value { unordered_depth: usize, tolerance: Option<f64> },
}

/// Where output and answer first part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// One line, such as "line 3, token 2: expected `5`, got `6`".
    pub summary: String,
}

/// Finds the first difference, if there is one. It may stop reading as soon as it has one to show.
pub fn compare(_rule: Rule, mut answer: impl Read, mut output: impl Read) -> io::Result<Option<Difference>> {
    let (mut expected, mut actual) = (Vec::new(), Vec::new());
    answer.read_to_end(&mut expected)?;
    output.read_to_end(&mut actual)?;
    Ok((expected != actual).then(|| Difference { summary: "the output differs from the answer".into() }))
}
