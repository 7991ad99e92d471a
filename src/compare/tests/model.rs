//! The rules once more, written as plainly as possible. The property tests and the fuzzer hold the comparers to them.

use std::io::{self, Read};

use serde_json::Value;

use super::{KattisRule, Mode, Rule, compare};

/// Hands out a text in reads of the given sizes, over and over, as a pipe might.
struct Pipe<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().map_or(buffer.len(), |size| buffer.len().min(*size));
        self.0.read(&mut buffer[..size])
    }
}

/// Panics unless the comparer agrees with the model, whatever the sizes of the reads, and describes a difference well.
pub fn check(rule: Rule, answer: &[u8], output: &[u8], sizes: &[usize]) {
    let whole = compare(rule, answer, output).unwrap();
    let piped = compare(rule, Pipe(answer, sizes.iter().cycle()), Pipe(output, sizes.iter().cycle())).unwrap();
    assert_eq!(whole.is_none(), piped.is_none());
    if let Some(accepted) = accepts(rule, answer, output) {
        assert_eq!(whole.is_none(), accepted, "{whole:?}");
    }
    let Some(difference) = whole else { return };
    assert!(!difference.summary.contains('\n') && difference.summary.len() < 600, "{difference:?}");
    if difference.summary.ends_with("(only letter case differs)") && !matches!(rule.mode, Mode::Kattis(_)) {
        assert_ne!(accepts(Rule { ignore_case: true, ..rule }, answer, output), Some(false), "{difference:?}");
    }
    assert!(serde_json::to_string(&difference).unwrap().len() < 16_000);
    if matches!(rule.mode, Mode::Exact | Mode::Tokens { .. } | Mode::Lines { .. } | Mode::Kattis(_)) {
        assert_eq!(Some(&difference), piped.as_ref());
        for (passage, text) in [(&difference.expected, answer), (&difference.actual, output)] {
            let Ok(text) = str::from_utf8(text) else { continue };
            let line = text.split('\n').nth(passage.line as usize - 1).unwrap();
            let rest: String = line.chars().skip(passage.column as usize - 1).collect();
            assert!(rest.starts_with(passage.after.trim_end_matches(['\n', '…'])), "{passage:?}");
        }
    }
}

/// The verdict, unless it hangs on the last bits of a double.
fn accepts(rule: Rule, answer: &[u8], output: &[u8]) -> Option<bool> {
    let is_text = !matches!(rule.mode, Mode::Value { .. } | Mode::Kattis(_));
    let texts = [answer, output].map(|text| if rule.ignore_case && is_text { one_case(text) } else { text.to_vec() });
    let (answer, output) = (&texts[0][..], &texts[1][..]);
    let cased = |value: Value| if rule.ignore_case { in_one_case(value) } else { value };
    let strict_and_lax = [-1.0, 1.0].map(|lean| match rule.mode {
        Mode::Dialogue { .. } => unreachable!("a dialogue has tests of its own"),
        Mode::Exact => answer == output,
        Mode::Layout => visible_lines(answer) == visible_lines(output),
        Mode::Tokens { tolerance } => same_tokens(&tokens(answer), &tokens(output), tolerance, lean),
        Mode::Lines { tolerance } => {
            pairwise(&lines(answer), &lines(output), |ours, theirs| same_tokens(ours, theirs, tolerance, lean))
        }
        Mode::Kattis(rule) => as_kattis(rule, answer, output, lean),
        Mode::UnorderedTokens => sorted(tokens(answer)) == sorted(tokens(output)),
        Mode::UnorderedLines => {
            let filled = |text| sorted(lines(text).into_iter().filter(|line| !line.is_empty()).collect());
            filled(answer) == filled(output)
        }
        Mode::Value { unordered_depth, tolerance } => serde_json::from_slice(output.trim_ascii()).is_ok_and(|actual| {
            same_value(
                &cased(serde_json::from_slice(answer).unwrap()),
                &cased(actual),
                unordered_depth,
                tolerance,
                lean,
            )
        }),
    });
    (strict_and_lax[0] == strict_and_lax[1]).then_some(strict_and_lax[0])
}

fn one_case(text: &[u8]) -> Vec<u8> {
    let alike = |old: String, new: String| if new.len() == old.len() && new.chars().count() == 1 { new } else { old };
    let letter = |letter: char| {
        let upper = alike(letter.into(), letter.to_uppercase().collect());
        alike(upper.clone(), upper.to_lowercase()).into_bytes()
    };
    text.utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().flat_map(letter).chain(chunk.invalid().to_vec()))
        .collect()
}

fn in_one_case(value: Value) -> Value {
    match value {
        Value::String(text) => String::from_utf8(one_case(text.as_bytes())).unwrap().into(),
        Value::Array(items) => items.into_iter().map(in_one_case).collect(),
        other => other,
    }
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|byte| b" \t\n\x0b\x0c\r".contains(byte)).filter(|token| !token.is_empty()).collect()
}

fn lines(text: &[u8]) -> Vec<Vec<&[u8]>> {
    let mut lines: Vec<_> = text.split(|byte| *byte == b'\n').map(tokens).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn visible_lines(text: &[u8]) -> Vec<&[u8]> {
    let length = |line: &[u8]| line.iter().rposition(|byte| !tokens(&[*byte]).is_empty()).map_or(0, |last| last + 1);
    text[..length(text)].split(|byte| *byte == b'\n').map(|line| &line[..length(line)]).collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn pairwise<T>(ours: &[T], theirs: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| same(ours, theirs))
}

fn within(expected: f64, actual: f64, allowed: f64, lean: f64) -> bool {
    (expected - actual).abs() <= allowed + lean * 1e-14 * expected.abs().max(allowed)
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite() && token.len() <= 2048)
}

fn as_kattis(rule: KattisRule, answer: &[u8], output: &[u8], lean: f64) -> bool {
    let gaps = |text: &[u8]| {
        let mut marked: Vec<u8> = text.iter().map(|byte| if tokens(&[*byte]).is_empty() { *byte } else { 0 }).collect();
        marked.dedup_by(|next, last| *next == 0 && *last == 0);
        marked
    };
    let same = |ours: &&[u8], theirs: &&[u8]| {
        let is_close = number(ours).zip(number(theirs)).is_some_and(|(expected, actual)| {
            let errors = [rule.absolute_tolerance, rule.relative_tolerance.map(|error| error * expected.abs())];
            errors.into_iter().flatten().any(|allowed| within(expected, actual, allowed, lean))
        });
        is_close || ours == theirs || !rule.case_sensitive && ours.eq_ignore_ascii_case(theirs)
    };
    pairwise(&tokens(answer), &tokens(output), same) && (!rule.space_change_sensitive || gaps(answer) == gaps(output))
}

fn same_tokens(ours: &[&[u8]], theirs: &[&[u8]], tolerance: Option<f64>, lean: f64) -> bool {
    pairwise(ours, theirs, |ours, theirs| match (number(ours), number(theirs), tolerance) {
        _ if ours == theirs => true,
        (Some(expected), Some(actual), Some(tolerance)) => {
            let is_real = ours.iter().any(|byte| b".eE".contains(byte));
            within(expected, actual, tolerance * expected.abs().max(1.0), lean)
                && (is_real || within(expected, actual, 0.5, lean))
        }
        _ => false,
    })
}

fn same_value(ours: &Value, theirs: &Value, unordered: usize, tolerance: Option<f64>, lean: f64) -> bool {
    let same = |ours: &Value, theirs: &Value| same_value(ours, theirs, unordered.saturating_sub(1), tolerance, lean);
    match (ours, theirs, ours.as_f64().zip(theirs.as_f64())) {
        (Value::Array(ours), Value::Array(theirs), _) if unordered == 0 => pairwise(ours, theirs, same),
        (Value::Array(ours), Value::Array(theirs), _) => {
            let fits: Vec<Vec<bool>> =
                ours.iter().map(|ours| theirs.iter().map(|theirs| same(ours, theirs)).collect()).collect();
            let mut owners = vec![None; theirs.len()];
            ours.len() == theirs.len()
                && (0..ours.len()).all(|item| seat(item, &fits, &mut owners, &mut vec![false; theirs.len()]))
        }
        (_, _, Some((expected, actual))) if ours.is_f64() => match tolerance {
            Some(tolerance) => within(expected, actual, tolerance * expected.abs().max(1.0), lean),
            None => expected == actual,
        },
        (_, _, Some((_, actual))) if theirs.is_f64() => {
            actual.fract() == 0.0 && actual.abs() < 2f64.powi(63) && ours.as_i64() == Some(actual as i64)
        }
        _ => ours == theirs,
    }
}

/// Kuhn's matching, over every pair.
fn seat(item: usize, fits: &[Vec<bool>], owners: &mut [Option<usize>], tried: &mut [bool]) -> bool {
    (0..owners.len()).any(|slot| {
        let seated = fits[item][slot]
            && !std::mem::replace(&mut tried[slot], true)
            && owners[slot].is_none_or(|owner| seat(owner, fits, owners, tried));
        if seated {
            owners[slot] = Some(item);
        }
        seated
    })
}
