//! Answers the system calls that a program's filter passes to the helper.
//!
//! It does, within the scratch folder, what standard libraries need and Landlock cannot grant, and it notes what is
//! denied. A program can change a path after the helper has read it. So the helper acts only on its own copy, and lets
//! the kernel go on only with calls that Landlock guards, or whose arguments are plain numbers.

use std::fs;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags};
use rustix::process::Pid;

use super::notification::{Answer, Notification};
use super::operation::{Change, Operation};
use super::sample::is_in_group;
use super::{Denial, Denials, syscalls};

/// Runtimes look at the machine through these folders as they start, and do without what they cannot have.
const PROBED: [&str; 3] = ["/proc", "/sys", "/dev"];

/// The JVM's network library tries IPv4, IPv6 and SO_REUSEPORT as it loads, which it does for plain files too.
const JVM_SOCKET_PROBES: u32 = 3;

pub struct Supervisor<'a> {
    scratch: &'a Path,
    readable: &'a [PathBuf],
    /// The program's process group, if it may start processes.
    group: Option<Pid>,
    sockets: u32,
    pub denied: Denials,
}

impl<'a> Supervisor<'a> {
    pub fn new(scratch: &'a Path, readable: &'a [PathBuf], group: Option<Pid>) -> Self {
        Self { scratch, readable, group, sockets: 0, denied: Denials::default() }
    }

    /// Answers the call that has made `listener` readable.
    pub fn serve(&mut self, listener: BorrowedFd<'_>) {
        let Some(call) = Notification::receive(listener) else { return };
        let answer = match Operation::of(&call) {
            Ok(operation) => self
                .perform(operation, &call)
                .unwrap_or_else(|cause| Answer::Failed(cause.raw_os_error().unwrap_or(libc::EPERM))),
            Err(_) if syscalls::landlock_guards(call.number()) => Answer::Continue,
            Err(_) => Answer::Failed(libc::EPERM),
        };
        call.answer(answer);
    }

    fn perform(&mut self, operation: Operation, call: &Notification<'_>) -> io::Result<Answer> {
        match operation {
            Operation::Open { path, flags } => return self.open(&path, OFlags::from_bits_retain(flags as u32), call),
            Operation::Change { path, follow, change } => return self.change(&path, follow, change),
            Operation::Socket { family, kind } => {
                // glibc asks for such a socket to reach its name cache, whenever it looks a user up.
                let is_name_cache = family == libc::AF_UNIX && kind & libc::SOCK_NONBLOCK != 0;
                self.sockets += u32::from(!is_name_cache);
                let is_probe = is_name_cache || self.sockets <= JVM_SOCKET_PROBES && call.has_loaded("/libnet.so");
                return Ok(self.refuse((!is_probe).then_some(Denial::Socket)));
            }
            Operation::Signal(target) => {
                if !self.group.is_some_and(|group| target == -group.as_raw_pid() || is_in_group(target, group)) {
                    return Ok(self.refuse(Some(Denial::OtherProcess)));
                }
            }
            Operation::Forbidden(denial) => return Ok(self.refuse(denial)),
            Operation::Link { from, to } => match self.stand_in(&from).zip(self.stand_in(&to)) {
                Some((from, to)) => return fs::hard_link(from, to).map(|()| Answer::Done),
                None => self.note_write(&to),
            },
            Operation::Remove(path) => match self.stand_in(&path) {
                Some(file) => return fs::remove_file(file).map(|()| Answer::Done),
                None if path.exists() => self.note_write(&path),
                None => {}
            },
            Operation::Rename { from, to } if from.exists() => [from, to].iter().for_each(|path| self.note_write(path)),
            Operation::Create(path) if !path.exists() => self.note_write(&path),
            Operation::Rename { .. } | Operation::Create(_) => {}
        }
        Ok(Answer::Continue)
    }

    fn refuse(&mut self, denial: Option<Denial>) -> Answer {
        denial.into_iter().for_each(|denial| self.denied.insert(denial));
        Answer::Failed(libc::EPERM)
    }

    fn open(&mut self, path: &Path, flags: OFlags, call: &Notification<'_>) -> io::Result<Answer> {
        let opened = |path: &Path, how: OFlags| {
            let kept = flags & (OFlags::RWMODE | OFlags::EXCL | OFlags::APPEND);
            let file = rustix::fs::open(path, how | kept | OFlags::CLOEXEC, Mode::RUSR | Mode::WUSR)?;
            Ok(Answer::Opened { file, close_on_exec: flags.contains(OFlags::CLOEXEC) })
        };
        // glibc's `tmpfile` ignores TMPDIR.
        if flags.contains(OFlags::TMPFILE) && path == Path::new("/tmp") {
            return opened(self.scratch, OFlags::TMPFILE);
        }
        // This is how `sem_open`, `shm_open` and `mkstemp` open their files.
        let is_library = flags.contains(OFlags::RDWR) && flags.intersects(OFlags::EXCL | OFlags::NOFOLLOW);
        if let Some(file) = self.stand_in(path).filter(|_| is_library) {
            return opened(&file, OFlags::NOFOLLOW | flags & (OFlags::CREATE | OFlags::TRUNC));
        }
        if !flags.intersects(OFlags::WRONLY | OFlags::RDWR | OFlags::CREATE) {
            self.note_read(path, call);
        } else if flags.contains(OFlags::CREATE) || path.exists() {
            self.note_write(path);
        }
        Ok(Answer::Continue)
    }

    /// The file in the scratch folder that takes the place of one in `/dev/shm`, where named semaphores are kept.
    fn stand_in(&self, path: &Path) -> Option<PathBuf> {
        let name = path.file_name()?.to_str().filter(|_| path.parent() == Some(Path::new("/dev/shm")))?;
        Some(self.scratch.join(format!(".shm.{name}")))
    }

    fn change(&mut self, path: &Path, follow: bool, change: Change) -> io::Result<Answer> {
        let how = OFlags::PATH | OFlags::CLOEXEC | if follow { OFlags::empty() } else { OFlags::NOFOLLOW };
        let file = rustix::fs::open(path, how, Mode::empty())?;
        // This leads to the very file that is checked here, whatever the program renames meanwhile.
        let held = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        let real = fs::read_link(&held)?;
        if !real.starts_with(self.scratch) {
            return Ok(self.refuse(Some(Denial::Attributes)));
        }
        match change {
            // The folder itself serves the next run too.
            _ if real == self.scratch => {}
            Change::Owner => {}
            Change::Mode(mode) => {
                // The judge must still be able to measure, keep and remove it.
                let needed = if held.is_dir() { 0o700 } else { 0o400 };
                fs::set_permissions(&held, fs::Permissions::from_mode(mode & 0o777 | needed))?;
            }
            Change::Times(times) => rustix::fs::utimensat(CWD, &held, &times, AtFlags::empty())?,
            Change::Length(length) => {
                // Without `NONBLOCK`, a FIFO would hold the helper up.
                let writable = rustix::fs::open(&held, OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty())?;
                rustix::fs::ftruncate(writable, length)?;
            }
        }
        Ok(Answer::Done)
    }

    fn note_read(&mut self, path: &Path, call: &Notification<'_>) {
        let is_granted = |real: &Path| self.readable.iter().any(|granted| real.starts_with(granted));
        let Some(real) = self.outside(path).filter(|real| !is_granted(real) && real.is_file()) else { return };
        let executable = fs::read_link(call.proc_entry("exe")).unwrap_or_default();
        let prefix = executable.ancestors().nth(2).filter(|prefix| prefix.parent().is_some());
        // Runtimes look for settings, such as OpenSSL's, in `/etc` and in the folder that they are installed in.
        if !real.starts_with("/etc") && !prefix.is_some_and(|prefix| real.starts_with(prefix)) {
            self.denied.insert(Denial::Read);
        }
    }

    fn note_write(&mut self, path: &Path) {
        if self.outside(path).is_some() {
            self.denied.insert(Denial::Write);
        }
    }

    /// Where a path leads, if its folder exists and is neither the program's own nor one that runtimes probe.
    fn outside(&self, path: &Path) -> Option<PathBuf> {
        let real =
            path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))?;
        let is_probed = PROBED.iter().any(|folder| real.starts_with(folder)) && !real.starts_with("/dev/shm");
        (!is_probed && !real.starts_with(self.scratch)).then_some(real)
    }
}
