//! Checks the arrays that stand for trees, graphs and lists with random pointers.

use serde_json::Value;

use super::Type;
use super::values::fit;

pub fn fit_tree(items: &mut Vec<Value>) -> Result<(), String> {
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

pub fn fit_nary_tree(items: &mut Vec<Value>) -> Result<(), String> {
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

pub fn fit_graph(rows: &[Value]) -> Result<(), String> {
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

pub fn fit_random_list(nodes: &mut [Value]) -> Result<(), String> {
    let count = nodes.len() as u64;
    nodes.iter_mut().enumerate().try_for_each(|(index, node)| match node.as_array_mut().map(Vec::as_mut_slice) {
        Some([value, random]) if random.is_null() || random.as_u64().is_some_and(|place| place < count) => {
            fit(&Type::Int, value)
        }
        _ => Err(format!("node {index} is not [value, null] or [value, an index below {count}]")),
    })
}
