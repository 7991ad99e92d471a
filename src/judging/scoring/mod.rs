//! From the results of a submission's cases to its verdict and score. Nothing here runs anything.

mod marks;
mod needs;
mod sheet;
#[cfg(test)]
mod tests;

pub use needs::Needs;
pub use sheet::Sheet;

use std::collections::HashMap;

use crate::problem::{Case, Member, Scheme, Subtask, Worth};

/// A scheme with its names resolved, to be used on many submissions.
pub struct Rubric {
    /// Its root has no members here: they are in `nodes`.
    scheme: Scheme,
    /// The root first, and each subtask before those in it.
    nodes: Vec<Node>,
    /// One for each of the problem's cases.
    seats: Vec<Option<(Seat, Worth)>>,
}

struct Node {
    /// Without its members.
    rules: Subtask,
    ceiling: f64,
    slots: Vec<Slot>,
    seat: Option<Seat>,
    depends_on: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Slot {
    Case(usize, Worth),
    Node(usize),
}

/// Where a case or a subtask stands among the members of the subtask above it.
#[derive(Clone, Copy)]
struct Seat {
    node: usize,
    position: usize,
}

/// The places of the cases, and of the subtasks that are complete, by name.
struct Places<'a> {
    cases: HashMap<&'a str, usize>,
    nodes: HashMap<String, usize>,
}

impl Rubric {
    pub fn new(mut scheme: Scheme, cases: &[Case]) -> Self {
        let root = scheme.root.clone();
        scheme.root.members.clear();
        let mut rubric = Self { scheme, nodes: Vec::new(), seats: vec![None; cases.len()] };
        let cases = cases.iter().enumerate().map(|(index, case)| (case.name.as_str(), index)).collect();
        rubric.add(root, None, &mut Places { cases, nodes: HashMap::new() });
        rubric
    }

    fn add(&mut self, mut rules: Subtask, seat: Option<Seat>, places: &mut Places<'_>) -> usize {
        let (node, ceiling, name) = (self.nodes.len(), rules.ceiling(), rules.name.clone());
        let members = std::mem::take(&mut rules.members);
        let depends_on = rules.depends_on.iter().filter_map(|name| places.nodes.get(name).copied()).collect();
        self.nodes.push(Node { rules, ceiling, slots: Vec::new(), seat, depends_on });
        for member in members {
            let seat = Seat { node, position: self.nodes[node].slots.len() };
            let slot = match member {
                Member::Subtask(inner) => Slot::Node(self.add(*inner, Some(seat), places)),
                Member::Case(name, worth) => {
                    let Some(&index) = places.cases.get(name.as_str()) else { continue };
                    self.seats[index] = Some((seat, worth));
                    Slot::Case(index, worth)
                }
            };
            self.nodes[node].slots.push(slot);
        }
        places.nodes.insert(name, node);
        node
    }

    /// Tells apart the smallest subtasks that cases are in.
    pub fn subtask_of(&self, case: usize) -> Option<usize> {
        self.seats[case].map(|(seat, _)| seat.node)
    }

    /// The seat of a case, and then that of each subtask around it.
    fn seats_of(&self, case: usize) -> impl Iterator<Item = Seat> {
        std::iter::successors(self.seats[case].map(|(seat, _)| seat), |seat| self.nodes[seat.node].seat)
    }
}
