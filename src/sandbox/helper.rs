//! The helper process: it confines itself as far as it can, then starts and watches one program after another.
//!
//! A program's peak memory starts from its parent's, so the parent must be small. The helper is this same
//! executable, started again and diverted before `main`, which lets any program that links the library use it.

use std::error::Error;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::fs::{Mode, OFlags};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::footprint::Footprint;
use super::protocol::{self, Order, Reply, Setup, Started};
use super::spawn::{Child, Confinement, spawn, unshare_descriptors};
use super::syscalls::{ProgramFilter, confine_helper};
use super::users::Credentials;
use super::watch::Watcher;
use super::{Command, Isolation, Measurement, Pairing, Powers, filesystem, host, session};

/// Set only in a helper's environment.
pub const MARKER: &str = "JUDGE_SANDBOX_HELPER";

/// Each run adds a rule for its own file in `/proc`. The rule grants nothing once the run is over, but takes room.
const RUNS_PER_RULESET: u64 = 32;

// SAFETY: the loader calls each entry of this section once, before `main`. glibc and musl are both ready by then.
#[unsafe(link_section = ".init_array")]
#[used]
static DIVERT: extern "C" fn() = {
    extern "C" fn divert() {
        if std::env::var_os(MARKER).is_some() {
            serve(rustix::stdio::stdin());
            // SAFETY: `_exit` ends the process at once, and nothing here needs flushing.
            unsafe { libc::_exit(0) }
        }
    }
    divert
};

type Filters = (Option<ProgramFilter>, Option<ProgramFilter>);

struct Helper {
    setup: Setup,
    can_supervise: bool,
    /// The plain and the supervised filter for each set of powers, made on first use.
    filters: Vec<(Powers, Filters)>,
    watcher: Watcher,
    /// The last ruleset and what it grants, since a slot mostly runs one program many times.
    ruleset: Option<(Vec<PathBuf>, OwnedFd)>,
    runs: u64,
    footprint: Footprint,
}

/// Follows orders until the judge goes away, and then leaves nothing behind.
fn serve(socket: BorrowedFd<'_>) {
    shield_from_signals();
    let Ok((setup, _)) = protocol::receive::<Setup>(socket) else { return };
    let session = setup.session.clone();
    let mut helper = Helper::new(setup).map_err(|cause| format!("its helper cannot confine itself: {cause}"));
    while let Ok((order, descriptors)) = protocol::receive(socket) {
        let command = match order {
            Order::Start(command) => command,
            Order::Stop => continue,
            Order::Leave => return,
        };
        let reply: Reply = match &mut helper {
            Ok(helper) => helper.run(&command, descriptors, socket).map_err(|cause| cause.to_string()),
            Err(cause) => Err(cause.clone()),
        };
        if protocol::send(socket, &reply, &[]).is_err() {
            break;
        }
    }
    session::remove(&session);
}

impl Helper {
    fn new(setup: Setup) -> Result<Self, Box<dyn Error>> {
        rustix::thread::set_name(c"judge-sandbox")?;
        // Away from the terminal, so that Ctrl-C reaches only the judge and we are left to clean up.
        rustix::process::setsid()?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        rustix::process::umask(Mode::from_raw_mode(0o077));
        close_inherited_descriptors()?;
        // Removing a deep tree of folders takes a descriptor for each level.
        host::raise_descriptor_limit()?;
        let isolation = setup.isolation;
        let (is_confined, has_landlock) = (isolation != Isolation::Off, matches!(isolation, Isolation::Landlock(_)));
        if has_landlock {
            let none = CapabilitySet::empty();
            rustix::thread::set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
        }
        if is_confined {
            confine_helper(isolation)?;
        }
        Ok(Self {
            can_supervise: has_landlock && unshare_descriptors(),
            filters: Vec::new(),
            watcher: Watcher::new(&setup)?,
            setup,
            ruleset: None,
            runs: 0,
            footprint: Footprint::new(),
        })
    }

    fn run(
        &mut self,
        command: &Command,
        descriptors: Vec<OwnedFd>,
        socket: BorrowedFd<'_>,
    ) -> Result<Measurement, Box<dyn Error>> {
        // The judge makes this folder after it has started us.
        std::env::set_current_dir(self.setup.scratch.join(&command.folder))?;
        self.prepare_ruleset(command)?;
        let filters = self.filters_for(command.powers)?;
        let user = self.setup.user;
        let credentials =
            user.map(|user| user.prepare(&self.setup.scratch, &command.readable, &descriptors)).transpose()?;
        if !command.rough_memory {
            self.footprint.trim();
        }
        let started = Instant::now();
        let child = self.start(command, &descriptors, credentials.as_ref(), filters);
        drop(descriptors);
        self.runs += 1;
        if command.powers.introspection || self.runs.is_multiple_of(RUNS_PER_RULESET) {
            self.ruleset = None;
        }
        let child = child?;
        // The rule for this file holds only while the kernel keeps its inode, which it does while the file is open.
        let _maps =
            rustix::fs::open(format!("/proc/{}/maps", child.pid), OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        if let Pairing::Leads = command.pairing {
            // If the judge has gone, the watch sees that and ends the program.
            let _ = protocol::send(socket, &Started::Ok(child.pid.as_raw_pid()), &[]);
        }
        // If this is still to do, the time is hidden behind the program's own.
        self.footprint.split();
        let measurement = self.watcher.watch(child, started, command, socket);
        user.map_or(Ok(()), |user| user.sweep())?;
        Ok(measurement?)
    }

    fn prepare_ruleset(&mut self, command: &Command) -> Result<(), Box<dyn Error>> {
        let Isolation::Landlock(abi) = self.setup.isolation else { return Ok(()) };
        if self.ruleset.as_ref().is_none_or(|(granted, _)| *granted != command.readable) {
            let ruleset = filesystem::ruleset(abi, &command.readable, &self.setup.scratch)?.ok_or("Landlock is off")?;
            self.ruleset = Some((command.readable.clone(), ruleset));
        }
        Ok(())
    }

    fn filters_for(&mut self, powers: Powers) -> io::Result<Filters> {
        if let Some((_, filters)) = self.filters.iter().find(|(known, _)| *known == powers) {
            return Ok(filters.clone());
        }
        let isolation = self.setup.isolation;
        let plain = (isolation != Isolation::Off).then(|| ProgramFilter::plain(powers, isolation)).transpose()?;
        let supervised = self.can_supervise.then(|| ProgramFilter::supervised(powers, isolation)).transpose()?;
        self.filters.push((powers, (plain.clone(), supervised.clone())));
        Ok((plain, supervised))
    }

    fn start(
        &self,
        command: &Command,
        descriptors: &[OwnedFd],
        credentials: Option<&Credentials>,
        (plain, supervised): Filters,
    ) -> io::Result<Child> {
        for _ in 0..1000 {
            let confinement = Confinement {
                ruleset: self.ruleset.as_ref().map(|(_, ruleset)| ruleset.as_fd()),
                credentials,
                supervised_filter: supervised.clone(),
                plain_filter: plain.clone(),
            };
            match spawn(command, descriptors, confinement) {
                // While the judge starts any process, that process briefly holds the executable that another
                // thread was writing.
                Err(cause) if cause.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(Duration::from_millis(2))
                }
                result => return result,
            }
        }
        Err(io::ErrorKind::ExecutableFileBusy.into())
    }
}

/// Blocks every signal, and undoes any "ignore" that we inherited, since programs would inherit it too.
fn shield_from_signals() {
    // SAFETY: `sigfillset` initialises the set, and the default action is valid for every signal.
    unsafe {
        let mut all = std::mem::zeroed();
        libc::sigfillset(&raw mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &raw const all, std::ptr::null_mut());
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

/// Closes what the judge's own parent left open, and fills place 3 so that no received descriptor lands there.
fn close_inherited_descriptors() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).filter(|number| *number > 2).collect();
    // SAFETY: no value in this process owns a descriptor above 2, and place 3 stays open for good.
    unsafe {
        open.into_iter().for_each(|number| _ = libc::close(number));
        libc::dup3(rustix::stdio::stderr().as_raw_fd(), 3, libc::O_CLOEXEC);
    }
    Ok(())
}
