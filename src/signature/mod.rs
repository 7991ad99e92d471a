//! What a function problem asks a submission to define, and the types of the values that pass through it.

mod nodes;
mod staging;
mod types;
mod values;

pub use staging::{Answer, Link, Staging};
pub use types::{Type, UnknownType};
pub use values::{MAX_NESTING, ValueError};

use serde::Serialize;

/// The code that a submission to a function problem defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Signature {
    /// One function, called once for a case.
    Function { function: Method, staging: Staging },
    /// A class, constructed once for a case and then sent a list of calls.
    Class { name: String, constructor: Vec<Param>, methods: Vec<Method> },
}

/// A function, or one method of a class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Method {
    pub name: String,
    pub params: Vec<Param>,
    /// `None` is `void`.
    pub returns: Option<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Param {
    pub name: String,
    pub ty: Type,
}

impl Signature {
    pub fn staging(&self) -> Option<&Staging> {
        if let Self::Function { staging, .. } = self { Some(staging) } else { None }
    }

    /// The type of a case's result. A class has none, since its result mixes the types of its methods.
    pub fn result_type(&self) -> Option<&Type> {
        match self {
            Self::Function { function, staging } => match staging.answer {
                Answer::Returned => function.returns.as_ref(),
                Answer::InPlace { value } | Answer::Prefix { value } => Some(&staging.values[value].ty),
                Answer::NodeValue | Answer::NodeIndex { .. } | Answer::Junction { .. } => Some(&Type::Int),
            },
            Self::Class { .. } => None,
        }
    }
}
