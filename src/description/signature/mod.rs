//! What a function problem asks a submission to define, and the types of the values that pass through it.

mod nodes;
mod staging;
mod types;
mod values;

pub use staging::{Answer, Link, Staging};
pub use types::MAX_NESTING;
pub use types::Param;
pub use types::Type;
pub use values::ValueError;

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

impl Signature {
    /// Whether any parameter or result has this type, or arrays of it.
    pub fn uses(&self, ty: &Type) -> bool {
        let (constructor, methods) = match self {
            Self::Function { function, .. } => (&[][..], std::slice::from_ref(function)),
            Self::Class { constructor, methods, .. } => (&constructor[..], &methods[..]),
        };
        let params = constructor.iter().chain(methods.iter().flat_map(|method| &method.params));
        let mut types = params.map(|param| &param.ty).chain(methods.iter().flat_map(|method| &method.returns));
        types.any(|used| used.innermost() == ty)
    }

    /// The types of nodes that it uses.
    pub fn node_types(&self) -> impl Iterator<Item = Type> {
        let all = [Type::ListNode, Type::TreeNode, Type::NaryNode, Type::GraphNode, Type::RandomNode];
        all.into_iter().filter(|node| self.uses(node))
    }

    /// The type that its submissions know as `Node`.
    pub fn called_node(&self) -> Option<Type> {
        self.node_types().find(Type::is_called_node)
    }

    /// The types of nodes that a submission may use without defining them.
    pub fn offered_nodes(&self) -> impl Iterator<Item = Type> {
        [Type::ListNode, Type::TreeNode].into_iter().chain(self.called_node())
    }

    /// Whether a harness needs its part for the rarer shapes, which other problems do not pay for.
    pub fn needs_shapes(&self) -> bool {
        self.staging().is_some_and(|staging| !staging.is_plain()) || self.called_node().is_some()
    }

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
