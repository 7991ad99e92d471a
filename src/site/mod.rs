//! The practice site: a server that fills a queue in a database, and workers that empty it.

pub mod database;
pub mod serve;
pub mod worker;
