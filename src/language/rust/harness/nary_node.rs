// An N-ary tree's node, for a submission that does not define its own.

#[derive(Debug)]
pub struct Node {
    pub val: i32,
    pub children: Vec<::std::rc::Rc<::std::cell::RefCell<Node>>>,
}

impl Node {
    pub fn new(val: i32) -> Self {
        Self { val, children: Vec::new() }
    }
}
