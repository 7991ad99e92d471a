//! Stops a long command when the reader of its output, such as `head`, has gone.

use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};

use super::flags::ReportFile;
use crate::report::github;
use crate::sandbox;

/// A command that is nearly done gets to finish, and so to exit with its true code.
const GRACE: Duration = Duration::from_secs(1);

/// For a command that makes nothing but its output and these reports. It dies of SIGPIPE, as other programs do: any
/// exit code would claim a result.
pub fn stop_when_unread(reports: &[ReportFile]) {
    // A job's summary is a report file too.
    if !reports.is_empty() || github::is_running() {
        return;
    }
    // A search may write nothing for minutes, so a failed write would come too late.
    std::thread::spawn(|| {
        let stdout = std::io::stdout();
        // With no event asked for, only an error or a hang-up ends the wait.
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() {
            std::thread::sleep(GRACE);
            sandbox::die_of(libc::SIGPIPE);
        }
    });
}
