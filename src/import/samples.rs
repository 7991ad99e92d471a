//! Finds the samples of a stdin/stdout statement.
//!
//! A preformatted block under a label is a sample byte for byte, whatever it holds. Plain text does not mark where a
//! sample ends, so there a note tells of each cut that no label makes.

use std::collections::HashSet;

use super::blocks::is_copy_label;
use super::document::{Line, Style};
use super::draft::Sample;
use super::labels::{Heads, Label};
use crate::text::excerpt::shorten;
use crate::text::pattern;

#[derive(Default)]
pub struct Samples {
    pub found: Vec<Sample>,
    /// Whether one is a block that is called a sample, and so cannot be a function's example.
    pub is_certain: bool,
    pub notes: Vec<String>,
}

pub fn read(lines: &[Line]) -> Samples {
    let mut samples = Samples::default();
    // The inputs that wait for their outputs, by their numbers.
    let mut inputs: Vec<(Option<u32>, String)> = Vec::new();
    let (mut rest, mut in_examples, mut statement) = (lines, false, None);
    // Counted from the end, as `rest` is.
    let last_sample = lines.iter().rev().position(|line| label_of(line).is_some_and(|label| label.says_sample));
    while let Some((line, after)) = rest.split_first() {
        rest = after;
        let Some(label) = label_of(line) else { continue };
        in_examples |= label.heads == Heads::Examples;
        // Before the examples, `Input` and `Output` head the formats.
        in_examples &= label.says_sample || label.heads != Heads::Input || !describes_format(rest, last_sample);
        let is_expected = in_examples || (label.heads == Heads::Output && !inputs.is_empty());
        let is_side = matches!(label.heads, Heads::Input | Heads::Output);
        if !is_side || !(label.says_sample || label.number.is_some() || is_expected) {
            continue;
        }
        let statement = statement.get_or_insert_with(|| words(&joined(&lines[..lines.len() - rest.len()])));
        let block = take_block(&mut rest);
        samples.is_certain |= block.is_some() && label.says_sample;
        if label.heads == Heads::Input {
            if let Some([input, answer]) = block.is_none().then(|| take_columns(&mut rest)).flatten() {
                samples.found.push(Sample { input, answer });
            } else {
                inputs.push((label.number, block.unwrap_or_else(|| joined(take_plain(&mut rest, label)))));
            }
            continue;
        }
        let partner = inputs.iter().rposition(|(number, _)| *number == label.number).or(inputs.len().checked_sub(1));
        let Some((_, input)) = partner.map(|index| inputs.remove(index)) else {
            samples.notes.push(format!("`{}` has no input before it, and was left out", line.text.trim()));
            continue;
        };
        let answer = block.unwrap_or_else(|| {
            let lines = take_plain(&mut rest, label);
            let (answer, explanation) = lines.split_at(end_of_answer(lines, &[statement, &words(&input)]));
            if let Some(first) = explanation.first() {
                let (number, first) = (samples.found.len() + 1, shorten(first.text.trim(), 40));
                samples.notes.push(format!("answer {number} is taken to end before `{first}`; check it"));
            }
            joined(trimmed(answer))
        });
        samples.found.push(Sample { input, answer });
    }
    let unpaired = |(_, input): (_, String)| {
        let start = shorten(input.lines().next().unwrap_or_default(), 40);
        format!("the sample input that starts `{start}` has no output, and was left out")
    };
    samples.notes.extend(inputs.into_iter().map(unpaired));
    samples
}

fn label_of(line: &Line) -> Option<Label> {
    Label::of(&line.text).or((line.style == Style::Heading).then_some(Label::OTHER))
}

/// Whether prose comes next, and the samples only later. A picture's caption may say `Example` before the formats.
fn describes_format(rest: &[Line], last_sample: Option<usize>) -> bool {
    let next = rest.iter().find(|line| line.block.is_some() || !is_blank(line));
    next.is_some_and(|line| is_sentence(&line.text)) && last_sample.is_some_and(|last| last < rest.len())
}

fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

/// The block that comes next, with nothing before it but buttons and a sentence that introduces it.
fn take_block(rest: &mut &[Line]) -> Option<String> {
    let is_filler = |line: &Line| {
        let introduces = line.style == Style::Plain && is_sentence(&line.text) && label_of(line).is_none();
        line.block.is_none() && (is_blank(line) || is_copy_label(&line.text) || introduces)
    };
    let (first, after) = rest[rest.iter().take_while(|line| is_filler(line)).count()..].split_first()?;
    let block = first.block.clone()?;
    let is_inside = |line: &&Line| line.block.is_none() && (line.style == Style::Preformatted || is_blank(line));
    *rest = &after[after.iter().take_while(is_inside).count()..];
    Some(block)
}

/// After an input's label, as in two columns: the output's label, and then both blocks.
fn take_columns(rest: &mut &[Line]) -> Option<[String; 2]> {
    let next = rest.iter().position(|line| !is_blank(line))?;
    label_of(&rest[next]).filter(|label| label.heads == Heads::Output)?;
    let mut after = &rest[next + 1..];
    let blocks = [take_block(&mut after)?, take_block(&mut after)?];
    *rest = after;
    Some(blocks)
}

/// The lines under `own`, up to the label that ends them.
fn take_plain<'a>(rest: &mut &'a [Line], own: Label) -> &'a [Line] {
    let start = rest.iter().take_while(|line| is_blank(line) || is_copy_label(&line.text)).count();
    let lines = &rest[start..];
    let is_marked = |line: &Line| line.block.is_some() || line.style != lines[0].style && !is_blank(line);
    let lines =
        &lines[..lines.iter().position(|line| is_marked(line) || line.style == Style::Heading).unwrap_or(lines.len())];
    // A line of the sample may read like a label, so one worded like its own label is sought first.
    let is_alike = |label: Label| label.says_sample == own.says_sample;
    let find = |ends: &dyn Fn(usize, Label) -> bool| {
        lines.iter().enumerate().position(|(index, line)| Label::of(&line.text).is_some_and(|label| ends(index, label)))
    };
    let end = match own.heads {
        Heads::Input => {
            let is_next = |label: Label| label.heads == Heads::Input && label.says_sample;
            let ends = |label: Label| label.heads == Heads::Output && is_alike(label) || is_next(label);
            let end = find(&|_, label| ends(label));
            let is_output = end.and_then(|end| Label::of(&lines[end].text)).is_some_and(|label| !is_next(label));
            if is_output { end } else { find(&|_, label| label.heads == Heads::Output || is_next(label)) }
        }
        _ => find(&|index, label| match label.heads {
            Heads::Input => label.says_sample || is_alike(label),
            Heads::Output => label.says_sample,
            Heads::Examples => index > 0 && lines[index].text.trim_start().starts_with(char::is_uppercase),
            Heads::Other => index > 0,
        }),
    };
    let end = end.unwrap_or(lines.len());
    *rest = &rest[start + end..];
    trimmed(&lines[..end])
}

/// Where an explanation starts that has no label. `sources` have the words that an answer may repeat.
fn end_of_answer(lines: &[Line], sources: &[&str]) -> usize {
    let mut above = HashSet::from([words("")]);
    for (index, line) in lines.iter().enumerate() {
        let own = words(&line.text);
        let is_known = match own.trim() {
            "" => is_sentence(&lines[0].text),
            _ => above.contains(&own) || sources.iter().any(|source| source.contains(&own)),
        };
        // A browser breaks a copied sentence before each formula, and leaves a space there.
        let is_broken = line.text.ends_with(' ') && lines[index..].iter().take(4).any(|line| is_sentence(&line.text));
        let is_apart = index > 0 && is_blank(&lines[index - 1]);
        let is_prose = (is_sentence(&line.text) && !is_known) || (is_broken && !above.contains(&own));
        if index > 0 && (is_prose || (is_apart && !above.contains(&own))) {
            return index;
        }
        above.insert(own);
    }
    lines.len()
}

fn is_sentence(text: &str) -> bool {
    let count = pattern!(r"\b[A-Za-z][a-z]+\b").find_iter(text).count();
    let is_sum = pattern!(r"\d.*=.*\d\.$").is_match(text.trim_end());
    is_sum || count >= 5 || (count >= 2 && text.contains(' ') && text.trim_end().ends_with(['.', ':']))
}

/// The words alone, each between spaces, so that `Case 1: no` and `Case 2: no` are the same.
fn words(text: &str) -> String {
    pattern!(r"[^A-Za-z]+").replace_all(&format!(" {text} "), " ").into_owned()
}

/// Without the blank lines that set it apart from what follows.
fn trimmed(lines: &[Line]) -> &[Line] {
    &lines[..lines.iter().rposition(|line| !line.text.is_empty()).map_or(0, |last| last + 1)]
}

fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
}
