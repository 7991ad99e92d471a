//! Lets rustc build libraries under Landlock 1, which refuses the move with which it finishes each one.

use std::borrow::Cow;
use std::sync::Arc;

use super::error::BuildError;
use crate::executor::Runner;
use crate::executor::job::Job;
use crate::sandbox::Isolation;
use crate::store::Data;

/// The C compiler that rustc links with. No other toolchain lists it.
const LINKER: &str = "cc";

/// Preloads a `rename` that copies, where a job may need one.
pub(super) fn with_library_if_needed<'j>(
    job: &'j Job,
    isolation: Isolation,
    runner: &Runner,
) -> Result<Cow<'j, Job>, BuildError> {
    if isolation != Isolation::Landlock(1) || !job.toolchain.tools.contains_key(LINKER) {
        return Ok(Cow::Borrowed(job));
    }
    let command = [LINKER, "-shared", "-fPIC", "-o", "rename.so", "rename.c"].map(Into::into).into();
    let library = Job {
        files: vec![("rename.c".into(), Data::new(include_str!("rename.c")))],
        keep: Some("rename.so".into()),
        ..Job::build(job.toolchain.clone(), command, job.limits)
    };
    let built = runner.run(&library, &|| true)?;
    if !built.ran_cleanly(&library) {
        return Err(BuildError::RenameLibrary(built.stderr.to_string()));
    }
    let mut job = job.clone();
    job.folders.push(("{rename}", Arc::new(built.files.unwrap_or_default())));
    job.environment.insert("LD_PRELOAD".into(), "{rename}/rename.so".into());
    Ok(Cow::Owned(job))
}
