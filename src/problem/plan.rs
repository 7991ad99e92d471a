//! The `[generate]` table: how `judge gen` departs from its own plan.

use serde::Deserialize;
use toml::Spanned;

use super::{Group, groups};
use crate::text::settings::{Mistake, Size};

/// The most cases in a group, and the most seeds in all the commands together.
const MAX_KEPT: usize = 5_000;
const MAX_CANDIDATES: usize = 200_000;

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// Another seed gives other cases.
    pub seed: u64,
    /// Small cases in each group.
    #[schemars(with = "Option<usize>", range(max = MAX_KEPT))]
    cases: Option<Spanned<usize>>,
    /// Largest cases in each group.
    #[schemars(with = "Option<usize>")]
    largest: Option<Spanned<usize>>,
    /// Inputs from which each group's cases are chosen. Lower it for a slow reference.
    #[schemars(with = "Option<usize>", range(max = MAX_CANDIDATES))]
    candidates: Option<Spanned<usize>>,
    /// Whether inputs are drawn from the description, where a generator program makes that doubtful.
    pub draw: Option<bool>,
    /// The greatest size that the generator program is asked for.
    pub max_size: Option<usize>,
    /// A larger input is left out of version control.
    pub commit_limit: Option<Size>,
    /// Runs of the generator program, which is then run for nothing else.
    pub commands: Vec<Command>,
}

/// Runs of the generator program, each of which gives a case.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Command {
    /// Each seed gives the case `NAME_SEED`.
    #[schemars(with = "String")]
    pub name: Spanned<String>,
    /// What follows the seed on the generator's command line.
    #[serde(default)]
    pub args: Arguments,
    /// One for each case.
    #[serde(default = "one_seed")]
    pub seeds: Vec<u64>,
    /// The cases' group; by default, the last.
    #[schemars(with = "Option<String>")]
    pub group: Option<Spanned<String>>,
}

/// Words, split as a shell would split them.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
pub struct Arguments(pub Vec<String>);

impl TryFrom<String> for Arguments {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        shlex::split(&text).map(Self).ok_or("a quote in these arguments is not closed")
    }
}

fn one_seed() -> Vec<u64> {
    vec![1]
}

impl Plan {
    /// For each group, without the largest ones.
    pub fn cases(&self) -> Option<usize> {
        self.cases.clone().map(Spanned::into_inner)
    }

    pub fn largest(&self) -> Option<usize> {
        self.largest.clone().map(Spanned::into_inner)
    }

    pub fn candidates(&self) -> Option<usize> {
        self.candidates.clone().map(Spanned::into_inner)
    }

    pub(super) fn check(&self, groups: &[Group]) -> Result<(), Mistake> {
        for (count, most) in [(&self.cases, MAX_KEPT), (&self.largest, 100), (&self.candidates, MAX_CANDIDATES)] {
            if let Some(count) = count.as_ref().filter(|count| *count.get_ref() > most) {
                return Err(Mistake::at(count, format!("this may be at most {most}")));
            }
        }
        let (mut names, mut runs) = (std::collections::HashSet::new(), 0);
        for command in &self.commands {
            runs += command.seeds.len();
            if !groups::is_file_name(command.name.get_ref()) || !names.insert(command.name.get_ref()) {
                return Err(Mistake::at(
                    &command.name,
                    "give each command a name of its own, in letters, digits, `-` and `_`",
                ));
            }
            if runs > MAX_KEPT {
                return Err(Mistake::at(
                    &command.name,
                    format!("the commands may have at most {MAX_KEPT} seeds in all"),
                ));
            }
            let is_unknown = |name: &&Spanned<String>| groups.iter().all(|group| group.name != *name.get_ref());
            if let Some(group) = command.group.as_ref().filter(is_unknown) {
                return Err(Mistake::at(group, "no group has this name; add it to [[groups]]"));
            }
        }
        Ok(())
    }
}
