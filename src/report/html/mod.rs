//! Pages that stand alone: one file each, with its style and script inside, that asks nothing of the network.

mod shell;

pub use shell::Shell;
