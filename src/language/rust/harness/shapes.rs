//! Nodes that several pointers may lead to: the types called `Node`, and lists and trees that a case links up.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Mutex;

use crate::nodes::{put_levels, Link};
use crate::{Array, Decode, Encode, Integer, Wire};

pub struct SharedList;
pub struct Nary;
pub struct Graph;
pub struct Random;

pub trait Linked: Sized {
    fn alone(value: i64) -> Self;
    fn value(&self) -> i64;
    fn links(&self) -> Vec<Link<Self>>;
    /// Links that are left out stay as they are.
    fn set_links(&mut self, links: Vec<Link<Self>>);
}

#[macro_export]
macro_rules! Linked {
    ($node:ty, [$links:ident]) => {
        impl $crate::Linked for $node {
            fn alone(value: i64) -> Self {
                Self { val: value as _, $links: Vec::new() }
            }
            fn value(&self) -> i64 {
                self.val as i64
            }
            fn links(&self) -> Vec<$crate::Link<Self>> {
                self.$links.iter().map(|link| link.clone().into()).collect()
            }
            fn set_links(&mut self, links: Vec<$crate::Link<Self>>) {
                self.$links = links.into_iter().flatten().map(Into::into).collect();
            }
        }
    };
    ($node:ty, $($link:ident),+) => {
        impl $crate::Linked for $node {
            fn alone(value: i64) -> Self {
                Self { val: value as _, $($link: None),+ }
            }
            fn value(&self) -> i64 {
                self.val as i64
            }
            fn links(&self) -> Vec<$crate::Link<Self>> {
                vec![$(self.$link.clone()),+]
            }
            fn set_links(&mut self, links: Vec<$crate::Link<Self>>) {
                [$(&mut self.$link),+].into_iter().zip(links).for_each(|(place, link)| *place = link);
            }
        }
    };
}

type Shared<Node> = Rc<RefCell<Node>>;

const ALL_LINKS: usize = usize::MAX;

/// The addresses of the input's nodes that a result is held against.
static KNOWN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

fn address<Node>(node: &Shared<Node>) -> usize {
    Rc::as_ptr(node) as usize
}

/// The nodes that a root leads to, nearest first, and the place of each among them.
struct Reached<Node> {
    nodes: Vec<Shared<Node>>,
    places: HashMap<usize, usize>,
}

/// Follows the first `sides` links of each node.
fn reach<Node: Linked>(root: &Link<Node>, sides: usize) -> Reached<Node> {
    let (mut nodes, mut places) = (Vec::new(), HashMap::new());
    let mut pending = std::collections::VecDeque::from_iter(root.clone());
    while let Some(node) = pending.pop_front() {
        if *places.entry(address(&node)).or_insert(nodes.len()) == nodes.len() {
            pending.extend(node.borrow().links().into_iter().take(sides).flatten());
            nodes.push(node);
        }
    }
    Reached { nodes, places }
}

fn make<Node: Linked>(values: impl IntoIterator<Item = i64>) -> Vec<Shared<Node>> {
    values.into_iter().map(|value| Rc::new(RefCell::new(Node::alone(value)))).collect()
}

/// Gives the first node.
fn keep<Node>(nodes: Vec<Shared<Node>>) -> Link<Node> {
    // A weak pointer keeps a dropped node's address from going to a new one.
    nodes.iter().for_each(|node| std::mem::forget(Rc::downgrade(node)));
    *KNOWN.lock().expect("nothing panics with the lock") = nodes.iter().map(address).collect();
    nodes.into_iter().next()
}

/// Notes the order of a list's nodes, for `write_node_index`.
pub fn remember<Node: Linked>(head: &Link<Node>) {
    keep(reach(head, 1).nodes);
}

pub fn find<Node: Linked>(root: &Link<Node>, value: i64) -> Link<Node> {
    reach(root, ALL_LINKS).nodes.into_iter().find(|node| node.borrow().value() == value)
}

pub fn close_cycle<Node: Linked>(head: &Link<Node>, position: i64) {
    let nodes = reach(head, 1).nodes;
    if let (Some(last), Ok(position)) = (nodes.last(), usize::try_from(position)) {
        last.borrow_mut().set_links(vec![nodes.get(position).cloned()]);
    }
}

/// Gives the first node that the lists share.
pub fn join<Node: Linked>(list: &Link<Node>, skip: i64, other: &mut Link<Node>, other_skip: i64) -> Link<Node> {
    let junction = reach(list, 1).nodes.get(skip as usize).cloned();
    match (other_skip as usize).checked_sub(1) {
        Some(before) => reach(other, 1).nodes[before].borrow_mut().set_links(vec![junction.clone()]),
        None => other.clone_from(&junction),
    }
    junction
}

impl Wire {
    pub fn write_node_value<Node: Linked>(&mut self, node: Link<Node>) {
        self.put_optional(node.map(|node| node.borrow().value()));
    }

    pub fn write_node_index<Node>(&mut self, node: Link<Node>) {
        let known = KNOWN.lock().expect("nothing panics with the lock");
        match node.map(|node| known.iter().position(|known| *known == address(&node))) {
            Some(None) => self.put("<some other node>"),
            index => self.put_optional(index.flatten().map(|index| index as i64)),
        }
    }

    pub fn write_junction<Node: Linked>(&mut self, node: Link<Node>, junction: Link<Node>) {
        if node.is_some() && node.as_ref().map(address) != junction.as_ref().map(address) {
            return self.put("<some other node>");
        }
        self.write_node_value(node);
    }

    pub fn write_prefix<Codec: Encode<Vec<T>>, T>(&mut self, mut items: Vec<T>, length: i128) {
        if !(0..=items.len() as i128).contains(&length) {
            return self.put(&format!("<length {length}, in an array of {}>", items.len()));
        }
        items.truncate(length as usize);
        Codec::encode(self, items);
    }

    /// The nodes of a result, unless one of them is the input's. That is then the result.
    fn copied<Node: Linked>(&mut self, root: &Link<Node>, sides: usize) -> Option<Reached<Node>> {
        let reached = reach(root, sides);
        if KNOWN.lock().expect("nothing panics with the lock").iter().any(|known| reached.places.contains_key(known)) {
            self.put("<a node of the input, not a copy>");
            return None;
        }
        Some(reached)
    }
}

/// An integer or `null`.
struct Optional;

impl Decode<Option<i64>> for Optional {
    fn decode(wire: &mut Wire) -> Option<i64> {
        wire.word().parse().ok()
    }
}

impl<Node: Linked> Decode<Link<Node>> for SharedList {
    fn decode(wire: &mut Wire) -> Link<Node> {
        let values: Vec<i64> = Array::<Integer>::decode(wire);
        make::<Node>(values).into_iter().rfold(None, |next, node| {
            node.borrow_mut().set_links(vec![next]);
            Some(node)
        })
    }
}

fn has_end<Node: Linked>(list: &[Shared<Node>]) -> bool {
    list.last().and_then(|last| last.borrow().links()[0].clone()).is_none()
}

impl<Node: Linked> Encode<Link<Node>> for SharedList {
    fn encode(wire: &mut Wire, head: Link<Node>) {
        let nodes = reach(&head, 1).nodes;
        if !has_end(&nodes) {
            return wire.put("<list with a cycle>");
        }
        wire.put_array(nodes.iter().map(|node| node.borrow().value()), Integer::encode);
    }
}

impl<Node: Linked> Decode<Link<Node>> for Nary {
    fn decode(wire: &mut Wire) -> Link<Node> {
        let items: Vec<Option<i64>> = Array::<Optional>::decode(wire);
        let nodes = make::<Node>(items.iter().flatten().copied());
        let mut children = nodes.iter().skip(1).cloned().map(Some);
        for (parent, family) in nodes.iter().zip(items.split(Option::is_none).skip(1)) {
            parent.borrow_mut().set_links(children.by_ref().take(family.len()).collect());
        }
        keep(nodes)
    }
}

impl<Node: Linked> Encode<Link<Node>> for Nary {
    fn encode(wire: &mut Wire, root: Link<Node>) {
        let Some(Reached { nodes, .. }) = wire.copied(&root, ALL_LINKS) else { return };
        let value = |link: Link<Node>| link.map(|node| node.borrow().value());
        let mut items = vec![value(root)];
        for node in &nodes {
            items.push(None);
            items.extend(node.borrow().links().into_iter().map(value));
        }
        if items.len() > 2 * nodes.len().max(1) {
            return wire.put("<a child that is null or has two parents>");
        }
        put_levels(wire, items);
    }
}

impl<Node: Linked> Decode<Link<Node>> for Graph {
    fn decode(wire: &mut Wire) -> Link<Node> {
        let rows: Vec<Vec<usize>> = Array::<Array<Integer>>::decode(wire);
        let nodes = make::<Node>(1..=rows.len() as i64);
        for (node, row) in nodes.iter().zip(rows) {
            node.borrow_mut().set_links(row.into_iter().map(|number| nodes.get(number - 1).cloned()).collect());
        }
        keep(nodes)
    }
}

impl<Node: Linked> Encode<Link<Node>> for Graph {
    fn encode(wire: &mut Wire, first: Link<Node>) {
        let Some(Reached { mut nodes, .. }) = wire.copied(&first, ALL_LINKS) else { return };
        if let [_, others @ ..] = &mut nodes[..] {
            others.sort_by_key(|node| node.borrow().value());
        }
        if nodes.iter().zip(1..).any(|(node, number)| node.borrow().value() != number) {
            return wire.put("<not node 1 of a graph of 1 to n>");
        }
        wire.put_array(nodes, |wire, node| {
            let links = node.borrow().links().into_iter();
            let mut row: Vec<i64> = links.map(|link| link.map_or(0, |node| node.borrow().value())).collect();
            row.sort_unstable();
            wire.put_array(row, Integer::encode);
        });
    }
}

impl<Node: Linked> Decode<Link<Node>> for Random {
    fn decode(wire: &mut Wire) -> Link<Node> {
        let pairs: Vec<Vec<Option<i64>>> = Array::<Array<Optional>>::decode(wire);
        let nodes = make::<Node>(pairs.iter().filter_map(|pair| pair[0]));
        for (index, pair) in pairs.iter().enumerate() {
            let random = pair[1].map(|place| nodes[place as usize].clone());
            nodes[index].borrow_mut().set_links(vec![nodes.get(index + 1).cloned(), random]);
        }
        keep(nodes)
    }
}

impl<Node: Linked> Encode<Link<Node>> for Random {
    fn encode(wire: &mut Wire, head: Link<Node>) {
        let Some(all) = wire.copied(&head, ALL_LINKS) else { return };
        let Reached { nodes, places } = reach(&head, 1);
        if !has_end(&nodes) {
            return wire.put("<list with a cycle>");
        } else if all.nodes.len() > nodes.len() {
            return wire.put("<a random pointer that leaves the list>");
        }
        wire.put_array(nodes, |wire, node| {
            let random = node.borrow().links()[1].as_ref().map(|random| places[&address(random)] as i64);
            wire.put_array([Some(node.borrow().value()), random], Wire::put_optional);
        });
    }
}
