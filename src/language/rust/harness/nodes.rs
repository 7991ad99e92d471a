//! The codecs for lists and trees. Nothing recurses, since they may be a million deep.
//!
//! The node types live in the submission's crate, where it can add traits to them or define its own.

use std::cell::RefCell;
use std::rc::Rc;

use crate::{Array, Decode, Encode, Integer, Wire};

pub struct List;
pub struct Tree;

pub trait ListNode: Sized {
    fn join(value: i64, next: Option<Box<Self>>) -> Self;
    fn split(&mut self) -> (i64, Option<Box<Self>>);
}

pub trait TreeNode: Sized {
    fn leaf(value: i64) -> Self;
    fn parts(&mut self) -> (i64, [&mut Link<Self>; 2]);
}

pub type Link<Node> = Option<Rc<RefCell<Node>>>;

#[macro_export]
macro_rules! ListNode {
    ($node:ty) => {
        impl $crate::ListNode for $node {
            fn join(value: i64, next: Option<Box<Self>>) -> Self {
                Self { val: value as _, next }
            }
            fn split(&mut self) -> (i64, Option<Box<Self>>) {
                (self.val as i64, self.next.take())
            }
        }
    };
}

#[macro_export]
macro_rules! TreeNode {
    ($node:ty) => {
        impl $crate::TreeNode for $node {
            fn leaf(value: i64) -> Self {
                Self { val: value as _, left: None, right: None }
            }
            fn parts(&mut self) -> (i64, [&mut Option<::std::rc::Rc<::std::cell::RefCell<Self>>>; 2]) {
                (self.val as i64, [&mut self.left, &mut self.right])
            }
        }
    };
}

impl<Node: ListNode> Decode<Option<Box<Node>>> for List {
    fn decode(wire: &mut Wire) -> Option<Box<Node>> {
        let values: Vec<i64> = Array::<Integer>::decode(wire);
        values.into_iter().rfold(None, |next, value| Some(Box::new(Node::join(value, next))))
    }
}

impl<Node: ListNode> Encode<Option<Box<Node>>> for List {
    fn encode(wire: &mut Wire, mut head: Option<Box<Node>>) {
        let values = std::iter::from_fn(|| {
            let (value, next) = head.take()?.split();
            head = next;
            Some(value)
        });
        wire.put_array(values, Integer::encode);
    }
}

impl<Node: TreeNode> Decode<Link<Node>> for Tree {
    fn decode(wire: &mut Wire) -> Link<Node> {
        let mut made: Vec<Rc<RefCell<Node>>> = Vec::new();
        let mut index = 0;
        wire.enter();
        while wire.has_item() {
            if wire.peek() == Some(b'n') {
                wire.word();
            } else {
                let node = Rc::new(RefCell::new(Node::leaf(wire.integer())));
                if index > 0 {
                    *made[(index - 1) / 2].borrow_mut().parts().1[(index - 1) % 2] = Some(Rc::clone(&node));
                }
                made.push(node);
            }
            index += 1;
        }
        made.into_iter().next()
    }
}

impl<Node: TreeNode> Encode<Link<Node>> for Tree {
    fn encode(wire: &mut Wire, root: Link<Node>) {
        if has_cycle(&root) {
            return wire.put("<tree with a cycle>");
        }
        let mut values = Vec::new();
        let mut queue = std::collections::VecDeque::from([root]);
        while let Some(link) = queue.pop_front() {
            values.push(link.map(|node| {
                let mut node = node.borrow_mut();
                let (value, children) = node.parts();
                queue.extend(children.map(|child| child.clone()));
                value
            }));
        }
        put_levels(wire, values);
    }
}

pub fn put_levels(wire: &mut Wire, mut values: Vec<Option<i64>>) {
    while values.last() == Some(&None) {
        values.pop();
    }
    wire.put_array(values, Wire::put_optional);
}

/// Brent's method along each path from the root: a node is compared with its ancestor at the last depth that is a
/// power of two. Subtrees that are only shared are no cycle.
fn has_cycle<Node: TreeNode>(root: &Link<Node>) -> bool {
    let mut ancestors = [std::ptr::null(); usize::BITS as usize];
    let mut stack = vec![(root.clone(), 1_usize)];
    while let Some((link, depth)) = stack.pop() {
        let Some(node) = link else { continue };
        let ancestor = &mut ancestors[depth.ilog2() as usize];
        if depth.is_power_of_two() {
            *ancestor = Rc::as_ptr(&node);
        } else if *ancestor == Rc::as_ptr(&node) {
            return true;
        }
        for child in node.borrow_mut().parts().1 {
            stack.push((child.clone(), depth + 1));
        }
    }
    false
}
