//! How a problem says that it is scored, and the [`Scheme`] that judging makes of that.

use std::collections::BTreeMap;

use super::cases::{Case, SAMPLE_GROUP};
use super::scheme::{Combine, Marking, Scheme, Subtask};

/// What a problem is worth if it has no points of its own.
pub const PLAIN_POINTS: f64 = 100.0;

/// The name of the one part that such a problem has. No group can be called so.
pub const WHOLE_GROUP: &str = "all cases";

#[derive(Clone, Debug)]
pub enum Scoring {
    /// All the cases together are worth [`PLAIN_POINTS`].
    Plain,
    /// One entry for each of the problem's groups, in their order.
    Groups(Vec<GroupPoints>),
    /// A package's own tree of subtasks.
    Subtasks(Box<Scheme>),
}

/// What one group of cases is worth.
#[derive(Clone, Debug)]
pub struct GroupPoints {
    pub name: String,
    pub points: f64,
    pub aggregation: Aggregation,
    /// Earlier groups that must be passed for this one to earn anything.
    pub depends_on: Vec<String>,
}

/// How the cases of a group make its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregation {
    /// The worst case decides: all or nothing.
    Min,
    /// Each case earns an equal share.
    Sum,
}

impl Scoring {
    pub fn has_points(&self) -> bool {
        match self {
            Self::Plain => false,
            Self::Groups(_) => true,
            Self::Subtasks(scheme) => scheme.scored,
        }
    }

    /// Infinite if a package sets no bound.
    pub fn max_score(&self) -> f64 {
        match self {
            Self::Groups(groups) => groups.iter().map(|group| group.points).sum(),
            Self::Subtasks(scheme) if scheme.scored && scheme.root.most().is_finite() => scheme.root.most(),
            Self::Subtasks(scheme) if scheme.scored => scheme.root.ceiling(),
            Self::Subtasks(_) | Self::Plain => PLAIN_POINTS,
        }
    }

    /// Whether a lower score is the better one.
    pub fn minimises(&self) -> bool {
        matches!(self, Self::Subtasks(scheme) if scheme.minimise)
    }

    /// The better end of the range that a package gives its score, which may be infinite.
    pub fn best_score(&self) -> Option<f64> {
        let Self::Subtasks(scheme) = self else { return None };
        scheme.scored.then(|| if scheme.minimise { *scheme.root.range.start() } else { scheme.root.most() })
    }

    /// What the group with this name is worth, if groups have points.
    pub fn of_group(&self, name: &str) -> Option<&GroupPoints> {
        let Self::Groups(groups) = self else { return None };
        groups.iter().find(|group| group.name == name)
    }

    /// The tree that scores these cases. `plain` says how a problem with no points is scored.
    pub fn scheme(&self, cases: &[Case], plain: Aggregation) -> Scheme {
        match self {
            Self::Plain => {
                let names = cases.iter().map(|case| case.name.clone()).collect();
                Scheme::of(subtask(WHOLE_GROUP, plain, PLAIN_POINTS, names))
            }
            Self::Groups(groups) => self.scheme_of_groups(groups, cases),
            Self::Subtasks(scheme) => Scheme::clone(scheme),
        }
    }

    fn scheme_of_groups(&self, groups: &[GroupPoints], cases: &[Case]) -> Scheme {
        let lists = |name: &str| self.of_group(name).is_some();
        let mut folders = BTreeMap::<&str, Vec<String>>::new();
        for case in cases {
            // Samples count as such for `depends_on`, however their folder is spelled.
            let is_stray = case.public && lists(SAMPLE_GROUP) && !lists(case.group());
            folders.entry(if is_stray { SAMPLE_GROUP } else { case.group() }).or_default().push(case.name.clone());
        }
        let mut members = Vec::new();
        for GroupPoints { name, points, aggregation, depends_on } in groups {
            let cases = folders.remove(name.as_str()).unwrap_or_default();
            members
                .push(Subtask { depends_on: depends_on.clone(), ..subtask(name, *aggregation, *points, cases) }.into());
        }
        let unlisted = |(name, cases)| Subtask { listed: false, ..subtask(name, Aggregation::Min, 0.0, cases) }.into();
        members.extend(folders.into_iter().map(unlisted));
        // The verdict is that of the first case that fails, which may be in a group that can earn nothing.
        Scheme { runs_blocked: true, ..Scheme::of(Subtask::new("", Combine::Sum, self.max_score(), members)) }
    }
}

impl From<Option<Scheme>> for Scoring {
    fn from(scheme: Option<Scheme>) -> Self {
        scheme.map(Box::new).map_or(Self::Plain, Self::Subtasks)
    }
}

fn subtask(name: &str, aggregation: Aggregation, points: f64, cases: Vec<String>) -> Subtask {
    let combine = if aggregation == Aggregation::Sum { Combine::Shares } else { Combine::AllOrNothing };
    Subtask::of_cases(name, combine, points, Marking::Ignored, cases)
}
