//! Tells a failure that the machine caused from the program's own. The first is a fault, and is never cached.
//!
//! A program can print any complaint, so one counts only where the machine really is short of that thing.

use std::path::Path;

use bytesize::ByteSize;

use super::JobError;
use crate::executor::job::{Job, Kind, Outcome};
use crate::sandbox::{self, Excess, Exit, InheritedLimits};

/// How libraries, runtimes and compilers word each shortage, in lower case.
const NO_MEMORY: &[&str] = &["memory", "alloc", "reserve", "failed to map", "mmap"];
const NO_THREAD: &[&str] = &[
    "resource temporarily unavailable",
    "eagain",
    "pthread_create",
    "can't start new thread",
    "unable to create native thread",
    "failed to create new os thread",
    "uv_thread_create",
    "cannot fork",
];
const NO_DESCRIPTOR: &[&str] = &["too many open files", "emfile", "error 24"];
const NO_LARGER_FILE: &[&str] = &["file size limit exceeded", "file too large", "sigxfsz"];
const NO_DISK: &[&str] = &["no space left", "quota exceeded"];
/// The kernel, short of memory, kills the compiler proper, and its driver then ends as after an error in the source.
const COMPILER_KILLED: &[&str] =
    &["fatal error: killed signal terminated program", "fatal error: ld terminated with signal 9"];

/// Looks at a run that has failed. It gives a fault if the machine is to blame, and otherwise whether it may have been.
pub fn examine(job: &Job, outcome: &Outcome, scratch: &Path) -> Result<bool, JobError> {
    let said = format!("{}{}", outcome.stderr, outcome.stdout).to_lowercase();
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let (limits, measurement) = (InheritedLimits::get(), &outcome.measurement);
    let met = |name, value: &dyn ToString| Err(JobError::InheritedLimit { name, value: value.to_string() });

    // A compiler frees some space as it gives up.
    if sandbox::free_space(scratch)? < if says(NO_DISK) { ByteSize::gib(1) } else { ByteSize::kib(256) } {
        return Err(JobError::DiskFull(scratch.to_owned()));
    }
    if let Some(most) = limits.file_size.filter(|most| *most < job.limits.scratch)
        && (measurement.excess == Some(Excess::Scratch) || says(NO_LARGER_FILE))
    {
        return Err(JobError::FileSizeLimit(most));
    }
    // It ended by itself, or hung, as a runtime does whose threads did not start.
    let is_unexplained = matches!(measurement.excess, None | Some(Excess::Wall))
        && measurement.cpu <= job.limits.cpu
        && !outcome.ran_out_of_memory(&job.limits)
        && !outcome.wrote_too_much(job);
    if !is_unexplained {
        return Ok(false);
    }
    // The kernel counts whole ticks against this limit, so it can strike a little early.
    if let Some(most) = limits.cpu.filter(|most| measurement.cpu > *most * 3 / 4)
        && (measurement.exit == Exit::KILLED || says(COMPILER_KILLED))
    {
        return met("`ulimit -t`", &format_args!("{} s", most.as_secs()));
    }
    let hung = measurement.excess.is_some();
    let process_limit = (says(NO_THREAD) || hung).then(sandbox::tight_process_limit).flatten();
    if let Some((name, most)) = process_limit.filter(|_| says(NO_THREAD)) {
        return met(name, &most);
    }
    if let Some(most) = limits.open_files.filter(|_| says(NO_DESCRIPTOR)) {
        return met("`ulimit -n`", &most);
    }
    // A C program that is refused memory says nothing, and crashes on the null pointer.
    if says(NO_MEMORY) || says(NO_THREAD) || matches!(measurement.exit, Exit::Signal(_)) {
        match (limits.address_space, limits.data) {
            (Some(most), _) => return met("`ulimit -v`", &most),
            (_, Some(most)) => return met("`ulimit -d`", &most),
            _ => {}
        }
    }
    if job.kind == Kind::Build && says(COMPILER_KILLED) && matches!(measurement.exit, Exit::Code(_)) {
        return Err(JobError::CompilerKilled);
    }
    Ok(process_limit.is_some() || says(NO_THREAD) || says(NO_DISK) || says(NO_DESCRIPTOR))
}
