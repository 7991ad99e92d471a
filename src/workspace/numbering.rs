//! The numbers that stand before problems' names, as in `0488-zuma-game`.

use crate::text::names::letters;

/// The name without a leading number such as `0488-`, `488. ` or `p0488_`.
pub fn unnumbered(name: &str) -> Option<&str> {
    split_number(name).map(|(_, rest)| rest).filter(|rest| letters(rest).len() > 1)
}

/// A name's leading number. That of `1520a`, `1520_a` or `3sum` is only a part of its name.
pub fn number_in(name: &str) -> Option<u64> {
    let (digits, rest) = split_number(name)?;
    let is_named = letters(rest).len() > 1 && !rest.starts_with(|letter: char| letter.is_ascii_alphanumeric());
    digits.parse().ok().filter(|_| rest.is_empty() || is_named)
}

fn split_number(name: &str) -> Option<(&str, &str)> {
    let (prefix, numbered) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
    let prefix = letters(prefix);
    let is_label =
        prefix.len() <= 1 || ["lc", "no", "problem", "leetcode", "solution", "task"].contains(&prefix.as_str());
    is_label
        .then(|| numbered.split_at(numbered.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(numbered.len())))
}
