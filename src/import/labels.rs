//! Recognizes the lines that head a sample, such as `Sample Input 2` or `Output for the Sample Input`.

use crate::text::pattern;

/// The words that a label may have besides `input`, `output` and a number.
const SAMPLE_WORDS: [&str; 2] = ["sample", "example"];
const OTHER_WORDS: [&str; 12] =
    ["test", "case", "data", "expected", "standard", "corresponding", "for", "of", "to", "the", "and", "txt"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heads {
    Input,
    Output,
    /// All the samples, each of which has labels of its own.
    Examples,
    /// What follows a sample, such as a note.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub heads: Heads,
    /// Whether it says "sample" or "example". A bare `Input` may head the format instead.
    pub says_sample: bool,
    pub number: Option<u32>,
}

impl Label {
    pub const OTHER: Self = Self { heads: Heads::Other, says_sample: false, number: None };

    pub fn of(line: &str) -> Option<Self> {
        let line = line.trim();
        let other = pattern!(
            r"^(Notes?|NOTES?|(?i:explanations?( (of|for) .*)?|constraints|scoring|hints?|(input|output) details))",
            r"( #?\d+)? *(:|$)"
        );
        if other.is_match(line) {
            return Some(Self::OTHER);
        }
        // Such as ` (file milk.in):`, and the text of a button.
        let line = pattern!(r"(?i)( *\([^()]*\))? *:? *(copy *)*$").replace(line, "").to_lowercase();
        let (mut sides, mut says_sample, mut number) = (Vec::new(), false, None);
        for word in pattern!(r"[a-z]+|\d+|[^\s#./&-]").find_iter(&line).map(|word| word.as_str()) {
            match word.strip_suffix('s').unwrap_or(word) {
                "input" | "stdin" => sides.push(Heads::Input),
                "output" | "stdout" => sides.push(Heads::Output),
                word if SAMPLE_WORDS.contains(&word) => says_sample = true,
                word if OTHER_WORDS.contains(&word) => {}
                _ => number = number.or(Some(word.parse().ok()?)),
            }
        }
        let heads = match sides[..] {
            [only] | [only @ Heads::Output, Heads::Input] => only,
            _ if says_sample => Heads::Examples,
            _ => return None,
        };
        Some(Self { heads, says_sample, number })
    }
}
