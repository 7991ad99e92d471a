//! The problems that come with the judge, which `build.rs` packs into the binary.

use std::collections::BTreeMap;
use std::path::Path;

use crate::import::{ImportError, NewProblem};

/// Deflated. Each file's path and then its text, each followed by a NUL.
const ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/problems.deflate"));

/// Says how many there are.
pub fn write(folder: &Path) -> Result<usize, ImportError> {
    let bytes = miniz_oxide::inflate::decompress_to_vec(ARCHIVE).expect("the build made this archive");
    let text = String::from_utf8(bytes).expect("the build packs only text");
    let (mut problems, mut fields) = (BTreeMap::<&str, NewProblem>::new(), text.split('\0'));
    while let (Some((id, path)), Some(text)) = (fields.next().and_then(|path| path.split_once('/')), fields.next()) {
        problems.entry(id).or_default().files.push((path.into(), text.into()));
    }
    problems.iter().map(|(id, problem)| problem.write(&folder.join(id)).map(|()| 1)).sum()
}
