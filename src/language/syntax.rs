//! Parses source files, so that adapters find declarations without being fooled by comments or strings.

use std::ops::Range;

use tree_sitter::{Language, Node, Parser, Tree};

/// A source file with its syntax tree. A file with errors still has a tree, with `ERROR` nodes in it.
pub struct Syntax<'a> {
    source: &'a str,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    pub fn parse(grammar: impl Into<Language>, source: &'a str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the grammars are built for this version of tree-sitter");
        let tree = parser.parse(source, None).expect("a parser with a grammar and no deadline gives a tree");
        Self { source, tree }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The source from the start of `node` to the end of the file.
    pub fn text_from(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.start_byte()..).unwrap_or_default()
    }

    /// The text of the child that `node` holds in `field`.
    pub fn field(&self, node: Node<'_>, field: &str) -> Option<&'a str> {
        node.child_by_field_name(field).map(|child| self.text(child))
    }

    /// Every node, parents before children. It does not recurse, so deep nesting is safe.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let mut cursor = Some(self.tree.walk());
        std::iter::from_fn(move || {
            let walker = cursor.as_mut()?;
            let node = walker.node();
            if !walker.goto_first_child() {
                while !walker.goto_next_sibling() {
                    if !walker.goto_parent() {
                        cursor = None;
                        break;
                    }
                }
            }
            Some(node)
        })
    }
}

/// Those of a node's children that are no keywords or punctuation.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

/// A function's parameters, without the comments among them.
pub fn parameters(function: Node<'_>) -> Vec<Node<'_>> {
    function.child_by_field_name("parameters").into_iter().flat_map(children).filter(|node| !node.is_extra()).collect()
}

/// Overwrites a range with spaces, so that everything else keeps its place.
pub fn blank(text: &mut String, range: Range<usize>) {
    let spaces: String = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &spaces);
}

/// A range of a text, and what takes its place.
pub type Edit = (Range<usize>, String);

pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(bytes, _)| bytes.start);
    edits.dedup();

    let (mut rewritten, mut copied) = (String::new(), 0);
    for (bytes, replacement) in edits {
        // Only in broken code do edits overlap, and the compiler explains that best as it was written.
        let Some(kept) = text.get(copied..bytes.start) else { return text.to_owned() };
        rewritten.extend([kept, &replacement]);
        copied = bytes.end;
    }
    rewritten + &text[copied..]
}

/// Whether a function plainly does some work and returns no value. `functions` are the kinds of node that may nest in it.
pub fn returns_nothing(function: Node<'_>, functions: &[&str]) -> bool {
    // The body of `x => x + 1` is its result.
    let body = function.child_by_field_name("body").filter(|body| body.kind().ends_with("block"));
    let (mut waiting, mut works) = (Vec::from_iter(body.map(|body| (body, true))), false);
    while let Some((node, is_own)) = waiting.pop() {
        let kind = node.kind();
        let gives_value = kind == "return_statement" && node.named_child_count() > 0;
        if is_own && (gives_value || ["throw_statement", "raise_statement"].contains(&kind)) {
            return false;
        }
        works |= kind.contains("assignment") || kind.starts_with("call");
        waiting.extend(children(node).into_iter().map(|child| (child, is_own && !functions.contains(&kind))));
    }
    works
}

/// The word that a text starts with, if it starts with one.
pub fn first_word(text: &str) -> Option<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().filter(|word| !word.is_empty())
}
