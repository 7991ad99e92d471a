//! Carries a source file that is not UTF-8 through the judge as a `String`, and gives the compiler its bytes back.
//!
//! As in Python's `surrogateescape`, each stray byte is held as a character of its own, here from the private use
//! area. So parsers and rewriters need not know of it.

use std::borrow::Cow;

use super::Language;
use crate::text::files::plain_text;

/// A stray byte, which is at least 0x80, is held as the character with this code plus the byte.
const ESCAPE_BASE: u32 = 0xf700;

/// A source file's text, with no byte order mark and LF for line ends. UTF-16 becomes UTF-8.
pub fn decode(bytes: &[u8]) -> String {
    let bytes = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => Cow::Borrowed(&bytes[length..]),
        Some(_) => Cow::Owned(plain_text(bytes).into_bytes()),
        None => Cow::Borrowed(bytes),
    };
    escaped(&bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// Any bytes as a text from which [`author_bytes`] gives exactly those back.
pub fn escaped(bytes: &[u8]) -> String {
    let escape = |byte: &u8| char::from_u32(ESCAPE_BASE + u32::from(*byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        if has_escapes(chunk.valid()) {
            // The author's own use of such a character must come back as it was, too.
            for letter in chunk.valid().chars() {
                match escaped_byte(letter) {
                    Some(_) => text.extend(letter.to_string().as_bytes().iter().filter_map(escape)),
                    None => text.push(letter),
                }
            }
        } else {
            text.push_str(chunk.valid());
        }
        text.extend(chunk.invalid().iter().filter_map(escape));
    }
    text
}

/// The bytes that a source's text was read from, but for the byte order mark and the line ends.
pub fn author_bytes(text: &str) -> Cow<'_, [u8]> {
    if !has_escapes(text) {
        return text.as_bytes().into();
    }
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match escaped_byte(letter) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes.into()
}

/// A source's text for people to read, with `�` for what is not UTF-8.
pub fn readable(text: &str) -> String {
    String::from_utf8_lossy(&author_bytes(text)).into_owned()
}

impl Language {
    /// What the compiler is given for a source's text. One that takes only UTF-8 would refuse even a stray byte in a
    /// comment, so there each becomes `�`.
    pub fn encode<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        match has_escapes(text) && self.adapter.is_some_and(|adapter| adapter.needs_utf8(text)) {
            true => readable(text).into_bytes().into(),
            false => author_bytes(text),
        }
    }
}

pub fn has_stray_bytes(text: &str) -> bool {
    str::from_utf8(&author_bytes(text)).is_err()
}

fn has_escapes(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|letter| escaped_byte(letter).is_some())
}

fn escaped_byte(letter: char) -> Option<u8> {
    u8::try_from(u32::from(letter).checked_sub(ESCAPE_BASE)?).ok().filter(|byte| !byte.is_ascii())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_byte_comes_back(before in "x[é\u{f77f}-\u{f800}]{0,4}", stray in prop::collection::vec(14..=255_u8, 0..12)) {
            let bytes = [before.as_bytes(), &stray].concat();
            let text = decode(&bytes);
            prop_assert_eq!(&*author_bytes(&text), &bytes[..]);
            prop_assert_eq!(readable(&text), plain_text(&bytes));
        }
    }
}
