//! The names that a piece of Rust code mentions. They are read from its tokens, so a macro's arguments count too.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::language::syntax::Syntax;
use crate::text::names::in_braces;

/// A macro's name has its `!`.
#[derive(Debug, Default)]
pub struct Mentions {
    /// Names that stand alone or open a path, and so may be the module's own.
    pub plain: BTreeSet<String>,
    /// Names that follow `::` or `.`, or that are imported.
    pub qualified: BTreeSet<String>,
    /// Names that may be modules.
    pub steps: BTreeSet<String>,
    /// Names that may be crates.
    pub crates: BTreeSet<String>,
    pub includes: Vec<Include>,
}

/// A call of `include!` or the like.
#[derive(Debug)]
pub struct Include {
    /// The macro's name.
    pub caller: Range<usize>,
    /// All between its brackets.
    pub argument: Range<usize>,
    pub path: String,
    /// Whether the path starts at the package's folder, and not at that of the file which has the call.
    pub from_package: bool,
}

impl Include {
    /// The call that `tokens` open with, if its path is made of literals and the package's folder.
    fn read(syntax: &Syntax<'_>, tokens: &[Node<'_>]) -> Option<Self> {
        let [caller, bang, open, rest @ ..] = tokens else { return None };
        if !matches!(syntax.text(*caller), "include" | "include_str" | "include_bytes") || syntax.text(*bang) != "!" {
            return None;
        }
        let (mut path, mut from_package, mut depth) = (String::new(), false, 0);
        for token in rest {
            match syntax.text(*token) {
                text if token.kind() == "string_content" => path += text,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                ")" | "]" | "}" => {
                    let path = if from_package { path.strip_prefix("CARGO_MANIFEST_DIR/")?.to_owned() } else { path };
                    let (caller, argument) = (caller.byte_range(), open.end_byte()..token.start_byte());
                    return Some(Self { caller, argument, path, from_package });
                }
                "env" => from_package = true,
                "\"" | "," | "!" | "::" | "std" | "core" | "concat" => {}
                _ => return None,
            }
        }
        None
    }
}

/// The names in a lone file that may be crates.
pub fn crates_named_in(text: &str) -> BTreeSet<String> {
    let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, text);
    let items = super::outline::compiled_items(&syntax, syntax.root());
    items.iter().flat_map(|nodes| Mentions::of(&syntax, nodes).crates).collect()
}

impl Mentions {
    pub fn of(syntax: &Syntax<'_>, nodes: &[Node<'_>]) -> Self {
        let tokens: Vec<Node<'_>> = nodes.iter().flat_map(|node| tokens(*node)).collect();
        let text = |index: usize| tokens.get(index).map_or("", |token| syntax.text(*token));
        let mut found = Self::default();
        let mut importing = false;
        // Within a path from `std`, how many of its braces are open. `core` and `alloc` may be a project's own names.
        let mut standard: Option<usize> = None;
        for (index, token) in tokens.iter().enumerate() {
            let (word, before, after) = (text(index), text(index.wrapping_sub(1)), text(index + 1));
            if token.kind() == "string_content" {
                // A zero before a width asks for padding.
                found.plain.extend(in_braces(word).map(|name| name.trim_start_matches('0').to_owned()));
                continue;
            }
            found.includes.extend(Include::read(syntax, &tokens[index..]));
            importing = word == "use" || (word == "crate" && before == "extern") || (importing && word != ";");
            standard = match (standard, word) {
                (None | Some(0), "std") if after == "::" => Some(0),
                (Some(open), "{") if before == "::" => Some(open + 1),
                (Some(open @ 1..), "}") => Some(open - 1),
                (Some(0), _) if word != "::" && before != "::" => None,
                _ => standard,
            };
            if standard.is_some() || before == "fn" || !token.kind().ends_with("identifier") {
                continue;
            }
            let name = word.trim_start_matches("r#").to_owned();
            if importing || after == "::" {
                found.steps.insert(name.clone());
                let follows_a_step = before == "::" && !matches!(text(index.wrapping_sub(2)), "use" | "(" | "=" | "{");
                found.crates.extend((!follows_a_step).then(|| name.clone()));
            }
            let names = if importing || matches!(before, "::" | ".") { &mut found.qualified } else { &mut found.plain };
            names.extend((importing || after == "!").then(|| format!("{name}!")));
            names.insert(name);
        }
        found
    }
}

/// The leaves under a node, without comments.
pub fn tokens(node: Node<'_>) -> Vec<Node<'_>> {
    let (mut cursor, mut leaves) = (node.walk(), Vec::new());
    loop {
        let is_comment = cursor.node().kind().ends_with("_comment");
        if !is_comment && cursor.goto_first_child() {
            continue;
        }
        leaves.extend((!is_comment).then(|| cursor.node()));
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return leaves;
            }
        }
    }
}
