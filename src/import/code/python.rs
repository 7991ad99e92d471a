//! Declarations in Python, typed by annotations or by a docstring's `:type` and `:rtype`.

use tree_sitter::Node;

use super::{Callable, Declared, around, implied_result, members};
use crate::language::syntax::Syntax;

pub fn callables(syntax: &Syntax) -> Vec<Callable> {
    let definitions = syntax.nodes().filter(|node| node.kind() == "function_definition");
    definitions.filter_map(|node| callable(syntax, node)).collect()
}

fn callable(syntax: &Syntax, node: Node) -> Option<Callable> {
    let owner = match around(node, &["class_definition", "function_definition"]) {
        Some(outer) if outer.kind() == "function_definition" => return None,
        class => class.and_then(|class| syntax.field(class, "name")),
    };
    let body = syntax.field(node, "body").unwrap_or_default();
    let typed = |annotation: Option<&str>, tag: &str| {
        let documented = || body.lines().find_map(|line| line.trim().strip_prefix(tag)?.split_whitespace().next());
        Declared::read(annotation.or_else(documented).unwrap_or_default(), "python")
    };
    let param = |param: Node| {
        let name = pattern!(r"^\w+").find(syntax.text(param))?.as_str();
        let is_receiver = owner.is_some() && ["self", "cls"].contains(&name);
        (!is_receiver).then(|| (name.to_owned(), typed(syntax.field(param, "type"), &format!(":type {name}:"))))
    };
    let name = syntax.field(node, "name")?;
    Some(Callable {
        owner: owner.map(Into::into),
        name: if name == "__init__" { owner? } else { name }.into(),
        params: members(node, "parameters").into_iter().filter_map(param).collect(),
        returns: typed(syntax.field(node, "return_type"), ":rtype:")
            .or_else(|| implied_result(node, &["function_definition"])),
        is_private: name.starts_with('_') && name != "__init__",
        body: body.into(),
        ..Callable::default()
    })
}
