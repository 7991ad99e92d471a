//! Finds the functions, methods and constructors that a source file declares, with their types.

mod c_family;
mod java;
mod javascript;
mod python;
mod rust;

use tree_sitter::Node;

use super::typing::{Declared, Leaf};
use crate::language::Source;
use crate::language::syntax::children;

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
    let Some(syntax) = source.syntax() else { return Vec::new() };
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

/// The result of a function that declares none: `Void` if it does some work and returns no value.
fn implied_result(function: Node, functions: &[&str]) -> Declared {
    let (mut waiting, mut works) =
        (Vec::from_iter(function.child_by_field_name("body").map(|body| (body, true))), false);
    // The body of `x => x + 1` is its result.
    let mut may_return = waiting.iter().any(|(body, _)| !body.kind().ends_with("block"));
    while let Some((node, is_own)) = waiting.pop() {
        let kind = node.kind();
        works |= kind.contains("assignment") || kind.starts_with("call");
        let gives_value = kind == "return_statement" && node.named_child_count() > 0;
        may_return |= is_own && (gives_value || ["throw_statement", "raise_statement"].contains(&kind));
        waiting.extend(children(node).into_iter().map(|child| (child, is_own && !functions.contains(&kind))));
    }
    Declared { dimensions: 0, leaf: if works && !may_return { Leaf::Void } else { Leaf::Unknown } }
}

/// The named children of the node's child in `field`, without comments.
fn members<'a>(node: Node<'a>, field: &str) -> Vec<Node<'a>> {
    node.child_by_field_name(field).into_iter().flat_map(children).filter(|member| !member.is_extra()).collect()
}
