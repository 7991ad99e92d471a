// A list node that several pointers may lead to, for a submission that does not define its own.

#[derive(Debug)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<::std::rc::Rc<::std::cell::RefCell<ListNode>>>,
}

impl ListNode {
    pub fn new(val: i32) -> Self {
        Self { val, next: None }
    }
}
