//! Reads what a value is made of: `s consists of lowercase English letters`, `grid[i][j] is 0 or 1`.

use super::subjects::Subject;
use super::{INEXPRESSIBLE, Outcome, Reader};
use crate::description::signature::Type;
use crate::import::draft::{HIGH, LOW};
use crate::import::render::quoted;
use crate::text::pattern;

/// Words that add nothing to a list of characters.
const FILLERS: &str = "a an the of and or only either english character characters symbol symbols from in one \
    following set string both case inclusive special excluding quotes range solely ascii is are values integers sign \
    signs bracket brackets curly comma commas dots entirely latin";

impl Reader {
    pub(super) fn choices(&mut self, text: &str) -> Option<Outcome> {
        let sentence = pattern!(
            r"^(?:(?i)both |each |(?:all |the )*(?:characters|letters|strings|values|elements|integers) (?:in|of) |each character (?:in|of) |all )?(.+?) ",
            r"(?:will |can |may )?(?:only )?(consists?|consisting|contains?|(?:is|are) (?:composed|made up)|has only|is|are|be|==)(?: only)?:? (.+)$"
        );
        let text = pattern!(r" (?:or|\|\|) \S+ ==").replace_all(text, " or");
        let text = pattern!(r"^('.') <= (\S+) <= ('.')$").replace(&text, "$2 is from $1 to $3");
        let found = sentence.captures(&text)?;
        let (names, is_each, options) = (&found[1], ["is", "are", "be", "=="].contains(&&found[2]), &found[3]);
        if let Some(numbers) = numbers(options) {
            let of = |name: &str| {
                [name, &format!("{name}[i]"), &format!("{name}[i][j]")].map(|name| self.subjects(name)).concat()
            };
            let subjects: Vec<Vec<Subject>> = pattern!(r",? and |, ?").split(names).map(of).collect();
            if subjects.iter().all(|subjects| !subjects.is_empty()) {
                return Some(
                    subjects.concat().into_iter().try_for_each(|subject| self.choose_numbers(subject, &numbers)),
                );
            }
        }
        for place in self.listed(names)? {
            let param = &mut self.draft.params[place.param];
            let is_whole = is_each && *param.ty.innermost() == Type::String && place.indices == param.ty.dimensions();
            if !param.is_text() || param.bounds.alphabet.is_some() {
                return None;
            }
            // Of a whole string, "is 'a' or 'b'" tells its letters.
            let is_letters = |words: &Vec<String>| place.indices == 0 && words.iter().all(|word| word.len() == 3);
            match words(options).filter(|words| is_whole && !is_letters(words)) {
                Some(words) => param.bounds.one_of = words,
                None => param.bounds.alphabet = Some(alphabet(options)?),
            }
        }
        Some(Ok(()))
    }

    fn choose_numbers(&mut self, subject: Subject, numbers: &[i64]) -> Outcome {
        let (least, most) = (numbers[0], numbers[numbers.len() - 1]);
        if numbers.len() as i64 == most - least + 1 {
            let span = self.span(subject).ok_or(INEXPRESSIBLE)?;
            span.narrow(LOW, least.to_string());
            span.narrow(HIGH, most.to_string());
        } else if let Subject::Scalar(param) | Subject::Leaf(param) = subject {
            self.draft.params[param].bounds.one_of = numbers.iter().map(i64::to_string).collect();
        } else {
            return Err(INEXPRESSIBLE.into());
        }
        Ok(())
    }
}

fn has_only_fillers(text: &str) -> bool {
    pattern!(r"[^\s,:()\[\]{}/]+")
        .find_iter(text)
        .all(|word| FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word.as_str())))
}

/// In order, from `either 0, 1 or 2`.
fn numbers(text: &str) -> Option<Vec<i64>> {
    let number = pattern!(r"(-?\b\d{1,15})('s)?");
    let mut numbers: Vec<i64> = number.captures_iter(text).filter_map(|found| found[1].parse().ok()).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let is_list = !text.contains("range") && !text.contains("from") && !text.contains(" in [");
    (is_list && !numbers.is_empty() && has_only_fillers(&number.replace_all(text, " "))).then_some(numbers)
}

/// In TOML, from `one of "add" or "get"`.
fn words(text: &str) -> Option<Vec<String>> {
    let word = pattern!(r#""([^"]*)"|'([^']*)'"#);
    let words: Vec<String> = word.find_iter(text).map(|found| quoted(&found.as_str()[1..found.len() - 1])).collect();
    (words.len() > 1 && has_only_fillers(&word.replace_all(text, " "))).then_some(words)
}

fn alphabet(text: &str) -> Option<String> {
    let (mut spans, mut singles) = (Vec::new(), Vec::new());
    let span = pattern!(r#"['"]?\b(\w)['"]? ?(?:to|through|-) ?['"]?(\w)\b['"]?|range \['(\w)', ?'(\w)'\]"#);
    let rest = span.replace_all(text, |found: &regex_lite::Captures| {
        spans.push(found.iter().skip(1).flatten().map(|end| end.as_str()).collect::<Vec<_>>().join("-"));
        " "
    });
    let rest = pattern!(r#"'(.)'s?|"([^"]+)"|\b(\d)('?s)?\b"#).replace_all(&rest, |found: &regex_lite::Captures| {
        singles.extend(found.iter().skip(1).flatten().take(1).flat_map(|listed| listed.as_str().chars()));
        " "
    });
    let rest = rest.to_lowercase();
    let kinds = pattern!(r"\b(lower|upper|small|capital|letter|alphabet|digit|space|printable)(-?case|s)?\b-?");
    if !has_only_fillers(&kinds.replace_all(&rest, " ")) {
        return None;
    }
    let says = |words: &[&str]| words.iter().any(|word| rest.contains(word));
    let lists =
        |is_kind: fn(&char) -> bool| singles.iter().copied().chain(spans.concat().chars()).any(|one| is_kind(&one));
    let (lower, upper) = (says(&["lower", "small"]), says(&["upper", "capital"]));
    let letters = says(&["letter", "alphabet"]) && !lower && !upper && !lists(char::is_ascii_alphabetic);
    // In "letters from 'a' to 'j'", the list says which of the kind are meant.
    let kinds = [
        ("a-z", (lower || letters) && !lists(char::is_ascii_lowercase)),
        ("A-Z", (upper || letters) && !lists(char::is_ascii_uppercase)),
        ("0-9", says(&["digit"]) && !lists(char::is_ascii_digit)),
        (" -~", says(&["printable"])),
    ];
    let mut alphabet: String = kinds.iter().filter(|(_, is_meant)| *is_meant).map(|(span, _)| *span).collect();
    alphabet += &spans.concat();
    singles.extend(says(&["space"]).then_some(' '));
    singles.sort_by_key(|single| (*single == '-', *single));
    singles.dedup();
    alphabet.extend(singles);
    (!alphabet.is_empty()).then_some(alphabet)
}
