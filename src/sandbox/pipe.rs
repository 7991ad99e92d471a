//! Pipes that join one program to another.

use std::io::{self, PipeReader, PipeWriter};

use rustix::event::{PollFd, PollFlags, Timespec};

/// The most that an ordinary user may ask for by default. Kattis gives an interaction the same.
pub(super) const LARGEST: usize = 1 << 20;

pub fn roomy_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // A user who is over the kernel's quota keeps the usual size.
    let _ = rustix::pipe::fcntl_setpipe_size(&reader, LARGEST);
    Ok((reader, writer))
}

pub fn has_no_writer(pipe: &PipeReader) -> bool {
    let mut events = [PollFd::new(pipe, PollFlags::empty())];
    let polled = rustix::io::retry_on_intr(|| rustix::event::poll(&mut events, Some(&Timespec::default())));
    polled.is_ok() && events[0].revents().contains(PollFlags::HUP)
}

pub fn unread_bytes(pipe: &PipeReader) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

/// Undoes what a program that shared this end may have asked for, as Node does.
pub fn make_blocking(pipe: &PipeReader) {
    let _ = rustix::io::ioctl_fionbio(pipe, false);
}
