//! The node types that a submission gets, and the lines that tie them to the harness.

use super::source::Source;
use crate::description::signature::{Answer, Link, Signature, Type};

/// Whether a list's nodes are shared, which a `Box` cannot be. LeetCode has no Rust form of such problems.
pub fn shares_lists(signature: &Signature) -> bool {
    let Signature::Function { function, staging } = signature else { return false };
    let is_of_list =
        |link: &Link| !matches!(link, Link::Find { within, .. } if staging.values[*within].ty == Type::TreeNode);
    staging.links.iter().any(is_of_list)
        || (staging.answer != Answer::Returned && function.returns == Some(Type::ListNode))
}

pub fn definition(signature: &Signature, node: &Type) -> &'static str {
    match node {
        Type::ListNode if shares_lists(signature) => include_str!("harness/shared_list_node.rs"),
        Type::ListNode => include_str!("harness/list_node.rs"),
        Type::NaryNode => include_str!("harness/nary_node.rs"),
        Type::GraphNode => include_str!("harness/graph_node.rs"),
        Type::RandomNode => include_str!("harness/random_node.rs"),
        _ => include_str!("harness/tree_node.rs"),
    }
}

/// Defines each node type that the source leaves to us, and implements the harness's traits for those in use.
pub fn generate(source: &Source<'_>, signature: &Signature) -> String {
    let mut text = String::new();
    for node in signature.offered_nodes() {
        let name = node.node_name();
        if source.leaves_unbound(name) {
            text += definition(signature, &node);
        }
        let path = source.type_path(name).or(source.leaves_unbound(name).then_some(name));
        text.extend(path.filter(|_| signature.uses(&node)).map(|path| codec(signature, &node, path)));
    }
    text
}

/// Implements the harness's traits for the struct at `path`, in one line.
pub fn codec(signature: &Signature, node: &Type, path: &str) -> String {
    let linked = |links: &str| format!(" ::judge_harness::Linked!({path}, {links});");
    let owned = || format!(" ::judge_harness::{node}!({path});");
    match node {
        Type::ListNode if shares_lists(signature) => linked("next"),
        Type::TreeNode if signature.needs_shapes() => owned() + &linked("left, right"),
        Type::NaryNode => linked("[children]"),
        Type::GraphNode => linked("[neighbors]"),
        Type::RandomNode => linked("next, random"),
        _ => owned(),
    }
}
