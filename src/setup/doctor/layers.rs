//! Proves each layer of the sandbox by having a probe run into it.

use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use clap::ValueEnum;

use super::{Finding, Health, PROBE_FLAG, Probe};
use crate::sandbox::{
    self, Command, Excess, Exit, Isolation, Limits, Measurement, Powers, Progress, Sandbox, SandboxError, Slot,
};

/// What a probe exits with when the kernel refused it.
pub const REFUSED: u8 = 77;

#[derive(Clone, Copy)]
enum Ending {
    Succeeds,
    Refused,
    Stopped(Excess),
}

/// A name, what it promises, and the probes that prove it.
type Layer = (&'static str, &'static str, &'static [(Probe, Ending)]);

const LAYERS: [Layer; 7] = [
    ("helper", "starts a program in a scratch folder of its own", &[(Probe::UseScratch, Ending::Succeeds)]),
    (
        "Landlock",
        "denies reading and writing outside that folder",
        &[(Probe::Read, Ending::Refused), (Probe::Write, Ending::Refused)],
    ),
    (
        "seccomp",
        "denies sockets, new processes, and chmod outside that folder",
        &[(Probe::Socket, Ending::Refused), (Probe::Process, Ending::Refused), (Probe::Chmod, Ending::Refused)],
    ),
    ("CPU time", "stops a program that spins", &[(Probe::Spin, Ending::Stopped(Excess::Cpu))]),
    ("wall clock", "stops a program that sleeps", &[(Probe::Sleep, Ending::Stopped(Excess::Wall))]),
    ("memory", "stops a program while it is still allocating", &[(Probe::Allocate, Ending::Stopped(Excess::Memory))]),
    ("disk", "stops a program that fills its folder", &[(Probe::FillDisk, Ending::Stopped(Excess::Scratch))]),
];

/// `judge` must be the judge's own binary.
pub fn check_sandbox(judge: &Path) -> Vec<Finding> {
    let mut findings = prove_layers(judge).unwrap_or_else(|error| vec![Finding::new("sandbox", Health::Broken, error)]);
    let stack = sandbox::hard_stack_limit();
    findings.push(if stack < ByteSize::gib(1) {
        Finding::new(
            "stack",
            Health::Missing,
            format!("the hard limit is {stack}, so deeper recursion crashes; raise `ulimit -Hs`"),
        )
    } else {
        Finding::new("stack", Health::Ok, "may grow to a problem's memory limit")
    });
    findings
}

fn prove_layers(judge: &Path) -> Result<Vec<Finding>, SandboxError> {
    let sandbox = Sandbox::open(true, &[])?;
    let mut slot = sandbox.slot()?;
    let outside = sandbox.new_folder()?.join("outside");
    std::fs::write(&outside, "private")?;
    let mut findings = Vec::new();
    for (name, promise, probes) in LAYERS {
        let (name, version) = match (name, sandbox.isolation()) {
            ("Landlock", Isolation::Landlock(abi)) => (name, format!("version {abi}; ")),
            ("Landlock", _) => ("users", "in place of Landlock; ".to_owned()),
            _ => (name, String::new()),
        };
        let mut finding = Finding::new(name, Health::Ok, format!("{version}{promise}"));
        for (probe, ending) in probes {
            let Measurement { exit, excess, .. } = run(&mut slot, command(*probe, judge, &outside, &sandbox))?;
            let holds = match ending {
                Ending::Succeeds => exit == Exit::SUCCESS,
                Ending::Refused => exit == Exit::Code(REFUSED.into()),
                Ending::Stopped(limit) => excess == Some(*limit),
            };
            if !holds {
                let advice = "judge no strangers' code here; if this is a container, check that it mounts /proc and allows Landlock and seccomp";
                finding =
                    Finding::new(name, Health::Broken, format!("the {probe:?} probe ended with {exit:?}; {advice}"));
            }
        }
        findings.push(finding);
    }
    Ok(findings)
}

fn command(probe: Probe, judge: &Path, outside: &Path, sandbox: &Sandbox) -> Command {
    let name = probe.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    let limit = |tight: Probe| if probe == tight { Duration::from_millis(100) } else { Duration::from_secs(20) };
    Command {
        words: vec![
            judge.display().to_string(),
            "doctor".into(),
            format!("--{PROBE_FLAG}={name}"),
            outside.display().to_string(),
        ],
        environment: Vec::new(),
        readable: sandbox.readable([judge]),
        pairing: sandbox::Pairing::Single,
        folder: String::new(),
        rough_memory: false,
        powers: Powers::default(),
        limits: Limits {
            cpu: limit(Probe::Spin),
            wall: limit(Probe::Sleep),
            memory: ByteSize::mib(96),
            stack: ByteSize::mib(8),
            scratch: ByteSize::mib(1),
        },
    }
}

fn run(slot: &mut Slot, command: Command) -> Result<Measurement, SandboxError> {
    slot.empty_scratch()?;
    let stdin = sandbox::sealed_input(|_| Ok(()))?;
    let mut running = slot.run(command, &[stdin.as_fd()], 2)?;
    loop {
        if let Progress::Ended(measurement) = running.next(&mut [0; 4096])? {
            return Ok(measurement);
        }
    }
}
