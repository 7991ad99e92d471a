//! Takes tasks from the queue and judges them, as threads of `judge serve` or as `judge worker` on any machine.
//!
//! A server names a problem by a snapshot from its [`Publisher`]. [`Workers`] need nothing but the database.

mod bell;
mod conclusion;
mod crew;
mod outcome;
mod practice;
mod publisher;
mod shared_code;
mod shelf;
mod snapshot;
mod task;

pub use crew::{DEFAULT_LEASE, Settings, Workers};
pub use publisher::{PublishError, Publisher};
pub use snapshot::SnapshotAge;
