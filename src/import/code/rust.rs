//! Declarations in Rust, with names as the other languages spell them.

use heck::ToLowerCamelCase;
use tree_sitter::Node;

use super::{Callable, Declared, around, members};
use crate::language::syntax::Syntax;

pub fn callables(source: &str) -> Vec<Callable> {
    let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, source);
    syntax.nodes().filter(|node| node.kind() == "function_item").filter_map(|node| callable(&syntax, node)).collect()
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
