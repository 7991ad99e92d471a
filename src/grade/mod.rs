//! From a class's hand-ins to its gradebook.

pub mod handins;
