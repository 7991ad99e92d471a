//! Declarations in Rust, with names as the other languages spell them.

use heck::ToLowerCamelCase;
use tree_sitter::Node;

use super::{Callable, Declared, around, members};
use crate::language::syntax::Syntax;

pub fn callables(syntax: &Syntax) -> Vec<Callable> {
    let functions = syntax.nodes().filter(|node| node.kind() == "function_item" && !is_test(syntax, *node));
    functions.filter_map(|node| callable(syntax, node)).collect()
}

/// A test calls the solution, which would then pass for a helper.
fn is_test(syntax: &Syntax, function: Node) -> bool {
    let is_marked = |item: Node| {
        let before = std::iter::successors(item.prev_sibling(), Node::prev_sibling);
        let mut attributes = before.take_while(|node| node.kind() == "attribute_item");
        attributes.any(|attribute| ["#[test]", "#[cfg(test)]"].contains(&syntax.text(attribute)))
    };
    is_marked(function) || around(function, &["mod_item"]).is_some_and(is_marked)
}

fn callable(syntax: &Syntax, node: Node) -> Option<Callable> {
    let owner = match around(node, &["impl_item", "function_item"]) {
        Some(outer) if outer.kind() == "function_item" => return None,
        block => block.and_then(|block| syntax.field(block, "type")),
    };
    let param = |param: Node| {
        let name = syntax.field(param, "pattern")?.to_lower_camel_case();
        Some((name, Declared::read(syntax.field(param, "type")?, "rust")))
    };
    let name = syntax.field(node, "name")?;
    Some(Callable {
        owner: owner.map(Into::into),
        name: owner.filter(|_| name == "new").map_or_else(|| name.to_lower_camel_case(), Into::into),
        params: members(node, "parameters").into_iter().filter_map(param).collect(),
        returns: Declared::read(syntax.field(node, "return_type").unwrap_or_default(), "rust"),
        is_private: !syntax.text(node).starts_with("pub"),
        body: syntax.field(node, "body").unwrap_or_default().into(),
        ..Callable::default()
    })
}

#[test]
fn tests_are_not_candidates() {
    let source = "#[test] fn a() {} fn solve() {} #[cfg(test)] mod tests { fn b() {} }";
    let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, source);
    assert_eq!(callables(&syntax).iter().map(|callable| &callable.name).collect::<Vec<_>>(), ["solve"]);
}
