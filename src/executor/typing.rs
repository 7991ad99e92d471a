//! Runs a program at a terminal, types each line of its input when it waits for one, and records the dialogue.

use std::time::{Duration, Instant};

use super::exchange::Side;
use super::pipes::Pipes;
use super::{JobError, Wanted};
use crate::compare::dialogue::{CTRL_D, Recording};
use crate::executor::job::{Job, Outcome};
use crate::sandbox::{END_OF_INPUT, Excess, Exit, Terminal, Wait};

/// The least and the most time between two looks at a silent program.
const LOOKS: (Duration, Duration) = (Duration::from_micros(100), Duration::from_millis(5));

/// Wall time that a program gets for each line, since the judge takes a moment to see that it waits.
const TIME_TO_TYPE: Duration = Duration::from_millis(20);

/// A program whose timers keep waking it is typed to once it has been silent for this long.
const SILENCE: Duration = Duration::from_secs(1);

/// Gives the outcome and the recording. When the lines are used up, Ctrl-D is typed, once.
pub fn type_input(job: &Job, side: Side<'_>, input: &str, wanted: Wanted<'_>) -> Result<(Outcome, Vec<u8>), JobError> {
    let Side { mut command, slot, buffer } = side;
    command.limits.wall += TIME_TO_TYPE * input.lines().count() as u32;
    let terminal = Terminal::open()?;
    let (running, program) = slot.run_at(&terminal, command)?;
    let mut pipes = Pipes::new(running, job, wanted, buffer);
    let (mut recording, mut lines) = (Recording::default(), input.lines());
    let (mut input_has_ended, mut was_stopped) = (false, false);
    let (mut patience, mut last_event, mut last_look) = (LOOKS.0, Instant::now(), Instant::now());
    let mut kept_waiting = Duration::ZERO;
    while let Some(output) = pipes.next_output(patience)? {
        if !output.is_empty() {
            recording.printed(output);
            (patience, last_event) = (LOOKS.0, Instant::now());
            continue;
        }
        let wait = if was_stopped { None } else { terminal.wait_of(program)? };
        let since_last_look = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        if wait.is_none_or(|wait| wait == Wait::Brief && last_event.elapsed() < SILENCE) {
            patience = (patience * 2).min(LOOKS.1);
            continue;
        }
        if input_has_ended {
            recording.still_waits();
            pipes.stop()?;
            was_stopped = true;
            continue;
        }
        let line = lines.next();
        match line.filter(|line| *line != CTRL_D) {
            Some(line) => terminal.type_keys(format!("{line}\n").as_bytes())?,
            None => {
                terminal.type_keys(&[END_OF_INPUT])?;
                input_has_ended = true;
            }
        }
        recording.typed(line);
        (patience, last_event, kept_waiting) = (LOOKS.0, Instant::now(), kept_waiting + since_last_look);
    }
    let mut outcome = pipes.finish()?;
    let measurement = &mut outcome.measurement;
    if was_stopped {
        // That was no crash. The recording says what is wrong.
        measurement.exit = Exit::SUCCESS;
    } else if measurement.excess == Some(Excess::Wall) {
        // If a busy machine made the judge slow to type, the run is repeated, as it is when the program was starved.
        measurement.starved += kept_waiting;
    }
    Ok((outcome, recording.finish(lines.next())))
}
