//! The `[[groups]]` of `problem.toml`.

use std::collections::BTreeMap;

use super::{Combine, Marking, Problem, ProblemError, SAMPLE_GROUP, Scheme, Subtask};
use crate::description::{Description, GroupSpec};
use crate::text::settings::Mistake;

const MAX_GROUPS: usize = 100;
const MAX_POINTS: f64 = 1e6;

/// What a problem is worth if no group has points.
pub const PLAIN_POINTS: f64 = 100.0;

/// The name of the one part that such a problem has. No group can be called so.
pub const WHOLE_GROUP: &str = "all cases";

/// The cases under `tests/<name>/`.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// The problem's bounds together with the group's own.
    pub description: Option<Description>,
    /// If any group of a problem has points, all do but the samples.
    pub points: Option<f64>,
    pub aggregation: Aggregation,
    /// Earlier groups that must be passed for this one to earn anything.
    pub depends_on: Vec<String>,
}

/// How the cases of a group make its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aggregation {
    /// The worst case decides: all or nothing.
    #[default]
    Min,
    /// Each case earns an equal share.
    Sum,
}

impl Problem {
    pub fn has_points(&self) -> bool {
        self.scheme.as_ref().is_some_and(|scheme| scheme.scored)
            || self.groups.iter().any(|group| group.points.is_some())
    }

    /// Infinite if a package sets no bound.
    pub fn max_score(&self) -> f64 {
        match &self.scheme {
            Some(Scheme { scored: true, root, .. }) if root.most().is_finite() => root.most(),
            Some(Scheme { scored: true, root, .. }) => root.ceiling(),
            _ if self.has_points() => self.groups.iter().filter_map(|group| group.points).sum(),
            _ => PLAIN_POINTS,
        }
    }

    /// A package's scheme, or that of the groups. `plain` says how a problem with no points is scored.
    pub fn scoring(&self, plain: Aggregation) -> Scheme {
        let subtask = |name: &str, aggregation, points, cases| {
            let combine = if aggregation == Aggregation::Sum { Combine::Shares } else { Combine::AllOrNothing };
            Subtask::of_cases(name, combine, points, Marking::Ignored, cases)
        };
        if let Some(scheme) = &self.scheme {
            return scheme.clone();
        } else if !self.has_points() {
            let cases = self.cases.iter().map(|case| case.name.clone()).collect();
            return Scheme::of(subtask(WHOLE_GROUP, plain, PLAIN_POINTS, cases));
        }
        let mut folders = BTreeMap::<&str, Vec<String>>::new();
        for case in &self.cases {
            // Samples count as such for `depends_on`, however their folder is spelled.
            let is_stray = case.public && self.lists(SAMPLE_GROUP) && !self.lists(case.group());
            folders.entry(if is_stray { SAMPLE_GROUP } else { case.group() }).or_default().push(case.name.clone());
        }
        let mut members = Vec::new();
        for Group { name, points, aggregation, depends_on, .. } in &self.groups {
            let cases = folders.remove(name.as_str()).unwrap_or_default();
            let depends_on = depends_on.clone();
            members.push(Subtask { depends_on, ..subtask(name, *aggregation, points.unwrap_or(0.0), cases) }.into());
        }
        let unlisted = |(name, cases)| Subtask { listed: false, ..subtask(name, Aggregation::Min, 0.0, cases) }.into();
        members.extend(folders.into_iter().map(unlisted));
        // The verdict is that of the first case that fails, which may be in a group that can earn nothing.
        Scheme { runs_blocked: true, ..Scheme::of(Subtask::new("", Combine::Sum, self.max_score(), members)) }
    }

    fn lists(&self, name: &str) -> bool {
        self.groups.iter().any(|group| group.name == name)
    }

    /// Refuses points that need no case to be passed, and hidden cases that would count for nothing.
    pub fn check_points(&self) -> Result<(), ProblemError> {
        if self.scheme.is_some() {
            return Ok(());
        }
        if let Some(case) =
            self.cases.iter().find(|case| self.has_points() && !case.public && !self.lists(case.group()))
        {
            let message =
                "this case is in none of the [[groups]], so it could earn no points; move it, or add its group";
            return Err(ProblemError::in_file(&case.input, message));
        }
        let is_empty =
            |group: &&Group| group.points > Some(0.0) && self.cases.iter().all(|case| case.group() != group.name);
        self.groups.iter().find(is_empty).map_or(Ok(()), |Group { name, .. }| {
            let message =
                format!("the group `{name}` has points but no cases; add some under tests/{name}, or run `judge gen`");
            Err(ProblemError::in_file(self.settings_file(), message))
        })
    }
}

pub(super) fn load(specs: &[GroupSpec], description: Option<&Description>) -> Result<Vec<Group>, Mistake> {
    let mut groups: Vec<Group> = Vec::new();
    let has_points = specs.iter().any(|spec| spec.points.is_some());
    for spec in specs {
        let name = spec.name.get_ref().clone();
        let fault = match () {
            () if !is_file_name(&name) => {
                "a group's name is its folder under tests/; use letters, digits, `-` and `_`".into()
            }
            () if groups.iter().any(|group| group.name.eq_ignore_ascii_case(&name)) => {
                "two groups have this name; rename one".into()
            }
            () if groups.len() == MAX_GROUPS => format!("a problem may have at most {MAX_GROUPS} groups"),
            () if description.is_none() && spec.has_bounds() => {
                "this group tightens bounds, so describe the values in [input]".into()
            }
            () if has_points && spec.points.is_none() && name != SAMPLE_GROUP => {
                "other groups have points, so give this one `points` too, even if 0".into()
            }
            () if !has_points && (spec.per_case.is_some() || !spec.depends_on.is_empty()) => {
                "`per_case` and `depends_on` say how points are earned, so give each group `points`".into()
            }
            () => {
                let depends_on = dependencies(spec, &mut groups, description)?;
                let per_case = spec.per_case.as_ref().is_some_and(|per_case| *per_case.get_ref());
                groups.push(Group {
                    name,
                    description: description.map(|whole| whole.within(spec)).transpose()?,
                    points: points(spec)?,
                    aggregation: if per_case { Aggregation::Sum } else { Aggregation::Min },
                    depends_on,
                });
                continue;
            }
        };
        return Err(Mistake { span: spec.name.span(), message: fault });
    }
    match specs.iter().find_map(|spec| spec.points.as_ref()) {
        Some(first) if groups.iter().all(|group| group.points <= Some(0.0)) => {
            Err(Mistake::at(first, "the groups' points add up to 0; give some group more"))
        }
        _ => Ok(groups),
    }
}

fn points(spec: &GroupSpec) -> Result<Option<f64>, Mistake> {
    match &spec.points {
        Some(points) if !(0.0..=MAX_POINTS).contains(points.get_ref()) => {
            Err(Mistake::at(points, format!("points are a number from 0 to {MAX_POINTS}")))
        }
        points => Ok(points.as_ref().map(|points| *points.get_ref())),
    }
}

/// The samples may be depended on without being listed, and then join the `earlier` groups.
fn dependencies(
    spec: &GroupSpec,
    earlier: &mut Vec<Group>,
    description: Option<&Description>,
) -> Result<Vec<String>, Mistake> {
    for needed in &spec.depends_on {
        let name = needed.get_ref().clone();
        if earlier.iter().any(|group| group.name == name) {
            continue;
        } else if name != SAMPLE_GROUP {
            return Err(Mistake::at(needed, "no group above this one has this name; a group depends on earlier ones"));
        }
        let (description, aggregation) = (description.cloned(), Aggregation::Min);
        earlier.insert(0, Group { name, description, points: None, aggregation, depends_on: Vec::new() });
    }
    Ok(spec.depends_on.iter().map(|name| name.get_ref().clone()).collect())
}

pub(super) fn is_file_name(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}
