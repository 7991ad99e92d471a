//! The judge's end of one helper: it starts a program there and drains the program's pipes.

use std::fs;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::net::{AddressFamily, SocketFlags, SocketType};
use rustix::pipe::PipeFlags;
use rustix::process::Pid;
use wait_timeout::ChildExt;

use super::protocol::{self, Order, Reply, Setup, Started};
use super::terminal::{Occupant, Terminal};
use super::users::User;
use super::{Command, Measurement, Pairing, Powers, SandboxError, helper, interrupt, pipe};

/// A pipe starts this large. A program that fills it gets a larger one, which saves most switches between the two.
const PIPE_SIZES: (usize, usize) = (1 << 16, pipe::LARGEST);

/// How long a wait for output lasts, unless the caller has other things to look at.
const PATIENCE: Duration = Duration::from_millis(50);

const LOADER_PATH: &str = "LD_LIBRARY_PATH";

/// A place to run one program at a time, with its own scratch folder.
pub struct Slot {
    helper: std::process::Child,
    socket: Arc<OwnedFd>,
    scratch: PathBuf,
    user: Option<User>,
}

impl Slot {
    pub(super) fn start(setup: &Setup) -> Result<Self, SandboxError> {
        let (ours, theirs) =
            rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let socket = Arc::new(ours);
        interrupt::track_helper(&socket);
        protocol::send(socket.as_fd(), setup, &[])?;
        let helper = std::process::Command::new("/proc/self/exe")
            .arg0("judge-sandbox")
            .env_clear()
            .env(helper::MARKER, "1")
            // Somebody's test binary may need it to load at all. No program inherits it.
            .envs(std::env::var_os(LOADER_PATH).map(|folders| (LOADER_PATH, folders)))
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| SandboxError::Helper(format!("cannot start its helper from /proc/self/exe: {cause}")))?;
        Ok(Self { helper, socket, scratch: setup.scratch.clone(), user: setup.user })
    }

    /// The working folder of every program in this slot, and the only place where it can write.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn empty_scratch(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.scratch)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }?;
        }
        Ok(())
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(self.socket.clone())
    }

    /// Starts a program with the `given` descriptors from 0 on, and then `outputs` pipes.
    pub fn run(
        &mut self,
        command: Command,
        given: &[BorrowedFd<'_>],
        outputs: usize,
    ) -> Result<Running<'_>, SandboxError> {
        let pipes = (0..outputs).map(|_| rustix::pipe::pipe_with(PipeFlags::CLOEXEC));
        let (readers, writers): (Vec<OwnedFd>, Vec<OwnedFd>) = pipes.collect::<Result<_, _>>()?;
        let descriptors: Vec<BorrowedFd<'_>> = given.iter().copied().chain(writers.iter().map(AsFd::as_fd)).collect();
        protocol::send(self.socket.as_fd(), &Order::Start(command), &descriptors)?;
        let (socket, first_pipe) = (self.socket.as_fd(), given.len() - 1);
        Ok(Running { socket, first_pipe, readers, _writers: writers, reply: None, enlarged: false, patience: PATIENCE })
    }

    /// Starts a program whose stdin and stdout are a terminal. Its stderr is a pipe.
    pub fn run_at(
        &mut self,
        terminal: &Terminal,
        mut command: Command,
    ) -> Result<(Running<'_>, Occupant), SandboxError> {
        let (user, may_start_processes) = (self.user, command.powers.processes);
        let screen = terminal.master.try_clone()?;
        command.readable.push(terminal.path.clone());
        let command = Command { pairing: Pairing::Leads, ..command };
        let mut running = self.run(command, &[terminal.stdin.as_fd(), terminal.stdout.as_fd()], 1)?;
        running.readers.insert(0, screen.into());
        running.first_pipe = 0;
        let leader = Pid::from_raw(running.leader()?).ok_or(Errno::SRCH)?;
        Ok((running, Occupant { leader, may_start_processes, user }))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Hanging up would tell the helper that the judge has gone, and it would remove the other slots' folders.
        let _ = protocol::send(self.socket.as_fd(), &Order::Leave, &[]);
        if !matches!(self.helper.wait_timeout(Duration::from_secs(5)), Ok(Some(_))) {
            let _ = self.helper.kill();
            let _ = self.helper.wait();
        }
    }
}

/// Kills a slot's program from any thread. Its end still arrives through [`Running::next`].
pub struct Stopper(Arc<OwnedFd>);

impl Stopper {
    pub fn stop(&self) {
        // If the helper has gone, whoever waits for the program hears of it.
        let _ = protocol::send(self.0.as_fd(), &Order::Stop, &[]);
    }
}

/// A program that has been started.
pub struct Running<'a> {
    socket: BorrowedFd<'a>,
    /// The index of the first of `readers`: 1 if stdout was given.
    first_pipe: usize,
    readers: Vec<OwnedFd>,
    /// Held open so that only the helper's reply marks the end, which saves waking up for each closed pipe.
    _writers: Vec<OwnedFd>,
    reply: Option<Reply>,
    enlarged: bool,
    /// How long [`next`](Self::next) waits before it gives [`Progress::Quiet`].
    pub patience: Duration,
}

/// What waiting on a program brought.
pub enum Progress {
    /// This many bytes from the pipe with this index: 0 is stdout, 1 is stderr.
    Output { pipe: usize, length: usize },
    /// Nothing for a short while.
    Quiet,
    /// The program has ended, and its pipes are empty.
    Ended(Measurement),
}

impl Running<'_> {
    /// Waits until a program that [`Pairing::Leads`] has started, and gives the pairing for its partner.
    pub fn as_partner(&self, powers: Powers, impatient: bool) -> Result<Pairing, SandboxError> {
        Ok(Pairing::Follows { leader: self.leader()?, processes: powers.processes, impatient })
    }

    fn leader(&self) -> Result<i32, SandboxError> {
        protocol::receive::<Started>(self.socket)?.0.map_err(SandboxError::Helper)
    }

    /// Waits for output, which it puts in `buffer`.
    pub fn next(&mut self, buffer: &mut [u8]) -> Result<Progress, SandboxError> {
        loop {
            let watched = self.readers.iter().map(AsFd::as_fd).chain([self.socket]);
            let mut events: Vec<PollFd<'_>> =
                watched.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)).collect();
            let patience = Timespec::try_from(self.patience).ok().filter(|_| self.reply.is_none()).unwrap_or_default();
            match rustix::event::poll(&mut events, Some(&patience)) {
                Err(Errno::INTR) => continue,
                other => other?,
            };
            let ready = events.iter().position(|event| !event.revents().is_empty());
            match (ready, &self.reply) {
                (Some(pipe), _) if pipe < self.readers.len() => return self.read(pipe, buffer),
                (_, Some(reply)) => return reply.clone().map(Progress::Ended).map_err(SandboxError::Helper),
                (Some(_), None) => self.reply = Some(protocol::receive(self.socket)?.0),
                (None, None) => return Ok(Progress::Quiet),
            }
        }
    }

    fn read(&mut self, pipe: usize, buffer: &mut [u8]) -> Result<Progress, SandboxError> {
        // The program can open its own pipe for reading and take the bytes first, so we must not wait for them.
        rustix::io::ioctl_fionbio(&self.readers[pipe], true)?;
        let length = match rustix::io::read(&self.readers[pipe], buffer) {
            Err(Errno::AGAIN | Errno::INTR) => 0,
            other => other?,
        };
        if length >= PIPE_SIZES.0 / 2 && !std::mem::replace(&mut self.enlarged, true) {
            let _ = rustix::pipe::fcntl_setpipe_size(&self.readers[pipe], PIPE_SIZES.1);
        }
        Ok(Progress::Output { pipe: self.first_pipe + pipe, length })
    }

    /// Kills the program. Its end still arrives through [`next`](Self::next).
    pub fn stop(&self) -> Result<(), SandboxError> {
        Ok(protocol::send(self.socket, &Order::Stop, &[])?)
    }
}
