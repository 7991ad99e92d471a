//! Pages that stand alone: one file each, with its style and script inside, that asks nothing of the network.

mod feedback;
mod overview;
mod shell;
mod submission;

pub use feedback::feedback;
pub use overview::overview;
pub use shell::Shell;
