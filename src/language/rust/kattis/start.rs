// Starts the harness on a judge that knows only stdin and stdout. It follows the harness, in the crate's root.

extern crate self as judge_harness;

/// What a submission may use without importing it. Its own names win over these.
#[allow(unused_imports)]
mod preloaded {
    pub use std::cell::{Cell, RefCell};
    pub use std::cmp::{self, max, min, Ordering, Reverse};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
    pub use std::rc::Rc;
    pub use std::{iter, mem};
}

extern "C" {
    fn dup2(from: std::ffi::c_int, to: std::ffi::c_int) -> std::ffi::c_int;
}

/// Results get the real stdout, and the submission's prints go to stderr.
pub fn serve_on_stdout(case: fn(&mut Wire)) {
    let results = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned().expect("stdout is open");
    // SAFETY: both descriptors stay open, and no memory is passed.
    assert!(unsafe { dup2(2, 1) } >= 0, "stderr is open");
    serve_to(results.into(), case);
}
