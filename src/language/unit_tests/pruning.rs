//! Cuts hidden tests out of a suite, and with them the helpers, tables and files that only they use.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tree_sitter::Node;

use super::Files;
use crate::language::files::stem;
use crate::language::syntax::blank;
use crate::language::{Payload, decode};

/// Something in a source file that may be cut out.
#[derive(Clone, Debug)]
pub struct Definition {
    pub file: String,
    /// What other code calls it.
    pub name: String,
    /// Its bytes in the file's [decoded](decode) text, with its comments and annotations. `None` for the whole file.
    pub range: Option<Range<usize>>,
    pub role: Role,
    /// What takes its place, where the language needs something there. It is ASCII, and no longer than the first line.
    pub stand_in: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It always goes.
    HiddenTest,
    /// It stays only if what is left names it. This suits a class or a file with no public test.
    Optional,
    /// It goes if it was named, and only by what has gone.
    Helper,
    /// A helper that only its own file can name.
    LocalHelper,
}

/// What is left of a suite's source files.
struct Remains {
    texts: BTreeMap<String, String>,
    /// All that has been cut out.
    removed: String,
}

/// The suite without the hidden tests among the `definitions`.
///
/// Only files for which `is_source` holds can name things. One for which `is_data` holds stays if it is named, by its
/// stem or by a folder of it, and only hidden tests name no part of its path. Any other file stays.
pub fn prune(
    suite: &Files,
    mut definitions: Vec<Definition>,
    is_source: impl Fn(&str) -> bool,
    is_data: impl Fn(&str) -> bool,
) -> Files {
    let text = |(name, payload): (&String, &Payload)| (name.clone(), decode(&payload.bytes().unwrap_or_default()));
    let texts = suite.iter().filter(|(name, _)| is_source(name)).map(text).collect();
    let (mut remains, mut changed) = (Remains { texts, removed: String::new() }, BTreeSet::new());
    loop {
        let leaving: Vec<Definition> = definitions.extract_if(.., |one| remains.does_without(one)).collect();
        if leaving.is_empty() {
            break;
        }
        leaving.iter().for_each(|definition| remains.cut(definition));
        changed.extend(leaving.into_iter().map(|definition| definition.file));
    }
    let kept = |(name, payload): (&String, &Payload)| match remains.texts.get(name) {
        Some(text) if changed.contains(name) => Some((name.clone(), Payload::of_text(&without_blanks(text)))),
        None if is_source(name) || is_data(name) && !remains.needs_file(name) => None,
        _ => Some((name.clone(), payload.clone())),
    };
    suite.iter().filter_map(kept).collect()
}

/// A statement's bytes, with the comments right above it and the one at the end of its last line.
pub fn with_comments<'t>(statement: Node<'t>) -> Range<usize> {
    let is_comment = |node: &Node<'_>| node.kind().ends_with("comment");
    // Comments that open a block belong to the statement around it.
    let before = |node: Node<'t>| node.prev_sibling().or_else(|| node.parent()?.prev_sibling());
    let mut first = statement;
    while let Some(comment) = before(first).filter(is_comment) {
        if comment.start_position().column != statement.start_position().column {
            break;
        }
        first = comment;
    }
    let after = statement.next_sibling().filter(is_comment);
    let last = after.filter(|comment| comment.start_position().row == statement.end_position().row);
    first.start_byte()..last.unwrap_or(statement).end_byte()
}

/// Marks what was cut, so that everything else keeps its offset until the end.
const CUT: char = '\0';

impl Remains {
    fn does_without(&self, Definition { file, name, range, role, .. }: &Definition) -> bool {
        let names_it = |(other, text): (&String, &String)| match range {
            _ if other != file => *role != Role::LocalHelper && mentions(text, name),
            Some(range) => mentions(&text[..range.start], name) || mentions(&text[range.end..], name),
            None => false,
        };
        match role {
            Role::HiddenTest => true,
            Role::Optional => !self.texts.iter().any(names_it),
            Role::Helper | Role::LocalHelper => mentions(&self.removed, name) && !self.texts.iter().any(names_it),
        }
    }

    fn cut(&mut self, Definition { file, range, stand_in, .. }: &Definition) {
        let Some(range) = range else { return self.removed.extend(self.texts.remove(file)) };
        let Some(text) = self.texts.get_mut(file).filter(|text| !text[range.clone()].starts_with(CUT)) else { return };
        self.removed.extend([&text[range.clone()], "\n"]);
        blank(text, range.clone());
        let mut gap = text[range.clone()].replace(' ', CUT.encode_utf8(&mut [0; 4]));
        // After one mark, which shows that the definition has gone.
        if gap.find('\n').unwrap_or(gap.len()) > stand_in.len() {
            gap.replace_range(1..=stand_in.len(), stand_in);
        }
        text.replace_range(range.clone(), &gap);
    }

    fn needs_file(&self, name: &str) -> bool {
        let mut steps: Vec<&str> = name.split('/').collect();
        steps.pop();
        steps.push(stem(name));
        let is_named = |step: &&str| self.texts.values().any(|text| mentions(text, step));
        steps.iter().any(is_named) && steps.iter().all(|step| is_named(step) || !mentions(&self.removed, step))
    }
}

/// Whether the text has the name as a whole word.
fn mentions(text: &str, name: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_whole =
        |start: usize| !text[..start].ends_with(is_letter) && !text[start + name.len()..].starts_with(is_letter);
    !name.is_empty() && text.match_indices(name).any(|(start, _)| is_whole(start))
}

/// The lines keep their numbers.
fn without_blanks(text: &str) -> String {
    let line =
        |line: &str| if line.contains(CUT) { line.replace(CUT, "").trim_end().to_owned() } else { line.to_owned() };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n").trim_end().to_owned() + "\n"
}
