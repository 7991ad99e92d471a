//! Lays out the indented text under a submission's line: sentences, and blocks cut to a readable size.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::terminal::{keep_start, visible};
use super::words::counted;
use crate::text::excerpt::Excerpt;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub const INDENT: &str = "     ";

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// How many lines of a long text to show, from its start and from its end.
#[derive(Clone, Copy)]
pub struct Lines {
    pub first: usize,
    pub last: usize,
}

pub struct Page {
    pub text: String,
    /// The columns left after the indent.
    pub room: usize,
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { text: String::new(), room: width.clamp(40, 400) - INDENT.len() }
    }

    /// Adds a line that is safe and styled already.
    pub fn line(&mut self, line: &str) {
        self.text.extend([INDENT, line.trim_end(), "\n"]);
    }

    pub fn heading(&mut self, title: &str) {
        self.line(&paint(STRONG, format_args!("{title}:")));
    }

    pub fn message(&mut self, message: &str) {
        self.cut("", Cut::of_message(message));
    }

    /// Adds what a program read or wrote, if there is any.
    pub fn block(&mut self, title: &str, excerpt: &Excerpt, lines: Lines) {
        if !excerpt.is_empty() {
            self.heading(title);
            self.cut(&paint(FAINT, "  | "), Cut::of(excerpt, lines, 2 * self.room - 4));
        }
    }

    fn cut(&mut self, margin: &str, Cut { head, gap, tail }: Cut) {
        for line in head.into_iter().chain(gap.map(|gap| paint(FAINT, gap))).chain(tail) {
            self.line(&format!("{margin}{line}"));
        }
    }

    /// The text with no styles and no indent, for a report that is not read on a terminal.
    pub fn plain(&self) -> String {
        let text = anstream::adapter::strip_str(&self.text).to_string();
        text.lines().map(|line| line.strip_prefix(INDENT).unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }
}

/// The lines of a text that are shown, each made visible, and a word on those left out between.
#[derive(Serialize)]
pub struct Cut {
    head: Vec<String>,
    gap: Option<String>,
    tail: Vec<String>,
}

impl Cut {
    /// A message or a compiler's diagnostics. Its lines stay long, since all of one may matter.
    pub fn of_message(message: &str) -> Self {
        let excerpt = Excerpt { head: message.trim_end().to_owned(), ..Excerpt::default() };
        Self::of(&excerpt, Lines { first: 40, last: 4 }, 600)
    }

    pub fn of(excerpt: &Excerpt, Lines { first, last }: Lines, room: usize) -> Self {
        let mut head: Vec<&str> = excerpt.head.lines().collect();
        let (mut tail, mut gap) = (Vec::new(), None);
        if excerpt.omitted > 0 {
            tail = excerpt.tail.lines().collect();
            // The tail opens in the middle of a line.
            tail.drain(..tail.len().saturating_sub(last).max(1).min(tail.len()));
            head.truncate(first);
            gap = Some(format!("… more than {} bytes left out", excerpt.omitted));
        } else if head.len() > first + last + 1 {
            tail = head.split_off(head.len() - last);
            gap = Some(format!("… {} left out", counted(head.drain(first..).len(), "line")));
        }
        // Tabs indent stack traces and source code, where an escape would only be in the way.
        let shown = |line: &str| keep_start(&visible(&line.replace('\t', "    ")), room);
        Self { head: head.into_iter().map(shown).collect(), gap, tail: tail.into_iter().map(shown).collect() }
    }
}
