//! An online-judge style test runner and grader. `docs/architecture.md` shows how the modules fit together.

pub mod cli;
pub mod compare;
pub mod description;
pub mod doctor;
pub mod event;
pub mod excerpt;
pub mod executor;
pub mod generate;
pub mod grade;
pub mod growth;
pub mod import;
pub mod job;
pub mod judging;
pub mod language;
pub mod problem;
pub mod report;
pub mod sandbox;
pub mod scheduler;
pub mod scoring;
pub mod settings;
pub mod signature;
pub mod store;
pub mod stress;
pub mod verdict;
pub mod verify;
pub mod workspace;
