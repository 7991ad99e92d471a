//! Spots habits that work at a terminal or on the author's machine, and fail on a judge, for a failed case's message.

use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::Node;

use super::syntax::Syntax;
use super::{Language, Source, encoding};

/// One way to read standard input. Each has a buffer that the others cannot see.
pub struct StdinReader {
    /// What its uses start with, less any whitespace.
    pub spellings: &'static [&'static str],
    /// Each use makes a new buffer.
    pub is_constructor: bool,
}

const LOOPS: [&str; 6] = [
    "for_statement",
    "enhanced_for_statement",
    "for_in_statement",
    "while_statement",
    "do_statement",
    "for_expression",
];

/// A call that sets a locale, and the name that it gives in quotes.
static LOCALE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"locale(?: \w+)?\s*[({][\w.\s,]*["']([^"'\n]+)"#).unwrap());

/// Without wide characters or an error, a missing locale does no harm.
const NEEDS_LOCALE: [&str; 6] = ["wchar_t", "wstring", "wcin", "wcout", "wprintf", "mbstowcs"];

impl Source {
    /// The likeliest cause of a wrong answer or a crash, where the code shows one.
    pub fn pitfall(&self, has_crashed: bool, reads_stdin: bool) -> Option<String> {
        let syntax = self.syntax()?;
        let read_ahead = || self.language.adapter.filter(|_| reads_stdin)?.lost_input(&syntax);
        self.foreign_locale(has_crashed).or_else(read_ahead).or_else(|| self.garbled_literal(&syntax))
    }

    fn foreign_locale(&self, has_crashed: bool) -> Option<String> {
        let found = LOCALE.captures(&self.text)?;
        let (name, is_c_call) = (&found[1], found[0].contains("LC_") && !found[0].contains(".LC_"));
        let is_portable = name == "POSIX" || name == "C" || name.starts_with("C.");
        // C's `setlocale` fails in silence, and the others throw.
        let matters = has_crashed && !is_c_call || NEEDS_LOCALE.iter().any(|name| self.text.contains(name));
        (!is_portable && matters).then(|| {
            format!("it asks for the locale \"{name}\", which may not be installed; ask for \"C.UTF-8\" instead")
        })
    }

    fn garbled_literal(&self, syntax: &Syntax<'_>) -> Option<String> {
        if self.language.encode(&self.text) == encoding::author_bytes(&self.text) {
            return None;
        }
        let is_literal = |node: &Node<'_>| node.kind().contains("string") || node.kind().contains("char");
        let garbled = syntax.nodes().filter(is_literal).find(|node| encoding::has_stray_bytes(syntax.text(*node)))?;
        let line = garbled.start_position().row + 1;
        Some(format!("line {line} has text that is not UTF-8, and was read as `\u{fffd}`; save the file as UTF-8"))
    }
}

impl Language {
    /// Advice for a function that gave a wrong result after printing the right one, or that printed and gave none.
    pub fn printed_not_returned(&self, printed: &str, expected: &str, returned: &str) -> Option<String> {
        let last = printed.lines().rfind(|line| !line.trim().is_empty())?;
        // Each language prints a string, a list or a truth value in its own way.
        let plain =
            |text: &str| text.to_lowercase().replace(|sign: char| sign.is_whitespace() || "\"'".contains(sign), "");
        let call = self.adapter?.print_call();
        let what = if plain(last) == plain(expected) {
            "it printed the right answer, but did not return it"
        } else if returned.trim() == "null" {
            "it printed something, but returned no value"
        } else {
            return None;
        };
        Some(format!("{what}; only the returned value counts, so write `return` where you have `{call}`"))
    }
}

/// Advice for a program that reads standard input through more than one buffer.
pub fn several_readers(syntax: &Syntax<'_>, readers: &[StdinReader]) -> Option<String> {
    let mut buffers = 0;
    for reader in readers {
        let uses = uses_of(syntax, reader.spellings);
        buffers += match uses[..] {
            [] => 0,
            [only] if reader.is_constructor && is_repeated(syntax, only) => 2,
            _ if reader.is_constructor => uses.len(),
            _ => 1,
        };
    }
    let advice = "it reads standard input through more than one reader, and the first may read ahead and keep the rest; \
                  use one reader for all of the input";
    (buffers > 1).then(|| advice.into())
}

/// The first token of each place in the code that starts as one of `spellings` does. Comments and strings have none.
pub fn uses_of<'s>(syntax: &'s Syntax<'_>, spellings: &[&str]) -> Vec<Node<'s>> {
    let is_code = |node: &Node<'_>| node.child_count() == 0 && !node.kind().contains("string");
    let is_spelt = |node: &Node<'_>| {
        let onward = syntax.text_from(*node).bytes().filter(|byte| !byte.is_ascii_whitespace());
        spellings.iter().any(|spelling| onward.clone().take(spelling.len()).eq(spelling.bytes()))
    };
    syntax.nodes().filter(is_code).filter(is_spelt).collect()
}

/// Whether it stands in the body of a loop, or in a function that is called twice or from a loop.
fn is_repeated(syntax: &Syntax<'_>, token: Node<'_>) -> bool {
    let is_in_loop = |node| {
        let is_body = |inner: Node<'_>, outer: Node<'_>| outer.child_by_field_name("body") == Some(inner);
        let is_loop_body = |inner: Node<'_>| {
            inner.parent().is_some_and(|outer| LOOPS.contains(&outer.kind()) && is_body(inner, outer))
        };
        ancestors(node).any(is_loop_body)
    };
    let is_function = |node: &Node<'_>| node.kind().starts_with("function") || node.kind().starts_with("method_de");
    let Some(name) = ancestors(token).find(is_function).and_then(|function| function.child_by_field_name("name"))
    else {
        return is_in_loop(token);
    };
    let mut calls = uses_of(syntax, &[&format!("{}(", syntax.text(name))]);
    calls.retain(|call| *call != name);
    is_in_loop(token) || calls.len() > 1 || calls.into_iter().any(is_in_loop)
}

fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    // Each step searches from the root, so code that is nested without end must not be followed all the way.
    std::iter::successors(Some(node), Node::parent).take(50)
}
