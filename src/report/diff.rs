//! Draws a [`Difference`]: the lines that led up to it, a caret under it, and a diff of the lines that follow.

use std::time::{Duration, Instant};

use anstyle::Style;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::page::{BAD, FAINT, GOOD, Page, STRONG, paint};
use super::terminal::{columns, keep_end, keep_start, visible};
use crate::compare::{Difference, Passage};

const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
struct Side<'a> {
    label: &'static str,
    style: Style,
    passage: &'a Passage,
}

impl Side<'_> {
    /// The line with the difference, and those below it.
    fn lines(&self) -> Vec<String> {
        let Passage { before, after, below, .. } = self.passage;
        std::iter::once(format!("{before}{after}")).chain(below.iter().cloned()).collect()
    }
}

pub struct Row {
    /// `expected`, `output`, or empty for a line that both have.
    pub label: &'static str,
    style: Style,
    pub number: u64,
    pub text: String,
    /// The column of the first difference, if it is in this row.
    pub caret: Option<usize>,
}

impl Row {
    /// The text before the caret and from it on. With no caret, all of it is before.
    pub fn split(&self) -> (&str, &str) {
        let mut starts = self.text.char_indices().map(|(start, _)| start);
        let start = self.caret.and_then(|caret| starts.find(|start| columns(&self.text[..*start]) >= caret));
        self.text.split_at(start.unwrap_or(self.text.len()))
    }
}

/// Each row's text takes at most `room` columns.
pub fn rows(difference: &Difference, room: usize) -> Vec<Row> {
    if !difference.has_passages() {
        return Vec::new();
    }
    let expected = Side { label: "expected", style: GOOD, passage: &difference.expected };
    let actual = Side { label: "output", style: BAD, passage: &difference.actual };
    if difference.located { compared(expected, actual, room) } else { listed(expected, actual, room) }
}

pub fn title(difference: &Difference) -> &'static str {
    if difference.located { "first difference" } else { "how each starts" }
}

pub fn draw(page: &mut Page, difference: &Difference) {
    let last = [&difference.expected, &difference.actual].map(|passage| passage.line + passage.below.len() as u64);
    let digits = last[0].max(last[1]).to_string().len();
    let room = page.room.saturating_sub("  expected  | ".len() + digits);
    let rows = rows(difference, room);

    page.heading(title(difference));
    let bar = paint(FAINT, "|");
    for (index, Row { label, style, number, text, caret }) in rows.iter().enumerate() {
        let (label, text) = (paint(*style, format_args!("{label:8}")), paint(*style, text));
        page.line(&format!("  {label} {} {bar} {text}", paint(FAINT, format_args!("{number:digits$}"))));
        if let Some(column) = caret
            && rows.get(index + 1).is_none_or(|next| next.caret != *caret)
        {
            page.line(&format!("  {:8} {:digits$} {bar} {:column$}{}", "", "", "", paint(STRONG, "^")));
        }
    }
}

/// Each side by itself, for where lines need not match up.
fn listed(expected: Side, actual: Side, room: usize) -> Vec<Row> {
    let rows = |side: Side| {
        let lines = side.lines().into_iter().zip(side.passage.line..);
        lines.map(|(line, number)| row(side, number, &line, room)).collect::<Vec<_>>()
    };
    [expected, actual].into_iter().flat_map(rows).collect()
}

fn compared(expected: Side, actual: Side, room: usize) -> Vec<Row> {
    // The lines above were accepted, even if they are not the same bytes, so they are no part of the diff.
    let context = Side { label: "", style: Style::new(), ..actual };
    let first = actual.passage.first_line();
    let mut rows: Vec<Row> =
        actual.passage.above.iter().zip(first..).map(|(line, number)| row(context, number, line, room)).collect();

    let longest_rest = columns(&shown(&expected.passage.after)).max(columns(&shown(&actual.passage.after)));
    let lead = room.saturating_sub(longest_rest + 1).max(room / 2);
    let row_of = |side: Side, index: usize| match index.checked_sub(1) {
        Some(below) => row(side, side.passage.line + index as u64, &side.passage.below[below], room),
        None => pointed(side, lead, room),
    };

    // Spacing is usually free, and counts below the first difference only if that is one of spacing.
    let mut keys = [expected.lines(), actual.lines()];
    let spaceless = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
    if spaceless(&keys[0][0]) != spaceless(&keys[1][0]) {
        keys = keys.map(|lines| lines.iter().map(spaceless).collect());
    }
    let deadline = Some(Instant::now() + PATIENCE);
    let changes = capture_diff_slices_deadline(Algorithm::Myers, &keys[0], &keys[1], deadline);
    for (tag, ours, theirs) in changes.iter().map(|change| change.as_tag_tuple()) {
        // Lines past the end of the other passage may have partners that were not kept.
        if ours.start == keys[0].len() && ours.start > Passage::LINES
            || theirs.start == keys[1].len() && theirs.start > Passage::LINES
        {
            break;
        }
        for step in 0..ours.len().max(theirs.len()) {
            let (ours, theirs) = (ours.clone().nth(step), theirs.clone().nth(step));
            if tag == DiffTag::Equal && (ours, theirs) != (Some(0), Some(0)) {
                rows.extend(theirs.map(|index| Row { caret: None, ..row_of(context, index) }));
            } else {
                rows.extend(ours.map(|index| row_of(expected, index)));
                rows.extend(theirs.map(|index| row_of(actual, index)));
            }
        }
    }
    rows
}

fn row(side: Side, number: u64, line: &str, room: usize) -> Row {
    Row { label: side.label, style: side.style, number, text: keep_start(&shown(line), room), caret: None }
}

/// The row with the first difference, scrolled so that at most `lead` columns come before it.
fn pointed(side: Side, lead: usize, room: usize) -> Row {
    let Passage { line, before, after, .. } = side.passage;
    let at_line_end = after.trim_matches([' ', '\r', '\n']).is_empty();
    let before = keep_end(&if at_line_end { shown_part(before) } else { visible(before) }, lead);
    let after = if after == "\n" { "↵".into() } else { shown(after) };
    let caret = columns(&before);
    let text = before + &keep_start(&after, room - caret);
    Row { text, caret: Some(caret), ..row(side, *line, "", room) }
}

/// A whole line. Only the end of a text gives one that lacks even a line feed.
fn shown(line: &str) -> String {
    if line.is_empty() { "(end)".into() } else { shown_part(line.strip_suffix('\n').unwrap_or(line)) }
}

/// Text that ends a line, with a dot for each trailing space.
fn shown_part(text: &str) -> String {
    let (text, trailing) = text.split_at(text.trim_end_matches([' ', '\r', '\t']).len());
    visible(text) + &visible(trailing).replace(' ', "·")
}
