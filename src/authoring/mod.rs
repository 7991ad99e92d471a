//! Makes a problem's tests and examines them, and tries solutions on inputs beyond those tests.

pub mod generate;
pub mod growth;
pub mod stress;
pub mod trial;
pub mod verify;
