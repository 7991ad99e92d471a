//! The shapes of graphs and binary trees: paths, stars, balanced ones and random ones.

use std::collections::HashSet;

use crate::description::Random;
use crate::description::field::Graph;

/// The least and the greatest number of edges that such a graph can have.
pub(super) fn edge_counts(graph: &Graph, nodes: usize) -> (i64, i64) {
    let (nodes, spanning) = (nodes as i64, nodes.saturating_sub(1) as i64);
    let most = match () {
        () if graph.is_forest() => spanning,
        () if !graph.simple && nodes > i64::from(graph.acyclic) => i64::MAX,
        () if graph.directed && !graph.acyclic => nodes.saturating_mul(spanning),
        () => nodes.saturating_mul(spanning) / 2,
    };
    (if graph.connected { spanning } else { 0 }, most)
}

/// `count` edges, which [`edge_counts`] allows, between nodes counted from 0.
pub(super) fn edges(graph: &Graph, nodes: usize, count: usize, random: &mut Random) -> Vec<(usize, usize)> {
    let mut edges = Vec::with_capacity(count);
    if graph.connected || graph.is_forest() || random.one_in(2) {
        edges = tree(nodes, random);
        random.shuffle(&mut edges);
        let cuts = if graph.connected { 0 } else { random.below(3) * usize::from(!graph.is_forest()) };
        edges.truncate(count.min(edges.len().saturating_sub(cuts)));
    }
    // Until the nodes are renamed, an edge of an acyclic graph points to the greater node.
    let key =
        |(from, to): (usize, usize)| if graph.acyclic { (from.min(to), from.max(to)) } else { graph.key((from, to)) };
    let mut seen: HashSet<(usize, usize)> = edges.iter().copied().collect();
    let mut allowed = |(from, to): &(usize, usize)| match graph.simple {
        true => from != to && seen.insert((*from, *to)),
        false => from != to || !graph.acyclic,
    };
    let missing = count - edges.len();
    if missing > 0 && graph.simple && count as i64 > edge_counts(graph, nodes).1 / 2 {
        let mut pairs: Vec<_> = (0..nodes * nodes).map(|pair| key((pair / nodes, pair % nodes))).collect();
        random.shuffle(&mut pairs);
        edges.extend(pairs.into_iter().filter(&mut allowed).take(missing));
    } else {
        let pairs = std::iter::repeat_with(|| key((random.below(nodes), random.below(nodes))));
        edges.extend(pairs.filter(&mut allowed).take(missing));
    }
    if !random.one_in(4) {
        let mut names: Vec<usize> = (0..nodes).collect();
        random.shuffle(&mut names[usize::from(graph.tree && graph.directed).min(nodes)..]);
        for edge in &mut edges {
            let (from, to) = (names[edge.0], names[edge.1]);
            *edge = if !graph.directed && random.one_in(2) { (to, from) } else { (from, to) };
        }
    }
    edges
}

fn tree(nodes: usize, random: &mut Random) -> Vec<(usize, usize)> {
    let shape = random.below(8);
    let parent = |node: usize, random: &mut Random| match shape {
        0 => node - 1,
        1 => 0,
        2 => (node - 1) / 2,
        // A caterpillar, a broom, and a tree that is deep but branches.
        3 => (node - 1) & !1,
        4 => (node - 1).min(nodes / 2),
        5 => node - 1 - random.below(node.min(3)),
        _ => random.below(node),
    };
    (1..nodes).map(|node| (parent(node, random), node)).collect()
}

/// The ranks of a binary tree's nodes, from left to right.
pub(super) fn ranks(nodes: usize, random: &mut Random) -> Vec<u32> {
    let (shape, nodes) = (random.below(9), nodes as u32);
    let rank = |node: u32, random: &mut Random| match shape {
        0 => node,
        1 => nodes - node,
        // A zigzag, two long arms, and a balanced tree.
        2 => (2 * node).min(2 * (nodes - node) - 1),
        3 => node.abs_diff(nodes / 2),
        4 | 5 => u32::BITS - (node + 1).trailing_zeros(),
        _ => random.seed() as u32,
    };
    (0..nodes).map(|node| rank(node, random)).collect()
}
