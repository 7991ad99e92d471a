//! The seccomp filters.
//!
//! A large filter is slow to install and free to inherit, so the helper carries two large ones: an allow list, past
//! which every call is ENOSYS, and a list of uses that are EPERM. Each program adds a small one, for the few things
//! that the helper itself must still do. Where filters disagree, an error beats "allow" and the later error wins.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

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
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_prlimit64, SYS_getrusage, SYS_setpgid, SYS_sched_yield,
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
    // A connected pair of sockets, which runtimes use as a pipe.
    SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Confinement can only be added to.
    SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// Calls that are never allowed, and that should say "not permitted" rather than "not implemented".
#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and Unix sockets, which Landlock guards only in part.
    SYS_socket, SYS_connect, SYS_bind, SYS_listen,
    // Changes to a file that Landlock does not see, at least on its first versions.
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate, SYS_setxattr, SYS_lsetxattr,
    SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    // Memory that the resident size misses, and state that outlives a run.
    SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_msgget, SYS_semget, SYS_mq_open, SYS_add_key, SYS_keyctl,
    // Other processes, and ways out of the process group that the helper kills.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_setpriority, SYS_setsid, SYS_unshare,
];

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
    pub const DENIED: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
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
    pub const FORKS: &[c_long] = &[];
    pub const OPEN: Option<c_long> = None;
    pub const MKDIR: Option<c_long> = None;
}

/// Stands for the program's process id in its filter, until it has one. No process id is this large.
const OWN_PID: c_int = 0x4a55_4447;

/// A test on one argument of a call.
type Test = (u8, SeccompCmpOp, u64);

/// Calls, each with the uses of it that match. A use is a list of tests that all hold.
#[derive(Default)]
struct Uses(BTreeMap<c_long, Vec<Vec<Test>>>);

impl Uses {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|call| (*call, Vec::new())));
    }

    fn when(&mut self, call: c_long, tests: impl IntoIterator<Item = Test>) {
        self.0.entry(call).or_default().push(tests.into_iter().collect());
    }

    fn compile(
        self,
        matched: SeccompAction,
        otherwise: SeccompAction,
    ) -> Result<BpfProgram, seccompiler::BackendError> {
        // The kernel reads only the low half of these arguments, so a test of all 64 bits could be stepped around.
        let condition = |(index, op, value): Test| SeccompCondition::new(index, SeccompCmpArgLen::Dword, op, value);
        let rule = |tests: Vec<Test>| SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?);
        let mut rules = BTreeMap::new();
        for (call, uses) in self.0 {
            rules.insert(call, uses.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        SeccompFilter::new(rules, otherwise, matched, std::env::consts::ARCH.try_into()?)?.try_into()
    }

    fn deny(self) -> Result<BpfProgram, seccompiler::BackendError> {
        self.compile(SeccompAction::Errno(EPERM as u32), SeccompAction::Allow)
    }
}

fn is(index: u8, value: c_int) -> Test {
    (index, Eq, value as u32 as u64)
}

fn is_not(index: u8, value: c_int) -> Test {
    (index, Ne, value as u32 as u64)
}

fn masked(index: u8, mask: c_int, value: c_int) -> Test {
    (index, MaskedEq(mask as u32 as u64), value as u32 as u64)
}

/// The filters that the helper installs on itself, in order.
pub fn helper_filters() -> Result<[BpfProgram; 3], seccompiler::BackendError> {
    let mut allowed = Uses::default();
    allowed.always(ALLOWED);
    allowed.always(older::ALLOWED);
    // `clone3` and `openat2` are left out, since a filter cannot read their arguments. libc falls back on ENOSYS.
    let allowed = allowed.compile(SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?;
    // Go's linker does without `fallocate` only if it is told that the file system lacks it.
    let mut lacking = Uses::default();
    lacking.always(&[SYS_fallocate]);
    let lacking = lacking.compile(SeccompAction::Errno(EOPNOTSUPP as u32), SeccompAction::Allow)?;
    Ok([allowed, denied_uses().deny()?, lacking])
}

fn denied_uses() -> Uses {
    const F_SETSIG: c_int = 10;
    const F_SETOWN_EX: c_int = 15;
    const SECCOMP_FILTER_FLAG_NEW_LISTENER: c_int = 1 << 3;
    let mut denied = Uses::default();
    denied.always(DENIED);
    denied.always(older::DENIED);
    for (call, flags) in [(SYS_openat, 2)].into_iter().chain(older::OPEN.map(|call| (call, 1))) {
        // Below Landlock 3, the right to read a file is enough to open it with O_TRUNC.
        denied.when(call, [masked(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)]);
        // This mode asks for neither reading nor writing, so Landlock checks nothing.
        denied.when(call, [masked(flags, O_WRONLY | O_RDWR, O_WRONLY | O_RDWR)]);
    }
    // The helper must be able to measure and empty every folder that a program makes.
    for bit in [0o400, 0o200, 0o100] {
        for (call, mode) in [(SYS_mkdirat, 2)].into_iter().chain(older::MKDIR.map(|call| (call, 1))) {
            denied.when(call, [masked(mode, bit, 0)]);
        }
        denied.when(SYS_umask, [masked(0, bit, bit)]);
    }
    // Other requests can change a file's flags or type into a terminal.
    denied.when(
        SYS_ioctl,
        [TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| is_not(1, request as c_int)),
    );
    // These send signals to other processes, hold up their opens, or take memory that is not resident.
    for request in [F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ] {
        denied.when(SYS_fcntl, [is(1, request)]);
    }
    // Shared anonymous pages stay allocated after they leave the resident set.
    denied.when(SYS_mmap, [masked(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)]);
    // A datagram socket can send to any address without connecting.
    denied.when(SYS_socketpair, [is_not(0, AF_UNIX)]);
    for kind in [SOCK_DGRAM, SOCK_RAW] {
        denied.when(SYS_socketpair, [masked(1, 0xf, kind)]);
    }
    // A user namespace brings capabilities, and the other kinds need one.
    denied.when(SYS_clone, [masked(0, CLONE_NEWUSER, CLONE_NEWUSER)]);
    // A process that is not dumpable hides its open files from the helper.
    denied.when(SYS_prctl, [is(0, PR_SET_DUMPABLE)]);
    denied.when(SYS_seccomp, [masked(1, SECCOMP_FILTER_FLAG_NEW_LISTENER, SECCOMP_FILTER_FLAG_NEW_LISTENER)]);
    // Limits and affinity may be set only on the caller, which is 0 here.
    denied.when(SYS_prlimit64, [is_not(0, 0)]);
    denied.when(SYS_sched_setaffinity, [is_not(0, 0)]);
    denied
}

/// The filter that one program adds.
pub struct ProgramFilter(BpfProgram);

impl ProgramFilter {
    pub fn new(processes: bool) -> Result<Self, seccompiler::BackendError> {
        let mut denied = Uses::default();
        // `sendmsg` could park descriptors in a socket, out of the helper's sight.
        denied.always(&[SYS_setpgid, SYS_sendmsg]);
        denied.when(SYS_kill, [is_not(0, OWN_PID), is_not(0, 0)]);
        denied.when(SYS_tgkill, [is_not(0, OWN_PID)]);
        denied.when(SYS_tkill, [is_not(0, OWN_PID)]);
        denied.when(SYS_prctl, [is(0, PR_SET_PDEATHSIG)]);
        if !processes {
            denied.always(older::FORKS);
            denied.when(SYS_clone, [masked(0, CLONE_THREAD, 0)]);
            denied.when(SYS_clone, [masked(0, CLONE_FILES, 0)]);
        }
        denied.deny().map(Self)
    }

    /// A copy for one process to [`install`](Self::install).
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Confines the calling process. It does not allocate, so it is safe between `clone` and `execve`.
    pub fn install(&mut self, pid: pid_t) -> bool {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_PID as u32) {
            instruction.k = pid as u32;
        }
        seccompiler::apply_filter(&self.0).is_ok()
    }
}
