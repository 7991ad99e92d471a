//! The languages: each is a `language.toml`, and a built-in one adds an adapter and a harness.

pub mod adapter;
pub mod c;
mod compiled;
pub mod cpp;
pub mod java;
pub mod javascript;
mod outline;
pub mod python;
pub mod rust;
pub mod syntax;
