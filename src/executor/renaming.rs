//! Lets rustc build libraries under Landlock 1, which refuses the move with which it finishes each one.

use std::sync::Arc;

use super::{Executor, Fault, Wanted};
use crate::executor::job::{Caching, Job, Outcome, Output};
use crate::store::Data;

/// The C compiler that rustc links with. No other toolchain lists it.
const LINKER: &str = "cc";

pub struct Renaming<E>(pub E);

impl<E: Executor> Executor for Renaming<E> {
    fn execute(&self, job: &Job, wanted: Wanted<'_>) -> Result<Outcome, Fault> {
        if !job.powers.processes || !job.toolchain.tools.contains_key(LINKER) {
            return self.0.execute(job, wanted);
        }
        let library = Job {
            command: [LINKER, "-shared", "-fPIC", "-o", "rename.so", "rename.c"].map(Into::into).into(),
            folders: Vec::new(),
            files: vec![("rename.c".into(), Data::new(include_str!("rename.c")))],
            output: Output::Ignore,
            keep: Some("rename.so".into()),
            caching: Caching::Reuse,
            quicker: None,
            ..job.clone()
        };
        let built = self.0.execute(&library, wanted)?;
        if !built.ran_cleanly(&library) {
            return Err(Fault::Program(format!(
                "`{LINKER}` cannot build a shared library; install gcc\n{}",
                built.stderr
            )));
        }
        let mut job = job.clone();
        job.folders.push(("{rename}", Arc::new(built.files.unwrap_or_default())));
        job.environment.insert("LD_PRELOAD".into(), "{rename}/rename.so".into());
        self.0.execute(&job, wanted)
    }
}
