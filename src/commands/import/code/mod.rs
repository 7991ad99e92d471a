//! Finds the functions, methods and constructors that a source file declares, with their types.

mod c_family;
mod java;
mod javascript;
mod python;
mod rust;

use tree_sitter::Node;

use super::typing::Declared;
use crate::language::Source;
use crate::language::syntax::{Syntax, children};

#[derive(Clone, Debug, Default)]
pub struct Callable {
    pub language: String,
    /// The class that holds it.
    pub owner: Option<String>,
    /// A constructor has its class's name.
    pub name: String,
    pub params: Vec<(String, Declared)>,
    pub returns: Declared,
    pub is_private: bool,
    /// The class that its own extends.
    pub base: Option<String>,
    pub body: String,
}

pub fn callables(source: &Source) -> Vec<Callable> {
    let language = &source.language.id;
    let Some(syntax) = Syntax::of(source) else { return Vec::new() };
    let found = match language.as_str() {
        "c" => c_family::of_c(&syntax),
        "cpp" => c_family::of_cpp(&syntax),
        "java" => java::callables(&syntax),
        "javascript" => javascript::callables(&syntax),
        "python" => python::callables(&syntax),
        "rust" => rust::callables(&syntax),
        _ => Vec::new(),
    };
    found.into_iter().map(|callable| Callable { language: language.clone(), ..callable }).collect()
}

/// The nearest node around this one that is of one of these kinds, looking no further than declarations nest.
fn around<'a>(node: Node<'a>, kinds: &[&str]) -> Option<Node<'a>> {
    std::iter::successors(node.parent(), Node::parent).take(8).find(|outer| kinds.contains(&outer.kind()))
}

/// The named children of the node's child in `field`, without comments.
fn members<'a>(node: Node<'a>, field: &str) -> Vec<Node<'a>> {
    node.child_by_field_name(field).into_iter().flat_map(children).filter(|member| !member.is_extra()).collect()
}
