//! Narrows the submissions that were found, and their cases, to those that are asked for.

mod cases;
mod changes;
mod diff;
mod git;
mod shard;

pub use cases::keep_cases;
pub use changes::keep_affected;
pub use diff::Diff;
pub use git::GitError;
pub use shard::Shard;

use crate::workspace::{Found, Workspace};

/// Keeps what the changes `since` a commit can affect, and of that one `shard`. Gives a notice for each step.
pub fn narrow(
    found: &mut Found,
    workspace: &Workspace,
    since: Option<&str>,
    shard: Option<Shard>,
) -> Result<Vec<String>, GitError> {
    let mut notices = Vec::new();
    if let Some(reference) = since {
        let all = found.submissions.len();
        keep_affected(found, workspace, &Diff::since(reference)?);
        notices
            .push(format!("the changes since {reference} affect {} of {all} submission(s)", found.submissions.len()));
    }
    if let Some(shard) = shard {
        let all = found.submissions.len();
        shard.keep_own(found);
        notices.push(format!("shard {shard} has {} of {all} submission(s)", found.submissions.len()));
    }
    Ok(notices)
}
