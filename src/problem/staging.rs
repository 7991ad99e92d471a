//! The keys of `[function]` that say how a case becomes a call, and the call an answer.

use serde::Deserialize;
use toml::Spanned;

use crate::description::ValueSpec;
use crate::description::signature::{Answer, Link, Param, Staging, Type};
use crate::text::settings::Mistake;

/// What stands for a returned node in an answer.
#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum NodeAnswer {
    Value,
    Index,
}

/// The staging of a function with these parameters, whose answer is what it returns.
pub fn of_params(specs: &[Spanned<ValueSpec>]) -> Result<Staging, Mistake> {
    let declared: Vec<Param> = specs.iter().map(ValueSpec::param).collect::<Result<_, _>>()?;
    let values: Vec<Param> = specs.iter().map(ValueSpec::in_case).collect::<Result<_, _>>()?;
    let named = |name: &Spanned<String>, ty: &Type| {
        let index = values.iter().position(|value| value.name == *name.get_ref() && value.ty == *ty);
        index.ok_or_else(|| Mistake::at(name, format!("this must name a parameter that is a whole `{ty}`")))
    };
    let (mut passed, mut links, mut loops, mut skips) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, (spec, Param { ty, .. })) in specs.iter().zip(&declared).enumerate() {
        let ValueSpec { node_of, cycle_in, skips: skipped, hidden, .. } = spec.get_ref();
        let is_hidden = hidden.as_ref().is_some_and(|flag| *flag.get_ref());
        match (node_of, cycle_in, skipped, ty) {
            (None, None, None, _) => {}
            (Some(name), None, None, Type::ListNode | Type::TreeNode) => {
                links.push(Link::Find { value: index, within: named(name, ty)? });
            }
            (None, Some(name), None, Type::Int) => {
                loops.push(Link::Cycle { list: named(name, &Type::ListNode)?, position: index });
            }
            (None, None, Some(name), Type::Int) => skips.push((named(name, &Type::ListNode)?, index, name)),
            _ => {
                let message = "`node_of` is for a ListNode or a TreeNode, and one of `cycle_in` and `skips` for an int";
                return Err(Mistake::at(spec, message));
            }
        }
        if loops.len() + usize::from(!skips.is_empty()) > 1 {
            return Err(Mistake::at(spec, "a function may have one cycle or one shared tail"));
        }
        passed.extend((!is_hidden && cycle_in.is_none() && skipped.is_none()).then_some(index));
    }
    match skips[..] {
        [] => {}
        [(list, skip, _), (other, other_skip, _)] if list != other => {
            loops.push(Link::Join { list, skip, other, other_skip });
        }
        [.., (_, _, name)] => return Err(Mistake::at(name, "a shared tail needs one `skips` for each of two lists")),
    }
    // A node could not be found in a list with no end, and a shared tail drops nodes that may have been found.
    if let (Some(&Link::Find { value, .. }), [_]) = (links.first(), &loops[..]) {
        return Err(Mistake::at(&specs[value], "`node_of` cannot be used beside a cycle or a shared tail"));
    }
    let holds_passed_node =
        |index: usize| links.iter().any(|link| matches!(link, Link::Find { within, .. } if *within == index));
    let may_hide = |index: &usize| declared[*index].ty == Type::Int || holds_passed_node(*index);
    if let Some(index) = (0..specs.len()).find(|index| !passed.contains(index) && !may_hide(index)) {
        return Err(Mistake::at(&specs[index], "only an int, or what a `node_of` names, can be hidden"));
    }
    links.extend(loops);
    Ok(Staging { values, passed, links, answer: Answer::Returned })
}

/// The answer of a function that returns a node of its input.
pub fn node_answer(key: &Spanned<NodeAnswer>, returns: Option<&Type>, staging: &Staging) -> Result<Answer, Mistake> {
    let first_list = staging.values.iter().position(|value| value.ty == Type::ListNode);
    match (key.get_ref(), returns, &staging.links[..], first_list) {
        (NodeAnswer::Value, Some(Type::ListNode), &[Link::Join { list, skip, .. }], _) => {
            Ok(Answer::Junction { list, skip })
        }
        (NodeAnswer::Value, Some(Type::ListNode | Type::TreeNode), ..) => Ok(Answer::NodeValue),
        (NodeAnswer::Index, Some(Type::ListNode), &[Link::Cycle { list, .. }], _)
        | (NodeAnswer::Index, Some(Type::ListNode), [] | [Link::Find { .. }, ..], Some(list)) => {
            Ok(Answer::NodeIndex { list })
        }
        _ => Err(Mistake::at(
            key,
            "\"value\" is for a returned ListNode or TreeNode, and \"index\" for a node of a list that shares no tail",
        )),
    }
}
