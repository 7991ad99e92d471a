//! Splits Rust code into tokens, and pairs its brackets.
//!
//! Every file of a crate is read to judge one of them, so this must be much faster than a full parser. It also treats
//! the inside of a macro like any other code.

use std::ops::Range;

#[derive(Debug)]
pub struct Tokens {
    pub text: String,
    /// Whether every bracket, string and comment is closed.
    pub is_balanced: bool,
    list: Vec<Token>,
}

#[derive(Debug)]
struct Token {
    bytes: Range<usize>,
    /// For an opening bracket, the index of the one that closes it. For any other token, its own.
    last: usize,
}

impl Tokens {
    pub fn new(text: String) -> Self {
        let (mut list, mut open, mut is_balanced) = (Vec::<Token>::new(), Vec::new(), true);
        let has_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
        let mut rest = if has_shebang { text.split_once('\n').unwrap_or_default().1 } else { &text }.trim_start();
        while !rest.is_empty() {
            let (start, length, index) = (text.len() - rest.len(), token_length(rest), list.len());
            let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
            is_balanced &= length.is_some();
            match word {
                "(" | "[" | "{" => open.push(index),
                ")" | "]" | "}" => open.pop().map_or_else(|| is_balanced = false, |first| list[first].last = index),
                _ => {}
            }
            if length.is_none() || !(word.starts_with("//") || word.starts_with("/*")) {
                list.push(Token { bytes: start..start + word.len(), last: index });
            }
            rest = after.trim_start();
        }
        Self { is_balanced: is_balanced && open.is_empty(), list, text }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// Empty past the end.
    pub fn word(&self, index: usize) -> &str {
        self.list.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    /// The word that is `steps` tokens earlier. Empty before the start.
    pub fn before(&self, index: usize, steps: usize) -> &str {
        self.word(index.wrapping_sub(steps))
    }

    /// An identifier or a keyword, without the `r#` of a raw one.
    pub fn name(&self, index: usize) -> Option<&str> {
        let word = self.word(index).trim_start_matches("r#");
        (word.starts_with(|first: char| first.is_alphabetic() || first == '_') && word.chars().all(is_in_name))
            .then_some(word)
    }

    pub fn names(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        range.filter_map(|index| self.name(index))
    }

    /// What a string literal has between its quotes.
    pub fn string(&self, index: usize) -> Option<&str> {
        Some(self.word(index).split_once('"')?.1.rsplit_once('"')?.0)
    }

    /// The index after a token, or after its closing bracket if it opens one.
    pub fn skip(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| token.last) + 1
    }

    /// The tokens between the bracket at `index` and the one that closes it.
    pub fn inside(&self, index: usize) -> Range<usize> {
        index + 1..(self.skip(index) - 1).max(index + 1)
    }

    /// The tokens of a range that are not within any of its brackets.
    pub fn outer(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |index| Some(self.skip(*index)))
            .take_while(move |index| *index < range.end)
    }

    /// The offset of a token's first byte.
    pub fn start(&self, index: usize) -> usize {
        self.list.get(index).map_or(self.text.len(), |token| token.bytes.start)
    }

    /// The offset where the token before this one ends, and so where the comments above this one start.
    pub fn gap_start(&self, index: usize) -> usize {
        self.list.get(index.wrapping_sub(1)).map_or(0, |token| token.bytes.end)
    }

    /// The tokens' words with nothing between them, for comparing.
    pub fn joined(&self, range: Range<usize>) -> String {
        range.map(|index| self.word(index)).collect()
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The length of the token or comment that `text` starts with. `None` if it is never closed.
fn token_length(text: &str) -> Option<usize> {
    let name_length = |text: &str| text.find(|letter| !is_in_name(letter)).unwrap_or(text.len());
    let (name, after) = text.split_at(name_length(text));
    if matches!(name, "r" | "br" | "cr") {
        let hashes = after.len() - after.trim_start_matches('#').len();
        if let Some(content) = after[hashes..].strip_prefix('"') {
            let end = format!("\"{}", &after[..hashes]);
            return Some(text.len() - content.len() + content.find(&end)? + end.len());
        }
        if name == "r" && hashes == 1 {
            return Some(2 + name_length(&text[2..]));
        }
    }
    match text.as_bytes() {
        _ if !name.is_empty() => Some(name.len()),
        [b'/', b'/', ..] => Some(text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => comment_length(text.as_bytes()),
        [b'"', ..] => quoted_length(text.as_bytes()),
        [b'\'', second, ..] if *second == b'\\' || text.chars().nth(2) == Some('\'') => quoted_length(text.as_bytes()),
        [b'\'', ..] => Some(1 + name_length(&text[1..])),
        [b':', b':', ..] | [b'-', b'>', ..] | [b'.', b'.', ..] => Some(2),
        _ => text.chars().next().map(char::len_utf8),
    }
}

fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut end = 1;
    while *bytes.get(end)? != bytes[0] {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    Some(end + 1)
}

fn comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut end, mut depth) = (2, 1);
    while depth > 0 {
        (end, depth) = match bytes.get(end..end + 2)? {
            b"/*" => (end + 2, depth + 1),
            b"*/" => (end + 2, depth - 1),
            _ => (end + 1, depth),
        };
    }
    Some(end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn brackets_in_literals_and_comments_do_not_count() {
        let words = ["f", "(", r#""\")""#, r##"r#"")"#"##, "')'", r"'\''", "'é'", "'a", "r#fn", "::", ")"];
        let tokens = Tokens::new(format!("#!/bin/(\n{} // (", words.join(" /* ( /* */ ( */ ")));
        assert_eq!(tokens.all().map(|index| tokens.word(index)).collect::<Vec<_>>(), words);
        assert!(tokens.is_balanced);
        assert_eq!((tokens.inside(1), tokens.name(8)), (2..10, Some("fn")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn only_spaces_lie_between_the_tokens_of_any_text(text in r##"[rb#"'\\é(){} *:]{0,20}"##) {
            let tokens = Tokens::new(text.clone());
            prop_assert_eq!(tokens.joined(tokens.all()).replace(' ', ""), text.replace(' ', ""));
        }
    }
}
