//! The description language: from the tables of `problem.toml` to a [`Description`](super::Description).

mod bounds;
mod forms;
mod parser;
mod spec;

pub use parser::constant;
pub(super) use parser::unknown_value;
pub use spec::{GroupSpec, InputSpec, Text, ValueSpec, identifier};
