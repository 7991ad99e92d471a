//! The tables of the description language, as `problem.toml` spells them.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::description::field::Shape;
use crate::description::signature::{Param, Type};
use crate::text::settings::Mistake;

/// A range, an expression or a condition. A whole number needs no quotes.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "write this in quotes, such as \"1..=100\" or \"n-1\"")]
pub enum Text {
    Quoted(String),
    Whole(i64),
}

/// A parameter, a value of `[input]`, or a group's tighter bounds on one.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ValueSpec {
    /// What code and expressions call it.
    #[schemars(with = "Option<String>")]
    pub(super) name: Option<Spanned<String>>,
    /// int, long, double, bool, char, string, ListNode, TreeNode, NaryNode, GraphNode or RandomNode; `T[]` is an array.
    #[serde(rename = "type")]
    #[schemars(with = "Option<String>")]
    pub(super) ty: Option<Spanned<String>>,
    /// Of every number in the value, such as "1..=10^9" or "0..n".
    #[schemars(with = "Option<Text>")]
    pub(super) range: Option<Spanned<Text>>,
    /// Every number or string is one of these.
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    pub(super) one_of: Option<Spanned<Vec<toml::Value>>>,
    /// Digits after the point in a generated double; 5 by default.
    #[schemars(with = "Option<u32>")]
    pub(super) decimals: Option<Spanned<u32>>,
    /// Of every character, such as "RYBGW" or "a-z0-9_".
    #[schemars(with = "Option<String>")]
    pub(super) alphabet: Option<Spanned<String>>,
    /// The length or number of nodes, such as "1..=100" or "n"; or a list with one for each level, outermost first.
    #[schemars(with = "Option<Lens>")]
    pub(super) len: Option<Spanned<Lens>>,
    /// Whether the rows have one length.
    #[schemars(with = "Option<Shape>")]
    pub(super) shape: Option<Spanned<Shape>>,
    /// The number of innermost elements, as a range.
    #[schemars(with = "Option<Text>")]
    pub(super) cells: Option<Spanned<Text>>,
    /// Each row has one number for each entry, as in `["l: 1..=n", "r: l..=n"]`.
    #[schemars(with = "Option<Vec<Text>>")]
    pub(super) columns: Option<Spanned<Vec<Spanned<Text>>>>,
    /// The elements are in order.
    #[schemars(with = "Option<Sorted>")]
    pub(super) sorted: Option<Spanned<Sorted>>,
    /// No two elements are equal.
    #[schemars(with = "Option<bool>")]
    pub(super) distinct: Option<Spanned<bool>>,
    /// What holds inside each row, string or list of an array.
    #[schemars(with = "Option<EachSpec>")]
    pub(super) each: Option<Spanned<EachSpec>>,
    /// Each number from `base` upwards, once.
    #[schemars(with = "Option<PermutationSpec>")]
    pub(super) permutation: Option<Spanned<PermutationSpec>>,
    /// A TreeNode is a binary search tree with distinct values.
    #[schemars(with = "Option<bool>")]
    pub(super) search_tree: Option<Spanned<bool>>,
    /// An `int[][]` is a list of edges, and `len` counts them.
    #[schemars(with = "Option<GraphSpec>")]
    pub(super) graph: Option<Spanned<GraphSpec>>,
    /// In `[input]`, what stands between the elements: a space, a newline or nothing.
    #[schemars(with = "Option<String>")]
    pub(in crate::description) separator: Option<Spanned<String>>,
    /// In `[input]`, the length is written before the elements.
    #[schemars(with = "Option<bool>")]
    pub(in crate::description) counted: Option<Spanned<bool>>,
    /// The case has this value, but the function is not passed it.
    #[schemars(with = "Option<bool>")]
    pub hidden: Option<Spanned<bool>>,
    /// The case has a number, and the function gets the node of this parameter that holds it.
    #[schemars(with = "Option<String>")]
    pub node_of: Option<Spanned<String>>,
    /// Not passed. The last node of this list leads to the node at that index; -1 is no cycle.
    #[schemars(with = "Option<String>")]
    pub cycle_in: Option<Spanned<String>>,
    /// Not passed. After so many nodes, this list shares the rest with another.
    #[schemars(with = "Option<String>")]
    pub skips: Option<Spanned<String>>,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "write a range in quotes, such as \"1..=100\", or a list with one for each level")]
pub(super) enum Lens {
    Outermost(Text),
    Levels(Vec<Text>),
}

#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "write true, \"ascending\" or \"descending\"")]
pub(super) enum Sorted {
    Flag(bool),
    Direction(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Ascending,
    Descending,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EachSpec {
    /// The elements of each are in order.
    #[schemars(with = "Option<Sorted>")]
    pub sorted: Option<Spanned<Sorted>>,
    /// No two elements of each are equal.
    #[schemars(with = "Option<bool>")]
    pub distinct: Option<Spanned<bool>>,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "{ base = 0 } or { base = 1 }")]
pub(super) struct PermutationSpec {
    /// The least number, such as 0 or 1.
    pub base: i32,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GraphSpec {
    /// The number of nodes, as an expression.
    #[schemars(with = "Text")]
    pub nodes: Spanned<Text>,
    /// The first node's number; by default, 0 for a function and 1 for `[input]`.
    pub base: Option<i32>,
    /// An edge differs from its reverse.
    pub directed: Option<bool>,
    /// No loops and no repeated edges; true by default.
    pub simple: Option<bool>,
    /// When directions are ignored.
    #[serde(default)]
    pub connected: bool,
    /// A forest or, if directed, a graph with no directed cycle.
    #[serde(default)]
    pub acyclic: bool,
    /// Connected, with one edge fewer than nodes. If directed, edges point away from the first node.
    #[serde(default)]
    pub tree: bool,
    /// Each edge has a third number, in this range.
    #[schemars(with = "Option<Text>")]
    pub weight: Option<Spanned<Text>>,
}

/// `[input]`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InputSpec {
    /// Each with a name, a type and bounds.
    #[schemars(with = "Vec<ValueSpec>")]
    pub(in crate::description) values: Spanned<Vec<Spanned<ValueSpec>>>,
    /// The values on each line, as in `["n m", "edges"]`; by default, each has its own.
    #[schemars(with = "Option<Vec<String>>")]
    pub(in crate::description) layout: Option<Spanned<Vec<Spanned<String>>>>,
    /// The first line holds the number of cases, in this range.
    #[schemars(with = "Option<Text>")]
    pub(in crate::description) cases: Option<Spanned<Text>>,
    /// Bounds on sums over those cases, as in `{ n = "..=2e5" }`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Text>")]
    pub(super) totals: BTreeMap<String, Spanned<Text>>,
    /// Further conditions on the values, such as "sum(nums) != 0".
    #[serde(default)]
    #[schemars(with = "Vec<Text>")]
    pub(super) require: Vec<Spanned<Text>>,
}

/// One of `[[groups]]`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = allow_calls)]
pub struct GroupSpec {
    /// Its cases are in the folder of this name under `tests`.
    #[schemars(with = "String")]
    pub name: Spanned<String>,
    /// What it earns: all or nothing, unless `per_case` is set.
    #[schemars(with = "Option<f64>")]
    pub points: Option<Spanned<f64>>,
    /// Each case earns an equal share of the points.
    #[schemars(with = "Option<bool>")]
    pub per_case: Option<Spanned<bool>>,
    /// It earns nothing unless these earlier groups, or "sample", are passed in full.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub depends_on: Vec<Spanned<String>>,
    /// Tighter bounds by value, as in `{ n = { range = "..=100" } }`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ValueSpec>")]
    pub(super) bounds: BTreeMap<Spanned<String>, Spanned<ValueSpec>>,
    /// Further conditions on the values, such as "sum(nums) != 0".
    #[serde(default)]
    #[schemars(with = "Vec<Text>")]
    pub(super) require: Vec<Spanned<Text>>,
    /// A tighter range for the number of cases in an input, or of calls to a class.
    #[serde(alias = "calls")]
    #[schemars(with = "Option<Text>")]
    pub(super) cases: Option<Spanned<Text>>,
    /// Tighter bounds on sums over the cases in an input.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Text>")]
    pub(super) totals: BTreeMap<String, Spanned<Text>>,
}

/// schemars leaves serde's aliases out.
fn allow_calls(group: &mut schemars::Schema) {
    let keys = &mut group.ensure_object()["properties"];
    keys["calls"] = keys["cases"].clone();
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
