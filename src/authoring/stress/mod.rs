//! Looks for an input on which a program fails, and shrinks it.

mod corpus;
mod explore;
mod search;
mod shrink;
mod submission;
mod trial;

pub use search::{Budget, Counterexample, Findings, Search};
pub use submission::{Plan, Stressed, stress};
