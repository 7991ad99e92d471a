//! Reads code with no types. An example writes a list or a tree just as it writes an array, so they are told apart by
//! how the code uses a value, by its name, and by what the statement calls it. Where none of these tells, the import stops.

use std::collections::HashSet;

use serde_json::Value;

use super::examples::Example;
use super::statement::Statement;
use super::typing::nesting;
use crate::description::signature::Type;
use crate::language::callable::{Callable, Declared, Leaf};
use crate::text::names::letters;
use crate::text::pattern;

/// Fills in what no file declares: which values are made of nodes, and whether the function works in place.
pub fn infer(callables: &mut [Callable], example: &Example, statement: &Statement) {
    let prose = statement.prose.join(" ");
    let is_told = |declared: &Declared| declared.leaf != Leaf::Unknown;
    let typed: HashSet<String> = callables
        .iter()
        .filter(|callable| is_told(&callable.returns) && callable.params.iter().all(|(_, own)| is_told(own)))
        .map(|callable| letters(&callable.name))
        .collect();
    let node = kind_of_node(&prose, &callables.iter().map(|callable| callable.body.as_str()).collect::<String>());
    // A class's example has the values of many calls.
    let example = Some(example).filter(|example| !is_list_of_calls(example));
    let arguments = example.map_or(&[][..], |example| &example.arguments);
    for callable in callables.iter_mut().filter(|callable| !typed.contains(&letters(&callable.name))) {
        for (index, (name, declared)) in callable.params.iter_mut().enumerate() {
            let Some(node) = node.as_ref().filter(|_| !is_told(declared)) else { continue };
            let named = arguments.iter().find(|(own, _)| own.as_deref().map(letters) == Some(letters(name)));
            let argument = named.or(arguments.get(index));
            let stated = argument.and_then(|(own, _)| own.as_deref()).unwrap_or(name);
            *declared = parameter([name, stated], argument.map(|(_, value)| value), &callable.body, &prose, node);
        }
        let Some(example) = example.filter(|_| !is_told(&callable.returns)) else { continue };
        if let Some(leaf) = in_place(callable, example, &prose) {
            callable.returns.leaf = leaf;
        } else if let Some(node) = &node {
            callable.returns = result(callable, &example.result, statement, node);
        }
    }
}

/// For starter code with no `return`, where the statement asks for no result and the output may be a parameter.
fn in_place(callable: &Callable, example: &Example, prose: &str) -> Option<Leaf> {
    let depth = nesting(&example.result);
    let may_be_parameter = depth > 0 && example.arguments.iter().any(|(_, value)| nesting(value) == depth);
    let prose = pattern!(r"(?i)\b(not|without) (be |need to |have to )?return").replace_all(prose, "");
    if !may_be_parameter || callable.body.contains("return") || pattern!(r"(?i)\breturn").is_match(&prose) {
        None
    } else if pattern!(r"(?i)\bin.place\b|\bstored in").is_match(&prose) {
        Some(Leaf::Void)
    } else {
        Some(Leaf::Either("returned or left in a parameter".into()))
    }
}

fn is_list_of_calls(example: &Example) -> bool {
    matches!(&example.arguments[..], [(None, calls), (None, arguments)] if calls[0].is_string() && arguments[0].is_array())
}

/// The node that the problem is about, if there is one.
fn kind_of_node(prose: &str, code: &str) -> Option<Leaf> {
    let other = pattern!(
        r"(?i)\bn-ary tree|random pointer|doubly.linked|next (right )?pointer.*\btree|\btree\b.*next (right )?pointer"
    );
    let tree = pattern!(r"(?i)\bbinary (search )?trees?\b|\bBSTs?\b|\broot( node)? of");
    let list = pattern!(r"(?i)linked.lists?\b|\bhead of");
    let has_values = code.contains(".val");
    if other.is_match(prose) || (has_values && code.contains(".children")) {
        Some(Leaf::Foreign("Node".into()))
    } else if tree.is_match(prose) || (has_values && pattern!(r"\.(left|right)\b").is_match(code)) {
        Some(Leaf::Known(Type::TreeNode))
    } else {
        (list.is_match(prose) || pattern!(r"\.next\b[^(]").is_match(code)).then_some(Leaf::Known(Type::ListNode))
    }
}

/// `names` are the code's name for it and the statement's.
fn parameter(names: [&str; 2], value: Option<&Value>, body: &str, prose: &str, node: &Leaf) -> Declared {
    let names_it = |uses: &regex_lite::Regex, text: &str| {
        uses.captures_iter(text).any(|found| found.iter().skip(1).flatten().any(|word| names.contains(&word.as_str())))
    };
    let is_called = |usual: &regex_lite::Regex| names.iter().any(|name| usual.is_match(name));
    let dimensions = value.map_or(0, nesting).saturating_sub(1);
    let of = |leaf: Leaf| Declared { dimensions: if matches!(leaf, Leaf::Foreign(_)) { 0 } else { dimensions }, leaf };
    // A problem about trees may have a list too.
    let is_list = is_called(pattern!(r"^head")) || names_it(pattern!(r"(\w+)\??\.next\b"), body);
    let node = if is_list && *node == Leaf::Known(Type::TreeNode) { Leaf::Known(Type::ListNode) } else { node.clone() };

    let as_node = pattern!(r"(\w+)\??\.(?:val|next|left|right|children)\b");
    let as_array = pattern!(
        r"(\w+)(?:\[|\.(?:length|map|sort|forEach|reduce|slice|filter)\b)|(?:\bof |\bin |\.\.\.|\b(?:len|set|Set|sorted|enumerate)\()(\w+)"
    );
    let said_node = pattern!(
        r"(?i)\b(?:linked.lists?|trees?|nodes?|heads?|roots?|BSTs?),?:? (?:called |named )?(\w+)(?: and (\w+))?"
    );
    let said_array = pattern!(
        r"(?i)\b(?:arrays?|matrix|integers|values|list of \w+),? (?:called |named )?(\w+)(?: and (\w+))?|(\w+)\[[a-z]\]"
    );
    match value {
        Some(Value::String(_) | Value::Bool(_)) => Declared::default(),
        _ if names_it(as_node, body) || is_called(pattern!(r"^(head|root|subRoot)[A-Z\d]?$")) => of(node),
        Some(Value::Number(_)) if names_it(pattern!(r"\bnodes?,? (\w+)(?: and (\w+))?"), prose) => {
            of(if prose.contains("value") { either(node, "a node's value") } else { node })
        }
        None | Some(Value::Number(_)) => Declared::default(),
        _ if dimensions > 0 && is_called(pattern!(r"^(lists|trees|roots|heads)$")) => of(node),
        _ if names_it(as_array, body) || names_it(said_array, prose) => Declared::default(),
        _ if names_it(said_node, prose) || is_called(pattern!(r"^(l\d|list[A-Z\d]?|tree[A-Z\d]?|node)$")) => of(node),
        _ if dimensions > 0 => Declared::default(),
        _ => of(either(node, "an array")),
    }
}

/// What the statement asks to be returned.
#[derive(Clone, Copy, PartialEq)]
enum Asked {
    List,
    Tree,
    /// One node, which an example may give by its value or by its place in a cycle.
    Node,
    Values,
}

fn asked(statement: &Statement) -> Option<Asked> {
    let verbs = [pattern!(r"(?i)\breturn "), pattern!(r"(?i)\bfind ")];
    let mut objects = verbs
        .into_iter()
        .flat_map(|verb| statement.prose.iter().filter_map(|sentence| Some(&sentence[verb.find(sentence)?.end()..])));
    objects.find_map(|object| named_by(&object.to_lowercase()))
}

/// It goes by the last noun before any preposition: "the values of the nodes", but "the head of the list".
fn named_by(object: &str) -> Option<Asked> {
    if pattern!(r"\bas an? linked.list").is_match(object) {
        return Some(Asked::List);
    }
    let end = pattern!(r" (of|in|after|that|which|where|whose|with|from|at|to|if|as|such|for|and) |[.,(]");
    let phrase = end.split(object).next()?;
    let noun = |word: &str| match word {
        "list"
            if object.starts_with("a list")
                || object[phrase.len()..].starts_with(" of") && !phrase.contains("linked") =>
        {
            Some(Asked::Values)
        }
        "head" | "list" => Some(Asked::List),
        "root" | "tree" | "subtree" | "bst" => Some(Asked::Tree),
        "node" | "ancestor" | "successor" => Some(Asked::Node),
        "array" | "value" | "values" | "traversal" | "integers" | "elements" | "indices" | "sum" | "number" => {
            Some(Asked::Values)
        }
        _ => None,
    };
    phrase.rsplit([' ', '-']).find_map(noun)
}

fn result(callable: &Callable, value: &Value, statement: &Statement, node: &Leaf) -> Declared {
    let asked = asked(statement);
    let takes = |leaf: &Leaf| callable.params.iter().any(|(_, declared)| declared.leaf == *leaf);
    let list = Leaf::Known(Type::ListNode);
    let node = if takes(&list) && asked == Some(Asked::List) { &list } else { node };

    let makes_node = pattern!(r"\b(List|Tree)Node\(|return \w+\.next\b").is_match(&callable.body);
    let makes_array = pattern!(r"= \[\]|\.(push|append)\(|return \[|\bArray\b").is_match(&callable.body);
    let returned = pattern!(r"(?m)return (\w+);?\s*}?$").captures_iter(&callable.body).last();
    let returns_node = returned.is_some_and(|found| {
        callable.params.iter().any(|(name, declared)| *name == found[1] && declared.leaf == *node)
    });
    let is_whole = |value: &Value| value.is_i64() || value.is_null();
    let items = value.as_array().filter(|items| items.iter().all(is_whole));
    let leaf = match asked {
        _ if matches!(node, Leaf::Foreign(_)) => Leaf::Unknown,
        Some(Asked::Node) if is_whole(value) && takes(node) => node.clone(),
        _ if nesting(value) > 1 && (makes_node || asks_for_several(statement)) => {
            return Declared { dimensions: 1, leaf: node.clone() };
        }
        _ if items.is_none() => Leaf::Unknown,
        _ if returns_node || items.is_some_and(|items| items.contains(&Value::Null)) => node.clone(),
        Some(Asked::Values) if !makes_node || makes_array => Leaf::Unknown,
        Some(_) => node.clone(),
        None if makes_node || (!makes_array && callable.body.contains("return")) => node.clone(),
        None => either(node.clone(), "an array"),
    };
    Declared { dimensions: 0, leaf }
}

fn asks_for_several(statement: &Statement) -> bool {
    let several = pattern!(r"(?i)\breturn\b.*\b(roots|heads|(sub)?trees|BST'?s|linked.lists|parts)\b");
    statement.prose.iter().any(|sentence| several.is_match(sentence))
}

fn either(node: Leaf, other: &str) -> Leaf {
    match node {
        Leaf::Known(ty) => Leaf::Either(format!("a `{ty}` or {other}")),
        other => other,
    }
}
