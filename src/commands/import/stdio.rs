//! Reads the samples and limits of a stdin/stdout statement, as contest sites lay them out.

use super::document::{Document, Line, Style};
use super::draft::{Draft, Sample};
use super::render::quoted;
use super::statement::Statement;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Input,
    Output,
    Examples,
    Other,
}

/// `None` if the examples are not blocks of text.
pub fn draft(document: &Document, statement: &Statement) -> Option<Draft> {
    let text: Vec<&str> = document.lines.iter().map(|line| line.text.as_str()).collect();
    let limits = limits(&text.join("\n"));
    let (samples, mut notes) = samples(&document.lines);
    let is_call = |sample: &Sample| pattern!(r#"\A\s*(\w+ *= *\S|\[)"#).is_match(&sample.input);
    let is_inline = pattern!(r"(?m)^Input *: *\S").is_match(&statement.examples);
    if samples.is_empty() || (limits.is_empty() && (is_inline || samples.iter().any(is_call))) {
        return None;
    }
    notes.push("the input's format was not read; to generate tests, describe it in [input]".into());
    let unstated =
        ["time_limit", "memory_limit"].into_iter().filter(|key| limits.iter().all(|(found, _)| found != key));
    notes.extend(unstated.map(|key| format!("found no {}, so the workspace's applies", key.replace('_', " "))));
    Some(Draft { limits, samples, notes, ..Draft::default() })
}

fn limits(text: &str) -> Vec<(&'static str, String)> {
    let time = pattern!(r"(?i)time limit(?: per test)?[\s:]*(\d+(?:\.\d+)?) *(ms|milli|s)").captures(text);
    let memory = pattern!(r"(?i)memory limit(?: per test)?[\s:]*(\d+) *([kmg])(?:i?b|[a-z]+bytes?)").captures(text);
    let unit = |spelled: &str| if spelled.eq_ignore_ascii_case("s") { "s" } else { "ms" };
    let time = time.map(|found| ("time_limit", format!("{}{}", &found[1], unit(&found[2]))));
    // Contest sites mean 2^20 bytes by a megabyte.
    let memory = memory.map(|found| ("memory_limit", format!("{}{}iB", &found[1], found[2].to_uppercase())));
    time.into_iter().chain(memory).map(|(key, value)| (key, quoted(&value))).collect()
}

/// A line's label, and whether it says by itself that a sample follows.
fn label(line: &Line) -> Option<(Label, bool)> {
    let text = line.text.trim();
    let block = pattern!(r"(?i)^(sample |example )?(input|output)( *#?\d+)? *:? *(copy)?$").captures(text);
    let other = pattern!(r"(?i)^((notes?|explanation|constraints|scoring)( \d+)? *(:|$))").is_match(text);
    match block {
        Some(found) => {
            let label = if found[2].eq_ignore_ascii_case("input") { Label::Input } else { Label::Output };
            Some((label, found.get(1).or(found.get(3)).is_some()))
        }
        None if pattern!(r"(?i)^(examples?|samples?( tests?)?) *\d* *:?$").is_match(text) => {
            Some((Label::Examples, false))
        }
        None => (other || line.style == Style::Heading).then_some((Label::Other, false)),
    }
}

/// The samples, and a note for each whose end is in doubt.
fn samples(lines: &[Line]) -> (Vec<Sample>, Vec<String>) {
    let (mut samples, mut notes, mut input, mut in_examples) = (Vec::new(), Vec::new(), None, false);
    for (index, line) in lines.iter().enumerate() {
        // Before the examples, `Input` and `Output` head the formats.
        match label(line).map(|(label, is_sample)| (label, is_sample || in_examples)) {
            Some((Label::Examples, _)) => in_examples = true,
            Some((Label::Input, true)) => input = Some(block(&lines[index + 1..]).0),
            Some((Label::Output, true)) => {
                let Some(input) = input.take() else { continue };
                let (mut answer, is_marked) = block(&lines[index + 1..]);
                // In plain text, an explanation may follow with no label of its own.
                if let Some(blank) = answer.find("\n\n").filter(|_| !is_marked) {
                    answer.truncate(blank + 1);
                    notes.push(format!(
                        "answer {} is taken to end at its first blank line; check it",
                        samples.len() + 1
                    ));
                }
                samples.push(Sample { input, answer });
            }
            _ => {}
        }
    }
    (samples, notes)
}

/// The text under a label, and whether the page marks where it ends.
fn block(lines: &[Line]) -> (String, bool) {
    let mut lines = lines.iter().skip_while(|line| ["", "Copy"].contains(&line.text.trim())).peekable();
    let is_marked = lines.peek().is_some_and(|line| line.style == Style::Preformatted);
    let belongs = |line: &&Line| label(line).is_none() && (!is_marked || line.style == Style::Preformatted);
    let text: Vec<&str> = lines.take_while(belongs).map(|line| line.text.trim_end()).collect();
    (format!("{}\n", text.join("\n").trim_end()), is_marked)
}
