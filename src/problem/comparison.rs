//! The `[compare]` table of `problem.toml`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::Case;
use crate::compare::{self, Rule};
use crate::description::signature::{Signature, Type};
use crate::text::settings::{Mistake, forbid};

/// LeetCode prints doubles with five decimals, so answers pasted from it are no closer than this.
const FUNCTION_TOLERANCE: f64 = 1e-5;

#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CompareTable {
    /// What must agree; "tokens" by default.
    #[schemars(with = "Option<Mode>")]
    mode: Option<Spanned<Mode>>,
    /// The error that a number may have, absolute or relative, such as 1e-6.
    #[schemars(with = "Option<f64>", range(min = 0), extend("exclusiveMaximum" = 1))]
    tolerance: Option<Spanned<f64>>,
    /// With "unordered", how many levels of a function's result may come in any order; 1 by default.
    #[schemars(with = "Option<usize>")]
    depth: Option<Spanned<usize>>,
    /// With "unordered", what may come in any order in the output of a stdin/stdout problem.
    #[schemars(with = "Option<Unit>")]
    unit: Option<Spanned<Unit>>,
    /// A letter agrees with its other case, as `YES` does with `yes`.
    #[serde(default)]
    ignore_case: bool,
    /// Several outputs are right, so the problem needs a checker.
    #[serde(default)]
    pub many_answers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Tokens,
    Lines,
    Layout,
    Exact,
    Unordered,
    Dialogue,
}

/// What may be permuted in the output of a stdin/stdout problem.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Unit {
    Lines,
    Tokens,
}

impl CompareTable {
    pub fn rule(&self, signature: Option<&Signature>, cases: &[Case]) -> Result<Rule, Mistake> {
        Ok(Rule { mode: self.mode(signature, cases)?, ignore_case: self.ignore_case })
    }

    fn mode(&self, signature: Option<&Signature>, cases: &[Case]) -> Result<compare::Mode, Mistake> {
        let mode = self.mode.as_ref().map_or(Mode::Tokens, |mode| *mode.get_ref());
        let unordered = mode == Mode::Unordered;
        let tolerance = self.tolerance.as_ref().map(|tolerance| *tolerance.get_ref());
        let takes_tolerance = !matches!(mode, Mode::Exact | Mode::Layout) && (!unordered || signature.is_some());
        forbid(
            &self.tolerance,
            tolerance.is_some_and(|value| !(0.0..1.0).contains(&value)),
            "a tolerance is at least 0 and less than 1, such as 1e-6",
        )?;
        forbid(
            &self.tolerance,
            !takes_tolerance,
            "a tolerance goes with the modes \"tokens\" and \"lines\"; for anything else, write a checker",
        )?;
        forbid(
            &self.depth,
            !unordered || signature.is_none(),
            "`depth` goes with `mode = \"unordered\"` in a function problem",
        )?;
        forbid(
            &self.unit,
            !unordered || signature.is_some(),
            "`unit` goes with `mode = \"unordered\"` in a stdin/stdout problem",
        )?;
        let needs_stdin = matches!(mode, Mode::Dialogue | Mode::Layout) && signature.is_some();
        forbid(&self.mode, needs_stdin, "this mode is for stdin/stdout problems; remove it, or [function] or [class]")?;
        if let Some(signature) = signature {
            let tolerance = (mode != Mode::Exact).then(|| tolerance.unwrap_or(FUNCTION_TOLERANCE));
            let unordered_depth = self.depth.as_ref().map_or(usize::from(unordered), |depth| *depth.get_ref());
            let levels = signature
                .result_type()
                .map_or(0, |ty| ty.dimensions() + usize::from(*ty.innermost() == Type::ListNode));
            forbid(
                &self.mode,
                unordered && levels == 0,
                "only a function's array or list can be unordered; for anything else, write a checker",
            )?;
            forbid(
                &self.depth,
                !(1..=levels).contains(&unordered_depth),
                "`depth` is at least 1, and at most the number of arrays nested in the result",
            )?;
            return Ok(compare::Mode::Value { unordered_depth, tolerance });
        }
        Ok(match (mode, self.unit.as_ref().map(|unit| *unit.get_ref())) {
            (Mode::Tokens, _) => compare::Mode::Tokens { tolerance },
            (Mode::Lines, _) => compare::Mode::Lines { tolerance },
            (Mode::Dialogue, _) => compare::Mode::Dialogue { tolerance },
            (Mode::Layout, _) => compare::Mode::Layout,
            (Mode::Exact, _) => compare::Mode::Exact,
            (Mode::Unordered, Some(Unit::Tokens)) => compare::Mode::UnorderedTokens,
            // Where every answer is one line, only its tokens can be meant.
            (Mode::Unordered, None)
                if !cases.iter().filter_map(|case| case.answer.as_deref()).any(has_several_lines) =>
            {
                compare::Mode::UnorderedTokens
            }
            (Mode::Unordered, _) => compare::Mode::UnorderedLines,
        })
    }
}

fn has_several_lines(answer: &Path) -> bool {
    let lines =
        fs::File::open(answer).into_iter().flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
    // A lone CR ends a line too.
    let count =
        |line: Vec<u8>| line.split(|byte| *byte == b'\r').filter(|part| part.iter().any(u8::is_ascii_graphic)).count();
    lines.flat_map(|line| 0..count(line)).nth(1).is_some()
}
