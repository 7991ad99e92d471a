//! Makes users' text safe for a terminal, and fits it to a number of columns.

use std::fmt::Write as _;

use unicode_width::UnicodeWidthChar;

/// The width of a report that goes to a file or a pipe.
pub const PLAIN_WIDTH: usize = 120;

/// `text` as one line, with an escape such as `\r`, `\x1b` or `\u{feff}` for each character that could drive a
/// terminal, reorder a line or pass unseen. To keep line breaks, apply it to each line.
pub fn visible(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let _ = match character {
            '\t' | '\n' | '\r' => write!(shown, "{}", character.escape_default()),
            _ if character.is_ascii_control() => write!(shown, "\\x{:02x}", u32::from(character)),
            _ if is_unseen(character) => write!(shown, "{}", character.escape_unicode()),
            _ => shown.write_char(character),
        };
    }
    shown
}

/// Like [`visible`], but it keeps line feeds and tabs, for a document that shows them as they are.
pub(super) fn visible_text(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(visible).collect::<Vec<_>>().join("\t");
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.to_owned();
    }
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Printable ASCII, which needs no escape and takes a column for each byte. With no early exit, the loop is vectorised.
pub(super) fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
}

/// Controls, spaces that pass for the plain one, and the characters that have no width or set a direction.
pub(super) fn is_unseen(character: char) -> bool {
    character.is_control()
        // XML cannot hold these two.
        || matches!(character, '\u{fffe}' | '\u{ffff}')
        || (character.is_whitespace() && character != ' ')
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

pub(super) fn columns(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// A visible text, with spaces after it up to `width` columns.
pub(super) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

/// The start of a visible text, in at most `room` columns.
pub(super) fn keep_start(text: &str, room: usize) -> String {
    if text.len() <= room && is_plain(text) {
        return text.to_owned();
    }
    fit(text.chars(), room).into_iter().collect()
}

/// The end of a visible text, in at most `room` columns.
pub(super) fn keep_end(text: &str, room: usize) -> String {
    fit(text.chars().rev(), room).into_iter().rev().collect()
}

fn fit(characters: impl Iterator<Item = char>, room: usize) -> Vec<char> {
    // Combining marks count as a column here, or there would be no end to them.
    let width = |character: char| character.width().unwrap_or(0).max(1);
    let (mut kept, mut used) = (Vec::new(), 0);
    for character in characters {
        used += width(character);
        kept.push(character);
        if used > room {
            while used >= room.max(1) {
                used -= kept.pop().map_or(used, width);
            }
            kept.push('…');
            break;
        }
    }
    kept
}
