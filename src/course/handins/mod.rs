//! Reads a class's hand-ins, from a folder or a zip, as the course system made it.
//!
//! Nothing is unpacked to disk. What builds may need is held in memory, and of other files only the name.

mod entries;
mod layout;
mod naming;
mod systems;
#[cfg(test)]
mod tests;
mod unpack;

pub use naming::{Named, Naming};
pub use systems::is_group_name;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;

use crate::course::people::Member;
use crate::event::Identity;
use crate::text::files::has_extension;
use entries::{Container, Kind};
use layout::Layout;
use unpack::{Piece, Unpacker, below};

/// The source code of a whole class.
const MAX_CLASS_TEXT: ByteSize = ByteSize::gib(1);

const OTHER_ARCHIVES: [&str; 6] = ["rar", "7z", "tar", "gz", "tgz", "xz"];
/// Notebooks, and languages that courses teach and that are not built in.
const OTHER_CODE: [&str; 12] = ["ipynb", "cs", "ts", "rb", "php", "swift", "scala", "hs", "lisp", "pl", "m", "r"];

#[derive(Debug, Default)]
pub struct HandIns {
    /// In the order of their names.
    pub students: Vec<HandIn>,
    /// Files that belong to no student.
    pub strays: Vec<PathBuf>,
}

/// All that one student handed in.
#[derive(Debug, Default)]
pub struct HandIn {
    /// No other hand-in has it.
    pub student: String,
    pub identity: Identity,
    /// The name of its files could be divided otherwise, and then gives another id.
    pub is_id_doubtful: bool,
    /// Its name is not in UTF-8, and may have been misread.
    pub is_garbled: bool,
    /// Each of its parts was named apart, so more of the student's work may go by another spelling.
    pub is_piecemeal: bool,
    /// Other names that it goes by: a clone's folder, or a name that two students share.
    pub aliases: Vec<String>,
    pub files: Vec<HandInFile>,
    /// Why it was not taken, in which case it has no files.
    pub refused: Option<String>,
}

#[derive(Clone, Debug)]
pub struct HandInFile {
    /// Its path within the hand-in, such as `src/Main.java`. A zip stands as a folder, without its `.zip`.
    pub name: String,
    /// Where the teacher finds it. It may lead through a zip, so it is only shown.
    pub path: PathBuf,
    /// Present for source files and headers: with no byte order mark, and LF for line ends.
    pub text: Option<Arc<str>>,
    /// Present for another file that a build may need: one that a source names, or any in a hand-in with a build file.
    pub data: Option<Arc<[u8]>>,
    pub receipt: Receipt,
}

/// What a file's place in the download says of when it came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt {
    /// Greater is later: Canvas's file id, Blackboard's time, or the number of an `attempt-N` folder.
    pub number: Option<u64>,
    /// Each file has a number of its own, so nothing tells which came together.
    pub numbers_files: bool,
    /// Known for Canvas alone.
    pub late: Option<bool>,
    /// Known for Blackboard alone, which names no time zone.
    pub time: Option<jiff::civil::DateTime>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read the hand-ins in {}: {cause}", path.display())]
pub struct HandInError {
    path: PathBuf,
    cause: String,
}

/// The `roster`, which may be empty, only helps to tell what the folders and loose files are.
pub fn read(path: &Path, naming: Naming<'_>, roster: &[Member]) -> Result<HandIns, HandInError> {
    let failure = |cause: String| HandInError { path: path.to_owned(), cause };
    let (mut container, entries) = Container::open(path, naming)
        .map_err(|cause| failure(format!("{cause}; name a folder, or a whole zip file")))?;
    let real = path.canonicalize().unwrap_or_default();
    let own_name = real.file_stem().unwrap_or_default().to_string_lossy();
    let layout = Layout::of(&entries, &own_name, naming, roster);
    let (mut class, mut claimed) = (HandIns::default(), BTreeMap::<_, (HandIn, Vec<Piece<'_>>)>::new());
    for entry in &entries {
        let shown = below(path, &entry.parts.join("/"));
        let Some(claim) = layout.claim(entry) else {
            class.strays.extend(matches!(entry.kind, Kind::File { .. } | Kind::Unfit(_)).then_some(shown));
            continue;
        };
        let number = format!("{}{}", claim.identity.canvas_id, claim.identity.participant);
        let (hand_in, pieces) = claimed.entry((claim.student.clone(), number)).or_insert_with(|| {
            (
                HandIn { student: claim.student, identity: claim.identity, is_piecemeal: true, ..HandIn::default() },
                Vec::new(),
            )
        });
        if !claim.alias.is_empty() && !hand_in.aliases.contains(&claim.alias) {
            hand_in.aliases.push(claim.alias);
        }
        hand_in.is_id_doubtful |= claim.is_id_doubtful;
        hand_in.is_garbled |= entry.is_garbled && !hand_in.student.is_ascii();
        hand_in.is_piecemeal &= claim.is_piece;
        // A link in place of a student's folder is refused, though it has no name within the hand-in.
        if !claim.parts.is_empty() || matches!(entry.kind, Kind::Unfit(_)) {
            pieces.push(Piece { name: claim.parts.join("/"), path: shown, kind: &entry.kind, receipt: claim.receipt });
        }
    }
    let names: Vec<&String> = claimed.keys().map(|(name, _)| name).collect();
    let shared: HashSet<String> = names.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0].clone()).collect();
    let mut text = 0;
    for ((name, number), (mut hand_in, pieces)) in claimed {
        if shared.contains(&name) && !number.is_empty() {
            hand_in.student = format!("{name} ({number})");
            hand_in.aliases.push(name);
        }
        let mut unpacker = Unpacker::new(naming);
        let unpacked = pieces.into_iter().try_for_each(|piece| unpacker.add(&mut container, piece, 0));
        match unpacked.and_then(|()| check_opened(&unpacker.files)) {
            Ok(()) => {
                text += unpacker.text + unpacker.drop_unused_data();
                hand_in.files = unpacker.files;
            }
            Err(reason) => hand_in.refused = Some(reason),
        }
        if text > MAX_CLASS_TEXT.as_u64() {
            return Err(failure(format!("they hold more than {MAX_CLASS_TEXT} of source code; grade them in parts")));
        }
        class.students.push(hand_in);
    }
    Ok(class)
}

impl HandInFile {
    pub fn was_read(&self) -> bool {
        self.text.is_some() || self.data.is_some()
    }

    /// Whether it may hold an answer, though it is no source that we can judge.
    pub fn may_hide_code(&self) -> bool {
        self.text.is_none() && (self.is_closed_archive() || has_extension(&self.name, &OTHER_CODE))
    }

    fn is_closed_archive(&self) -> bool {
        has_extension(&self.name, &OTHER_ARCHIVES)
    }
}

/// Work that is all inside an archive which we cannot open is not missing.
fn check_opened(files: &[HandInFile]) -> Result<(), String> {
    match files.iter().find(|file| file.is_closed_archive()).filter(|_| files.iter().all(|file| file.text.is_none())) {
        Some(file) => Err(format!("{} is an archive, but not a zip; unpack it by hand", file.path.display())),
        None => Ok(()),
    }
}

fn is_zip(name: &str) -> bool {
    name == ".zip" || has_extension(name, &["zip"])
}
