//! How the results of cases make a submission's verdict and score: one tree, whatever the problem's format.

use std::ops::RangeInclusive;

use crate::language::Listing;

#[derive(Clone, Debug)]
pub struct Scheme {
    /// Its score is the submission's. It holds each of the problem's cases once.
    pub root: Subtask,
    /// If not, a submission earns all of 100 points or none, by its verdict.
    pub scored: bool,
    /// Whether a lower score is the better one.
    pub minimise: bool,
    /// Whether the submission's verdict is the root's, as opposed to that of the first case that failed.
    pub graded: bool,
    /// Whether the cases of a subtask are run even when one that it depends on has failed.
    pub runs_blocked: bool,
}

/// Cases and smaller subtasks, with the rules that make one result of theirs.
#[derive(Clone, Debug)]
pub struct Subtask {
    pub name: String,
    pub members: Vec<Member>,
    /// Whether reports show it as a part of the score.
    pub listed: bool,
    /// Either end may be infinite. An accepted score outside it is a judge error.
    pub range: RangeInclusive<f64>,
    pub combine: Combine,
    /// Whether the members after a rejected one are left out.
    pub stops: bool,
    /// Earlier subtasks in which every case must be accepted for this one to earn anything.
    pub depends_on: Vec<String>,
    pub blame: Blame,
    /// Whether one accepted member is enough to accept it.
    pub accepts_any: bool,
    /// Whether only the last member that was judged counts.
    pub last_only: bool,
    /// What it scores when rejected, in place of what its members make.
    pub rejected: Option<f64>,
    /// Decides in place of `combine`, `blame`, `accepts_any` and `last_only`.
    pub grader: Option<Grader>,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// By the case's name.
    Case(String, Worth),
    Subtask(Box<Subtask>),
}

/// What one case scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    /// Unless its checker gives points.
    pub accepted: f64,
    pub rejected: f64,
    pub marking: Marking,
}

/// What becomes of the points that a checker or an interactor gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    Ignored,
    /// They are a judge error.
    Forbidden,
    /// An accepted case may be given a share of its worth, or points from 0 up to it.
    UpToWorth,
    /// An accepted case may be given points from 0 to 100, for that much of its worth.
    Percent,
    /// An accepted case must be given points, 0 or more.
    Required,
    /// An accepted case may be given any number of points.
    Free,
}

/// How the scores of a subtask's members make its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// The top of its range if every member is accepted, and otherwise 0.
    AllOrNothing,
    /// The sum, for cases that are each worth an equal share of the top of its range. The shares add up exactly.
    Shares,
    /// The top of its range, times the part of their whole worth that its cases earn.
    Weighted,
    Sum,
    Average,
    Min,
    Max,
}

/// Which rejected member gives a subtask its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    First,
    /// RE before MLE, TLE, OLE and WA.
    Worst,
    /// It is always accepted.
    Nobody,
}

/// A program that reads a line such as `AC 1` for each member, and prints one for the subtask.
#[derive(Clone, Debug)]
pub struct Grader {
    pub listing: Listing,
    pub arguments: Vec<String>,
}

impl Scheme {
    /// For points that are to be maximised.
    pub fn of(root: Subtask) -> Self {
        Self { root, scored: true, minimise: false, graded: false, runs_blocked: false }
    }
}

impl Subtask {
    /// An unlisted one that scores from 0 to `most`, which may be infinite.
    pub fn new(name: impl Into<String>, combine: Combine, most: f64, members: Vec<Member>) -> Self {
        let only_cases = members.iter().all(|member| matches!(member, Member::Case(..)));
        Self {
            name: name.into(),
            members,
            listed: false,
            range: 0.0..=most,
            combine,
            // After a rejection, these can only come to 0.
            stops: combine == Combine::AllOrNothing || (combine == Combine::Min && only_cases),
            depends_on: Vec::new(),
            blame: Blame::First,
            accepts_any: false,
            last_only: false,
            rejected: None,
            grader: None,
        }
    }

    /// A listed one whose cases are all worth the same: an equal share under `Shares`, and otherwise `most`.
    pub fn of_cases(
        name: impl Into<String>,
        combine: Combine,
        most: f64,
        marking: Marking,
        cases: Vec<String>,
    ) -> Self {
        let accepted = if combine == Combine::Shares { most / cases.len() as f64 } else { most };
        let members = cases.into_iter().map(|case| Member::Case(case, Worth::of(accepted, marking))).collect();
        Self { listed: true, ..Self::new(name, combine, most, members) }
    }

    pub fn most(&self) -> f64 {
        *self.range.end()
    }

    /// The highest score that its range and its members allow.
    pub fn ceiling(&self) -> f64 {
        let ceiling = |member: &Member| match member {
            Member::Subtask(part) => part.ceiling(),
            Member::Case(_, Worth { marking: Marking::Free | Marking::Required, .. }) => f64::INFINITY,
            Member::Case(_, worth) => worth.accepted.max(worth.rejected),
        };
        if self.grader.is_some() || matches!(self.combine, Combine::AllOrNothing | Combine::Shares | Combine::Weighted)
        {
            return self.most();
        }
        let skipped = if self.last_only { self.members.len().saturating_sub(1) } else { 0 };
        self.combine.of(self.members[skipped..].iter().map(ceiling).collect()).min(self.most())
    }
}

impl Combine {
    /// Of no scores it is 0. The ways that need a subtask's range give the sum.
    pub fn of(self, scores: Vec<f64>) -> f64 {
        let count = scores.len().max(1) as f64;
        let merge = match self {
            Self::Min => f64::min,
            Self::Max => f64::max,
            _ => |a, b| a + b,
        };
        let merged = scores.into_iter().reduce(merge).unwrap_or(0.0);
        if self == Self::Average { merged / count } else { merged }
    }
}

impl From<Subtask> for Member {
    fn from(subtask: Subtask) -> Self {
        Self::Subtask(Box::new(subtask))
    }
}

impl Worth {
    pub fn of(accepted: f64, marking: Marking) -> Self {
        Self { accepted, rejected: 0.0, marking }
    }
}
