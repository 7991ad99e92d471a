//! What `judge serve` is started with.

use std::net::SocketAddr;
use std::path::PathBuf;

use super::limits::Limits;
use super::origin::PublicUrl;

pub struct Settings {
    /// The workspace's folder.
    pub root: PathBuf,
    pub listen: SocketAddr,
    pub url: Option<PublicUrl>,
    /// Assignment files beside those that are found.
    pub assignments: Vec<PathBuf>,
    pub limits: Limits,
    /// Gets a line for the log. It may hold users' text.
    pub warn: fn(&str),
}
