//! The rules under which order matters. Equal bytes are crossed in bulk; tokens are looked at only where they part.

use std::io;

use super::difference::{Difference, QUOTED, continues, quote};
use super::letter_case::{Folding, fold_text};
use super::near_miss::{self, Overlook};
use super::number::{LONGEST_NUMBER, Tolerance, is_space};
use super::stream::{Stream, Unit, shared_prefix};
use super::unordered;

/// The ways in which output may differ from the answer, token by token.
#[derive(Clone, Copy, Debug)]
pub struct Leeway {
    /// If it is a line, the line breaks between the tokens must agree.
    pub unit: Unit,
    pub tolerance: Option<Tolerance>,
    pub folding: Folding,
    pub any_spacing: bool,
}

impl Leeway {
    pub fn of(unit: Unit, tolerance: Option<f64>, folding: Folding) -> Self {
        Self { unit, tolerance: tolerance.map(Tolerance::new), folding, any_spacing: true }
    }
}

pub fn bytes(folding: Folding, expected: &mut Stream, actual: &mut Stream) -> io::Result<Option<Difference>> {
    while skip_shared(expected, actual)? != (None, None) {
        if !folding.skip_letter(expected, actual)? {
            point_at_token(expected, actual)?;
            let difference = locate(expected, actual)?;
            let near_miss = rests(expected, actual)?.and_then(|[answer, output]| {
                let is_respaced = agree(Leeway::of(Unit::Token, None, Folding::Unicode), &answer, &output);
                near_miss::describe(|Overlook { order, case }| match order {
                    true => !is_respaced && is_permuted(case || folding != Folding::None, &answer, &output),
                    false => fold_text(&answer) == fold_text(&output),
                })
            });
            return Ok(Some(difference.because(near_miss)));
        }
    }
    Ok(None)
}

pub fn tokens(leeway: Leeway, expected: &mut Stream, actual: &mut Stream) -> io::Result<Option<Difference>> {
    match first_mismatch(leeway, expected, actual)? {
        None => Ok(None),
        Some(Mismatch::Token) => wrong_token(leeway, expected, actual).map(Some),
        Some(Mismatch::Spacing) => Ok(Some(locate(expected, actual)?.because(Some("spacing matters")))),
        Some(Mismatch::End) => locate(expected, actual).map(Some),
    }
}

enum Mismatch {
    Token,
    Spacing,
    /// A line or the text ends on one side only.
    End,
}

/// Leaves the cursors at the mismatch.
fn first_mismatch(leeway: Leeway, expected: &mut Stream, actual: &mut Stream) -> io::Result<Option<Mismatch>> {
    let Leeway { unit, tolerance, folding, any_spacing } = leeway;
    let is_gap = |next: Option<u8>| next.is_none_or(is_space);
    let is_padding = |byte: u8| is_space(byte) && (unit == Unit::Token || byte != b'\n');
    loop {
        let (ours, theirs) = skip_shared(expected, actual)?;
        let tokens_differ = match (is_gap(ours), is_gap(theirs)) {
            (true, true) => false,
            (false, false) => true,
            _ => !is_gap(expected.behind().last().copied()),
        };
        if tokens_differ {
            if folding.skip_letter(expected, actual)? {
                continue;
            }
            if let Some(tolerance) = tolerance
                && skip_close_numbers(tolerance, expected, actual)?
            {
                continue;
            }
            return Ok(Some(Mismatch::Token));
        }
        if !any_spacing && (ours, theirs) != (None, None) {
            return Ok(Some(Mismatch::Spacing));
        }
        let only_spacing_may_be_left = match (expected.skip(is_padding)?, actual.skip(is_padding)?) {
            (Some(ours), Some(theirs)) if (ours == b'\n') == (theirs == b'\n') => continue,
            (ours, theirs) => is_gap(ours) && is_gap(theirs),
        };
        if only_spacing_may_be_left && (expected.skip(is_space)?, actual.skip(is_space)?) == (None, None) {
            return Ok(None);
        }
        return Ok(Some(Mismatch::End));
    }
}

/// Moves both sides past the bytes that they share, and returns the next byte of each.
#[inline]
fn skip_shared(expected: &mut Stream, actual: &mut Stream) -> io::Result<(Option<u8>, Option<u8>)> {
    loop {
        let (ours, theirs) = (expected.fill(1)?, actual.fill(1)?);
        let shared = shared_prefix(ours, theirs);
        let next = (ours.get(shared).copied(), theirs.get(shared).copied());
        expected.advance(shared);
        actual.advance(shared);
        if shared == 0 || matches!(next, (Some(_), Some(_))) {
            return Ok(next);
        }
    }
}

/// From inside two tokens, moves past both if they are numbers and close enough.
#[inline]
fn skip_close_numbers(tolerance: Tolerance, expected: &mut Stream, actual: &mut Stream) -> io::Result<bool> {
    if let Some((ours, theirs)) = tolerance.accepts_by_prefix(expected.behind(), expected.ahead(), actual.ahead()) {
        expected.advance(ours);
        actual.advance(theirs);
        return Ok(true);
    }
    let shared = back_to_token(expected, actual, LONGEST_NUMBER + 1);
    let (answer, output) = (expected.token()?, actual.token()?);
    let close = tolerance.accepts(answer, output);
    let (ours, theirs) = if close { (answer.len(), output.len()) } else { (shared, shared) };
    expected.advance(ours);
    actual.advance(theirs);
    Ok(close)
}

/// Steps both sides back towards the start of the token that they are in, and returns how far.
#[inline]
fn back_to_token(expected: &mut Stream, actual: &mut Stream, most: usize) -> usize {
    let shared = expected.behind().iter().rev().take(most).take_while(|byte| !is_space(**byte)).count();
    expected.step_back(shared);
    actual.step_back(shared);
    shared
}

/// Steps back to the start of the token or, if a quote from there would not reach the difference, of the character.
/// Where only the spacing differs, it stays.
fn point_at_token(expected: &mut Stream, actual: &mut Stream) -> io::Result<()> {
    let next = [expected.peek()?, actual.peek()?];
    if next.iter().all(|next| next.is_none_or(is_space)) {
        return Ok(());
    }
    let near = QUOTED * 3 / 4;
    if back_to_token(expected, actual, near) == near {
        let shared = &expected.ahead()[..near];
        let inside_character = next.into_iter().flatten().any(continues);
        let character = shared.iter().rposition(|byte| !continues(*byte)).filter(|_| inside_character).unwrap_or(near);
        expected.advance(character);
        actual.advance(character);
    }
    Ok(())
}

fn wrong_token(leeway: Leeway, expected: &mut Stream, actual: &mut Stream) -> io::Result<Difference> {
    let shared = back_to_token(expected, actual, LONGEST_NUMBER + 1);
    let (answer, output) = (expected.token()?, actual.token()?);
    let reason = match leeway.tolerance.and_then(|tolerance| tolerance.explain(answer, output)) {
        None if answer.len() <= LONGEST_NUMBER && fold_text(answer) == fold_text(output) => {
            Some("letter case matters".into())
        }
        reason => reason,
    };
    expected.advance(shared);
    actual.advance(shared);
    point_at_token(expected, actual)?;
    let difference = locate(expected, actual)?;
    let near_miss = rests(expected, actual)?.and_then(|[answer, output]| {
        near_miss::describe(|Overlook { order, case }| match order {
            true => is_permuted(case || leeway.folding != Folding::None, &answer, &output),
            false => agree(Leeway { folding: Folding::Unicode, ..leeway }, &answer, &output),
        })
    });
    Ok(difference.because(near_miss.or(reason.as_deref())))
}

/// What is left of both sides from the start of the token that they are in, unless that is too much to compare again.
fn rests(expected: &mut Stream, actual: &mut Stream) -> io::Result<Option<[Vec<u8>; 2]>> {
    if back_to_token(expected, actual, LONGEST_NUMBER + 1) > LONGEST_NUMBER {
        return Ok(None);
    }
    let Some(answer) = expected.rest(near_miss::LONGEST)? else { return Ok(None) };
    // There is room for CRLF and for spaces at the ends of lines.
    Ok(actual.rest(2 * answer.len() + 64)?.map(|output| [answer, output]))
}

fn agree(leeway: Leeway, mut answer: &[u8], mut output: &[u8]) -> bool {
    matches!(first_mismatch(leeway, &mut Stream::new(&mut answer), &mut Stream::new(&mut output)), Ok(None))
}

fn is_permuted(ignore_case: bool, mut answer: &[u8], mut output: &[u8]) -> bool {
    let (expected, actual) = (&mut Stream::new(&mut answer), &mut Stream::new(&mut output));
    matches!(unordered::items(Unit::Token, ignore_case, expected, actual), Ok(None))
}

/// The difference at the two cursors.
fn locate(expected: &mut Stream, actual: &mut Stream) -> io::Result<Difference> {
    let (wanted, found) = (describe(expected)?, describe(actual)?);
    let (expected, actual) = (expected.passage()?, actual.passage()?);
    let summary = format!("line {}, column {}: expected {wanted}, got {found}", actual.line, actual.column);
    Ok(Difference { summary, expected, actual, located: true })
}

fn describe(side: &mut Stream) -> io::Result<String> {
    let inside_token = side.behind().last().is_some_and(|byte| !is_space(*byte));
    let words = match side.peek()? {
        None => "the end of the output",
        Some(b'\n') => "the end of the line",
        Some(b'\r') => "a carriage return",
        Some(b' ') => "a space",
        Some(b'\t') => "a tab",
        Some(0x0b) => "a vertical tab",
        Some(0x0c) => "a form feed",
        Some(_) if inside_token => return Ok(quote(&["…".as_bytes(), side.token()?].concat())),
        Some(_) => return Ok(quote(side.token()?)),
    };
    Ok(words.into())
}
