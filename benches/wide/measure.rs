//! Runs a command, and tells its own time and memory from those of its children.

use std::fs;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::Fallible;

const SAMPLE_EVERY: Duration = Duration::from_millis(4);

pub struct Figures {
    pub wall: Duration,
    /// With that of every process that it started.
    pub cpu: Duration,
    pub own_cpu: Duration,
    /// Its own peak resident size, up to the last sample.
    pub memory: ByteSize,
}

/// `wait4` would give the peak of the largest child, such as a compiler, so the figures come from `/proc`.
pub fn measure(command: &mut Command) -> Fallible<(ExitStatus, Figures)> {
    let started = Instant::now();
    let mut child = command.spawn()?;
    let (id, (running, ended)) = (child.id(), mpsc::channel::<()>());
    let sampler = std::thread::spawn(move || {
        let mut peak = peak_memory(id);
        while ended.recv_timeout(SAMPLE_EVERY) == Err(RecvTimeoutError::Timeout) {
            peak = peak.max(peak_memory(id));
        }
        peak
    });
    waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    let wall = started.elapsed();
    drop(running);
    let memory = sampler.join().ok().flatten().ok_or("the judge ended before its memory was read")?;
    let (own_cpu, children) = cpu_times(id).ok_or("cannot read the judge's CPU time from /proc")?;
    Ok((child.wait()?, Figures { wall, cpu: own_cpu + children, own_cpu, memory }))
}

fn peak_memory(id: u32) -> Option<ByteSize> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok().map(ByteSize::kib)
}

/// Of a process that has ended and is not yet reaped, and of the children that it waited for.
fn cpu_times(id: u32) -> Option<(Duration, Duration)> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    let ticks: Vec<u32> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let [user, system, children_user, children_system] = ticks[..] else { return None };
    let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
    // Less than a tick counts as one, so that there is always a ratio.
    Some((tick * (user + system).max(1), tick * (children_user + children_system)))
}
