//! The `[[groups]]` of `problem.toml`.

use super::cases::SAMPLE_GROUP;
use super::scoring::{Aggregation, GroupPoints, Scoring};
use crate::description::{Description, GroupSpec};
use crate::text::settings::Mistake;

const MAX_GROUPS: usize = 100;
const MAX_POINTS: f64 = 1e6;

/// The cases under `tests/<name>/`.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// The problem's bounds together with the group's own.
    pub description: Option<Description>,
}

pub(super) fn load(specs: &[GroupSpec], description: Option<&Description>) -> Result<(Vec<Group>, Scoring), Mistake> {
    let (mut groups, mut worths): (Vec<Group>, Vec<GroupPoints>) = Default::default();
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
                let depends_on = dependencies(spec, &groups)?;
                // The samples may be depended on without being listed.
                if depends_on.iter().any(|name| groups.iter().all(|group| group.name != *name)) {
                    groups.insert(0, Group { name: SAMPLE_GROUP.into(), description: description.cloned() });
                    let (name, aggregation) = (SAMPLE_GROUP.into(), Aggregation::Min);
                    worths.insert(0, GroupPoints { name, points: 0.0, aggregation, depends_on: Vec::new() });
                }
                let description = description.map(|whole| whole.within(spec)).transpose()?;
                groups.push(Group { name: name.clone(), description });
                let per_case = spec.per_case.as_ref().is_some_and(|per_case| *per_case.get_ref());
                let aggregation = if per_case { Aggregation::Sum } else { Aggregation::Min };
                worths.push(GroupPoints { name, points: points(spec)?, aggregation, depends_on });
                continue;
            }
        };
        return Err(Mistake { span: spec.name.span(), message: fault });
    }
    match specs.iter().find_map(|spec| spec.points.as_ref()) {
        Some(first) if worths.iter().all(|group| group.points <= 0.0) => {
            Err(Mistake::at(first, "the groups' points add up to 0; give some group more"))
        }
        Some(_) => Ok((groups, Scoring::Groups(worths))),
        None => Ok((groups, Scoring::Plain)),
    }
}

fn points(spec: &GroupSpec) -> Result<f64, Mistake> {
    match &spec.points {
        Some(points) if !(0.0..=MAX_POINTS).contains(points.get_ref()) => {
            Err(Mistake::at(points, format!("points are a number from 0 to {MAX_POINTS}")))
        }
        points => Ok(points.as_ref().map_or(0.0, |points| *points.get_ref())),
    }
}

fn dependencies(spec: &GroupSpec, earlier: &[Group]) -> Result<Vec<String>, Mistake> {
    let is_known = |name: &str| name == SAMPLE_GROUP || earlier.iter().any(|group| group.name == name);
    match spec.depends_on.iter().find(|needed| !is_known(needed.get_ref())) {
        Some(needed) => {
            Err(Mistake::at(needed, "no group above this one has this name; a group depends on earlier ones"))
        }
        None => Ok(spec.depends_on.iter().map(|name| name.get_ref().clone()).collect()),
    }
}

pub(super) fn is_file_name(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}
