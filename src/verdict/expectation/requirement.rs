//! One rule that a package sets for a solution, on all of its cases or on some.

use std::fmt;

use globset::{GlobBuilder, GlobMatcher};

use super::Verdict;
use super::verdicts::Verdicts;

/// Scores are sums of rounded shares, and packages give them to a few decimals.
const SCORE_TOLERANCE: f64 = 1e-6;

/// Start from [`Requirement::new`] and set the fields that differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// Where it comes from, as the subject of a sentence, such as "the folder wrong_answer".
    pub origin: String,
    /// The cases or groups that it is about. By default, all.
    pub scope: Option<Glob>,
    /// Every case gets one of these.
    pub permitted: Verdicts,
    /// Some case gets one of these.
    pub required: Option<Verdicts>,
    pub score: Option<Score>,
    /// The checker says this of some case.
    pub message: Option<String>,
    pub bound: Option<Bound>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// Both ends count.
    Between(f64, f64),
    /// Anything but this, the best that can be had.
    ShortOf(f64),
}

/// The side from which the slowest of the cases bounds the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Upper,
}

/// A pattern for paths, in which `*` stops at a slash and braces give choices.
#[derive(Clone, Debug)]
pub struct Glob(GlobMatcher);

impl Requirement {
    /// Asks for nothing yet.
    pub fn new(origin: impl Into<String>) -> Self {
        let (origin, permitted) = (origin.into(), Verdicts::of_a_run());
        Self { origin, scope: None, permitted, required: None, score: None, message: None, bound: None }
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.covers(case))
    }

    /// Whether it can hold for a solution that has this verdict as a whole.
    pub(super) fn allows(&self, verdict: Verdict) -> bool {
        let may_pass = || self.required.as_ref().is_none_or(|required| required.contains(verdict));
        match verdict {
            Verdict::Accepted => self.permitted.contains(verdict) && may_pass(),
            _ => self.scope.is_some() || self.permitted.contains(verdict),
        }
    }
}

impl Score {
    pub fn admits(self, score: f64) -> bool {
        let is_near = |mark: f64| mark.is_finite() && (score - mark).abs() <= SCORE_TOLERANCE * mark.abs().max(1.0);
        match self {
            Self::Between(least, most) => (least..=most).contains(&score) || is_near(least) || is_near(most),
            Self::ShortOf(best) => !is_near(best),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Between(least, most) if least == most => write!(out, "a score of {least}"),
            Self::Between(least, most) => write!(out, "a score from {least} to {most}"),
            Self::ShortOf(_) => out.write_str("a score short of the best"),
        }
    }
}

impl Glob {
    pub fn new(pattern: &str) -> Result<Self, String> {
        if pattern.contains("**") || pattern.contains(['[', '?']) {
            return Err(format!("`{pattern}` has a wildcard that the format lacks; use only `*` and braces"));
        }
        // No name in a package has a space, and people put them after the commas in braces.
        let bare = pattern.replace(' ', "");
        let glob = GlobBuilder::new(bare.trim_end_matches('/')).literal_separator(true).empty_alternates(true).build();
        glob.map(|glob| Self(glob.compile_matcher())).map_err(|cause| cause.to_string())
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }

    /// Whether it matches the path or a folder above it.
    pub fn covers(&self, path: &str) -> bool {
        self.matches(path) || path.match_indices('/').any(|(end, _)| self.matches(&path[..end]))
    }
}

impl PartialEq for Glob {
    fn eq(&self, other: &Self) -> bool {
        self.0.glob() == other.0.glob()
    }
}

impl fmt::Display for Glob {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.glob().fmt(out)
    }
}
