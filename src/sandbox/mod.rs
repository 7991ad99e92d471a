//! Runs one program at a time in each slot, confined and measured. All that is particular to Linux lives here.
//!
//! The judge talks to a small, long-lived helper process for each [`Slot`]. The helper starts the program under
//! Landlock, seccomp and rlimits, watches it, and reports a [`Measurement`]. It gives no verdict.
//! `docs/sandbox.md` is the contract.
#![allow(unsafe_code)]

mod bpf;
mod denial;
mod filesystem;
mod footprint;
mod helper;
mod host;
mod inherited;
mod interrupt;
mod notification;
mod operation;
mod pipe;
mod protocol;
mod relocate;
mod sample;
mod session;
mod slot;
mod spawn;
mod supervisor;
mod syscalls;
mod terminal;
mod users;
mod watch;

pub use denial::{Denial, Denials};
pub use filesystem::landlock_abi;
pub use host::{
    available_memory, free_space, hard_stack_limit, memory_file, raise_descriptor_limit, sealed_input, signal_name,
    take_back_children,
};
pub use inherited::{InheritedLimits, memory_ulimit, tight_process_limit};
pub use interrupt::{
    clean_up_on_interrupt, die_of, remove_on_interrupt, stop_gently, uninterrupted, wait_if_interrupted,
};
pub use pipe::{has_no_writer, make_blocking, roomy_pipe, unread_bytes};
pub use relocate::copy_relocated;
pub use sample::leader_is_asleep;
pub use session::Sandbox;
pub use slot::{Progress, Running, Slot, Stopper};
pub use terminal::{END_OF_INPUT, LONGEST_LINE, Terminal, Wait};

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

/// What keeps programs from the files that are not theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Isolation {
    /// Nothing: programs are only measured and limited.
    Off,
    /// With the version in use.
    Landlock(i32),
    /// File modes: each slot's programs run as a user of their own.
    Users,
}

/// A program to start, and all that it may do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    /// The first word is the executable's absolute path.
    pub words: Vec<String>,
    /// The whole environment, as `NAME=value`.
    pub environment: Vec<String>,
    /// Files and folders that it may read and execute, beside the system's libraries.
    pub readable: Vec<PathBuf>,
    /// Where it starts, within the scratch folder.
    pub folder: String,
    pub powers: Powers,
    pub limits: Limits,
    pub pairing: Pairing,
    /// Its peak memory may be overstated by some MiB, as a compiler's may. Then it starts sooner.
    pub rough_memory: bool,
}

/// A program's place in a pair that talk with each other, each in its own slot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Pairing {
    Single,
    /// Its helper tells the judge its process number.
    Leads,
    /// The time in which this leader works, or waits for a processor, does not count against the wall limit.
    Follows {
        leader: i32,
        processes: bool,
        /// It is stopped when each of the two waits to read from the other.
        impatient: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers {
    /// It may start other processes, as a compiler does.
    pub processes: bool,
    /// Though it may start processes, the helper makes its named semaphores, as for any other program.
    pub semaphores: bool,
    /// It may read its own folder under `/proc`, as a sanitizer does.
    pub introspection: bool,
}

/// Where a program is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a free processor is not counted.
    pub wall: Duration,
    /// Peak resident size.
    pub memory: ByteSize,
    pub stack: ByteSize,
    /// The total size of the files in the scratch folder.
    pub scratch: ByteSize,
}

/// Threads and processes together.
pub const MAX_THREADS: u64 = 512;
/// Files and folders in the scratch folder.
pub const MAX_FILES: u64 = 10_000;

/// What the sandbox saw of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measurement {
    pub exit: Exit,
    /// The limit that the helper saw passed. The figures below can pass a limit without it.
    pub excess: Option<Excess>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The part of `wall` in which the program was ready to run and other work had the processor. Zero for a short run.
    pub starved: Duration,
    pub memory: ByteSize,
    /// The size of the main thread's stack at the last sample.
    pub stack: ByteSize,
    pub denied: Denials,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl Exit {
    pub const SUCCESS: Self = Self::Code(0);
    /// How a program ends when the helper, or the kernel for want of memory, stops it.
    pub const KILLED: Self = Self::Signal(libc::SIGKILL);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Excess {
    Cpu,
    Wall,
    Deadlock,
    Memory,
    Scratch,
    Files,
    Threads,
}

/// A fault of the sandbox itself, never of the program in it.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error(
        "the sandbox cannot start: this kernel offers no Landlock. It needs Linux 5.13 or later with `landlock` in \
         the `lsm=` boot option. To run code that you trust with no sandbox, pass --no-sandbox"
    )]
    NoLandlock,
    #[error(
        "the sandbox cannot start: with no Landlock only file modes hide {0}, and other users can reach it; put it in a \
         folder with mode 700"
    )]
    Exposed(String),
    #[error(
        "the sandbox has no scratch folder ({0}); set TMPDIR to a writable folder outside the workspace that allows executables"
    )]
    NoScratch(String),
    #[error("the sandbox failed: {0}; `judge doctor` checks each of its layers")]
    Helper(String),
}

impl From<io::Error> for SandboxError {
    fn from(cause: io::Error) -> Self {
        Self::Helper(cause.to_string())
    }
}

impl From<rustix::io::Errno> for SandboxError {
    fn from(cause: rustix::io::Errno) -> Self {
        io::Error::from(cause).into()
    }
}
