//! Unpacks a zip of problems for as long as the command runs, and lets messages speak of the zip itself.
//!
//! The copy is not kept for later, since a file of it that was cut short would pass for a case's answer.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use bytesize::ByteSize;

use super::Holder;
use crate::problem::ProblemError;

const MAX_UNPACKED: ByteSize = ByteSize::gib(16);
const MAX_ENTRIES: usize = 500_000;

/// Where each zip was unpacked, and what the user called it.
static NAMES: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

pub struct Unpacked {
    /// Named after the zip.
    pub folder: PathBuf,
    _holder: Holder,
}

impl Unpacked {
    /// `shelf` is a private folder that programs cannot read.
    pub fn new(archive: &Path, shelf: &Path) -> Result<Self, ProblemError> {
        let unfit = |cause: io::Error| {
            let advice = "check that the download is whole and the disk has room, or unpack it and name the folder";
            ProblemError::in_file(archive, format!("cannot unpack it: {cause}; {advice}"))
        };
        let holder = Holder::new(shelf).map_err(unfit)?;
        let stem = archive.file_stem().unwrap_or_default().to_string_lossy();
        // Polygon adds `$linux` or `$windows`.
        let folder =
            holder.path().join(stem.split('$').find(|name| !name.trim_matches('.').is_empty()).unwrap_or("zip"));
        let name = (folder.display().to_string(), as_named(&archive.display().to_string()));
        NAMES.lock().unwrap().push(name);
        extract(archive, &folder).map_err(unfit)?;
        Ok(Self { folder, _holder: holder })
    }
}

/// Whether [`as_named`] can change a text.
pub fn any_unpacked() -> bool {
    !NAMES.lock().unwrap().is_empty()
}

/// The text with each path in an unpacked copy given as a path in its zip.
pub fn as_named(text: &str) -> String {
    NAMES.lock().unwrap().iter().fold(text.to_owned(), |text, (copy, archive)| text.replace(copy, archive))
}

/// The library refuses a path or a link that leads out of `folder`, and a file that is larger than it claims.
fn extract(archive: &Path, folder: &Path) -> io::Result<()> {
    let mut zip = zip::ZipArchive::new(BufReader::new(File::open(archive)?))?;
    if zip.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!("it holds more than the limit of {MAX_ENTRIES} files")));
    }
    let add = |size: u64, index| zip.by_index_data(index).map(|file| size.saturating_add(file.size()));
    if (0..zip.len()).try_fold(0, add)? > MAX_UNPACKED.as_u64() {
        return Err(io::Error::other(format!("it holds more than the limit of {MAX_UNPACKED}")));
    }
    Ok(zip.extract(folder)?)
}
