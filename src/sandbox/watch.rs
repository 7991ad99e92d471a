//! Watches a running program from the helper, stops it at a limit, and collects its figures.

use std::collections::HashMap;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Signal, WaitId, WaitIdOptions};

use super::protocol::Setup;
use super::sample::{Sample, Scratch, starvation, waits_for_input};
use super::spawn::Child;
use super::supervisor::Supervisor;
use super::{Command, Denial, Excess, Exit, Isolation, Limits, MAX_FILES, MAX_THREADS, Measurement, Pairing};

/// A program can take about 50 MB for each thread in this time.
const INTERVAL: Duration = Duration::from_millis(10);

/// Finding a compiler's processes means going through all of `/proc`, so that is done less often.
const GROUP_INTERVAL: Duration = Duration::from_millis(40);

/// How often the other program of a pair is looked at.
const LEADER_INTERVAL: Duration = Duration::from_millis(100);

/// However busy the machine is, a run ends after this many times its wall limit.
const PATIENCE: u32 = 20;

pub struct Watcher {
    setup: Setup,
    /// A signalfd for SIGCHLD. A pidfd would need Linux 5.3.
    child_signals: OwnedFd,
}

impl Watcher {
    /// SIGCHLD must be blocked.
    pub fn new(setup: &Setup) -> io::Result<Self> {
        // SAFETY: an all-zero `sigset_t` is the empty set, and nothing else owns the new descriptor.
        let child_signals = unsafe {
            let mut signals = std::mem::zeroed();
            libc::sigaddset(&raw mut signals, libc::SIGCHLD);
            match libc::signalfd(-1, &raw const signals, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
                ..0 => return Err(io::Error::last_os_error()),
                number => OwnedFd::from_raw_fd(number),
            }
        };
        Ok(Self { setup: setup.clone(), child_signals })
    }

    /// Waits until the program ends, passes a limit, or the judge speaks or goes away. Nothing of it is left running.
    pub fn watch(
        &self,
        mut child: Child,
        started: Instant,
        Command { limits, pairing, powers, readable, .. }: &Command,
        socket: BorrowedFd<'_>,
    ) -> io::Result<Measurement> {
        // Such a program cannot have started other processes.
        let alone = self.setup.isolation != Isolation::Off && !powers.processes;
        let mut supervisor = Supervisor::new(&self.setup.scratch, readable, powers.processes.then_some(child.pid));
        // The kernel forgets the time of a child that nobody waits for, so the samples' times are added up too.
        let (mut times, mut sampled_cpu) = (HashMap::new(), Duration::ZERO);
        let files_excess = |threads: &[_]| scratch_excess(&Scratch::measure(threads, self.setup.user), limits);
        let (mut last, mut peak, mut excess) = (Sample::default(), ByteSize(0), None);
        let (mut starved, mut excused) = (Duration::ZERO, Duration::ZERO);
        let (mut next_look, mut waits, mut is_deadlocked) = (LEADER_INTERVAL, None, false);
        while excess.is_none() {
            if !self.runs_on_for(if alone { INTERVAL } else { GROUP_INTERVAL }, &mut child, &mut supervisor, socket) {
                break;
            }
            let Some(mut sample) = Sample::take(child.pid, alone) else { continue };
            if !alone {
                times.extend(sample.processes.iter().cloned());
                sampled_cpu = times.values().sum();
                sample.cpu = sample.cpu.max(sampled_cpu);
                if sample.memory > limits.memory {
                    sample.count_shared_pages_once();
                }
            }
            // It takes a file for each thread, adds up from the start, and matters only to a run that nears its limit.
            if started.elapsed() > limits.cpu / 4 {
                starved = starved.max(starvation(&sample));
            }
            peak = peak.max(sample.memory);
            if started.elapsed() > next_look {
                excused = excused.max(leader_time(*pairing).unwrap_or_default());
                let before = std::mem::replace(&mut waits, mutual_waits(&sample, *pairing));
                is_deadlocked = waits.is_some() && waits == before;
                next_look = started.elapsed() + LEADER_INTERVAL;
            }
            excess = excess_of(&sample, started.elapsed(), starved + excused, limits)
                .or_else(|| files_excess(&sample.folders));
            excess = excess.or(is_deadlocked.then_some(Excess::Deadlock));
            last = sample;
        }
        let wall = started.elapsed();
        // The leader is not reaped yet, so the group's number cannot have passed to another process.
        let _ = rustix::process::kill_process_group(child.pid, Signal::KILL);
        let (exit, mut cpu, resident) = reap(child.pid.as_raw_pid())?;
        while !alone && let Ok((_, more, _)) = reap(-child.pid.as_raw_pid()) {
            cpu += more;
        }
        // A sanitizer that reports an error tries to start a symbolizer.
        if powers.introspection && exit != Exit::SUCCESS {
            supervisor.denied.remove(Denial::NewProcess);
        }
        Ok(Measurement {
            exit,
            excess: excess.or_else(|| files_excess(&[])).or_else(|| excess_behind(exit)),
            cpu: cpu.max(sampled_cpu),
            wall,
            starved,
            // The kernel's figure is for the largest process, and ours adds them all up.
            memory: if alone && excess != Some(Excess::Memory) { resident } else { resident.max(peak) },
            stack: last.stack,
            denied: supervisor.denied,
        })
    }

    /// Answers the program's held calls for a while. False as soon as it ends, or the judge speaks or goes away.
    fn runs_on_for(
        &self,
        time: Duration,
        child: &mut Child,
        supervisor: &mut Supervisor<'_>,
        socket: BorrowedFd<'_>,
    ) -> bool {
        let deadline = Instant::now() + time;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let listener = child.listener.as_ref().map(AsFd::as_fd);
            let watched = [socket, self.child_signals.as_fd(), listener.unwrap_or(socket)];
            let mut events = watched.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN));
            let _ = rustix::event::poll(&mut events, Timespec::try_from(left).ok().as_ref());
            let [judge, children, calls] = events.map(|event| event.revents());
            if !judge.is_empty() || !children.is_empty() && self.has_ended(child) {
                return false;
            }
            match listener {
                Some(listener) if calls.contains(PollFlags::IN) => supervisor.serve(listener),
                // It hangs up as the program ends.
                Some(_) if !calls.is_empty() => child.listener = None,
                _ => {}
            }
        }
        true
    }

    /// The signal may also be for a program that has only stopped, for an orphan, or for an earlier run.
    fn has_ended(&self, child: &Child) -> bool {
        let _ = rustix::io::read(&self.child_signals, &mut [0; size_of::<libc::signalfd_siginfo>()]);
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(rustix::process::waitid(WaitId::Pid(child.pid), without_reaping), Ok(None))
    }
}

/// How long the leader of a pair has kept its partner waiting, at most. `None` once it has ended.
fn leader_time(pairing: Pairing) -> Option<Duration> {
    let sample = Sample::of_leader(pairing)?;
    Some(sample.cpu + starvation(&sample))
}

/// For an impatient program, what shows that it and its leader both wait for input.
fn mutual_waits(sample: &Sample, pairing: Pairing) -> Option<[String; 2]> {
    let Pairing::Follows { impatient: true, .. } = pairing else { return None };
    Some([waits_for_input(sample)?, waits_for_input(&Sample::of_leader(pairing)?)?])
}

fn excess_of(sample: &Sample, wall: Duration, excused: Duration, limits: &Limits) -> Option<Excess> {
    if sample.memory > limits.memory {
        Some(Excess::Memory)
    } else if sample.threads > MAX_THREADS {
        Some(Excess::Threads)
    } else if sample.cpu > limits.cpu {
        Some(Excess::Cpu)
    } else if wall.saturating_sub(excused) > limits.wall || wall > limits.wall * PATIENCE {
        Some(Excess::Wall)
    } else {
        None
    }
}

fn scratch_excess(scratch: &Scratch, limits: &Limits) -> Option<Excess> {
    if scratch.files > MAX_FILES {
        Some(Excess::Files)
    } else {
        (scratch.size > limits.scratch).then_some(Excess::Scratch)
    }
}

/// The limit that the kernel enforced, if this is the signal for one.
fn excess_behind(exit: Exit) -> Option<Excess> {
    (exit == Exit::Signal(libc::SIGXFSZ)).then_some(Excess::Scratch)
}

/// Waits for a process, or for any in a group, and gives how it ended, its CPU time and its peak resident size.
fn reap(which: libc::pid_t) -> io::Result<(Exit, Duration, ByteSize)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and `wait4` writes only through these two pointers.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        if libc::wait4(which, &raw mut status, libc::__WALL, &raw mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        usage
    };
    let exit = if libc::WIFSIGNALED(status) {
        Exit::Signal(libc::WTERMSIG(status))
    } else {
        Exit::Code(libc::WEXITSTATUS(status))
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((exit, time(usage.ru_utime) + time(usage.ru_stime), ByteSize::kib(usage.ru_maxrss as u64)))
}
