//! An answer that says what an output must hold, in place of giving all of it.

use regex_lite::{Regex, RegexBuilder};

use super::difference::quote;
use crate::text::excerpt::shorten;

#[derive(Clone, Debug, Default)]
pub struct Phrases {
    /// In this order.
    pub contains: Vec<String>,
    pub lacks: Vec<String>,
    /// For the whole output.
    pub pattern: Option<String>,
}

impl Phrases {
    pub fn is_empty(&self) -> bool {
        self.contains.is_empty() && self.lacks.is_empty() && self.pattern.is_none()
    }

    /// The pattern, as it is matched.
    pub fn compile(pattern: &str, ignore_case: bool) -> Result<Regex, regex_lite::Error> {
        // By itself first, so that a stray bracket cannot pair with ours.
        Regex::new(pattern)?;
        RegexBuilder::new(&format!(r"\A(?:{pattern})\n?\z")).case_insensitive(ignore_case).build()
    }

    /// What is wrong with the output, if anything is.
    pub fn fault(&self, output: &str, ignore_case: bool) -> Option<String> {
        let plain = |text: &str| {
            let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
            if ignore_case { spaced.to_lowercase() } else { spaced }
        };
        let (text, mut from) = (plain(output), 0);
        for phrase in &self.contains {
            let (sought, shown) = (plain(phrase), quote(phrase.as_bytes()));
            from = match find_whole(&text, &sought, from) {
                Some(start) => start + sought.len(),
                None if find_whole(&text, &sought, 0).is_some() => return Some(format!("{shown} comes too early")),
                None if text.contains(&sought) => {
                    return Some(format!("expected {shown} by itself, not as a part of more"));
                }
                None => return Some(format!("expected the output to contain {shown}")),
            };
        }
        if let Some(phrase) = self.lacks.iter().find(|phrase| find_whole(&text, &plain(phrase), 0).is_some()) {
            return Some(format!("the output must not contain {}", quote(phrase.as_bytes())));
        }
        let pattern = self.pattern.as_ref()?;
        let lines: String = output.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        let matches = Self::compile(pattern, ignore_case).is_ok_and(|own| own.is_match(lines.trim_start_matches('\n')));
        (!matches).then(|| format!("expected the output to match the pattern `{}`", shorten(pattern, 200)))
    }

    /// In words, for a sample.
    pub fn describe(&self) -> Vec<String> {
        let contains = self.contains.iter().map(|phrase| format!("the output contains: {phrase}"));
        let lacks = self.lacks.iter().map(|phrase| format!("the output does not contain: {phrase}"));
        contains
            .chain(lacks)
            .chain(self.pattern.iter().map(|pattern| format!("the output matches: {pattern}")))
            .collect()
    }
}

/// Where a phrase first stands, from this byte on, without being a part of a longer word or number.
fn find_whole(text: &str, phrase: &str, mut from: usize) -> Option<usize> {
    let (first, last) = (phrase.chars().next()?, phrase.chars().next_back()?);
    loop {
        let start = from + text[from..].find(phrase)?;
        let (before, after) = (&text[..start], &text[start + phrase.len()..]);
        // After a word or a number, it is a dash and no sign.
        let has_sign =
            before.strip_suffix(['-', '.']).is_some_and(|rest| !rest.ends_with(|c| is_in_word(c) || c == '.'));
        let is_signed = first.is_ascii_digit() && has_sign;
        // A unit may touch its number, as in `5kg`.
        let has_unit = last.is_ascii_digit() && after.starts_with(char::is_alphabetic);
        if !is_signed && !runs_on(first, before.chars().rev()) && (has_unit || !runs_on(last, after.chars())) {
            return Some(start);
        }
        from = start + first.len_utf8();
    }
}

/// Whether the word or the number at one `edge` of a phrase goes on in the characters `beyond` it.
fn runs_on(edge: char, mut beyond: impl Iterator<Item = char>) -> bool {
    match (beyond.next(), beyond.next()) {
        (Some('.' | ','), Some(next)) => edge.is_ascii_digit() && next.is_ascii_digit(),
        (Some(next), _) => is_in_word(edge) && is_in_word(next),
        (None, _) => false,
    }
}

/// Chinese and Japanese put no spaces between words.
fn is_in_word(character: char) -> bool {
    (character.is_alphanumeric() || character == '_') && character < '\u{2e80}'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_counts_only_as_whole_words_and_numbers() {
        let table: [(&str, &[&str], &[&str]); 4] = [
            (
                "5",
                &["5", "It is 5.", "15 or 5", "$5, then", "1-5", "5kg", "so...5"],
                &["15", "50", "-5", "5.5", "0.5", ".5", "5,000", "1e5", ""],
            ),
            ("valid", &["valid!", "(valid)"], &["invalid", "Valid", "validate", "valid_id"]),
            ("a  b", &["a\nb", "a b"], &["ab"]),
            ("素数", &["这是素数"], &["素"]),
        ];
        for (phrase, holding, lacking) in table {
            let phrases = Phrases { contains: vec![phrase.into()], ..Phrases::default() };
            holding.iter().for_each(|output| assert_eq!(phrases.fault(output, false), None, "{output}"));
            lacking.iter().for_each(|output| assert!(phrases.fault(output, false).is_some(), "{output}"));
        }
    }

    #[test]
    fn a_pattern_is_for_the_whole_output() {
        let phrases = Phrases { pattern: Some(r"a|\d\nend".into()), ..Phrases::default() };
        let passes = ["a", "\nA \r\n\n", "5 \nend\n", "15\nend", "a\nb", "ab"]
            .map(|output| phrases.fault(output, true).is_none());
        assert_eq!(passes, [true, true, true, false, false, false]);
        assert!(Phrases::compile("a)(b", false).is_err());
    }
}
