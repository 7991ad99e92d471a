//! Lets g++ build a lambda that uses a local `int f[n][m]`, as LeetCode's clang does.
//!
//! g++ cannot capture most arrays whose lengths vary. So `f` becomes a pointer to one row of the same bytes, and
//! `f[i][j]` becomes `f[(i)*m+(j)]`. An array with any use that could tell the difference is left alone. No line moves.

use std::collections::HashSet;

use tree_sitter::Node;

use super::lambdas::MAX_LAMBDAS;
use crate::language::syntax::{Edit, Syntax, apply};
use crate::text::names::identifiers;

pub fn flatten_captured(text: &str) -> String {
    if !text.contains("[&") {
        return text.to_owned();
    }
    let syntax = Syntax::parse(tree_sitter_cpp::LANGUAGE, text);
    let in_macros = named_in_macros(&syntax);
    let declarators = syntax.nodes().filter(|node| node.kind() == "declaration").flat_map(plain_declarators);
    let arrays = declarators.filter_map(|(declaration, declarator)| Some((declaration, rows(&syntax, declarator)?)));
    let arrays = arrays.filter(|(_, rows)| !in_macros.contains(syntax.text(rows[0])));
    let edits = arrays.take(MAX_LAMBDAS).filter_map(|(declaration, rows)| rewrite(&syntax, declaration, &rows));
    apply(text, edits.flatten().collect())
}

/// The words in the bodies of macros, other than their parameters. A use there, such as `sizeof f`, is out of reach.
fn named_in_macros<'a>(syntax: &Syntax<'a>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for node in syntax.nodes().filter(|node| matches!(node.kind(), "preproc_def" | "preproc_function_def")) {
        let words = |field| -> HashSet<&str> { identifiers(syntax.field(node, field).unwrap_or_default()).collect() };
        names.extend(words("value").difference(&words("parameters")));
    }
    names
}

/// Each declarator with its declaration, if that has only a type before them, and no word such as `static`.
fn plain_declarators(declaration: Node<'_>) -> Vec<(Node<'_>, Node<'_>)> {
    let mut cursor = declaration.walk();
    let all: Vec<_> =
        declaration.children_by_field_name("declarator", &mut cursor).map(|one| (declaration, one)).collect();
    if declaration.named_child_count() == all.len() + 1 { all } else { Vec::new() }
}

/// The name and then each length of an array that has a length that is no number.
fn rows<'a>(syntax: &Syntax<'_>, outermost: Node<'a>) -> Option<Vec<Node<'a>>> {
    let mut rows: Vec<Node<'_>> =
        std::iter::successors(Some(outermost), |node| node.child_by_field_name("declarator")).collect();
    rows.reverse();
    let varies = |row: &Node<'_>| syntax.field(*row, "size").is_some_and(|size| size.contains(char::is_lowercase));
    let is_plain = rows[0].kind() == "identifier" && rows[1..].iter().all(|row| row.kind() == "array_declarator");
    (is_plain && rows[1..].iter().any(varies)).then_some(rows)
}

fn rewrite(syntax: &Syntax<'_>, declaration: Node<'_>, rows: &[Node<'_>]) -> Option<Vec<Edit>> {
    let block = declaration.parent().filter(|block| block.kind() == "compound_statement")?;
    let (name, levels) = (syntax.text(rows[0]), rows.len() - 1);
    let (cells, length) = (format!("judge_{name}_cells"), |level: usize| format!("judge_{name}_{level}"));
    // The brackets that follow `skip` in `node`.
    let brackets = |node: Node<'_>, skip: Node<'_>| {
        let open = skip.end_byte() + syntax.text(node)[skip.end_byte() - node.start_byte()..].find('[')?;
        let is_closed = !node.has_error() && syntax.text(node).ends_with(']');
        is_closed.then(|| (open..open + 1, node.end_byte() - 1..node.end_byte()))
    };
    let lengths: String = (1..levels).map(|level| format!("long {}; ", length(level))).collect();
    let start = declaration.start_byte();
    let mut edits = vec![(start..start, lengths), (rows[0].byte_range(), cells.clone())];
    for level in 0..levels {
        let (open, close) = brackets(rows[level + 1], rows[level])?;
        edits.push((open, if level == 0 { "[(".into() } else { format!("*({}=", length(level)) }));
        edits.push((close, if level + 1 < levels { ")".into() } else { format!(")], *{name} = {cells}") }));
    }
    let in_scope = |node: &Node<'_>| (rows[levels].end_byte()..block.end_byte()).contains(&node.start_byte());
    let takes_pointer = |function: &str| {
        function == "memset" || (levels == 1 && ["fill", "fill_n", "iota", "sort", "accumulate"].contains(&function))
    };
    let mut is_captured = false;
    for used in
        syntax.nodes().filter(|node| node.kind() == "identifier" && in_scope(node) && syntax.text(*node) == name)
    {
        let around: Vec<Node<'_>> = std::iter::successors(Some(used), Node::parent).take(64).collect();
        let lambdas =
            around.iter().take_while(|node| **node != block).filter(|node| node.kind() == "lambda_expression");
        for lambda in lambdas {
            // A copy of an array whose lengths are constants is not a copy of a pointer to it.
            if syntax.field(*lambda, "captures")?.trim_start_matches(['[', ' ']).starts_with('=') {
                return None;
            }
            is_captured = true;
        }
        let is_indexed =
            |pair: &[Node<'_>]| pair[1].kind() == "subscript_expression" && pair[1].child(0) == Some(pair[0]);
        let kinds: Vec<&str> = around[1..3].iter().map(Node::kind).collect();
        match (around.windows(2).take_while(|pair| is_indexed(pair)).count(), &kinds[..]) {
            (0, ["sizeof_expression", _] | ["parenthesized_expression", "sizeof_expression"]) => {
                edits.push((used.byte_range(), cells.clone()));
            }
            (0, ["argument_list", _]) if syntax.field(around[2], "function").is_some_and(takes_pointer) => {}
            (0, ["binary_expression", _]) if levels == 1 => {}
            (indices, _) if indices >= levels => {
                for level in 0..levels {
                    let (open, close) = brackets(around[level + 1], around[level])?;
                    let first = format!("[{}", "(".repeat(levels));
                    edits.push((open, if level == 0 { first } else { format!("*{}+(", length(level)) }));
                    let end = if level == 0 { ")" } else { "))" };
                    edits.push((close, format!("{end}{}", if level + 1 == levels { "]" } else { "" })));
                }
            }
            _ => return None,
        }
    }
    // An array of one level troubles only a lambda with an `auto` parameter.
    (is_captured && (levels > 1 || syntax.text(block).contains("auto&"))).then_some(edits)
}
