//! An online-judge style test runner and grader. `docs/architecture.md` shows how the modules fit together.

pub mod cli;
pub mod commands;
pub mod compare;
pub mod description;
pub mod event;
pub mod executor;
pub mod judging;
pub mod language;
pub mod problem;
pub mod report;
pub mod sandbox;
pub mod scheduler;
pub mod site;
pub mod store;
pub mod text;
pub mod verdict;
pub mod workspace;
