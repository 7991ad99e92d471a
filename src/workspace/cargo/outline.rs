//! The items of a Rust module: where each starts and ends, what kind it is, and what it is called.

use std::ops::Range;
use std::sync::OnceLock;

use super::mentions::{Mention, mentions};
use super::tokens::Tokens;

const ITEM_KEYWORDS: [&str; 13] =
    ["const", "crate", "enum", "fn", "impl", "macro_rules", "mod", "static", "struct", "trait", "type", "union", "use"];

/// The most tokens that are read of an `impl` before its body.
const MAX_HEADER: usize = 1000;

/// All of its ranges and indexes are of tokens.
#[derive(Debug)]
pub struct Item {
    /// With its attributes.
    pub range: Range<usize>,
    pub attributes: Vec<Range<usize>>,
    /// The index of its keyword, which follows its attributes, its visibility and words such as `unsafe`.
    pub head: usize,
    /// Its keyword, or `!` for a macro call, or `#!` for an inner attribute.
    pub kind: &'static str,
    pub name: String,
    pub for_tests: bool,
    mentions: OnceLock<Vec<Mention>>,
}

/// An `impl` block.
pub struct Impl<'t> {
    /// The last name in each path: `Out` for `&crate::Out<T>`.
    pub type_name: &'t str,
    pub trait_name: Option<&'t str>,
    /// The names in its trait and its type that are no part of a longer path: `T` for `&crate::Out<T>`.
    pub bare_names: Vec<&'t str>,
    pub members: Vec<Item>,
}

/// The items in a range of tokens. Every token belongs to one of them, even in broken code.
pub fn items(tokens: &Tokens, range: Range<usize>) -> Vec<Item> {
    let item_at = |start: usize| (start < range.end).then(|| Item::read(tokens, start..range.end));
    std::iter::successors(item_at(range.start), |last| item_at(last.range.end)).collect()
}

/// The names in a lone file that may be crates.
pub fn crates_named_in(text: &str) -> std::collections::BTreeSet<String> {
    let tokens = Tokens::new(text.to_owned());
    let compiled = items(&tokens, tokens.all()).into_iter().filter(|item| !item.for_tests);
    compiled.flat_map(|item| mentions(&tokens, item.range)).filter_map(|one| one.as_crate().cloned()).collect()
}

impl Item {
    /// The first item in the range.
    fn read(tokens: &Tokens, Range { start, end: limit }: Range<usize>) -> Self {
        let (mut head, mut attributes) = (start, Vec::new());
        while tokens.word(head) == "#" && tokens.word(head + 1) == "[" {
            attributes.push(head..tokens.skip(head + 1));
            head = tokens.skip(head + 1);
        }
        let is_qualifier = |index: usize| match tokens.word(index) {
            "pub" | "unsafe" | "async" | "extern" | "(" => true,
            "const" => matches!(tokens.word(index + 1), "fn" | "unsafe" | "async" | "extern"),
            word => word.starts_with('"'),
        };
        let head = tokens.outer(head..limit).find(|index| !is_qualifier(*index)).unwrap_or(limit - 1);
        let kind = match (tokens.word(head), tokens.word(head + 1)) {
            ("#", "!") => "#!",
            ("crate", "::") => "!",
            (word, _) => ITEM_KEYWORDS.into_iter().find(|keyword| *keyword == word).unwrap_or("!"),
        };
        let is_last = |index: &usize| match tokens.word(*index) {
            ";" => true,
            "[" => kind == "#!",
            "{" if matches!(kind, "use" | "const" | "static" | "type") => false,
            "{" => !matches!(tokens.word(tokens.skip(*index)), ">" | "," | ";"),
            _ => false,
        };
        let end = tokens.outer(head..limit).find(is_last).map_or(limit, |last| tokens.skip(last));
        let name = tokens.names(head + 1..end.min(head + 3)).find(|name| *name != "mut").unwrap_or_default();
        // Past a bracket that is not closed, where an item ends is a guess, so nothing may be left out.
        let for_tests = tokens.is_balanced && attributes.iter().any(|one| is_for_tests(&tokens.joined(one.clone())));
        Self { range: start..end, attributes, head, kind, name: name.into(), for_tests, mentions: OnceLock::new() }
    }

    pub fn mentions(&self, tokens: &Tokens) -> &[Mention] {
        self.mentions.get_or_init(|| mentions(tokens, self.range.clone()))
    }

    /// The tokens between the braces that it ends with.
    pub fn body(&self, tokens: &Tokens) -> Option<Range<usize>> {
        let open = tokens.outer(self.head..self.range.end).filter(|index| tokens.word(*index) == "{").last()?;
        Some(tokens.inside(open))
    }

    pub fn has_attribute(&self, tokens: &Tokens, name: &str) -> bool {
        let own = if self.kind == "#!" { self.range.clone() } else { self.range.start..self.head };
        tokens.names(own).any(|word| word == name)
    }

    /// Whether it is a function that takes `self`.
    pub fn is_method(&self, tokens: &Tokens) -> bool {
        let parameters = tokens.outer(self.head..self.range.end).filter(|index| tokens.word(*index) == "(");
        parameters.flat_map(|open| tokens.inside(open).take(8)).any(|index| tokens.word(index) == "self")
    }

    pub fn defines_type_or_trait(&self) -> bool {
        matches!(self.kind, "struct" | "enum" | "union" | "trait")
    }

    /// Whether it is a `#![cfg(test)]`, which makes its whole module a test.
    pub fn marks_tests(&self, tokens: &Tokens) -> bool {
        self.kind == "#!" && is_for_tests(&tokens.joined(self.range.clone()).replacen('!', "", 1))
    }

    /// Each `impl` block in it, at any depth.
    pub fn impls<'t>(&self, tokens: &'t Tokens) -> impl Iterator<Item = Impl<'t>> {
        // After other words, `impl` starts a type.
        let starts_block = |index: &usize| {
            tokens.word(*index) == "impl"
                && match tokens.before(*index, 1) {
                    "(" => matches!(tokens.before(*index, 2), "!" | "$" | ">"),
                    before => matches!(before, "" | ";" | "{" | "}" | "]" | ")" | "*" | "+" | "unsafe"),
                }
        };
        self.range.clone().filter(starts_block).map(|index| Impl::read(tokens, index..self.range.end))
    }
}

impl<'t> Impl<'t> {
    fn read(tokens: &'t Tokens, range: Range<usize>) -> Self {
        let mut block = Self { type_name: "", trait_name: None, bare_names: Vec::new(), members: Vec::new() };
        let (mut depth, mut in_bounds) = (0, false);
        for index in tokens.outer(range).skip(1).take(MAX_HEADER) {
            let is_bare =
                |index: &usize| !matches!(tokens.before(*index, 1), "::" | "$") && tokens.word(index + 1) != "::";
            let in_generics = depth > 0 && block.type_name.is_empty() && block.trait_name.is_none();
            if !in_bounds && !in_generics && tokens.word(index) != "{" {
                let words = (index..tokens.skip(index)).take(MAX_HEADER);
                block.bare_names.extend(words.filter(is_bare).filter_map(|index| tokens.name(index)));
            }
            match tokens.word(index) {
                "<" => depth += 1,
                ">" => depth -= 1,
                _ if depth > 0 => {}
                "{" => return Self { members: items(tokens, tokens.inside(index)), ..block },
                _ if in_bounds => {}
                "where" => in_bounds = true,
                "for" => block.trait_name = Some(std::mem::take(&mut block.type_name)),
                // A macro's variable may stand for any type.
                _ if tokens.before(index, 1) == "$" => block.type_name = "",
                _ => block.type_name = tokens.name(index).unwrap_or(block.type_name),
            }
        }
        block
    }
}

fn is_for_tests(attribute: &str) -> bool {
    matches!(attribute, "#[cfg(test)]" | "#[test]" | "#[bench]") || attribute.starts_with("#[cfg(all(test,")
}
