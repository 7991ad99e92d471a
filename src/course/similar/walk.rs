//! Reads a syntax tree as words, without its comments, layout and types.
//!
//! The six grammars name their nodes and fields much alike, so one set of rules serves them all.

use std::ops::Range;

use tree_sitter::Node;

use super::kinds::{self, Kind, Role};
use crate::language::Source;
use crate::language::syntax::Syntax;
use crate::text::names::in_braces;

pub struct Word<'a> {
    pub meaning: Meaning<'a>,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    /// A keyword, an operator or a kind of literal.
    Fixed(&'a str),
    Name(&'a str, Role),
    Stop,
    Border,
}

enum Step<'t, 'a> {
    Visit(Node<'t>, Role),
    Say(Word<'a>),
}

/// A node's child, with the name of its field or an empty one.
pub type Child<'t> = (&'t str, Node<'t>);

/// Empty for a language with no grammar.
pub fn words(source: &Source) -> Vec<Word<'_>> {
    let Some(syntax) = source.syntax() else { return Vec::new() };
    let mut walk = Walk { syntax: &syntax, steps: vec![Step::Visit(syntax.root(), Role::Value)] };
    let mut words = Vec::new();
    while let Some(step) = walk.steps.pop() {
        match step {
            Step::Say(word) => words.push(word),
            Step::Visit(node, role) => {
                let earlier = walk.steps.len();
                walk.unfold(node, role);
                walk.steps[earlier..].reverse();
            }
        }
    }
    words.push(Word { meaning: Meaning::Border, bytes: 0..0 });
    words
}

pub struct Walk<'t, 'a> {
    pub syntax: &'t Syntax<'a>,
    /// A stack in place of recursion, so that deep nesting is safe.
    steps: Vec<Step<'t, 'a>>,
}

impl<'t, 'a> Walk<'t, 'a> {
    /// Adds the steps that `node` comes to, in reading order.
    fn unfold(&mut self, node: Node<'t>, role: Role) {
        let (name, text) = (node.kind(), self.syntax.text(node));
        match kinds::of(name, node.is_named()) {
            Kind::Silent => {}
            _ if text.is_empty() => {}
            Kind::Text => self.text(node, text),
            Kind::Number => self.number(node, text),
            Kind::Name => self.say(Meaning::Name(text, kinds::role_of_name(name, role)), node),
            _ if node.child_count() == 0 => self.say(Meaning::Fixed(kinds::spelling(text)), node),
            kind => self.unfold_parent(node, kind, role),
        }
    }

    fn unfold_parent(&mut self, node: Node<'t>, kind: Kind, role: Role) {
        let mut cursor = node.walk();
        let mut children: Vec<Child<'t>> = Vec::new();
        let mut more = cursor.goto_first_child();
        while more {
            let (field, child) = (cursor.field_name().unwrap_or_default(), cursor.node());
            if !child.is_extra() || child.is_error() {
                children.push((field, child));
            }
            more = cursor.goto_next_sibling();
        }
        match kind {
            _ if self.counted_loop(node).is_some() => {}
            Kind::Function => self.function(node, role, &children),
            _ if node.kind() == "arrow_function"
                && children.iter().any(|(_, body)| body.kind() == "statement_block") =>
            {
                self.function(node, role, &children);
            }
            Kind::Statement if self.does_nothing(&children) => {}
            Kind::Statement => self.statement(node, &children),
            Kind::Declaration => self.declaration(node, role, &children),
            Kind::Update => self.update(node, &children),
            Kind::Operation => self.operation(node, &children),
            _ => self.children(node, role, &children),
        }
    }

    fn function(&mut self, node: Node<'t>, role: Role, children: &[Child<'t>]) {
        self.mark(Meaning::Border);
        self.children(node, role, children);
        self.mark(Meaning::Border);
    }

    pub fn children(&mut self, parent: Node<'t>, role: Role, children: &[Child<'t>]) {
        for &(field, child) in children {
            // A block marks where a header such as `for x in xs` ends, whether it has braces or not.
            if matches!(field, "body" | "consequence") {
                self.mark(Meaning::Stop);
            }
            let own_member = || matches!(self.syntax.field(parent, "object"), Some("self" | "this"));
            if let Some(role) = kinds::role_of_child(parent.kind(), field, role, own_member) {
                self.visit(child, role);
            }
            // Python's `else` is ended by its body, or is part of an expression.
            if child.kind() == "else"
                && parent.kind() != "conditional_expression"
                && parent.child_by_field_name("body").is_none()
            {
                self.mark(Meaning::Stop);
            }
        }
    }

    /// A lone `;`, a lone string, such as a docstring, or a branch or loop that is never entered.
    fn does_nothing(&self, children: &[Child<'t>]) -> bool {
        let is_never = |&(field, child): &Child<'t>| {
            field == "condition"
                && matches!(self.syntax.text(child).trim_matches(['(', ')', ' ']), "0" | "false" | "False")
        };
        match children {
            [(_, only)] if only.kind() == ";" => true,
            [(_, only)] | [(_, only), (_, _)] if kinds::of(only.kind(), only.is_named()) == Kind::Text => true,
            [(_, first), ..] if matches!(first.kind(), "if" | "while") => {
                children.iter().any(is_never) && children.iter().all(|(field, _)| *field != "alternative")
            }
            _ => false,
        }
    }

    pub fn visit(&mut self, node: Node<'t>, role: Role) {
        self.steps.push(Step::Visit(node, role));
    }

    /// C's grammar takes the sign of `-1` for part of the number, but not that of `- 1`.
    fn number(&mut self, node: Node<'t>, text: &'a str) {
        let digits = text.trim_start_matches('-');
        if digits != text {
            self.say(Meaning::Fixed("-"), node);
        }
        self.say(Meaning::Fixed(if matches!(digits, "0" | "1") { digits } else { "2" }), node);
    }

    /// A literal, and the variables between braces in it, as in `f"{total}"`.
    fn text(&mut self, node: Node<'t>, text: &'a str) {
        self.say(Meaning::Fixed("\"\""), node);
        for name in in_braces(text).filter(|word| !word.starts_with(|letter: char| letter.is_ascii_digit())) {
            self.say(Meaning::Name(name, Role::Value), node);
        }
    }

    pub fn say(&mut self, meaning: Meaning<'a>, node: Node<'t>) {
        self.steps.push(Step::Say(Word { meaning, bytes: node.byte_range() }));
    }

    pub fn mark(&mut self, meaning: Meaning<'a>) {
        self.steps.push(Step::Say(Word { meaning, bytes: 0..0 }));
    }
}
