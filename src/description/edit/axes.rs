//! Lengths that must change together: `n`, every list of length `n`, and the nodes of a graph on `n` nodes.

use std::ops::Range;

use crate::description::MAX_VALUES;
use crate::description::expression::{Expression, Scope, Slot};
use crate::description::field::{Form, Graph, Shape};
use crate::description::graph::Components;
use crate::description::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    /// A number that states lengths.
    Size(usize),
    /// The lists of a field at a level, and those that copy their length.
    Level(usize, usize),
    /// One list of a ragged level, by its place among that level's lists.
    Row(usize, usize, usize),
}

impl Form {
    /// Every axis of a record, with its length.
    pub(super) fn axes(&self, values: &[Value]) -> Vec<(Axis, usize)> {
        let mut axes = Vec::new();
        for (index, (field, value)) in self.fields.iter().zip(values).enumerate() {
            if field.is_size {
                axes.push((Axis::Size(index), (value.whole().max(0) as usize).min(MAX_VALUES)));
            }
            for level in (0..field.depth()).filter(|level| field.lens[*level].exact().is_none()) {
                if self.axis_of(index, level) == (Axis::Level(index, level), 1) {
                    axes.push((Axis::Level(index, level), value.len_at(level)));
                }
                if field.is_ragged(level) {
                    let rows = value.at(level).into_iter().enumerate();
                    axes.extend(rows.map(|(row, list)| (Axis::Row(index, level, row), list.items().len())));
                }
            }
        }
        axes
    }

    /// The axis that a level follows, and how many of its elements go with one step along it.
    fn axis_of(&self, index: usize, level: usize) -> (Axis, usize) {
        let field = &self.fields[index];
        match field.lens[level].exact().and_then(|len| self.axis_in(len)) {
            Some(followed) => followed,
            None if level > 0 && field.shape == Shape::Square && !field.is_ragged(level) => self.axis_of(index, 0),
            None => (Axis::Level(index, level), 1),
        }
    }

    fn axis_in(&self, len: &Expression) -> Option<(Axis, usize)> {
        let (axis, inner, factor) = match len.linear()? {
            (Expression::Value(Slot::Own(size)), factor, _) => (Axis::Size(*size), 1, factor),
            (Expression::Len(Slot::Own(index), level), factor, _) => {
                let (axis, inner) = self.axis_of(*index, *level);
                (axis, inner, factor)
            }
            _ => return None,
        };
        Some((axis, inner.saturating_mul(factor as usize)))
    }

    /// Removes a stretch along an axis.
    pub(super) fn cut(&self, values: &mut [Value], axis: Axis, stretch: &Range<usize>) {
        for (index, graph) in self.graphs_on(axis) {
            let nodes = graph.node_count(&Scope { own: values, ..Scope::default() });
            if let (Value::List(edges), true) = (&mut values[index], stretch.end <= nodes && nodes <= MAX_VALUES) {
                remove_nodes(graph, edges, nodes, stretch);
            }
        }
        self.change_lists(values, axis, -(stretch.len() as i64), |list, step| {
            let end = stretch.end.saturating_mul(step).min(list.len());
            list.drain(end.saturating_sub(stretch.len().saturating_mul(step))..end);
        });
    }

    /// Puts a copy of the element at `from` in front of the one at `to`.
    pub(super) fn copy(&self, values: &mut [Value], axis: Axis, from: usize, to: usize) {
        self.change_lists(values, axis, 1, |list, step| {
            if let Some(element) = list.get(from.saturating_mul(step)).or(list.last()).cloned() {
                let to = to.saturating_mul(step).min(list.len());
                list.splice(to..to, std::iter::repeat_n(element, step.min(MAX_VALUES)));
            }
        });
    }

    fn graphs_on(&self, axis: Axis) -> impl Iterator<Item = (usize, &Graph)> {
        let graphs = self.fields.iter().enumerate().filter_map(|(index, field)| Some((index, field.graph.as_ref()?)));
        graphs.filter(move |(_, graph)| self.axis_in(&graph.nodes) == Some((axis, 1)))
    }

    fn change_lists(&self, values: &mut [Value], axis: Axis, growth: i64, change: impl Fn(&mut Vec<Value>, usize)) {
        match axis {
            Axis::Row(index, level, row) => return change(values[index].lists_mut(level).swap_remove(row), 1),
            Axis::Size(size) => values[size] = Value::Whole(values[size].whole().saturating_add(growth)),
            Axis::Level(..) => {}
        }
        // The edges of a graph on this axis go with their nodes.
        let graphs: Vec<usize> = self.graphs_on(axis).map(|(index, _)| index).collect();
        for (index, field) in self.fields.iter().enumerate().filter(|(index, _)| !graphs.contains(index)) {
            for (level, (followed, step)) in (0..field.depth()).map(|level| (level, self.axis_of(index, level))) {
                if followed == axis {
                    values[index].lists_mut(level).into_iter().for_each(|list| change(list, step));
                }
            }
        }
    }
}

/// In a connected graph each removed node is merged into a neighbour, so that a path stays a path.
fn remove_nodes(graph: &Graph, edges: &mut [Value], nodes: usize, removed: &Range<usize>) {
    let mut merged = Components::new(nodes);
    for (from, to) in edges.iter().map(|edge| graph.ends(edge)).filter(|_| graph.connected) {
        if from.max(to) < nodes {
            let (from, to) = (merged.find(from), merged.find(to));
            let (kept, other) = if removed.contains(&to) { (from, to) } else { (to, from) };
            if removed.contains(&other) {
                merged.join(kept, other);
            }
        }
    }
    for edge in edges {
        let mut rename = |node: usize| match if node < nodes { merged.find(node) } else { node } {
            // Out of range, so that the repair drops the edge.
            gone if removed.contains(&gone) => nodes,
            kept => kept - if kept >= removed.end { removed.len() } else { 0 },
        };
        let (from, to) = graph.ends(edge);
        let (new_from, new_to) = (rename(from), rename(to));
        graph.set_ends(edge, if from != to && new_from == new_to { (nodes, nodes) } else { (new_from, new_to) });
    }
}
