//! A window that slides over one side of a comparison, and remembers enough to show where it stands.

use std::io::{self, ErrorKind, Read};

use super::difference::{Passage, Position};
use super::number::{LONGEST_NUMBER, is_space};

/// The pieces that a text is taken to be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Token,
    Line,
}

impl Unit {
    #[inline]
    pub fn ends_at(self, byte: u8) -> bool {
        match self {
            Self::Token => is_space(byte),
            Self::Line => byte == b'\n',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Token => "token",
            Self::Line => "line",
        }
    }
}

pub struct Stream<'a> {
    source: &'a mut dyn Read,
    /// It starts small and grows with the text, since most outputs are a few bytes long.
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    ended: bool,
    /// Where the buffer begins. Lines are counted in bulk, as they leave it.
    start: Position,
}

impl<'a> Stream<'a> {
    /// Enough to step back over a number, and still have a passage.
    const HISTORY: usize = LONGEST_NUMBER + Passage::REACH + 8;
    const SMALLEST: usize = 512;
    const LARGEST: usize = 128 << 10;

    pub fn new(source: &'a mut dyn Read) -> Self {
        Self { source, buffer: Vec::new(), cursor: 0, filled: 0, ended: false, start: Position::default() }
    }

    /// The text before the cursor: all of it, or more than the longest number.
    #[inline]
    pub fn behind(&self) -> &[u8] {
        &self.buffer[..self.cursor]
    }

    /// The text after the cursor that has been read so far.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// The text after the cursor: all of it, or at least `wanted` bytes, which may be a few thousand.
    #[inline]
    pub fn fill(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.filled - self.cursor < wanted && !self.ended {
            self.read()?;
        }
        Ok(self.ahead())
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.fill(1)?.first().copied())
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    #[inline]
    pub fn step_back(&mut self, bytes: usize) {
        self.cursor -= bytes;
    }

    /// Moves to the first byte that is not `skipped`, and returns it.
    #[inline]
    pub fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if skipped(byte) => self.cursor += 1,
                next => return Ok(next),
            }
        }
    }

    /// The rest of the token at the cursor, cut off just past the length of the longest number.
    #[inline]
    pub fn token(&mut self) -> io::Result<&[u8]> {
        let ahead = self.fill(LONGEST_NUMBER + 1)?;
        let ahead = &ahead[..ahead.len().min(LONGEST_NUMBER + 1)];
        Ok(&ahead[..ahead.iter().position(|byte| is_space(*byte)).unwrap_or(ahead.len())])
    }

    /// Takes all the text after the cursor, unless there are more than `most` bytes of it.
    pub fn rest(&mut self, most: usize) -> io::Result<Option<Vec<u8>>> {
        let mut rest = Vec::new();
        while rest.len() <= most {
            if self.fill(1)?.is_empty() {
                return Ok(Some(rest));
            }
            rest.extend_from_slice(self.ahead());
            self.cursor = self.filled;
        }
        Ok(None)
    }

    pub fn passage(&mut self) -> io::Result<Passage> {
        self.fill(Passage::REACH + 1)?;
        Ok(Passage::at(self.start, &self.buffer[..self.filled], self.cursor))
    }

    #[cold]
    fn read(&mut self) -> io::Result<()> {
        if self.filled == Self::LARGEST {
            let dropped = self.cursor - Self::HISTORY;
            self.start = self.start.past(&self.buffer[..dropped]);
            self.buffer.copy_within(dropped.., 0);
            self.cursor -= dropped;
            self.filled -= dropped;
        } else if self.filled == self.buffer.len() {
            self.buffer.resize((self.filled * 4).clamp(Self::SMALLEST, Self::LARGEST), 0);
        }
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.ended = true,
            Ok(bytes) => self.filled += bytes,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// How many bytes two texts share at their start.
#[inline]
pub fn shared_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 1024;
    let length = left.len().min(right.len());
    let (left, right) = (&left[..length], &right[..length]);
    let mut shared = 0;
    // Words find a near difference sooner than a call to memcmp does, and memcmp crosses long stretches.
    while let (Some(ours), Some(theirs)) = (left[shared..].first_chunk(), right[shared..].first_chunk()) {
        let unequal = u64::from_le_bytes(*ours) ^ u64::from_le_bytes(*theirs);
        if unequal != 0 {
            return shared + unequal.trailing_zeros() as usize / 8;
        }
        shared += 8;
        if shared == 64 {
            let blocks = left[shared..].chunks(BLOCK).zip(right[shared..].chunks(BLOCK));
            shared += blocks.take_while(|(ours, theirs)| ours == theirs).map(|(ours, _)| ours.len()).sum::<usize>();
        }
    }
    shared + left[shared..].iter().zip(&right[shared..]).take_while(|(ours, theirs)| ours == theirs).count()
}
