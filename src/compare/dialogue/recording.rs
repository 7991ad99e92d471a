//! A dialogue as text, in which a mark starts each line. An answer's transcript has the same form, with fewer marks.
//!
//! ```text
//! ? Fraction:      what the program printed last before it waited, with no line feed: a prompt
//! < 3/4            a line that was typed
//! > 75%            a line that the program printed
//! ^D               it waited after the last line, so Ctrl-D was typed
//! ! 1/2            it ended before this line was typed
//! ...              it waited again after Ctrl-D, and was stopped
//! ```

use crate::text::excerpt::text_of;

/// As the last line of an input, it stands for the key.
pub const CTRL_D: &str = "^D";

const STILL_WAITS: &str = "...";

#[derive(Default)]
pub struct Recording {
    text: Vec<u8>,
    /// What was printed since the last line feed.
    unfinished: Vec<u8>,
}

impl Recording {
    pub fn printed(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.unfinished.extend(piece.strip_suffix(b"\n").unwrap_or(piece));
            if piece.ends_with(b"\n") {
                self.end_line(b"> ");
            }
        }
    }

    /// `None` stands for a Ctrl-D that the input did not ask for.
    pub fn typed(&mut self, line: Option<&str>) {
        self.waited(&line.map_or_else(|| CTRL_D.into(), |line| format!("< {line}")));
    }

    pub fn still_waits(&mut self) {
        self.waited(STILL_WAITS);
    }

    /// `unread` is the first line that was never typed.
    pub fn finish(mut self, unread: Option<&str>) -> Vec<u8> {
        if !self.unfinished.is_empty() {
            self.end_line(b"> ");
        }
        self.text.extend(unread.map(|line| format!("! {line}\n")).unwrap_or_default().bytes());
        self.text
    }

    fn waited(&mut self, line: &str) {
        if !self.unfinished.is_empty() {
            self.end_line(b"? ");
        }
        self.text.extend(line.bytes().chain([b'\n']));
    }

    fn end_line(&mut self, mark: &[u8]) {
        self.text.extend(mark.iter().copied().chain(self.unfinished.drain(..)).chain([b'\n']));
    }
}

/// What a program printed between two waits, and what came next.
#[derive(Debug, Default)]
pub(super) struct Turn {
    /// With the blank ones.
    pub lines: Vec<String>,
    pub prompt: String,
    pub then: Then,
}

#[derive(Debug, Default, PartialEq)]
pub(super) enum Then {
    /// A line of the input, which may be [`CTRL_D`].
    Typed(String),
    /// It waited when the input was used up.
    RanOut,
    StillWaited,
    EndedBefore(String),
    #[default]
    Ended,
}

impl Turn {
    /// The lines that are not blank.
    pub fn said(&self) -> Vec<&str> {
        self.lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect()
    }

    pub fn has_prompt(&self) -> bool {
        !self.prompt.trim().is_empty()
    }

    pub fn waited(&self) -> bool {
        !matches!(self.then, Then::Ended | Then::EndedBefore(_))
    }

    /// The line that was typed after it.
    pub fn typed(&self) -> Option<&str> {
        match &self.then {
            Then::Typed(line) => Some(line),
            Then::RanOut => Some(CTRL_D),
            _ => None,
        }
    }
}

/// At least one turn, of which only the last has nothing typed after it. `None` if a line has no mark.
pub(super) fn turns(recording: &[u8]) -> Option<Vec<Turn>> {
    let mut turns = vec![Turn::default()];
    for line in text_of(recording).lines().filter(|line| !line.trim().is_empty()) {
        let turn = turns.last_mut()?;
        // An editor may have trimmed the space after the mark of an empty line.
        match line.split_once(' ').unwrap_or((line, "")) {
            (">", text) => turn.lines.push(text.into()),
            ("?", text) => turn.prompt = text.into(),
            ("<", text) => turn.then = Then::Typed(text.into()),
            ("!", text) => turn.then = Then::EndedBefore(text.into()),
            (CTRL_D, "") => turn.then = Then::RanOut,
            (STILL_WAITS, "") => turn.then = Then::StillWaited,
            _ => return None,
        }
        if turn.typed().is_some() {
            turns.push(Turn::default());
        }
    }
    Some(turns)
}

/// A recording as a terminal would show it, with what was typed between `‹` and `›`.
pub fn screen(recording: &[u8]) -> String {
    let mut screen = String::new();
    for turn in turns(recording).unwrap_or_default() {
        screen.extend(turn.lines.iter().flat_map(|line| [line, "\n"]));
        screen += &turn.prompt;
        screen.extend(turn.typed().map(|line| format!("‹{}›\n", if line == CTRL_D { "Ctrl-D" } else { line })));
    }
    screen
}
