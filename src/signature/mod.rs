//! What a function problem asks a submission to define, and the types of the values that pass through it.

mod types;
mod values;

pub use types::{Type, UnknownType};
pub use values::{MAX_NESTING, ValueError};

use serde::Serialize;

/// The code that a submission to a function problem defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Signature {
    /// One function, called once for a case.
    Function {
        function: Method,
        /// For a `void` function, the parameter whose value after the call is the result.
        in_place: Option<usize>,
    },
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
    /// The type of a case's result. A class has none, since its result mixes the types of its methods.
    pub fn result_type(&self) -> Option<&Type> {
        match self {
            Self::Function { function, in_place: Some(index) } => Some(&function.params[*index].ty),
            Self::Function { function, in_place: None } => function.returns.as_ref(),
            Self::Class { .. } => None,
        }
    }
}
