//! Users' files: which of them count, reading one up to a limit, and replacing one whole.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

/// Whether a name is hidden, or is what a zip from macOS adds.
pub fn is_clutter(name: impl AsRef<OsStr>) -> bool {
    name.as_ref().as_encoded_bytes().starts_with(b".") || name.as_ref() == "__MACOSX"
}

/// In any letter case.
pub fn has_extension(path: impl AsRef<Path>, extensions: &[impl AsRef<str>]) -> bool {
    let own = path.as_ref().extension();
    own.is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension.as_ref())))
}

/// What a folder holds but for clutter, in order of name.
pub fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut children = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.retain(|child| !child.file_name().is_some_and(is_clutter));
    children.sort();
    Ok(children)
}

/// `None` if it is larger.
pub fn read_up_to(path: &Path, most: ByteSize) -> io::Result<Option<Vec<u8>>> {
    take_up_to(File::open(path)?, most)
}

/// The same, for a stream.
pub fn take_up_to(stream: impl Read, most: ByteSize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    stream.take(most.as_u64() + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most.as_u64()).then_some(bytes))
}

/// A file's text as an editor shows it: with no byte order mark, and LF for line ends.
pub fn plain_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// An earlier file stays until the new one is whole, and hands on its permissions. Otherwise the umask applies.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .prefix(".judge-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(path))?;
    if let Ok(earlier) = path.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    fill(draft.as_file_mut())?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
