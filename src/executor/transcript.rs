//! What two programs said to each other, in bounded memory, marked as in a Kattis `.interaction` file.

use crate::text::excerpt::{Excerpt, Recorder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Interactor,
    Submission,
}

#[derive(Default)]
pub struct Transcript {
    recorder: Recorder,
    /// Who is in the middle of a line.
    speaking: Option<Speaker>,
    submitted: u64,
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        let mut marked = Vec::with_capacity(bytes.len());
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.speaking != Some(speaker) {
                marked.extend(self.speaking.map(|_| b'\n'));
                marked.extend(if speaker == Speaker::Interactor { b"< " } else { b"> " });
            }
            marked.extend(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(speaker);
        }
        self.recorder.record(&marked);
        self.submitted += if speaker == Speaker::Submission { bytes.len() as u64 } else { 0 };
    }

    /// The text, and how many bytes the submission wrote.
    pub fn finish(self) -> (Excerpt, u64) {
        (self.recorder.finish(), self.submitted)
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Interactor, Submission};
    use super::*;

    #[test]
    fn lines_are_marked_however_they_arrive() {
        let mut transcript = Transcript::default();
        for (speaker, text) in
            [(Interactor, "1"), (Interactor, "0\n\n"), (Submission, "? 5\n? 6"), (Interactor, "no\n")]
        {
            transcript.record(speaker, text.as_bytes());
        }
        assert_eq!(transcript.finish(), (Excerpt::of(b"< 10\n< \n> ? 5\n> ? 6\n< no\n"), 7));
    }
}
