//! Starts a confined program from the helper, without copying the helper's memory.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};

use landlock::{AccessFs, BitFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal};

use super::syscalls::ProgramFilter;
use super::users::Credentials;
use super::{Command, Limits};

pub const MAX_OPEN_FILES: u64 = 512;

/// A running program. It leads its own process group.
pub struct Child {
    pub pid: Pid,
    /// Readable while one of its system calls waits for the helper's answer.
    pub listener: Option<OwnedFd>,
}

/// With no sandbox, all of it is `None`.
pub struct Confinement<'a> {
    pub ruleset: Option<BorrowedFd<'a>>,
    pub credentials: Option<&'a Credentials>,
    pub supervised_filter: Option<ProgramFilter>,
    /// For where there can be no listener.
    pub plain_filter: Option<ProgramFilter>,
}

/// All that the child needs, made ready beforehand: it shares our memory, so it must not allocate.
struct Launch<'a> {
    words: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    descriptors: &'a [OwnedFd],
    rlimits: [(Resource, Rlimit); 8],
    confinement: Confinement<'a>,
    introspection: bool,
    listener: Option<OwnedFd>,
    failure: Option<(&'static str, io::Error)>,
}

/// Starts `command` in the helper's working folder. `descriptors` must all be numbered above the places they go to.
pub fn spawn(command: &Command, descriptors: &[OwnedFd], confinement: Confinement<'_>) -> io::Result<Child> {
    // The child makes the listener, and it must land among our descriptors.
    let sharing = if confinement.supervised_filter.is_some() { libc::CLONE_FILES } else { 0 };
    let (words, environment) = (c_strings(&command.words)?, c_strings(&command.environment)?);
    let mut launch = Launch {
        words: pointers(&words),
        environment: pointers(&environment),
        descriptors,
        rlimits: rlimits(&command.limits),
        confinement,
        introspection: command.powers.introspection,
        listener: None,
        failure: None,
    };
    let mut stack = Box::<[u128]>::new_uninit_slice(4096);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | sharing | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends this thread, the helper's only one, until the child calls `execve` or exits. So
    // `launch` and `stack` outlive the child's use of them, and nothing else touches them meanwhile.
    let pid = unsafe { libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut launch).cast()) };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    match launch.failure {
        None => Ok(Child { pid, listener: launch.listener }),
        Some((step, cause)) => {
            rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty())?;
            Err(io::Error::new(cause.kind(), format!("cannot {step} {}: {cause}", command.words[0])))
        }
    }
}

extern "C" fn child(launch: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Launch`, and is suspended for as long as we use it.
    let launch = unsafe { &mut *launch.cast::<Launch<'_>>() };
    launch.failure = launch.become_program().err();
    127
}

impl Launch<'_> {
    fn become_program(&mut self) -> Result<(), (&'static str, io::Error)> {
        let check = |step, fine: bool| if fine { Ok(()) } else { Err((step, io::Error::last_os_error())) };
        let prepare = |cause: rustix::io::Errno| ("prepare", cause.into());
        let Confinement { ruleset, credentials, supervised_filter, plain_filter } = &mut self.confinement;
        rustix::process::setpgid(None, None).map_err(prepare)?;
        // A change of user clears the death signal, so it comes first.
        credentials.map_or(Ok(()), Credentials::assume).map_err(|cause| ("change the user for", cause.into()))?;
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL)).map_err(prepare)?;
        // The helper is suspended, so from here to `execve` there must be no call that a filter would pass to it.
        if let Some(filter) = supervised_filter {
            self.listener = filter.install_with_listener();
            check("prepare", unshare_descriptors())?;
        }
        if let (None, Some(filter)) = (&self.listener, plain_filter) {
            filter.install().map_err(|cause| ("apply seccomp to", cause))?;
        }
        for (place, descriptor) in (0..).zip(self.descriptors) {
            // SAFETY: the child has its own table of descriptors, and uses nothing that it replaces.
            check("connect", unsafe { libc::dup2(descriptor.as_raw_fd(), place) } >= 0)?;
        }
        for (resource, limit) in self.rlimits {
            rustix::process::setrlimit(resource, limit).map_err(prepare)?;
        }
        if let Some(ruleset) = ruleset {
            // glibc finds the main thread's stack in the memory map, and Python 3.14 limits recursion by that.
            let (own, access) = match self.introspection {
                true => (c"/proc/self", AccessFs::ReadFile | AccessFs::ReadDir),
                false => (c"/proc/self/maps", AccessFs::ReadFile.into()),
            };
            check("open /proc to", allow(*ruleset, own, access))?;
            // SAFETY: the call takes a descriptor and flags, and reads no memory.
            let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
            check("apply Landlock to", result == 0)?;
        }
        // SAFETY: an all-zero `sigset_t` is the empty set. Both arrays end in null, and point at live C strings.
        unsafe {
            libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
            libc::execve(self.words[0], self.words.as_ptr(), self.environment.as_ptr());
        }
        check("start", false)
    }
}

/// Gives the caller a table of descriptors of its own. Every kernel with Landlock can, but a container may forbid it.
pub fn unshare_descriptors() -> bool {
    // SAFETY: the range holds no descriptor, so nothing is closed.
    unsafe { libc::syscall(libc::SYS_close_range, u32::MAX, u32::MAX, libc::CLOSE_RANGE_UNSHARE) == 0 }
}

/// Adds a rule without the `landlock` crate, which allocates. Only the child can name its own `/proc` folder.
fn allow(ruleset: BorrowedFd<'_>, path: &CStr, access: BitFlags<AccessFs>) -> bool {
    #[repr(C, packed)]
    struct PathBeneath(u64, c_int);
    const RULE_PATH_BENEATH: c_int = 1;
    // SAFETY: `path` is a C string, and the struct has the layout of the kernel's `landlock_path_beneath_attr`.
    unsafe {
        let rule = PathBeneath(access.bits(), libc::open(path.as_ptr(), libc::O_PATH | libc::O_CLOEXEC));
        libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), RULE_PATH_BENEATH, &raw const rule, 0) == 0
    }
}

fn rlimits(limits: &Limits) -> [(Resource, Rlimit); 8] {
    let at_most = |resource, wanted: u64| {
        let hard = rustix::process::getrlimit(resource).maximum;
        let allowed = Some(wanted.min(hard.unwrap_or(u64::MAX)));
        // Programs raise their own stack limit and fail if they cannot. The memory limit bounds the stack anyway.
        (resource, Rlimit { current: allowed, maximum: if resource == Resource::Stack { hard } else { allowed } })
    };
    [
        at_most(Resource::Stack, limits.stack.as_u64()),
        // Only for when the helper itself has been killed. The kernel holds this against whole clock ticks, which on a
        // busy machine can add up to much more than the time really used, so it is kept far from the limit.
        at_most(Resource::Cpu, limits.cpu.as_secs() * 5 + 10),
        // One byte over, so that a file which was cut off here shows the excess.
        at_most(Resource::Fsize, limits.scratch.as_u64() + 1),
        at_most(Resource::Nofile, MAX_OPEN_FILES),
        // 1, unlike 0, also keeps the kernel from piping a core dump to a crash reporter.
        at_most(Resource::Core, 1),
        // A soft limit of the judge's own is not passed on.
        at_most(Resource::As, u64::MAX),
        at_most(Resource::Data, u64::MAX),
        at_most(Resource::Nproc, u64::MAX),
    ]
}

fn c_strings(texts: &[String]) -> io::Result<Vec<CString>> {
    texts.iter().map(|text| Ok(CString::new(text.as_str())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}
