//! The start and the end of a stream of any length, kept for a report in bounded memory.

use std::fmt::Write as _;
use std::io;

use serde::{Deserialize, Serialize};

/// Text from a user's file or program. It may hold control characters, which a report must escape.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub head: String,
    /// How many bytes were left out between `head` and `tail`. If none were, `tail` is empty.
    pub omitted: u64,
    pub tail: String,
}

impl Excerpt {
    pub fn of(bytes: &[u8]) -> Self {
        let mut recorder = Recorder::default();
        recorder.record(bytes);
        recorder.finish()
    }

    pub fn is_empty(&self) -> bool {
        self.head.is_empty()
    }

    pub fn contains(&self, needle: &str) -> bool {
        self.head.contains(needle) || self.tail.contains(needle)
    }

    /// The same excerpt with `change` applied to both of its ends.
    pub fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self { head: change(&self.head), omitted: self.omitted, tail: change(&self.tail) }
    }
}

impl std::fmt::Display for Excerpt {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.omitted {
            0 => write!(out, "{}", self.head),
            omitted => write!(out, "{}\n[{omitted} bytes left out]\n{}", self.head, self.tail),
        }
    }
}

/// Builds an [`Excerpt`] from a stream that arrives in pieces.
#[derive(Debug, Default)]
pub struct Recorder {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: u64,
}

impl Recorder {
    /// Bytes kept at each end.
    const KEPT: usize = 4096;

    pub fn record(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (head, rest) = bytes.split_at(bytes.len().min(Self::KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        let rest = &rest[rest.len().saturating_sub(Self::KEPT)..];
        self.tail.drain(..(self.tail.len() + rest.len()).saturating_sub(Self::KEPT));
        self.tail.extend_from_slice(rest);
    }

    pub fn finish(mut self) -> Excerpt {
        let omitted = self.total - (self.head.len() + self.tail.len()) as u64;
        if omitted == 0 {
            self.head.append(&mut self.tail);
        }
        Excerpt { head: text_of(&self.head), omitted, tail: text_of(&self.tail) }
    }
}

impl io::Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.record(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Bytes as text, with `\xNN` for each byte that is not UTF-8, so that a learner sees what was really written.
pub fn text_of(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// At most `most` characters of `text`, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
