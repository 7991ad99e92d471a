//! The types that parameters and results can have, and how `problem.toml` spells them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// The deepest nesting of arrays in a type, and so in a value.
pub const MAX_NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Type {
    /// 32 bits, signed.
    Int,
    /// 64 bits, signed.
    Long,
    Double,
    Bool,
    /// One ASCII character, written as a JSON string.
    Char,
    String,
    Array(Box<Type>),
    /// A singly linked list of `int`, written as an array of its values.
    ListNode,
    /// A binary tree of `int`, written level by level with `null` for a missing child.
    TreeNode,
    /// A tree with any number of children, written level by level with `null` before each node's children.
    NaryNode,
    /// Node 1 of a graph whose nodes hold 1 to n, written as each node's neighbors.
    GraphNode,
    /// A list whose nodes have a second pointer, written as pairs of a value and that pointer's index or `null`.
    RandomNode,
}

const NAMES: [(&str, Type); 11] = [
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Double),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("string", Type::String),
    ("ListNode", Type::ListNode),
    ("TreeNode", Type::TreeNode),
    ("NaryNode", Type::NaryNode),
    ("GraphNode", Type::GraphNode),
    ("RandomNode", Type::RandomNode),
];

#[derive(Debug, thiserror::Error)]
pub enum UnknownType {
    #[error(
        "the type `{0}` is not supported; use int, long, double, bool, char, string, ListNode, TreeNode, one of them with [], \
         NaryNode, GraphNode or RandomNode"
    )]
    Name(String),
    #[error("`Node` means several things; use NaryNode, GraphNode or RandomNode, as no other kind is supported")]
    Node,
    #[error("arrays of `{0}` are not supported")]
    NodeArray(Type),
    #[error("arrays may be nested at most {MAX_NESTING} deep")]
    TooDeep,
}

impl Type {
    /// Whether submissions know this type as `Node`. A function that returns one must return new nodes.
    pub fn is_called_node(&self) -> bool {
        matches!(self, Self::NaryNode | Self::GraphNode | Self::RandomNode)
    }

    /// What submissions call this type, which is one of nodes.
    pub fn node_name(&self) -> &'static str {
        match self {
            Self::ListNode => "ListNode",
            Self::TreeNode => "TreeNode",
            _ => "Node",
        }
    }

    /// How many arrays are nested in this type.
    pub fn dimensions(&self) -> usize {
        match self {
            Self::Array(element) => 1 + element.dimensions(),
            _ => 0,
        }
    }

    /// The type inside all the arrays.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(element) => element.innermost(),
            other => other,
        }
    }
}

impl FromStr for Type {
    type Err = UnknownType;

    fn from_str(text: &str) -> Result<Self, UnknownType> {
        let text = text.trim();
        let name = text.trim_end_matches("[]");
        let dimensions = (text.len() - name.len()) / 2;
        if dimensions > MAX_NESTING {
            return Err(UnknownType::TooDeep);
        }
        let (_, innermost) = NAMES
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name.trim_end()))
            .ok_or_else(|| if name == "Node" { UnknownType::Node } else { UnknownType::Name(text.to_owned()) })?;
        if dimensions > 0 && innermost.is_called_node() {
            return Err(UnknownType::NodeArray(innermost));
        }
        Ok((0..dimensions).fold(innermost, |element, _| Self::Array(Box::new(element))))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, _) = NAMES.into_iter().find(|(_, ty)| ty == self.innermost()).ok_or(fmt::Error)?;
        write!(out, "{name}{}", "[]".repeat(self.dimensions()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Param {
    pub name: String,
    pub ty: Type,
}
