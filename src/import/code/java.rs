//! Declarations in Java.

use tree_sitter::Node;

use super::{Callable, Declared, around, members};
use crate::language::syntax::Syntax;

pub fn callables(syntax: &Syntax) -> Vec<Callable> {
    let declarations =
        syntax.nodes().filter(|node| ["method_declaration", "constructor_declaration"].contains(&node.kind()));
    declarations.filter_map(|node| callable(syntax, node)).collect()
}

fn callable(syntax: &Syntax, node: Node) -> Option<Callable> {
    let class = around(node, &["class_declaration", "object_creation_expression"]);
    let typed = |node: Node| {
        let spelled = ["type", "dimensions"].map(|field| syntax.field(node, field).unwrap_or_default());
        Declared::read(&spelled.concat(), "java")
    };
    let param = |param: Node| Some((syntax.field(param, "name")?.to_owned(), typed(param)));
    let base = class.and_then(|class| syntax.field(class, "superclass"));
    Some(Callable {
        owner: class.and_then(|class| syntax.field(class, "name")).map(Into::into),
        name: syntax.field(node, "name")?.into(),
        params: members(node, "parameters").into_iter().map(param).collect::<Option<_>>()?,
        returns: typed(node),
        is_private: node.child(0).is_none_or(|modifiers| !syntax.text(modifiers).contains("public")),
        base: base.map(|base| base.trim_start_matches("extends").trim().to_owned()),
        body: syntax.field(node, "body").unwrap_or_default().into(),
        ..Callable::default()
    })
}
