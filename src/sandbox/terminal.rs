//! A pseudo-terminal for a program's stdin and stdout, and how to tell that the program waits for a line from it.
//!
//! At a terminal the C library flushes a prompt before it reads, which it does not do for a pipe. Waiting is read from
//! the state of the program's threads, and never inferred from a silence, so the machine's load cannot change it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::Pid;

use super::sample::Sample;
use super::users::User;

/// The most bytes that the kernel lets one type on a line.
pub const LONGEST_LINE: usize = 4095;

/// Ctrl-D.
pub const END_OF_INPUT: u8 = 4;

/// Where the kernel keeps the programs' ends of its pseudo-terminals.
pub(super) const FOLDER: &str = "/dev/pts";

/// A wait for input that gives up later than this many milliseconds counts as one that never does.
const SHORT_TIMEOUT: i32 = 1000;

pub struct Terminal {
    /// The judge's end.
    pub(super) master: File,
    pub(super) stdin: File,
    pub(super) stdout: File,
    pub(super) path: PathBuf,
}

/// A program that runs at a terminal.
#[derive(Clone, Copy)]
pub struct Occupant {
    pub(super) leader: Pid,
    pub(super) may_start_processes: bool,
    pub(super) user: Option<User>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    /// It would take input, and a timer is about to wake it anyway.
    Brief,
    /// Only input will wake it.
    Lasting,
}

impl Terminal {
    /// It hands over input a line at a time, echoes nothing, changes no byte, and knows no key but Ctrl-D.
    pub fn open() -> io::Result<Self> {
        let open = |path: &Path, read: bool, write: bool| {
            let opened = File::options().read(read).write(write).custom_flags(libc::O_NOCTTY).open(path);
            opened.map_err(|cause| io::Error::other(format!("a dialogue needs {}: {cause}", path.display())))
        };
        let master = open(Path::new("/dev/ptmx"), true, true)?;
        let (descriptor, mut number) = (master.as_raw_fd(), 0_u32);
        // SAFETY: `termios` is plain numbers, and each call touches only the value that it is given.
        let is_ready = unsafe {
            let mut settings: libc::termios = std::mem::zeroed();
            let is_read = libc::tcgetattr(descriptor, &raw mut settings) == 0;
            (settings.c_iflag, settings.c_oflag, settings.c_lflag) = (0, 0, libc::ICANON);
            settings.c_cc.fill(0);
            settings.c_cc[libc::VEOF] = END_OF_INPUT;
            is_read
                && libc::tcsetattr(descriptor, libc::TCSANOW, &raw const settings) == 0
                && libc::unlockpt(descriptor) == 0
                && libc::ioctl(descriptor, libc::TIOCGPTN, &raw mut number) == 0
        };
        if !is_ready {
            return Err(io::Error::last_os_error());
        }
        let path = Path::new(FOLDER).join(number.to_string());
        Ok(Self { stdin: open(&path, true, false)?, stdout: open(&path, false, true)?, master, path })
    }

    pub fn type_keys(&self, keys: &[u8]) -> io::Result<()> {
        (&self.master).write_all(keys)
    }

    /// How the program waits for input, if it does. It has then read all that was typed, all of its threads sleep, and
    /// all that it wrote has been taken.
    pub fn wait_of(&self, program: Occupant) -> io::Result<Option<Wait>> {
        if has_unread(&self.stdin)? {
            return Ok(None);
        }
        let Some(asleep) = sleeping_threads(program) else { return Ok(None) };
        let terminal = self.stdin.metadata()?;
        let look =
            || asleep.iter().map(|(thread, _)| wait_of_thread(thread, &terminal)).collect::<io::Result<Vec<_>>>();
        let waits = program.user.map_or_else(look, |user| user.looking(look));
        // The threads are not all seen at one moment, so the look counts only if none has woken since.
        if sleeping_threads(program).as_ref() != Some(&asleep) || has_unread(&self.master)? {
            return Ok(None);
        }
        let hidden = |cause| {
            io::Error::other(format!(
                "a dialogue needs /proc/PID/syscall, to see when a program waits: {cause}; kernel.yama.ptrace_scope \
                 must be 0 or 1"
            ))
        };
        Ok(waits.map_err(hidden)?.into_iter().flatten().max())
    }
}

/// The kernel passes bytes from one end to the other in the background, and finishes that before it answers a poll.
fn has_unread(end: &impl AsFd) -> io::Result<bool> {
    let mut events = [PollFd::new(end, PollFlags::IN)];
    Ok(rustix::io::retry_on_intr(|| rustix::event::poll(&mut events, Some(&Timespec::default())))? > 0)
}

/// Each live thread's folder, with how often it has left the processor. `None` unless all of them sleep.
fn sleeping_threads(program: Occupant) -> Option<Vec<(PathBuf, String)>> {
    let mut threads = Vec::new();
    for thread in Sample::take(program.leader, !program.may_start_processes)?.threads() {
        let status = String::from_utf8_lossy(&fs::read(thread.join("status")).ok()?).into_owned();
        match status.split_once("\nState:\t")?.1.chars().next()? {
            'S' => threads.push((thread, status.split_once("\nvoluntary_ctxt_switches:").unwrap_or_default().1.into())),
            'Z' => {}
            _ => return None,
        }
    }
    Some(threads)
}

/// Reads the system call that a thread sleeps in. See proc_pid_syscall(5).
fn wait_of_thread(thread: &Path, terminal: &fs::Metadata) -> io::Result<Option<Wait>> {
    let call = fs::read_to_string(thread.join("syscall"))?;
    let mut words = call.split_whitespace();
    let Some(number) = words.next().and_then(|word| word.parse::<libc::c_long>().ok()) else { return Ok(None) };
    let arguments: Vec<u64> = words.filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()).collect();
    let [first, second, third, fourth, fifth, ..] = arguments[..] else { return Ok(None) };

    let is_terminal = |descriptor: i32| {
        let file = fs::metadata(thread.join(format!("fd/{descriptor}")));
        file.is_ok_and(|file| (file.dev(), file.ino()) == (terminal.dev(), terminal.ino()))
    };
    let epoll_has_terminal = || {
        let watched = fs::read_to_string(thread.join(format!("fdinfo/{}", first as i32))).unwrap_or_default();
        watched
            .lines()
            .filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next()?.parse().ok())
            .any(is_terminal)
    };
    let is_short = |milliseconds: u64| (0..=SHORT_TIMEOUT).contains(&(milliseconds as i32));
    // What `poll` and `select` watch is in the program's memory. With no network, it is all but sure to be stdin.
    let (takes_input, is_brief) = match number {
        libc::SYS_read | libc::SYS_readv | libc::SYS_splice => (is_terminal(first as i32), false),
        libc::SYS_epoll_pwait => (epoll_has_terminal(), is_short(fourth)),
        libc::SYS_ppoll => (second > 0, third != 0),
        libc::SYS_pselect6 => (second != 0, fifth != 0),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => (epoll_has_terminal(), is_short(fourth)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => (second > 0, is_short(third)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => (second != 0, fifth != 0),
        _ => (false, false),
    };
    Ok(takes_input.then_some(if is_brief { Wait::Brief } else { Wait::Lasting }))
}
