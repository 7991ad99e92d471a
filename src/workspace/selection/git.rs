//! Asks git which files differ from a commit.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::Diff;
use crate::text::excerpt::text_of;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("--changed needs git, which cannot be started: {0}; install it, or leave the flag out")]
    NotInstalled(std::io::Error),
    #[error("--changed needs a git repository that git can read; run it in one, or leave the flag out. git says: {0}")]
    Refused(String),
    #[error("git knows no commit `{0}`; check the name, or fetch it first")]
    UnknownReference(String),
    #[error(
        "this clone is shallow, and does not reach `{0}`; run `git fetch --unshallow` and fetch `{0}`, or clone with full history"
    )]
    Shallow(String),
    #[error("`{0}` and HEAD have no commit in common; name another, or leave out --changed")]
    Unrelated(String),
}

impl Diff {
    /// From where HEAD parted from `reference` to the files as they are now, untracked ones included.
    pub fn since(reference: &str) -> Result<Self, GitError> {
        let top = git(Path::new("."), &["rev-parse", "--show-toplevel"])?;
        let top = Path::new(OsStr::from_bytes(top.strip_suffix(b"\n").unwrap_or(&top)));
        let mut names = git(top, &["ls-files", "-z", "--others", "--exclude-standard"])?;
        names.extend(match base(top, reference)? {
            Some(base) => {
                git(top, &["diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", &base, "--"])?
            }
            None => git(top, &["ls-files", "-z"])?,
        });
        let names = names.split(|byte| *byte == 0).filter(|name| !name.is_empty());
        Ok(Self { top: top.to_owned(), paths: names.map(|name| top.join(OsStr::from_bytes(name))).collect() })
    }
}

/// `None` before the first commit, when everything is new.
fn base(top: &Path, reference: &str) -> Result<Option<String>, GitError> {
    let ask = |arguments: &[&str]| git(top, arguments).ok().map(|answer| text_of(&answer).trim().to_owned());
    let commit = ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{reference}^{{commit}}")]);
    let base = commit.as_ref().and_then(|commit| ask(&["merge-base", commit, "HEAD"]));
    if base.is_some() || reference == "HEAD" {
        return Ok(base);
    }
    Err(match (ask(&["rev-parse", "--is-shallow-repository"]).as_deref(), commit) {
        (Some("true"), _) => GitError::Shallow(reference.into()),
        (_, None) => GitError::UnknownReference(reference.into()),
        (_, Some(_)) => GitError::Unrelated(reference.into()),
    })
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
    let output = Command::new("git").args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.map_err(GitError::NotInstalled)?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(GitError::Refused(text_of(&output.stderr).trim().into()))
    }
}
