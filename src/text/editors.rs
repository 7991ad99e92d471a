//! What editors and word processors do to a file unasked, and how to say so.

use std::path::{Path, PathBuf};

use heck::ToTitleCase;

/// Notepad adds this to a name, and Windows then hides it.
pub const ADDED_ENDING: &str = ".txt";

pub const NOT_UTF_8: &str = "this file is not in UTF-8; save it again, and choose UTF-8 as the encoding";

/// A file that would be passed over for its name.
#[derive(Debug, thiserror::Error)]
#[error("{} must be called exactly {wanted}; rename it", found.display())]
pub struct Misnamed {
    pub found: PathBuf,
    pub wanted: String,
}

impl Misnamed {
    /// The file that was meant to be `path`, if there is one and `path` is absent.
    pub fn instead_of(path: &Path) -> Option<Self> {
        let wanted = path.file_name()?.to_str()?;
        let (stem, extension) = wanted.split_once('.')?;
        let capitalised = format!("{}.{extension}", stem.to_title_case());
        let names = [wanted.to_owned() + ADDED_ENDING, capitalised.clone() + ADDED_ENDING, capitalised];
        let found = names.into_iter().map(|name| path.with_file_name(name)).find(|found| found.is_file())?;
        (!path.exists()).then(|| Self { found, wanted: wanted.to_owned() })
    }

    /// For one that may have been renamed on purpose.
    pub fn warning(&self) -> String {
        format!("{} is passed over; to use it, call it exactly {}", self.found.display(), self.wanted)
    }

    /// `found`, if only the added ending keeps it from being a file that `is_wanted`, and there is no such file.
    pub fn ending_of(found: &Path, is_wanted: impl Fn(&Path) -> bool) -> Option<Self> {
        let wanted = found.file_name()?.to_str()?.strip_suffix(ADDED_ENDING)?;
        let is_it = is_wanted(wanted.as_ref()) && !found.with_file_name(wanted).exists();
        is_it.then(|| Self { found: found.to_owned(), wanted: wanted.to_owned() })
    }
}

/// Whether these bytes would lose characters as text. UTF-16 counts as text only after a byte order mark.
pub fn is_garbled(bytes: &[u8]) -> bool {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    has_errors || text.contains('\0')
}

/// What is to blame for a syntax error in this line, if a character is that looks right or cannot be seen.
pub fn stray_character(line: &str) -> Option<&'static str> {
    line.chars().find_map(|character| match character {
        '\0' | char::REPLACEMENT_CHARACTER => Some(NOT_UTF_8),
        '‘'..='‟' | '«' | '»' => Some("this line has curly quotes; type straight ones"),
        '–' | '—' | '−' => Some("this line has a long dash; type a plain hyphen"),
        _ if character.is_whitespace() && !character.is_ascii() || matches!(character, '\u{200b}' | '\u{feff}') => {
            Some("this line has a no-break or invisible space, as pasted text does; type a plain one")
        }
        _ => None,
    })
}

/// A path from a settings file, whose parts Windows divides with backslashes.
pub fn with_slashes(path: &Path) -> PathBuf {
    // In double quotes, TOML has taken each of these for an escape.
    let escapes =
        [('\\', "/"), ('\x08', "/b"), ('\x1b', "/e"), ('\x0c', "/f"), ('\n', "/n"), ('\r', "/r"), ('\t', "/t")];
    escapes.into_iter().fold(path.to_string_lossy().into_owned(), |path, (from, to)| path.replace(from, to)).into()
}
