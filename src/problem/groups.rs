//! The `[[groups]]` of `problem.toml`.

use crate::description::{Description, GroupSpec};
use crate::settings::Mistake;

const MAX_GROUPS: usize = 100;

/// The cases under `tests/<name>/`.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// The problem's bounds together with the group's own.
    pub description: Option<Description>,
}

pub(super) fn load(specs: &[GroupSpec], description: Option<&Description>) -> Result<Vec<Group>, Mistake> {
    let mut groups: Vec<Group> = Vec::new();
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
            () => {
                groups.push(Group { name, description: description.map(|whole| whole.within(spec)).transpose()? });
                continue;
            }
        };
        return Err(Mistake { span: spec.name.span(), message: fault });
    }
    Ok(groups)
}

pub(super) fn is_file_name(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}
