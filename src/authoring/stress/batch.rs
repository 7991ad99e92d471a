//! Puts several inputs through one process.

use super::Oracle;
use super::inputs::Probe;
use crate::build::Program;
use crate::executor::Wanted;
use crate::executor::job::Caching;
use crate::judging::{Fault, Ran, Run};
use crate::problem::Limits;
use crate::store::Data;

pub(super) struct Replies {
    /// One for each input before the one that the process stopped on, if it did.
    pub outputs: Vec<Vec<u8>>,
    pub ran: Ran,
}

/// Only a function's harness takes more than one input.
pub(super) fn run<'p>(
    Oracle { judge, suite, .. }: &Oracle,
    program: &Program,
    probes: impl Iterator<Item = &'p Probe>,
    limits: Limits,
    wanted: Wanted,
) -> Result<Replies, Fault> {
    let texts: Vec<&[u8]> = probes.map(|probe| probe.text.as_slice()).collect();
    let run = Run { caching: Caching::Off, wanted, ..Run::new(Data::new(texts.concat()), limits) };
    if suite.problem.is_dialogue() {
        // The problem's tool gives the verdict, and leaves no output to compare.
        let ran = judge.judge_run(suite, program, run, &Data::new(""))?;
        return Ok(Replies { outputs: vec![Vec::new(); usize::from(ran.ruling.is_accepted())], ran });
    }
    let ran = judge.run(program, run)?;
    let output = judge.store.read(&ran.outcome.output())?;
    let mut outputs = match texts.len() {
        1 => vec![output],
        _ => {
            output.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n")).map(Vec::from).collect()
        }
    };
    // A process that fails after its last result has still failed.
    outputs.truncate(texts.len() - usize::from(!ran.ruling.is_accepted()));
    Ok(Replies { outputs, ran })
}
