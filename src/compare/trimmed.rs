//! Reads a text as it looks: with no spaces at the ends of its lines, and no blank lines at its end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::number::is_space;

/// A text that is not blank ends in one line feed.
pub struct Trimmed<R> {
    source: BufReader<R>,
    ready: VecDeque<u8>,
    /// The line feeds and then the spaces since the last visible byte, which count only if another follows.
    line_feeds: usize,
    spaces: Vec<u8>,
    owes_last_line_feed: bool,
}

impl<R: Read> Trimmed<R> {
    pub fn new(source: R) -> Self {
        let (ready, line_feeds, spaces, owes_last_line_feed) = Default::default();
        Self { source: BufReader::new(source), ready, line_feeds, spaces, owes_last_line_feed }
    }
}

impl<R: Read> Read for Trimmed<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                self.ready.extend(std::mem::take(&mut self.owes_last_line_feed).then_some(b'\n'));
                break;
            }
            for &byte in bytes {
                if byte == b'\n' {
                    self.line_feeds += 1;
                    self.spaces.clear();
                } else if is_space(byte) {
                    self.spaces.push(byte);
                } else {
                    if self.line_feeds > 0 || !self.spaces.is_empty() {
                        self.ready.extend(std::iter::repeat_n(b'\n', std::mem::take(&mut self.line_feeds)));
                        self.ready.extend(self.spaces.drain(..));
                    }
                    self.ready.push_back(byte);
                    self.owes_last_line_feed = true;
                }
            }
            let length = bytes.len();
            self.source.consume(length);
        }
        self.ready.read(out)
    }
}
