//! What a comparison keeps of a wrong output: a summary, and the text around the first difference on both sides.

use serde::{Deserialize, Serialize};

use crate::text::excerpt::{shorten, text_of};

/// Where output and answer first part. Its text may hold control characters, which a report must escape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// One line, such as "line 3, column 5: expected `5`, got `6`".
    pub summary: String,
    pub expected: Passage,
    pub actual: Passage,
    /// Whether the passages point at the difference. Where order is free, they show how each side starts.
    pub located: bool,
}

impl Difference {
    /// One that has only words, and no text to show.
    pub fn told(summary: String) -> Self {
        Self { summary, ..Self::default() }
    }

    pub fn has_passages(&self) -> bool {
        self.expected.line > 0
    }

    /// For what is not text.
    pub fn of_bytes(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let sizes = format!("expected {} bytes, got {}", expected.len(), actual.len());
        let Some(offset) = expected.iter().zip(actual).position(|(one, other)| one != other) else {
            return (expected.len() != actual.len()).then(|| Self::told(sizes));
        };
        let bytes =
            format!("offset {offset}: expected the byte {:#04x}, got {:#04x}", expected[offset], actual[offset]);
        Some(Self::told(if expected.len() == actual.len() { bytes } else { format!("{bytes}; {sizes}") }))
    }

    /// The same, with the name of the file that it is in, if it is in one.
    pub fn within(self, file: Option<&String>) -> Self {
        Self { summary: file.map_or_else(String::new, |name| format!("in {name}, ")) + &self.summary, ..self }
    }
}

/// A few lines around one place in a text. Each keeps its line feed, and has `…` where it was cut.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// Counted from 1.
    pub line: u64,
    /// Counted in characters, from 1.
    pub column: u64,
    pub above: Vec<String>,
    /// The line up to the place.
    pub before: String,
    /// The line from the place on. It is empty at the end of the text.
    pub after: String,
    pub below: Vec<String>,
}

/// How much text lies behind a place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    lines: u64,
    /// Since the last line feed.
    characters: u64,
}

impl Position {
    pub fn past(self, bytes: &[u8]) -> Self {
        match memchr::memrchr(b'\n', bytes) {
            Some(last) => Self {
                lines: self.lines + memchr::memchr_iter(b'\n', bytes).count() as u64,
                characters: characters(&bytes[last + 1..]),
            },
            None => Self { lines: self.lines, characters: self.characters + characters(bytes) },
        }
    }
}

fn characters(bytes: &[u8]) -> u64 {
    let count = if bytes.is_ascii() { bytes.len() } else { bytes.iter().filter(|byte| !continues(**byte)).count() };
    count as u64
}

/// Whether a byte is in the middle of a UTF-8 character.
pub(super) fn continues(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

impl Passage {
    /// The bytes on either side of the place that a passage draws on.
    pub(super) const REACH: usize = 2048;
    /// The most lines kept above, and below.
    pub const LINES: usize = 3;
    const CHARACTERS: usize = 120;

    /// The number of the first line kept.
    pub fn first_line(&self) -> u64 {
        self.line.saturating_sub(self.above.len() as u64)
    }

    /// The passage at `text[place]`, where `text` begins at `start`. If the whole goes on beyond `text`, then `text`
    /// must have more than [`Self::REACH`] bytes on that side.
    pub(super) fn at(start: Position, text: &[u8], place: usize) -> Self {
        let position = start.past(&text[..place]);
        let (from, to) = (place.saturating_sub(Self::REACH), text.len().min(place + Self::REACH));
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        let behind = format!("{}{}", cut(from > 0), text_of(&text[from..place]));
        let ahead = format!("{}{}", text_of(&text[place..to]), cut(to < text.len()));

        let (above, before) = behind.split_at(behind.rfind('\n').map_or(0, |last| last + 1));
        let mut above: Vec<String> = above.split_inclusive('\n').rev().take(Self::LINES).map(Self::start_of).collect();
        above.reverse();
        let mut below = ahead.split_inclusive('\n').map(Self::start_of);
        Self {
            line: position.lines + 1,
            column: position.characters + 1,
            above,
            before: match before.char_indices().nth_back(Self::CHARACTERS) {
                Some((index, dropped)) => format!("…{}", &before[index + dropped.len_utf8()..]),
                None => before.to_owned(),
            },
            after: below.next().unwrap_or_default(),
            below: below.take(Self::LINES).collect(),
        }
    }

    fn start_of(line: &str) -> String {
        match line.strip_suffix('\n') {
            Some(text) => shorten(text, Self::CHARACTERS) + "\n",
            None => shorten(line, Self::CHARACTERS),
        }
    }
}

/// The most characters of a user's text that a summary quotes at once.
pub(super) const QUOTED: usize = 40;

pub(super) fn quote(bytes: &[u8]) -> String {
    let enough = &bytes[..bytes.len().min(4 * (QUOTED + 1))];
    format!("`{}`", shorten(&text_of(enough), QUOTED))
}
