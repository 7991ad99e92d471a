//! Holds the recording of a dialogue against its answer: a list of lines, or a transcript that says when each is due.

mod prompts;
mod recording;
#[cfg(test)]
mod tests;

pub use recording::{CTRL_D, Recording, screen};

use std::io;

use super::difference::quote;
use super::{Difference, Mode, Rule, compare};
use crate::text::excerpt::text_of;
use prompts::{Sieve, asks, share_out};
use recording::{Then, Turn, turns};

/// A fault in when a program reads, whatever it prints.
pub struct Misstep {
    pub message: String,
    /// It was sent a Ctrl-D that a right program never meets, so what it did next is beside the point.
    pub asked_too_often: bool,
}

/// `is_answered` says whether a recording, cut off where the input ran out, already holds the whole answer. If it does
/// not, and nothing says how the input ends, then the program may be one that reads until Ctrl-D.
pub fn misstep(answer: &[u8], output: &[u8], is_answered: impl Fn(&[u8]) -> bool) -> Option<Misstep> {
    let turns = turns(output)?;
    let transcript = transcript_of(answer);
    let expects_end = transcript.iter().flatten().any(|turn| turn.typed() == Some(CTRL_D));
    let fault = |message: String, asked_too_often| Some(Misstep { message, asked_too_often });
    let ran_out = turns.iter().position(|turn| turn.then == Then::RanOut);
    if let Some(index) = ran_out.filter(|_| !expects_end) {
        let end = memchr::memmem::rfind(output, b"\n^D\n").map_or(0, |place| place + 1);
        if transcript.is_some() || is_answered(&[&output[..end], b"...\n"].concat()) {
            return fault(
                format!("{}it asked for more input, where it should have ended", moment(&turns, index)),
                true,
            );
        }
    }
    let (when, last) = (moment(&turns, turns.len() - 1), turns.last()?);
    let has_met_end = turns.iter().any(|turn| turn.typed() == Some(CTRL_D));
    let next = match &last.then {
        Then::StillWaited => return fault(format!("{when}it asked for more input, where it should have ended"), false),
        Then::EndedBefore(line) => line,
        _ if expects_end && !has_met_end => CTRL_D,
        _ => return None,
    };
    let again = if turns.len() > 1 { " again" } else { "" };
    fault(format!("{when}it ended, where it should have asked{again}; {} was still to be typed", key(next)), false)
}

/// `rule` gives the tolerance and the letter case.
pub(super) fn difference(rule: Rule, answer: &[u8], output: &[u8]) -> io::Result<Option<Difference>> {
    match misstep(answer, output, |so_far| is_answered(rule, answer, so_far)) {
        Some(Misstep { message, .. }) => Ok(Some(Difference::told(message))),
        None => wrong_answer(rule, answer, output),
    }
}

/// Whether the answers in a recording are the right ones, however it ends.
pub fn is_answered(rule: Rule, answer: &[u8], output: &[u8]) -> bool {
    matches!(wrong_answer(rule, answer, output), Ok(None))
}

fn wrong_answer(rule: Rule, answer: &[u8], output: &[u8]) -> io::Result<Option<Difference>> {
    let turns = turns(output).ok_or_else(|| io::Error::other("the output is no recording of a dialogue"))?;
    let (transcript, list) = (transcript_of(answer), Turn { lines: lines_of(answer), ..Turn::default() });
    let due = match &transcript {
        Some(transcript) => transcript.iter().map(Turn::said).collect(),
        None => share_out(&list.said(), &turns),
    };
    let all = due.concat();
    // An answer that is laid out with spaces, as a table or a drawing is, is not the same without them.
    let is_laid_out = all.iter().any(|line| line.starts_with([' ', '\t']) || line.contains("  "));
    let rule = match rule.mode {
        Mode::Dialogue { tolerance: None } if is_laid_out => Rule { mode: Mode::Layout, ..rule },
        _ => rule.for_files(),
    };
    let mut sieve = Sieve::new(all);
    for (index, (turn, due)) in turns.iter().zip(&due).enumerate() {
        let said = sieve.answers(turn, Some(due));
        if said == *due {
            continue;
        }
        let text = |lines: &[&str]| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>();
        if let Some(mut difference) = compare(rule, text(due).as_bytes(), text(&said).as_bytes())? {
            difference.summary.insert_str(0, &moment(&turns, index));
            let is_in_prompt = due.last().is_some_and(|last| !said.contains(last) && turn.prompt.contains(last));
            return Ok(Some(difference.because(is_in_prompt.then_some("an answer needs a line of its own"))));
        }
    }
    Ok(None)
}

/// What a program printed, less its prompts.
pub fn answers_in(output: &[u8]) -> String {
    let (turns, mut sieve) = (turns(output).unwrap_or_default(), Sieve::new([]));
    turns.iter().flat_map(|turn| sieve.answers(turn, None)).flat_map(|line| [line, "\n"]).collect()
}

/// The answer that a right program's recording stands for, or why it stands for none.
pub fn answer_of(output: &[u8]) -> Result<Vec<u8>, String> {
    if let Some(Misstep { message, .. }) = misstep(b"", output, |_| false) {
        return Err(message);
    }
    let turns = turns(output).unwrap_or_default();
    let mut answer = String::new();
    for (index, turn) in turns.iter().enumerate() {
        let mut said = turn.said();
        match said.last().filter(|_| turn.waited() && !turn.has_prompt()) {
            Some(last) if asks(last) => _ = said.pop(),
            Some(last) if index == 0 => {
                return Err(format!(
                    "{} comes last before it first waits, and could be a prompt or an answer; end a prompt with `:` or \
                     `?`, or with no line feed, and follow an answer with a prompt",
                    quote(last.as_bytes())
                ));
            }
            _ => {}
        }
        let mark = if turns.len() > 1 { "> " } else { "" };
        answer.extend(said.iter().map(|line| format!("{mark}{line}\n")));
        answer.extend(turn.typed().map(|line| format!("< {line}\n")));
    }
    Ok(answer.into_bytes())
}

pub fn is_transcript(answer: &[u8]) -> bool {
    transcript_of(answer).is_some()
}

/// Whether the answer is no transcript, or one of this very input. Either may leave a last Ctrl-D to the other.
pub fn fits(answer: &[u8], input: &[u8]) -> bool {
    let (Some(transcript), input) = (transcript_of(answer), lines_of(input)) else { return true };
    let mut typed: Vec<&str> = transcript.iter().filter_map(Turn::typed).map(str::trim_end).collect();
    if typed.len() == input.len() + 1 && input.last().is_none_or(|last| last != CTRL_D) {
        typed.pop_if(|last| *last == CTRL_D);
    }
    typed.into_iter().eq(input.iter().map(|line| line.trim_end()))
}

fn transcript_of(answer: &[u8]) -> Option<Vec<Turn>> {
    turns(answer).filter(|turns| turns.len() > 1)
}

fn lines_of(text: &[u8]) -> Vec<String> {
    text_of(text).lines().map(Into::into).collect()
}

/// When a turn began, as the start of a message.
fn moment(turns: &[Turn], index: usize) -> String {
    index
        .checked_sub(1)
        .and_then(|before| turns[before].typed())
        .map_or_else(String::new, |line| format!("after {}, ", key(line)))
}

fn key(line: &str) -> String {
    match line {
        CTRL_D => "Ctrl-D".into(),
        "" => "an empty line".into(),
        _ => quote(line.as_bytes()),
    }
}
