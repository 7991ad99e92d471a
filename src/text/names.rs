//! Names as people type them: spelt loosely, or with a slip.

use unicode_normalization::UnicodeNormalization;

/// A name without its case, accents, spaces and punctuation, so that `max_sum` and `Max Sum` are the same.
pub fn letters(name: &str) -> String {
    name.nfkd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The [`letters`] of each word of a person's name.
pub fn words(name: &str) -> Vec<String> {
    name.split([' ', ',']).map(letters).filter(|word| !word.is_empty()).collect()
}

/// The candidate that `name` is most likely a slip for, if any is near.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored =
        candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// The words between braces in a string literal, which may be variables, as in `{total:>width$}`.
pub fn in_braces(literal: &str) -> impl Iterator<Item = &str> {
    let gaps = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    gaps.flat_map(identifiers)
}

/// Each run of letters, digits and underscores.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_of_any_script_count_and_accents_do_not() {
        for (name, expected) in [
            ("488. Zuma_Game", "488zumagame"),
            ("Café", "cafe"),
            ("Cafe\u{301}", "cafe"),
            ("两数 之和", "两数之和"),
            ("СУММА", "сумма"),
        ] {
            assert_eq!(letters(name), expected);
        }
    }
}
