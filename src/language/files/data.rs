//! Tells the data files that a program needs from the samples that its author tried it on.

use heck::ToSnakeCase;

use super::names::{file_name, folder_of};
use crate::language::imports::words;

/// Programs open a file with such a word in its name to try themselves on a sample, if they find one.
const SAMPLE_WORDS: [&str; 9] = ["in", "inp", "input", "out", "output", "sample", "example", "test", "stdin"];

/// A line with one of these puts a file in the place of a standard stream.
const STREAM_WORDS: [&str; 6] = ["stdin", "stdout", "cin", "cout", "setIn", "setOut"];

/// How a program's code speaks of a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    AsData,
    /// With the file there, the program would not read its case.
    AsInput,
}

/// A string in the code must end in the file's name, or spell its folder, as `"words/" + topic` does.
pub(super) fn mention(text: &str, name: &str) -> Option<Mention> {
    let (file, folder) = (file_name(name), file_name(folder_of(name).trim_end_matches('/')));
    let ends = ['"', '\''].map(|quote| (file, format!("{file}{quote}")));
    let start = format!("{folder}/");
    // What follows the folder must be no whole name: it is filled in, or joined on.
    let opens = text.match_indices(&start).filter(|_| !folder.is_empty()).filter_map(|(at, _)| {
        let (rest, _) = text[at + start.len()..].lines().next()?.split_once(['"', '\''])?;
        (rest.contains(['%', '{', '$']) || !rest.contains(['.', ' '])).then_some((folder, at))
    });
    let named = ends.iter().flat_map(|(file, end)| text.match_indices(end).map(|(at, _)| (*file, at)));
    let kind = |(spelt, at): (&str, usize)| {
        let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
        let is_input = is_sample_name(spelt) || words(line).any(|word| STREAM_WORDS.contains(&word));
        if is_input { Mention::AsInput } else { Mention::AsData }
    };
    named.chain(opens).map(kind).max()
}

fn is_sample_name(name: &str) -> bool {
    let is_sample_word = |word: &str| SAMPLE_WORDS.contains(&word.strip_suffix('s').unwrap_or(word));
    name.to_snake_case().split(|sign: char| !sign.is_alphabetic()).any(is_sample_word)
}
