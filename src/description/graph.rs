//! Lists of edges: whether one is the graph that a description asks for, and how to make it so.

use std::collections::HashSet;

use super::expression::Scope;
use super::field::Graph;
use super::value::Value;

/// Nodes joined into sets.
pub(super) struct Components(Vec<usize>);

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self((0..nodes).collect())
    }

    pub fn find(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// Whether they were apart. The set keeps the representative of `kept`.
    pub fn join(&mut self, kept: usize, other: usize) -> bool {
        let (kept, other) = (self.find(kept), self.find(other));
        self.0[other] = kept;
        kept != other
    }
}

impl Graph {
    pub fn node_count(&self, scope: &Scope) -> usize {
        self.nodes.evaluate(scope).floor().max(0) as usize
    }

    /// An edge's nodes, counted from 0.
    pub fn ends(&self, edge: &Value) -> (usize, usize) {
        let end = |index: usize| edge.items()[index].whole().wrapping_sub(self.base) as usize;
        (end(0), end(1))
    }

    pub fn set_ends(&self, edge: &mut Value, (from, to): (usize, usize)) {
        for (end, node) in edge.at_mut(1).into_iter().zip([from, to]) {
            *end = Value::Whole(node as i64 + self.base);
        }
    }

    /// What two edges share if they are the same edge.
    pub fn key(&self, (from, to): (usize, usize)) -> (usize, usize) {
        if self.directed { (from, to) } else { (from.min(to), from.max(to)) }
    }

    pub fn is_forest(&self) -> bool {
        self.tree || (self.acyclic && !self.directed)
    }

    /// The edges' nodes are known to be in range.
    pub fn check(&self, edges: &[Value], nodes: usize) -> Result<(), String> {
        if self.connected && edges.len() + 1 < nodes {
            return Err(format!("has {} edges, too few to connect {nodes} nodes", edges.len()));
        }
        // A graph may have far more nodes than its edges touch, so only those are numbered.
        let mut touched: Vec<usize> = edges.iter().flat_map(|edge| <[usize; 2]>::from(self.ends(edge))).collect();
        touched.sort_unstable();
        touched.dedup();
        let number = |node| touched.partition_point(|known| *known < node);
        let arcs: Vec<_> = edges.iter().map(|edge| self.ends(edge)).map(|(u, v)| (number(u), number(v))).collect();
        let (mut components, mut seen, mut joins) = (Components::new(touched.len()), HashSet::new(), 0);
        for (index, &(from, to)) in arcs.iter().enumerate() {
            let joined = components.join(from, to);
            joins += usize::from(joined);
            let fault = match () {
                () if self.simple && from == to => "is a loop",
                () if self.simple && !seen.insert(self.key((from, to))) => "repeats an earlier one",
                () if self.is_forest() && !joined => "closes a cycle",
                () => continue,
            };
            let [from, to] = [from, to].map(|node| touched[node] as i64 + self.base);
            return Err(format!("has an edge that {fault}: {from} {to}, at index {index}"));
        }
        if self.connected && joins + 1 < nodes {
            return Err(format!("is not connected: it falls into {} parts", nodes - joins));
        }
        if self.directed && self.acyclic { self.check_directions(&arcs, touched.len()) } else { Ok(()) }
    }

    fn check_directions(&self, arcs: &[(usize, usize)], nodes: usize) -> Result<(), String> {
        let (mut incoming, mut targets) = (vec![0_usize; nodes], vec![Vec::new(); nodes]);
        for &(from, to) in arcs {
            incoming[to] += 1;
            targets[from].push(to);
        }
        let mut free: Vec<usize> = (0..nodes).filter(|node| incoming[*node] == 0).collect();
        if self.tree && nodes > 0 && free != [0] {
            return Err(format!("has an edge that does not point away from node {}", self.base));
        }
        while let Some(node) = free.pop() {
            for &target in &targets[node] {
                incoming[target] -= 1;
                free.extend((incoming[target] == 0).then_some(target));
            }
        }
        if incoming.iter().any(|count| *count > 0) { Err("has a directed cycle".into()) } else { Ok(()) }
    }

    /// Drops the edges that are not allowed, and adds copies of `spare` where the graph must be connected.
    pub fn repair(&self, edges: &mut Vec<Value>, nodes: usize, spare: &Value) {
        let tracked = if self.connected || self.is_forest() { nodes } else { 0 };
        let (mut components, mut seen) = (Components::new(tracked), HashSet::new());
        edges.retain(|edge| {
            let (from, to) = self.ends(edge);
            from.max(to) < nodes
                && (!self.simple || (from != to && seen.insert(self.key((from, to)))))
                && (tracked == 0 || components.join(from, to) || !self.is_forest())
        });
        for node in (1..nodes).take_while(|_| self.connected).filter(|node| components.join(node - 1, *node)) {
            self.set_ends(edges.push_mut(spare.clone()), (node - 1, node));
        }
    }
}
