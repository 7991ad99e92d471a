//! Users' text, as every stage reads and keeps it.

pub mod excerpt;
pub mod settings;
