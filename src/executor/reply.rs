//! Holds back a part of a program's input until the program gives a cue.
//!
//! So whatever it wrote before the cue cannot depend on that part.

use std::io::{self, PipeReader, PipeWriter, Read, Write};

use crate::sandbox::roomy_pipe;

/// A program's output, which is watched for the cue as it is read.
pub struct Replying<'a, R> {
    output: R,
    cue: &'a [u8],
    reply: &'a [u8],
    /// The program's stdin, until the reply has been sent.
    input: Option<PipeWriter>,
    /// The last bytes read, in which the cue may have begun.
    recent: Vec<u8>,
}

/// A pipe that holds the first part of the input. If that does not fit, the input ends where it is cut off.
pub fn open_input(first: &[u8]) -> io::Result<(PipeReader, Option<PipeWriter>)> {
    let (reader, mut writer) = roomy_pipe()?;
    // The judge must never wait for a program to read.
    rustix::io::ioctl_fionbio(&writer, true)?;
    Ok((reader, writer.write_all(first).is_ok().then_some(writer)))
}

impl<'a, R: Read> Replying<'a, R> {
    pub fn new(output: R, input: Option<PipeWriter>, cue: &'a str, reply: &'a [u8]) -> Self {
        Self { output, cue: cue.as_bytes(), reply, input, recent: Vec::new() }
    }
}

impl<R: Read> Read for Replying<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.output.read(out)?;
        if self.input.is_some() {
            self.recent.extend_from_slice(&out[..length]);
            if let Some(mut input) = self.input.take_if(|_| memchr::memmem::find(&self.recent, self.cue).is_some()) {
                // A reply that is cut off only makes the program fail.
                let _ = input.write_all(self.reply);
            }
            self.recent.drain(..self.recent.len().saturating_sub(self.cue.len()));
        }
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::unread_bytes;

    #[test]
    fn the_reply_waits_for_the_whole_cue_however_the_output_is_split() {
        let (mut stdin, input) = open_input(b"first ").unwrap();
        let mut output = Replying::new(&b"cucue!"[..], input, "cue", b"second");
        for sent in [6, 6, 6, 6, 12, 12] {
            output.read_exact(&mut [0]).unwrap();
            assert_eq!(unread_bytes(&stdin), sent);
        }
        assert_eq!(io::read_to_string(&mut stdin).unwrap(), "first second");
    }
}
