//! The verdict of one run, as a pure function of what was asked and what was measured.

use std::time::Duration;

use super::{Verdict, hints};
use crate::compare::Difference;
use crate::executor::job::{Channel, Job, Outcome};
use crate::language::Symptoms;
use crate::sandbox::{Denial, Denials, Excess, Exit, MAX_FILES, MAX_THREADS};

#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    /// What went wrong, for a learner. Empty for AC.
    pub message: String,
    /// What students read in place of `message`, if that has words which a checker meant for the jury.
    pub team_message: Option<String>,
    pub points: Option<Points>,
}

/// A checker's or an interactor's score for one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Points {
    Absolute(f64),
    /// Of the case's worth, from 0 to 1.
    Share(f64),
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), team_message: None, points: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Adds to a failure's message what the sandbox denied, unless it says so already. A program that ignores the
    /// error goes on to fail in some other way.
    pub fn naming(mut self, denied: Denials) -> Self {
        let attempts: Vec<&str> = denied.iter().map(attempt).collect();
        let mut note = format!("the sandbox denied its attempt to {}", attempts.join(", and to "));
        if denied.iter().any(|denial| denial == Denial::NewProcess) {
            note += "; a problem allows child processes with `processes = true` under [rules]";
        }
        if !self.is_accepted() && !attempts.is_empty() && !self.message.contains(&note) {
            let said = self.message.trim_end();
            self.message = if said.is_empty() { note } else { format!("{said}; {note}") };
        }
        self
    }

    /// Adds a hint to a wrong answer that would start right but for a prompt.
    pub fn note_prompt(&mut self, difference: Option<&Difference>) {
        if let Some(prompt) =
            difference.filter(|_| self.verdict == Verdict::WrongAnswer).and_then(hints::prompt_in_the_way)
        {
            self.message += &format!(
                "\nhint: `{prompt}` counts as output here; read the input with no prompt, and print only the answer"
            );
        }
    }
}

fn attempt(denial: Denial) -> &'static str {
    match denial {
        Denial::NewProcess => "start a process (fork)",
        Denial::Socket => "use the network or a socket",
        Denial::Read => "read a file outside its own folder",
        Denial::Write => "write outside its own folder, which TMPDIR names",
        Denial::Attributes => "change a file outside its own folder",
        Denial::SharedMemory => "make shared memory or a System V object",
        Denial::OtherProcess => "signal or trace another process",
        Denial::NewSession => "leave its process group",
    }
}

pub fn rule(job: &Job, outcome: &Outcome, symptoms: &Symptoms) -> Ruling {
    first_fault(job, outcome, symptoms).naming(outcome.measurement.denied)
}

/// Limits come before signals, since stopping a program at a limit is itself a signal.
fn first_fault(job: &Job, outcome: &Outcome, symptoms: &Symptoms) -> Ruling {
    if let Some(ruling) = limit_passed(job, outcome) {
        return ruling;
    }
    if let Some(error) = &symptoms.memory_error {
        return Ruling::new(Verdict::RuntimeError, error);
    }
    let exit = outcome.measurement.exit;
    if exit != Exit::SUCCESS && symptoms.out_of_memory {
        let cause = symptoms.exception.as_ref().map(|exception| format!(" ({exception})")).unwrap_or_default();
        Ruling::new(Verdict::MemoryLimit, format!("ran out of memory: it asked for more than the limit allows{cause}"))
    } else if exit != Exit::SUCCESS {
        Ruling::new(Verdict::RuntimeError, hints::crash(outcome, &job.limits, symptoms))
    } else if job.channel == Channel::Harness && outcome.written == 0 {
        Ruling::new(Verdict::RuntimeError, "the program exited, with exit code 0, before the function returned")
    } else if let Some(difference) = &outcome.difference {
        Ruling::new(Verdict::WrongAnswer, &difference.summary)
    } else {
        Ruling::new(Verdict::Accepted, "")
    }
}

fn limit_passed(job: &Job, outcome: &Outcome) -> Option<Ruling> {
    let (limits, measurement) = (&job.limits, &outcome.measurement);
    let (verdict, message) = if outcome.ran_out_of_memory(limits) {
        let hint = if hints::stack_is_to_blame(measurement) {
            "; most of it is stack, so this is a stack overflow: look for recursion that is too deep or never ends"
        } else {
            "; both data and the call stack count"
        };
        (
            Verdict::MemoryLimit,
            format!("out of memory: used {}, over the memory limit of {}{hint}", measurement.memory, limits.memory),
        )
    } else if outcome.wrote_too_much(job) {
        let stream = if outcome.printed > outcome.written && job.channel == Channel::Stdout {
            ", most of it to stderr"
        } else {
            ""
        };
        (Verdict::OutputLimit, format!("wrote more than the output limit of {}{stream}", limits.output))
    } else {
        match measurement.excess.or_else(|| hints::file_was_cut_off(outcome).then_some(Excess::Scratch)) {
            Some(Excess::Scratch) => {
                (Verdict::OutputLimit, format!("wrote files beyond the output limit of {}", limits.scratch))
            }
            Some(Excess::Files) => (
                Verdict::OutputLimit,
                format!("made more than the limit of {MAX_FILES} files, or nested them too deep"),
            ),
            Some(Excess::Threads) => {
                let what = if job.powers.processes { "processes and threads" } else { "threads" };
                (Verdict::RuntimeError, format!("started more than the limit of {MAX_THREADS} {what}"))
            }
            Some(Excess::Wall) if measurement.cpu <= limits.cpu => {
                let (wall, cpu) = (seconds(measurement.wall), seconds(measurement.cpu));
                let hint = hints::idleness(job);
                (
                    Verdict::TimeLimit,
                    format!("the wall clock ran out after {wall}, with only {cpu} of CPU time used: {hint}"),
                )
            }
            Some(Excess::Deadlock) => {
                (Verdict::TimeLimit, format!("stood still, as on another case: {}", hints::idleness(job)))
            }
            _ if outcome.ran_out_of_time(limits) => {
                let used = if measurement.excess.is_some() { "was stopped after" } else { "took" };
                (
                    Verdict::TimeLimit,
                    format!(
                        "{used} {} of CPU time, over the time limit of {}",
                        seconds(measurement.cpu),
                        seconds(limits.cpu)
                    ),
                )
            }
            _ => return None,
        }
    };
    Some(Ruling::new(verdict, message))
}

fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}
