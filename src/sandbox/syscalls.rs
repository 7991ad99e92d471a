//! The seccomp filters.
//!
//! A large filter is slow to install and free to inherit, so the helper carries two large ones: an allow list, past
//! which every call is ENOSYS, and a list of uses that are EPERM. Each program adds a small one, for the few things
//! that the helper itself must still do or wants to hear of. Where filters disagree, an error beats a notification,
//! which beats "allow", and the later error wins.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;

use super::bpf::Test::{Has, Is, IsNot, Lacks};
use super::bpf::{Filter, Uses};
use super::{Isolation, Powers};

/// Calls that act on the program's own memory, threads and descriptors, or on paths that Landlock guards.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Descriptors.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2,
    SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fcntl, SYS_ioctl, SYS_fstat,
    SYS_fstatfs, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_getdents64, SYS_sendfile, SYS_splice, SYS_tee,
    SYS_copy_file_range,
    // Paths.
    SYS_openat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Threads and processes.
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_prlimit64, SYS_getrusage, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_setaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getpriority, SYS_getcpu,
    // Signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_kill, SYS_tkill, SYS_tgkill, SYS_signalfd4,
    // Clocks and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times, SYS_getitimer,
    SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create,
    SYS_timerfd_settime, SYS_timerfd_gettime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2,
    // Identity and facts about the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_getsid, SYS_capget, SYS_uname, SYS_sysinfo, SYS_getrandom,
    // Without capabilities these change nothing. `make` has `posix_spawn` call them.
    SYS_setresuid, SYS_setresgid,
    // A connected pair of sockets, which runtimes use as a pipe.
    SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Confinement can only be added to.
    SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// Calls that are never allowed, and that should say "not permitted" rather than "not implemented".
#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and Unix sockets, which Landlock guards only in part.
    SYS_connect, SYS_bind, SYS_listen,
    // State that outlives a run.
    SYS_shmat, SYS_mq_open, SYS_add_key, SYS_keyctl,
    // Other processes, and namespaces.
    SYS_process_vm_readv, SYS_process_vm_writev, SYS_setpriority, SYS_unshare,
];

/// Calls that each program's own filter denies, so that the helper can hear of them.
#[rustfmt::skip]
const REPORTED: &[c_long] = &[
    SYS_socket,
    // Memory that the resident size misses, and state that outlives a run.
    SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget,
    // Other processes, and ways out of the process group that the helper kills.
    SYS_ptrace, SYS_setsid, SYS_setpgid,
];

/// Changes to a file that Landlock does not see, at least on its first versions. The helper makes them for a program.
const CHANGES: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate];

/// Calls that make or remove a name. Landlock guards them, and the helper looks on.
const NAMING: &[c_long] = &[SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat];

/// Libraries do without these only if they are told that the file system lacks them, as Go's linker does without
/// `fallocate`, and Python's `shutil.copy2` without extended attributes.
#[rustfmt::skip]
const UNSUPPORTED: &[c_long] = &[
    SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr,
    SYS_llistxattr, SYS_flistxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
];

/// What the helper needs to run programs as other users. Without capabilities they do nothing.
const SWITCHING_USERS: &[c_long] = &[SYS_setgroups, SYS_setfsgid, SYS_setfsuid];

/// The older forms of calls above, which aarch64 never had.
#[cfg(target_arch = "x86_64")]
mod older {
    use libc::*;

    #[rustfmt::skip]
    pub const ALLOWED: &[c_long] = &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_mknod, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
        SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fork, SYS_vfork, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
        SYS_alarm, SYS_pause, SYS_time, SYS_arch_prctl, SYS_fadvise64,
    ];
    pub const DENIED: &[c_long] = &[SYS_utime, SYS_utimes, SYS_futimesat];
    pub const CHANGES: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown];
    pub const NAMING: &[c_long] = &[SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPEN: Option<c_long> = Some(SYS_open);
    pub const MKDIR: Option<c_long> = Some(SYS_mkdir);
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    use libc::c_long;

    /// `renameat`, the only older call here, for which the libc crate has no name.
    pub const ALLOWED: &[c_long] = &[38];
    pub const DENIED: &[c_long] = &[];
    pub const CHANGES: &[c_long] = &[];
    pub const NAMING: &[c_long] = &[];
    pub const FORKS: &[c_long] = &[];
    pub const OPEN: Option<c_long> = None;
    pub const MKDIR: Option<c_long> = None;
}

/// Stands for the program's process id in its filter, until it has one. No process id is this large.
const OWN_PID: c_int = 0x4a55_4447;

/// The action that makes a call fail with this error.
const fn failure(code: c_int) -> u32 {
    SECCOMP_RET_ERRNO | code as u32
}

/// Each call that opens a path, with the index of its flags.
fn opens() -> impl Iterator<Item = (c_long, usize)> {
    [(SYS_openat, 2)].into_iter().chain(older::OPEN.map(|call| (call, 1)))
}

/// Whether the helper only looks on at this call, and may always let it go ahead.
pub fn landlock_guards(call: c_long) -> bool {
    NAMING.contains(&call) || older::NAMING.contains(&call) || opens().any(|(open, _)| open == call)
}

/// Installs the helper's own filters.
pub fn confine_helper(isolation: Isolation) -> io::Result<()> {
    // Filters need this, and with it not even root gets capabilities back from `execve`.
    rustix::thread::set_no_new_privs(true)?;
    let mut allowed = Uses::default();
    [ALLOWED, older::ALLOWED, REPORTED, CHANGES, older::CHANGES].iter().for_each(|calls| allowed.always(calls));
    if isolation == Isolation::Users {
        allowed.always(SWITCHING_USERS);
    }
    // `clone3` and `openat2` are left out, since a filter cannot read their arguments. libc falls back on ENOSYS.
    allowed.compile(SECCOMP_RET_ALLOW, failure(ENOSYS))?.install(0)?;
    denied_uses().compile(failure(EPERM), SECCOMP_RET_ALLOW)?.install(0)?;
    let mut lacking = Uses::default();
    lacking.always(UNSUPPORTED);
    lacking.compile(failure(EOPNOTSUPP), SECCOMP_RET_ALLOW)?.install(0).map(drop)
}

fn denied_uses() -> Uses {
    const F_SETSIG: c_int = 10;
    const F_SETOWN_EX: c_int = 15;
    let mut denied = Uses::default();
    denied.always(DENIED);
    denied.always(older::DENIED);
    for (call, flags) in opens() {
        // Below Landlock 3, the right to read a file is enough to open it with O_TRUNC.
        denied.when(call, [Has(flags, O_TRUNC), Lacks(flags, O_WRONLY | O_RDWR)]);
        // This mode asks for neither reading nor writing, so Landlock checks nothing.
        denied.when(call, [Has(flags, O_WRONLY | O_RDWR)]);
    }
    // The helper must be able to measure and empty every folder that a program makes.
    for bit in [0o400, 0o200, 0o100] {
        for (call, mode) in [(SYS_mkdirat, 2)].into_iter().chain(older::MKDIR.map(|call| (call, 1))) {
            denied.when(call, [Lacks(mode, bit)]);
        }
        denied.when(SYS_umask, [Has(0, bit)]);
    }
    // Other requests can change a file's flags or type into a terminal.
    let harmless = [TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    // These work only on a listener, which no program has.
    let supervising = [SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ADDFD];
    denied.when(SYS_ioctl, harmless.into_iter().chain(supervising).map(|request| IsNot(1, request as c_int)));
    // These send signals to other processes, hold up their opens, or take memory that is not resident.
    for request in [F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ] {
        denied.when(SYS_fcntl, [Is(1, request)]);
    }
    // A datagram socket can send to any address without connecting.
    denied.when(SYS_socketpair, [IsNot(0, AF_UNIX)]);
    for kind in [SOCK_DGRAM, SOCK_RAW] {
        denied.when(SYS_socketpair, [Has(1, kind), Lacks(1, 0xf & !kind)]);
    }
    // A user namespace brings capabilities, and the other kinds need one.
    denied.when(SYS_clone, [Has(0, CLONE_NEWUSER)]);
    // A process that is not dumpable hides its open files from the helper.
    denied.when(SYS_prctl, [Is(0, PR_SET_DUMPABLE)]);
    // Limits and affinity may be set only on the caller, which is 0 here.
    denied.when(SYS_prlimit64, [IsNot(0, 0)]);
    denied.when(SYS_sched_setaffinity, [IsNot(0, 0)]);
    denied
}

/// What a program is denied beyond the helper's own filters.
fn program_uses(processes: bool, isolation: Isolation) -> Uses {
    let mut denied = Uses::default();
    denied.always(REPORTED);
    // Another user can change only its own files, and root can measure and remove them whatever their modes.
    if isolation != Isolation::Users {
        denied.always(CHANGES);
        denied.always(older::CHANGES);
    }
    // `sendmsg` could park descriptors in a socket, out of the helper's sight.
    denied.always(&[SYS_sendmsg]);
    // Shared anonymous pages stay allocated after they leave the resident set.
    denied.when(SYS_mmap, [Has(3, MAP_SHARED | MAP_ANONYMOUS)]);
    if processes && matches!(isolation, Isolation::Landlock(6..) | Isolation::Users) {
        // Here the kernel keeps a signal among the program's own processes. A negative number stands for many.
        denied.when(SYS_kill, [Has(0, c_int::MIN)]);
    } else {
        denied.when(SYS_kill, [IsNot(0, OWN_PID), IsNot(0, 0)]);
        denied.when(SYS_tgkill, [IsNot(0, OWN_PID)]);
        denied.when(SYS_tkill, [IsNot(0, OWN_PID)]);
    }
    denied.when(SYS_prctl, [Is(0, PR_SET_PDEATHSIG)]);
    denied.when(SYS_seccomp, [Has(1, SECCOMP_FILTER_FLAG_NEW_LISTENER as c_int)]);
    if !processes {
        denied.always(older::FORKS);
        denied.when(SYS_clone, [Lacks(0, CLONE_THREAD)]);
        denied.when(SYS_clone, [Lacks(0, CLONE_FILES)]);
    }
    denied
}

/// The filter that one program adds.
#[derive(Clone)]
pub struct ProgramFilter(Filter);

impl ProgramFilter {
    /// Its denials are EPERM at once.
    pub fn plain(powers: Powers, isolation: Isolation) -> io::Result<Self> {
        program_uses(powers.processes, isolation).compile(failure(EPERM), SECCOMP_RET_ALLOW).map(Self)
    }

    /// It passes its denials to the helper, along with the calls on paths that the helper looks on at.
    pub fn supervised(Powers { processes, semaphores, .. }: Powers, isolation: Isolation) -> io::Result<Self> {
        let mut held = program_uses(processes, isolation);
        for (call, flags) in opens() {
            held.when(call, [Has(flags, O_TMPFILE)]);
            // A signal makes a held call fail with EINTR, and a shell or a compiler's driver gets one for each child.
            if !processes {
                held.when(call, [Has(flags, O_WRONLY)]);
                held.when(call, [Has(flags, O_RDWR)]);
                // Holding every read would slow each start. The loader and the runtimes that raise an error for a
                // denied read all set this flag, which leaves `fopen` and C++ streams, whose failures are silent.
                held.when(call, [Lacks(flags, O_CLOEXEC)]);
            } else if semaphores {
                held.when(call, [Has(flags, O_RDWR | O_EXCL)]);
                held.when(call, [Has(flags, O_RDWR | O_NOFOLLOW)]);
            }
        }
        if !processes || semaphores {
            held.always(NAMING);
            held.always(older::NAMING);
        }
        held.compile(SECCOMP_RET_USER_NOTIF, SECCOMP_RET_ALLOW).map(Self)
    }

    /// Confines the calling process. It does not allocate, so it is safe between `clone` and `execve`.
    pub fn install(&mut self) -> io::Result<()> {
        self.install_with(0).map(drop)
    }

    /// The same for a [supervised](Self::supervised) filter. It fails if the judge itself runs under a listener.
    pub fn install_with_listener(&mut self) -> Option<OwnedFd> {
        let listener = self.install_with(SECCOMP_FILTER_FLAG_NEW_LISTENER).ok()?;
        // SAFETY: the kernel has just made this descriptor for us, and nothing else owns it.
        Some(unsafe { OwnedFd::from_raw_fd(listener) })
    }

    fn install_with(&mut self, flags: c_ulong) -> io::Result<c_int> {
        self.0.replace(OWN_PID, rustix::process::getpid().as_raw_pid());
        self.0.install(flags)
    }
}
