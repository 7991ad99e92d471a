//! Tells from a held system call's number and arguments what the program wants.

use std::io;
use std::path::PathBuf;

use libc::*;
use rustix::fs::{Timespec, Timestamps};

use super::Denial;
use super::notification::Notification;

pub enum Operation {
    Open {
        path: PathBuf,
        flags: c_int,
    },
    Link {
        from: PathBuf,
        to: PathBuf,
    },
    Rename {
        from: PathBuf,
        to: PathBuf,
    },
    /// Of a folder or a symbolic link.
    Create(PathBuf),
    Remove(PathBuf),
    /// Landlock does not see these, so the kernel must never be told to go on with one.
    Change {
        path: PathBuf,
        follow: bool,
        change: Change,
    },
    Socket {
        family: c_int,
        kind: c_int,
    },
    /// To this process or, if the number is negative, this group.
    Signal(c_int),
    /// Always refused, and named unless runtimes try it as a matter of course.
    Forbidden(Option<Denial>),
}

pub enum Change {
    Mode(u32),
    Owner,
    Times(Timestamps),
    Length(u64),
}

impl Operation {
    /// It fails if the call's arguments cannot be read.
    #[allow(non_upper_case_globals)]
    pub fn of(call: &Notification<'_>) -> io::Result<Self> {
        let plain = |index| call.path(None, index);
        let at = |folder| call.path(Some(folder), folder + 1);
        let follows = |flags| call.int(flags) & AT_SYMLINK_NOFOLLOW == 0;
        let mode = |index| Change::Mode(call.int(index) as u32);
        let change = |path, follow, change| Self::Change { path, follow, change };
        let forbidden = |denial| Self::Forbidden(Some(denial));
        Ok(match call.number() {
            SYS_openat => Self::Open { path: at(0)?, flags: call.int(2) },
            SYS_linkat => Self::Link { from: at(0)?, to: at(2)? },
            SYS_renameat2 => Self::Rename { from: at(0)?, to: at(2)? },
            SYS_mkdirat => Self::Create(at(0)?),
            SYS_symlinkat => Self::Create(at(1)?),
            SYS_unlinkat => Self::Remove(at(0)?),
            SYS_fchmod => change(call.descriptor(call.int(0)), true, mode(1)),
            SYS_fchmodat => change(at(0)?, true, mode(2)),
            SYS_fchown => change(call.descriptor(call.int(0)), true, Change::Owner),
            SYS_fchownat => change(at(0)?, follows(4), Change::Owner),
            SYS_utimensat => change(at(0)?, follows(3), Change::Times(times(call, 2)?)),
            SYS_truncate => change(plain(0)?, true, Change::Length(call.argument(1))),
            SYS_socket => Self::Socket { family: call.int(0), kind: call.int(1) },
            SYS_clone => forbidden(Denial::NewProcess),
            SYS_mmap | SYS_memfd_create | SYS_shmget | SYS_msgget | SYS_semget => forbidden(Denial::SharedMemory),
            SYS_kill | SYS_tgkill | SYS_tkill => Self::Signal(call.int(0)),
            SYS_ptrace => forbidden(Denial::OtherProcess),
            SYS_setsid | SYS_setpgid => forbidden(Denial::NewSession),
            #[cfg(target_arch = "x86_64")]
            older => match older {
                SYS_open => Self::Open { path: plain(0)?, flags: call.int(1) },
                SYS_link => Self::Link { from: plain(0)?, to: plain(1)? },
                SYS_rename => Self::Rename { from: plain(0)?, to: plain(1)? },
                SYS_renameat => Self::Rename { from: at(0)?, to: at(2)? },
                SYS_mkdir => Self::Create(plain(0)?),
                SYS_symlink => Self::Create(plain(1)?),
                SYS_unlink | SYS_rmdir => Self::Remove(plain(0)?),
                SYS_chmod => change(plain(0)?, true, mode(1)),
                SYS_chown | SYS_lchown => change(plain(0)?, older == SYS_chown, Change::Owner),
                SYS_fork | SYS_vfork => forbidden(Denial::NewProcess),
                _ => Self::Forbidden(None),
            },
            #[cfg(not(target_arch = "x86_64"))]
            _ => Self::Forbidden(None),
        })
    }
}

/// Two `timespec`s, or a null pointer for the present time.
fn times(call: &Notification<'_>, index: usize) -> io::Result<Timestamps> {
    let mut fields = [0, UTIME_NOW, 0, UTIME_NOW].map(i64::to_ne_bytes);
    if call.argument(index) != 0 {
        call.read(index, fields.as_flattened_mut())?;
    }
    let fields = fields.map(i64::from_ne_bytes);
    let time = |first: usize| Timespec { tv_sec: fields[first], tv_nsec: fields[first + 1] };
    Ok(Timestamps { last_access: time(0), last_modification: time(2) })
}
