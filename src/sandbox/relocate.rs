//! Copies a file out of a hidden folder, without the mentions of its old place that it holds.
//!
//! A venv names its own folder in `pyvenv.cfg`, in its scripts and in all of its bytecode.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// `from` and `to` end alike. The outermost folder of that ending is the one that has moved.
pub fn copy_relocated(from: &Path, to: &Path) -> io::Result<()> {
    let pairs = from.ancestors().zip(to.ancestors());
    let (old, new) = pairs.take_while(|(old, new)| old.file_name() == new.file_name()).last().unwrap_or((from, to));
    let (old, new) = (old.as_os_str().as_bytes(), new.as_os_str().as_bytes());
    let content = fs::read(from)?;
    // Offsets in a binary file must not shift, so there the name is only blanked.
    let blank = vec![b'/'; old.len()];
    let replacement = if content.contains(&0) { &blank } else { new };
    let (mut copy, mut done) = (File::create_new(to)?, 0);
    for start in memchr::memmem::find_iter(&content, old) {
        copy.write_all(&content[done..start])?;
        copy.write_all(replacement)?;
        done = start + old.len();
    }
    copy.write_all(&content[done..])?;
    let facts = fs::metadata(from)?;
    // Python uses bytecode only while its source keeps the same time.
    copy.set_modified(facts.modified()?)?;
    copy.set_permissions(facts.permissions())
}
