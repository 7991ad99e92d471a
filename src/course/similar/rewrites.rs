//! Reads alike what can be written in several ways, so that rewriting one as another hides nothing.

use tree_sitter::Node;

use super::kinds::{self, Kind, Role};
use super::walk::{Child, Meaning, Walk};

const NUMBER: &str = "number";

impl<'t> Walk<'t, '_> {
    /// `for i in range(a, b)` and `for i in a..b` are read as the `while` that they stand for. `None` for other nodes.
    pub fn counted_loop(&mut self, node: Node<'t>) -> Option<()> {
        let (counter, range) = match node.kind() {
            "for_statement" => (node.child_by_field_name("left")?, node.child_by_field_name("right")?),
            "for_expression" => (node.child_by_field_name("pattern")?, node.child_by_field_name("value")?),
            _ => return None,
        };
        let (ends, test) = match range.kind() {
            "call" if self.syntax.field(range, "function") == Some("range") => {
                (range.child_by_field_name("arguments")?, "<")
            }
            "range_expression" => (range, if range.child(1)?.kind() == "..=" { "<=" } else { "<" }),
            _ => return None,
        };
        let (start, end) = match ends.named_child_count() {
            1 => (None, ends.named_child(0)?),
            2 => (ends.named_child(0), ends.named_child(1)?),
            _ => return None,
        };
        let (keyword, body) = (node.child(0)?, node.child_by_field_name("body")?);
        if counter.child_count() > 0 || node.child_by_field_name("alternative").is_some() {
            return None;
        }
        let name = Meaning::Name(self.syntax.text(counter), Role::Value);
        self.say(name, counter);
        self.mark(Meaning::Fixed("="));
        match start {
            Some(start) => self.visit(start, Role::Value),
            None => self.mark(Meaning::Fixed("0")),
        }
        self.mark(Meaning::Stop);
        self.say(Meaning::Fixed("while"), keyword);
        self.mark(name);
        self.mark(Meaning::Fixed(test));
        self.children(node, Role::Value, &[("", end), ("body", body)]);
        for step in [name, Meaning::Fixed("="), name, Meaning::Fixed("+"), Meaning::Fixed("1"), Meaning::Stop] {
            self.mark(step);
        }
        // Rust's loop is an expression, which the statement around it ends.
        if node.kind() == "for_statement" {
            self.mark(Meaning::Stop);
        }
        Some(())
    }

    /// A `for` with three clauses is read as the `while` that it stands for.
    pub fn statement(&mut self, node: Node<'t>, children: &[Child<'t>]) {
        let clauses = |walk: &mut Self, fields: [&str; 2]| {
            for &(_, clause) in children.iter().filter(|(field, _)| fields.contains(field)) {
                walk.visit(clause, Role::Value);
                if clause.is_named() && kinds::of(clause.kind(), true) != Kind::Declaration {
                    walk.mark(Meaning::Stop);
                }
            }
        };
        let (first, last) = (["initializer", "init"], ["update", "increment"]);
        let rest: Vec<_> =
            children.iter().copied().filter(|(field, _)| !first.contains(field) && !last.contains(field)).collect();
        clauses(self, first);
        self.children(node, Role::Value, &rest);
        clauses(self, last);
        self.mark(Meaning::Stop);
    }

    /// `int a = 1, b;` is read as `a = 1;`, so that it makes no difference where a variable is declared, or as what.
    pub fn declaration(&mut self, node: Node<'t>, role: Role, children: &[Child<'t>]) {
        for &(field, child) in children {
            if field == "declarator" || child.kind() == "variable_declarator" {
                let name = child.child_by_field_name("name");
                if child.child_count() > 0 && name.is_none_or(|name| name.byte_range() != child.byte_range()) {
                    self.visit(child, role);
                    self.mark(Meaning::Stop);
                }
            } else if field == "type" && child.child_by_field_name("body").is_some() {
                self.children(node, role, &[("", child)]);
            }
        }
    }

    /// `i++`, `++i` and `i += 1` are all read as `i = i + 1`.
    pub fn update(&mut self, node: Node<'t>, children: &[Child<'t>]) {
        let (target, operator, amount) = match *children {
            [(_, target), (_, operator), (_, amount)] => (target, operator, Some(amount)),
            [(_, operator), (_, target)] if !operator.is_named() => (target, operator, None),
            [(_, target), (_, operator)] => (target, operator, None),
            _ => return self.children(node, Role::Value, children),
        };
        // The target is read twice, so updates within targets would double the work at each level.
        let is_simple = target.descendant_count() < 24
            && !["++", "--", "="].iter().any(|sign| self.syntax.text(target).contains(sign));
        let sign = self.syntax.text(operator);
        if !is_simple || !(amount.is_none() || sign.len() > 1 && sign.ends_with('=')) {
            return self.children(node, Role::Value, children);
        }
        self.visit(target, Role::Value);
        self.say(Meaning::Fixed("="), operator);
        self.visit(target, Role::Value);
        self.say(Meaning::Fixed(sign.get(..sign.len().saturating_sub(1)).unwrap_or(sign)), operator);
        match amount {
            Some(amount) => self.visit(amount, Role::Value),
            None => self.say(Meaning::Fixed("1"), operator),
        }
    }

    /// `a > b` is read as `b < a`, `1 + a` as `a + 1`, and `0 == a` as `a == 0`.
    pub fn operation(&mut self, node: Node<'t>, children: &[Child<'t>]) {
        let [(_, left), (_, operator), (_, right)] = *children else {
            return self.children(node, Role::Value, children);
        };
        let [first, second] = [left, right].map(|operand| self.form(operand));
        let mirrored = match kinds::spelling(self.syntax.text(operator)) {
            ">" => "<",
            ">=" => "<=",
            sign @ ("==" | "!=") if first > second => sign,
            // Other operands stay, since `a += b` is read as `a + b` whatever `b` is.
            sign @ ("+" | "*" | "&" | "|" | "^") if first == NUMBER && second != NUMBER => sign,
            _ => return self.children(node, Role::Value, children),
        };
        self.visit(right, Role::Value);
        self.say(Meaning::Fixed(mirrored), operator);
        self.visit(left, Role::Value);
    }

    /// What operands are sorted by. Neither renaming nor layout changes it.
    fn form(&self, operand: Node<'t>) -> &'t str {
        match kinds::of(operand.kind(), true) {
            Kind::Name => "",
            Kind::Number if self.syntax.text(operand).starts_with('-') => "unary_expression",
            Kind::Number => NUMBER,
            _ => operand.kind(),
        }
    }
}
