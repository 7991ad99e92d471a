//! A set of verdicts.

use std::fmt;

use crate::verdict::Verdict;

/// A set of verdicts, in the order in which they were named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdicts(Vec<Verdict>);

impl Verdicts {
    pub fn of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let mut set = Vec::new();
        for verdict in verdicts {
            if !set.contains(&verdict) {
                set.push(verdict);
            }
        }
        Self(set)
    }

    /// All that a program can earn by running.
    pub fn of_a_run() -> Self {
        Self::of(
            Verdict::ALL.into_iter().filter(|verdict| !matches!(verdict, Verdict::CompileError | Verdict::JudgeError)),
        )
    }

    pub fn contains(&self, verdict: Verdict) -> bool {
        self.0.contains(&verdict)
    }

    pub fn iter(&self) -> impl Iterator<Item = Verdict> {
        self.0.iter().copied()
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.iter().map(Verdict::code).collect::<Vec<_>>().join(" or "))
    }
}
