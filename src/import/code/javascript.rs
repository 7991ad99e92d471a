//! Declarations in JavaScript, typed by the JSDoc comment above each.

use tree_sitter::Node;

use super::{Callable, Declared, around, implied_result, members};
use crate::language::syntax::Syntax;

const FUNCTIONS: [&str; 4] = ["function_declaration", "function_expression", "arrow_function", "method_definition"];

pub fn callables(syntax: &Syntax) -> Vec<Callable> {
    let outermost =
        syntax.nodes().filter(|node| FUNCTIONS.contains(&node.kind()) && around(*node, &FUNCTIONS).is_none());
    outermost.filter_map(|node| callable(syntax, node)).collect()
}

fn callable(syntax: &Syntax, node: Node) -> Option<Callable> {
    let holder = node.parent()?;
    let (statement, path) = match holder.kind() {
        "variable_declarator" => (holder.parent()?, syntax.field(holder, "name")?),
        "assignment_expression" => (holder.parent()?, syntax.field(holder, "left")?),
        _ => (node, syntax.field(node, "name")?),
    };
    let class = around(node, &["class_declaration"]).and_then(|class| syntax.field(class, "name"));
    let (owner, name) = path.split_once(".prototype.").map_or((class, path), |(owner, name)| (Some(owner), name));
    let comment =
        statement.prev_sibling().filter(|above| above.kind() == "comment").map_or("", |above| syntax.text(above));
    let documented = |tag: &str, name: &str| {
        let mut tags = pattern!(r"@(param|return)s? *\{([^}]*)\} *(\w*)").captures_iter(comment);
        let found = tags.find(|found| &found[1] == tag && (name.is_empty() || &found[3] == name));
        found.map(|found| Declared::read(&found[2], "javascript")).unwrap_or_default()
    };
    let param = |param: Node| {
        let name = pattern!(r"^\w+").find(syntax.text(param))?.as_str();
        Some((name.to_owned(), documented("param", name)))
    };
    let params = node.child_by_field_name("parameter").into_iter().chain(members(node, "parameters"));
    Some(Callable {
        owner: owner.map(Into::into),
        name: if name == "constructor" { owner? } else { name }.into(),
        params: params.map(param).collect::<Option<_>>()?,
        returns: documented("return", "").or_else(|| implied_result(node, &FUNCTIONS)),
        body: syntax.field(node, "body").unwrap_or_default().into(),
        ..Callable::default()
    })
}
