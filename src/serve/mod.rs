//! The practice site.

pub mod pages;
