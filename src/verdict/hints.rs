//! Says in words why a program crashed or stood still.

use crate::compare::Difference;
use crate::executor::job::{Job, Limits, Outcome};
use crate::language::Symptoms;
use crate::sandbox::{Exit, Measurement, signal_name};
use crate::text::excerpt::shorten;

const DENIED: [&str; 5] = ["Permission denied", "Operation not permitted", "EACCES", "EPERM", "AccessDeniedException"];

const END_OF_INPUT: [&str; 3] = ["EOFError", "EOFException", "java.util.Scanner.throwFor"];

pub fn crash(outcome: &Outcome, limits: &Limits, symptoms: &Symptoms) -> String {
    let measurement = &outcome.measurement;
    let how = match measurement.exit {
        Exit::Code(code) => format!("exit code {code}"),
        Exit::Signal(number) => format!("killed by {} (signal {number})", signal_name(number).unwrap_or("a signal")),
    };
    let what = symptoms.exception.as_ref().map_or_else(|| how.clone(), |exception| format!("{exception} ({how})"));
    let shows = |signs: &[&str]| signs.iter().any(|sign| outcome.stderr.contains(sign));
    let signal = if let Exit::Signal(number) = measurement.exit { signal_name(number) } else { None };
    let hint = match signal {
        _ if symptoms.stack_overflow => "stack overflow: look for recursion that is too deep or never ends",
        Some("SIGSEGV") if measurement.stack.as_u64() > limits.stack.as_u64() / 2 => {
            "stack overflow: look for recursion that is too deep or never ends"
        }
        _ if outcome.stderr.contains("cannot open shared object file") => {
            "a library could not be loaded; if it is installed, list its folder in the language's `read` setting in judge.toml"
        }
        _ if shows(&DENIED) => {
            "the sandbox denied an operation: a submission may not use the network, start processes, or touch files outside its own folder"
        }
        _ if shows(&END_OF_INPUT) => {
            "it was still waiting for input when the input had ended, or found something other than it expected"
        }
        _ if symptoms.exception.is_some() => return what,
        Some("SIGSEGV" | "SIGBUS") => {
            "an invalid memory access, such as an index out of range, a null pointer or a stack overflow; `judge run --debug` shows the line"
        }
        Some("SIGFPE") => "an integer division or remainder by zero; `judge run --debug` shows the line",
        Some("SIGABRT") => {
            "it aborted, as after a failed assertion or a corrupted heap; `judge run --debug` shows the line"
        }
        Some("SIGILL" | "SIGTRAP") => "an illegal instruction, often from a function that does not return a value",
        Some("SIGSYS") => "the sandbox denied a system call of another architecture",
        Some(_) => return what,
        None => "a program must end with exit code 0",
    };
    format!("{what}: {hint}")
}

/// The words that stand where the answer should, if they end as a prompt does and the answer comes after them.
pub fn prompt_in_the_way(difference: &Difference) -> Option<String> {
    let Difference { expected, actual, located: true, .. } = difference else { return None };
    let wanted: Vec<&str> = expected.after.split_whitespace().collect();
    let printed = actual.after.clone() + &actual.below.concat();
    let is_answer =
        |rest: &str| !wanted.is_empty() && rest.split_whitespace().take(wanted.len()).eq(wanted.iter().copied());
    let ends: Vec<usize> = printed.match_indices([':', '?', '>']).map(|(place, _)| place + 1).collect();
    let prompt = printed[..*ends.first()?].trim();
    (prompt.contains(char::is_alphabetic) && ends.iter().any(|end| is_answer(&printed[*end..])))
        .then(|| shorten(prompt.lines().next().unwrap_or(prompt), 40))
}

pub fn idleness(job: &Job) -> &'static str {
    if job.interactor().is_some() {
        "it and the interactor may each be waiting for the other; end each message with a newline, and flush stdout after it"
    } else {
        "it is sleeping, deadlocked, or waiting for input that will not come"
    }
}

pub fn stack_is_to_blame(measurement: &Measurement) -> bool {
    measurement.stack.as_u64() > measurement.memory.as_u64() / 2
}

/// Most runtimes ignore SIGXFSZ and raise an error, and the file may be gone before the sandbox has measured it.
pub fn file_was_cut_off(outcome: &Outcome) -> bool {
    let failed = outcome.measurement.exit != Exit::SUCCESS;
    failed && ["File too large", "EFBIG", "File size limit exceeded"].iter().any(|sign| outcome.stderr.contains(sign))
}
