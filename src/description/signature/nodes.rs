//! Checks the arrays that stand for trees, graphs and lists with random pointers.

use serde_json::Value;

use super::Type;
use crate::text::excerpt::shorten;

fn fit_tree(items: &mut Vec<Value>) -> Result<(), String> {
    while items.pop_if(|last| last.is_null()).is_some() {}
    let mut free_places = 1_usize;
    for item in items {
        free_places = free_places.checked_sub(1).ok_or("the tree has a node under a null parent")?;
        if !item.is_null() {
            fit(&Type::Int, item)?;
            free_places += 2;
        }
    }
    Ok(())
}

fn fit_nary_tree(items: &mut Vec<Value>) -> Result<(), String> {
    while items.pop_if(|last| last.is_null()).is_some() {}
    if items.get(1).is_some_and(|second| !second.is_null()) {
        return Err("the root must be followed by null".into());
    }
    let mut waiting_parents = 0_usize;
    for item in items {
        if item.is_null() {
            waiting_parents = waiting_parents.checked_sub(1).ok_or("the tree has children with no parent")?;
        } else {
            fit(&Type::Int, item)?;
            waiting_parents += 1;
        }
    }
    Ok(())
}

fn fit_graph(rows: &[Value]) -> Result<(), String> {
    let mut reached = vec![false; rows.len()];
    let mut pending = Vec::from_iter((!rows.is_empty()).then_some(0));
    while let Some(node) = pending.pop() {
        if std::mem::replace(&mut reached[node], true) {
            continue;
        }
        for neighbor in rows[node].as_array().ok_or("each node is an array of its neighbors")? {
            let index = neighbor.as_u64().filter(|number| (1..=rows.len() as u64).contains(number));
            let index = index.ok_or_else(|| format!("a neighbor of node {} is not 1 to {}", node + 1, rows.len()))?;
            pending.push(index as usize - 1);
        }
    }
    let lost = reached.iter().position(|reached| !reached);
    lost.map_or(Ok(()), |node| Err(format!("node {} cannot be reached from node 1", node + 1)))
}

fn fit_random_list(nodes: &mut [Value]) -> Result<(), String> {
    let count = nodes.len() as u64;
    nodes.iter_mut().enumerate().try_for_each(|(index, node)| match node.as_array_mut().map(Vec::as_mut_slice) {
        Some([value, random]) if random.is_null() || random.as_u64().is_some_and(|place| place < count) => {
            fit(&Type::Int, value)
        }
        _ => Err(format!("node {index} is not [value, null] or [value, an index below {count}]")),
    })
}

/// Checks that `value` has the type, and brings it to the one spelling that the type has.
pub fn fit(ty: &Type, value: &mut Value) -> Result<(), String> {
    let fits = match (ty, &mut *value) {
        (Type::Int, Value::Number(number)) => number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()),
        (Type::Long, Value::Number(number)) => number.is_i64(),
        (Type::Double, Value::Number(number)) => {
            *value = number.as_f64().into();
            true
        }
        (Type::Bool, Value::Bool(_)) | (Type::String, Value::String(_)) => true,
        (Type::Char, Value::String(text)) => text.len() == 1,
        (Type::Array(element), Value::Array(items)) => return items.iter_mut().try_for_each(|item| fit(element, item)),
        (Type::ListNode, Value::Array(items)) => return items.iter_mut().try_for_each(|item| fit(&Type::Int, item)),
        (Type::TreeNode, Value::Array(items)) => return fit_tree(items),
        (Type::NaryNode, Value::Array(items)) => return fit_nary_tree(items),
        (Type::GraphNode, Value::Array(items)) => return fit_graph(items),
        (Type::RandomNode, Value::Array(items)) => return fit_random_list(items),
        _ => false,
    };
    if fits { Ok(()) } else { Err(format!("{} is not a valid `{ty}`", shorten(&value.to_string(), 40))) }
}
