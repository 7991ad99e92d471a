// A list node with a random pointer, for a submission that does not define its own.

#[derive(Debug)]
pub struct Node {
    pub val: i32,
    pub next: Option<::std::rc::Rc<::std::cell::RefCell<Node>>>,
    pub random: Option<::std::rc::Rc<::std::cell::RefCell<Node>>>,
}

impl Node {
    pub fn new(val: i32) -> Self {
        Self { val, next: None, random: None }
    }
}
