//! Tells a program's prompts, whose wording is free, from its answers.
//!
//! Only what a program prints before it waits can be a prompt. An unfinished line always is. A whole line that has the
//! form of one of the case's answers never is, unless the program opened with it. Any other line is a prompt where no
//! answer is due, and beside an answer only if there is a sign of it.

use std::collections::HashSet;

use super::recording::Turn;
use crate::text::pattern;

/// A line less its numbers, spacing and letter case, so that a wrong answer has the form of the right one.
pub(super) fn form_of(line: &str) -> String {
    let number = pattern!(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?");
    number.replace_all(&line.to_lowercase(), "0").split_whitespace().collect()
}

pub(super) fn asks(line: &str) -> bool {
    line.trim_end().ends_with([':', '?', '>'])
}

/// Follows one program through its turns.
pub(super) struct Sieve<'a> {
    forms: HashSet<String>,
    /// The lines that were prompts in earlier turns, such as those of a menu.
    prompts: HashSet<&'a str>,
    /// `None` until the first turn is over.
    opened_with_prompt: Option<bool>,
}

impl<'a> Sieve<'a> {
    /// `answers` are all that the case expects.
    pub fn new<'e>(answers: impl IntoIterator<Item = &'e str>) -> Self {
        Self { forms: answers.into_iter().map(form_of).collect(), prompts: HashSet::new(), opened_with_prompt: None }
    }

    /// The answers among the lines of the next turn, in which these are `due`. With `None`, any may be.
    pub fn answers(&mut self, turn: &'a Turn, due: Option<&[&str]>) -> Vec<&'a str> {
        let said = turn.said();
        if !turn.waited() {
            return said;
        }
        let due_forms: HashSet<String> = due.unwrap_or_default().iter().copied().map(form_of).collect();
        let is_opening = self.opened_with_prompt.is_none();
        // A program that prompts, and has no unfinished line here, has put its prompt on a line of its own.
        let own_line =
            said.len().checked_sub(1).filter(|_| self.opened_with_prompt == Some(true) && !turn.has_prompt());
        let (mut answers, mut prompts) = (Vec::new(), Vec::new());
        for (index, line) in said.into_iter().enumerate() {
            let form = form_of(line);
            let is_answer = if due_forms.contains(&form) {
                true
            } else if is_opening || self.prompts.contains(line) {
                false
            } else {
                self.forms.contains(&form) || due != Some(&[]) && !asks(line) && own_line != Some(index)
            };
            if is_answer { &mut answers } else { &mut prompts }.push(line);
        }
        self.opened_with_prompt.get_or_insert(turn.has_prompt() || !prompts.is_empty());
        self.prompts.extend(prompts);
        answers
    }
}

/// Shares a plain list of answers out among a program's turns, from the end, so that a menu is not taken for them.
pub(super) fn share_out<'e>(mut answers: &[&'e str], turns: &[Turn]) -> Vec<Vec<&'e str>> {
    let (mut due, mut earliest) = (vec![Vec::new(); turns.len()], None);
    for (index, turn) in turns.iter().enumerate().rev() {
        // Not all of the answers can come before any input.
        let is_too_early = index == 0 && turn.waited() && earliest.is_none();
        for line in turn.said().into_iter().rev().filter(|_| !is_too_early) {
            let fits = |(last, _): &(&&str, _)| !turn.waited() || form_of(last) == form_of(line);
            if let Some((last, rest)) = answers.split_last().filter(fits) {
                due[index].push(*last);
                (answers, earliest) = (rest, Some(index));
            }
        }
    }
    due[earliest.unwrap_or(turns.len() - 1)].extend(answers.iter().rev());
    due.iter_mut().for_each(|lines| lines.reverse());
    due
}
