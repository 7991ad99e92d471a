//! The tables of the description language, as `problem.toml` spells them.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::description::field::Shape;
use crate::description::signature::{Param, Type};
use crate::text::settings::Mistake;

/// A range, an expression or a condition. A whole number needs no quotes.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "write this in quotes, such as \"1..=100\" or \"n-1\"")]
pub enum Text {
    Quoted(String),
    Whole(i64),
}

/// A parameter, a value of `[input]`, or a group's tighter bounds on one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueSpec {
    pub(super) name: Option<Spanned<String>>,
    #[serde(rename = "type")]
    pub(super) ty: Option<Spanned<String>>,
    pub(super) range: Option<Spanned<Text>>,
    pub(super) one_of: Option<Spanned<Vec<toml::Value>>>,
    pub(super) decimals: Option<Spanned<u32>>,
    pub(super) alphabet: Option<Spanned<String>>,
    pub(super) len: Option<Spanned<Lens>>,
    pub(super) shape: Option<Spanned<Shape>>,
    pub(super) cells: Option<Spanned<Text>>,
    pub(super) columns: Option<Spanned<Vec<Spanned<Text>>>>,
    pub(super) sorted: Option<Spanned<Sorted>>,
    pub(super) distinct: Option<Spanned<bool>>,
    pub(super) each: Option<Spanned<EachSpec>>,
    pub(super) permutation: Option<Spanned<PermutationSpec>>,
    pub(super) search_tree: Option<Spanned<bool>>,
    pub(super) graph: Option<Spanned<GraphSpec>>,
    pub(in crate::description) separator: Option<Spanned<String>>,
    pub(in crate::description) counted: Option<Spanned<bool>>,
    pub hidden: Option<Spanned<bool>>,
    pub node_of: Option<Spanned<String>>,
    pub cycle_in: Option<Spanned<String>>,
    pub skips: Option<Spanned<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "write a range in quotes, such as \"1..=100\", or a list with one for each level")]
pub(super) enum Lens {
    Outermost(Text),
    Levels(Vec<Text>),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "write true, \"ascending\" or \"descending\"")]
pub(super) enum Sorted {
    Flag(bool),
    Direction(Direction),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Ascending,
    Descending,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EachSpec {
    pub sorted: Option<Spanned<Sorted>>,
    pub distinct: Option<Spanned<bool>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ base = 0 } or { base = 1 }")]
pub(super) struct PermutationSpec {
    pub base: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GraphSpec {
    pub nodes: Spanned<Text>,
    pub base: Option<i32>,
    pub directed: Option<bool>,
    pub simple: Option<bool>,
    #[serde(default)]
    pub connected: bool,
    #[serde(default)]
    pub acyclic: bool,
    #[serde(default)]
    pub tree: bool,
    pub weight: Option<Spanned<Text>>,
}

/// `[input]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputSpec {
    pub(in crate::description) values: Spanned<Vec<Spanned<ValueSpec>>>,
    pub(in crate::description) layout: Option<Spanned<Vec<Spanned<String>>>>,
    pub(in crate::description) cases: Option<Spanned<Text>>,
    #[serde(default)]
    pub(super) totals: BTreeMap<String, Spanned<Text>>,
    #[serde(default)]
    pub(super) require: Vec<Spanned<Text>>,
}

/// One of `[[groups]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupSpec {
    pub name: Spanned<String>,
    pub points: Option<Spanned<f64>>,
    pub per_case: Option<Spanned<bool>>,
    #[serde(default)]
    pub depends_on: Vec<Spanned<String>>,
    #[serde(default)]
    pub(super) bounds: BTreeMap<Spanned<String>, Spanned<ValueSpec>>,
    #[serde(default)]
    pub(super) require: Vec<Spanned<Text>>,
    #[serde(alias = "calls")]
    pub(super) cases: Option<Spanned<Text>>,
    #[serde(default)]
    pub(super) totals: BTreeMap<String, Spanned<Text>>,
}

impl Text {
    pub(super) fn spelled(&self) -> String {
        match self {
            Self::Quoted(text) => text.clone(),
            Self::Whole(number) => number.to_string(),
        }
    }
}

impl ValueSpec {
    /// Whether it has a key that comes between a function's case and its call.
    pub fn is_staged(&self) -> bool {
        self.hidden.is_some() || self.node_of.is_some() || self.cycle_in.is_some() || self.skips.is_some()
    }

    /// The value's name, and its type in a case, where a number stands for one node.
    pub fn in_case(spec: &Spanned<Self>) -> Result<Param, Mistake> {
        let Param { name, ty } = Self::param(spec)?;
        Ok(Param { name, ty: if spec.get_ref().node_of.is_some() { Type::Int } else { ty } })
    }

    /// The value's name and type.
    pub fn param(spec: &Spanned<Self>) -> Result<Param, Mistake> {
        let (Some(name), Some(ty)) = (&spec.get_ref().name, &spec.get_ref().ty) else {
            return Err(Mistake::at(spec, "this needs a name and a type, such as { name = \"n\", type = \"int\" }"));
        };
        Ok(Param { name: identifier(name)?, ty: ty.get_ref().parse::<Type>().map_err(|cause| Mistake::at(ty, cause))? })
    }
}

impl GroupSpec {
    pub fn has_bounds(&self) -> bool {
        !self.bounds.is_empty() || !self.require.is_empty() || self.cases.is_some() || !self.totals.is_empty()
    }
}

/// Names go into source code in every language, so nothing else may pass.
pub fn identifier(name: &Spanned<String>) -> Result<String, Mistake> {
    let text = name.get_ref();
    let valid = text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_in_name);
    if valid {
        Ok(text.clone())
    } else {
        Err(Mistake::at(name, "a name is made of ASCII letters, digits and `_`, and does not start with a digit"))
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
