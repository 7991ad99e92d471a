//! Reads the samples and limits of a stdin/stdout statement, as contest sites lay them out.

use super::document::Document;
use super::draft::{Draft, Sample};
use super::render::quoted;
use super::samples::{self, Samples};
use super::statement::Statement;
use crate::text::pattern;

/// `None` if the examples are not blocks of text.
pub fn draft(document: &Document, statement: &Statement) -> Option<Draft> {
    let text: Vec<&str> = document.lines.iter().map(|line| line.text.as_str()).collect();
    let limits = limits(&text.join("\n"));
    let Samples { found: samples, is_certain, mut notes } = samples::read(&document.lines);
    let is_call = |sample: &Sample| pattern!(r#"\A\s*(\w+ *= *\S|\[)"#).is_match(&sample.input);
    let is_inline = pattern!(r"(?m)^Input *: *\S").is_match(&statement.examples);
    if samples.is_empty() || (limits.is_empty() && !is_certain && (is_inline || samples.iter().any(is_call))) {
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
