//! The types that parameters and results can have, and how `problem.toml` spells them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::MAX_NESTING;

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
}

const NAMES: [(&str, Type); 8] = [
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Double),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("string", Type::String),
    ("ListNode", Type::ListNode),
    ("TreeNode", Type::TreeNode),
];

#[derive(Debug, thiserror::Error)]
pub enum UnknownType {
    #[error(
        "unknown type `{0}`; use int, long, double, bool, char, string, ListNode, TreeNode, or one of them with []"
    )]
    Name(String),
    #[error("arrays may be nested at most {MAX_NESTING} deep")]
    TooDeep,
}

impl Type {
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
            .ok_or_else(|| UnknownType::Name(text.to_owned()))?;
        Ok((0..dimensions).fold(innermost, |element, _| Self::Array(Box::new(element))))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, _) = NAMES.into_iter().find(|(_, ty)| ty == self.innermost()).ok_or(fmt::Error)?;
        write!(out, "{name}{}", "[]".repeat(self.dimensions()))
    }
}
