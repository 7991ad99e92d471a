//! Between a binary tree written level by level, and its nodes from left to right.

use std::collections::VecDeque;

use crate::description::value::Value;

/// `levels` has no node under a missing parent.
pub(super) fn from_levels(levels: &[Option<i64>]) -> Vec<Value> {
    // The children of the k-th node that is present are at 2k + 1 and 2k + 2.
    let mut present = 0;
    let left_child: Vec<usize> = levels
        .iter()
        .map(|node| {
            present += usize::from(node.is_some());
            (2 * present).saturating_sub(1)
        })
        .collect();
    let (mut nodes, mut ancestors, mut next) = (Vec::new(), Vec::new(), (0, 0));
    loop {
        let (place, rank) = next;
        if let Some(&Some(value)) = levels.get(place) {
            ancestors.push((place, value, rank));
            next = (left_child[place], rank + 1);
        } else if let Some((place, value, rank)) = ancestors.pop() {
            nodes.push(Value::Node { value, rank });
            next = (left_child[place] + 1, rank + 1);
        } else {
            return nodes;
        }
    }
}

pub(super) fn to_levels(nodes: &[Value]) -> Vec<Option<i64>> {
    let rank = |index: usize| if let Value::Node { rank, .. } = nodes[index] { rank } else { 0 };
    let (mut children, mut right_edge) = (vec![[None; 2]; nodes.len()], Vec::<usize>::new());
    for node in 0..nodes.len() {
        while let Some(deeper) = right_edge.pop_if(|last| rank(*last) > rank(node)) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }
    let (mut levels, mut queue) = (Vec::new(), VecDeque::from([right_edge.first().copied()]));
    while let Some(place) = queue.pop_front() {
        levels.push(place.map(|node| nodes[node].whole()));
        queue.extend(place.into_iter().flat_map(|node| children[node]));
    }
    while levels.pop_if(|last| last.is_none()).is_some() {}
    levels
}
