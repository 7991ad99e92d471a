//! The statements, the same in C and C++, that link a case's values and write a returned node.
//!
//! Each value is in a variable `judge_N`. `nodes` gives the address of a node type's `judge_nodes`.

use crate::description::signature::{Answer, Link, Staging, Type};

pub fn links(staging: &Staging, nodes: fn(&Type) -> String) -> String {
    let mut text = String::new();
    let lists = nodes(&Type::ListNode);
    if let Answer::NodeIndex { list } = staging.answer {
        text += &format!("judge_remember({lists}, judge_{list});\n");
    }
    for link in &staging.links {
        text += &match *link {
            Link::Find { value, within } => {
                let (ty, pointer) = (&staging.values[within].ty, format!("__typeof__(judge_{within})"));
                let sides = if *ty == Type::TreeNode { 2 } else { 1 };
                let found = format!("judge_find({}, judge_{within}, {sides}, judge_{value})", nodes(ty));
                format!("{pointer} judge_{value}_node = ({pointer}){found};\n")
            }
            Link::Cycle { list, position } => format!("judge_close_cycle({lists}, judge_{list}, judge_{position});\n"),
            Link::Join { list, skip, other, other_skip } => format!(
                "judge_{other} = (__typeof__(judge_{other}))\
                 judge_join({lists}, judge_{list}, judge_{skip}, judge_{other}, judge_{other_skip});\n"
            ),
        };
    }
    text
}

/// The variable that the function gets for a value.
pub fn argument(staging: &Staging, value: usize) -> String {
    format!("judge_{value}{}", if staging.is_found(value) { "_node" } else { "" })
}

/// Writes the node that `call` returns, for an answer that is about one.
pub fn write_node(answer: Answer, nodes: &str, call: &str) -> String {
    match answer {
        Answer::NodeIndex { .. } => format!("judge_write_node_index({call})"),
        Answer::Junction { .. } => format!("judge_write_junction({nodes}, {call})"),
        _ => format!("judge_write_node_value({nodes}, {call})"),
    }
}
