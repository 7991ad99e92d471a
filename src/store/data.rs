//! Bytes that a job reads, known by their hash wherever they are kept.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Blob, Digest, Stamp, Store, StoreError, digest_of};

/// How a user's file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Form {
    /// Byte for byte.
    Raw,
    /// As an editor shows it: with no byte order mark, and with LF for CRLF and for a lone CR.
    Text,
}

#[derive(Clone, Debug)]
pub struct Data {
    digest: Digest,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Memory(Arc<[u8]>),
    File { path: Arc<Path>, stamp: Stamp, form: Form },
    Store(Blob),
}

impl Data {
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self { digest: blake3::hash(bytes.as_ref()), place: Place::Memory(bytes.as_ref().into()) }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The size where it is kept, which for text can be more than is read.
    pub fn size(&self) -> u64 {
        match &self.place {
            Place::Memory(bytes) => bytes.len() as u64,
            Place::File { stamp, .. } => stamp.size,
            Place::Store(blob) => blob.size,
        }
    }
}

impl From<Blob> for Data {
    fn from(blob: Blob) -> Self {
        Self { digest: blob.digest, place: Place::Store(blob) }
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.digest.serialize(out)
    }
}

impl Store {
    pub fn file(&self, path: &Path, form: Form) -> Result<Data, StoreError> {
        let scan = self.scan(path)?;
        let form = if scan.plain { Form::Raw } else { form };
        let digest = if form == Form::Raw { scan.digest } else { digest_of(&(form, scan.digest)) };
        Ok(Data { digest, place: Place::File { path: path.into(), stamp: scan.stamp, form } })
    }

    /// Lends a reader. It fails if the file is no longer the one that was hashed, whatever `read` made of it.
    pub fn with_reader<T>(&self, data: &Data, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match &data.place {
            Place::Memory(bytes) => read(&mut &bytes[..]),
            Place::File { path, stamp, form: Form::Raw } => with_file(path, stamp, |mut file| read(&mut file)),
            Place::File { path, stamp, form: Form::Text } => {
                with_file(path, stamp, |file| read(&mut text_reader(file)))
            }
            Place::Store(blob) => {
                self.copy(blob, &mut io::sink())?;
                read(&mut File::open(self.blob_path(blob))?)
            }
        }
    }

    pub fn write_to(&self, data: &Data, to: &mut impl Write) -> io::Result<()> {
        match &data.place {
            Place::Memory(bytes) => to.write_all(bytes),
            Place::Store(blob) => self.copy(blob, to),
            // Given the file itself, `io::copy` has the kernel move the bytes.
            Place::File { path, stamp, form: Form::Raw } if stamp.size > 1 << 16 => {
                with_file(path, stamp, |mut file| io::copy(&mut file, to)).map(drop)
            }
            Place::File { .. } => self.with_reader(data, |reader| io::copy(reader, to)).map(drop),
        }
    }

    /// Puts the data in the store, unless that is where it is.
    pub fn keep(&self, data: &Data) -> io::Result<Blob> {
        match &data.place {
            Place::Store(blob) => Ok(*blob),
            _ => self.put_once(&self.read(data)?).map_err(io::Error::other),
        }
    }

    pub fn read(&self, data: &Data) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(data.size() as usize);
        self.write_to(data, &mut bytes)?;
        Ok(bytes)
    }
}

fn with_file<T>(path: &Path, stamp: &Stamp, read: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    let file =
        File::open(path).map_err(|cause| io::Error::other(StoreError::Unreadable { path: path.to_owned(), cause }))?;
    let result = read(&file);
    if Stamp::of(&file.metadata()?) == *stamp {
        result
    } else {
        Err(io::Error::other(StoreError::Changed(path.to_owned())))
    }
}

/// Reads in [`Form::Text`].
pub fn text_reader(file: impl Read) -> impl Read {
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    UnixLines(BufReader::with_capacity(1 << 16, decoded))
}

/// Ends every line with LF alone.
struct UnixLines<R>(R);

impl<R: BufRead> Read for UnixLines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < out.len() {
            let waiting = self.0.fill_buf()?;
            let waiting = &waiting[..waiting.len().min(out.len() - filled)];
            let length = memchr::memchr(b'\r', waiting).map_or(waiting.len(), |at| at + 1);
            out[filled..][..length].copy_from_slice(&waiting[..length]);
            self.0.consume(length);
            filled += length;
            if length == 0 {
                break;
            }
            if out[filled - 1] == b'\r' {
                out[filled - 1] = b'\n';
                filled -= usize::from(self.0.fill_buf()?.first() == Some(&b'\n'));
            }
        }
        Ok(filled)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_line_end_becomes_lf(text in "[a\r\n]{0,40}", capacity in 1..8_usize) {
            let mut read = String::new();
            UnixLines(BufReader::with_capacity(capacity, text.as_bytes())).read_to_string(&mut read).unwrap();
            prop_assert_eq!(read, text.replace("\r\n", "\n").replace('\r', "\n"));
        }
    }
}
