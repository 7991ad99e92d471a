//! Reads a Python submission for the names that it defines.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::description::signature::Signature;
use crate::language::outline::{Definition, Outline, Parameter};
use crate::language::syntax::{Syntax, children, first_word, parameters, returns_nothing};
use crate::text::names::letters;

/// The kinds of expression that give no function.
const DATA: &str = "integer float string true false none list tuple set dictionary list_comprehension \
    set_comprehension dictionary_comprehension unary_operator binary_operator";

/// What people call to make a variable's first value.
const DATA_MAKERS: &str = "Counter defaultdict deque dict float int list set str";

pub struct Source<'a> {
    syntax: Syntax<'a>,
}

/// A function, a class or an assigned name.
struct Binding<'a> {
    name: &'a str,
    node: Node<'a>,
    is_decorated: bool,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self { syntax: Syntax::parse(tree_sitter_python::LANGUAGE, text) }
    }

    pub fn outline(&self) -> Outline<'a> {
        self.outline_of(|_| true, |_, _| true)
    }

    /// The outline without what has an asked name, in some spelling, but by the look of it cannot be called so.
    pub fn likely_outline(&self, signature: &Signature) -> Outline<'a> {
        let (methods, is_function) = match signature {
            Signature::Function { function, .. } => (std::slice::from_ref(function), true),
            Signature::Class { methods, .. } => (&methods[..], false),
        };
        let arities: HashMap<_, _> =
            methods.iter().map(|method| (letters(&method.name), method.params.len())).collect();
        // A later class of the same name replaces an earlier one, unless it inherits from it.
        let top = self.bindings(self.syntax.root());
        let fresh = top.iter().filter(|found| found.node.kind() == "class_definition" && !self.has_base(found.node));
        let last: HashMap<_, _> = fresh.map(|class| (class.name, class.node.start_byte())).collect();
        let keeps_class = |class: &Binding<'_>| {
            let members = class.node.child_by_field_name("body").map(|body| self.bindings(body)).unwrap_or_default();
            let constructor = members.iter().rfind(|member| member.name == "__init__");
            let needs_arguments = !class.is_decorated && constructor.is_some_and(|found| !self.may_take(found, 1));
            last.get(class.name).is_none_or(|start| *start <= class.node.start_byte())
                && !(is_function && needs_arguments)
        };
        self.outline_of(keeps_class, |found, is_member| {
            arities.get(&letters(found.name)).is_none_or(|arity| self.may_take(found, arity + usize::from(is_member)))
        })
    }

    /// `keeps` is also told whether a name is in a class.
    fn outline_of(
        &self,
        keeps_class: impl Fn(&Binding<'_>) -> bool,
        keeps: impl Fn(&Binding<'_>, bool) -> bool,
    ) -> Outline<'a> {
        let mut outline = Outline { has_error: self.syntax.root().has_error(), ..Outline::default() };
        for top in self.bindings(self.syntax.root()) {
            let (owner, named) = match top.node.child_by_field_name("body") {
                Some(body) if top.node.kind() == "class_definition" => {
                    if !keeps_class(&top) {
                        continue;
                    }
                    outline.open_classes.extend(self.has_base(top.node).then(|| top.name.into()));
                    (Some(top.name), self.bindings(body))
                }
                _ => (None, vec![top]),
            };
            let kept = named.iter().filter(|found| keeps(found, owner.is_some()));
            outline.definitions.extend(kept.map(|found| self.definition(owner, found)));
        }
        outline
    }

    /// Types come from annotations, or else from a docstring's `:type NAME:` and `:rtype:`.
    fn definition(&self, owner: Option<&str>, &Binding { name, node, .. }: &Binding<'_>) -> Definition<'a> {
        if node.kind() != "function_definition" {
            return Definition::named(owner, name);
        }
        let body = self.syntax.field(node, "body");
        let tag = |line: &'a str| {
            let (tag, rest) = line.trim().strip_prefix(':')?.split_once(':')?;
            Some((tag, rest.split_whitespace().next()?))
        };
        let tags: HashMap<&str, &str> = body.unwrap_or_default().lines().rev().filter_map(tag).collect();
        let typed = |node, field, tag: &str| self.syntax.field(node, field).or_else(|| tags.get(tag).copied());
        let parameter = |node| {
            let name = first_word(self.syntax.text(node))?;
            let ty = typed(node, "type", &format!("type {name}")).unwrap_or_default().into();
            (owner.is_none() || !["self", "cls"].contains(&name)).then_some(Parameter { name: Some(name), ty })
        };
        let implied = || if returns_nothing(node, &["function_definition"]) { "None" } else { "" };
        Definition {
            is_function: true,
            params: parameters(node).into_iter().filter_map(parameter).collect(),
            returns: typed(node, "return_type", "rtype").unwrap_or_else(implied).into(),
            is_private: name.starts_with('_') && name != "__init__",
            body,
            ..Definition::named(owner, name)
        }
    }

    fn has_base(&self, class: Node<'_>) -> bool {
        self.syntax.field(class, "superclasses").is_some_and(|bases| !matches!(bases, "()" | "(object)"))
    }

    /// Whether it may be a function that takes this many arguments, `self` among them.
    fn may_take(&self, found: &Binding<'_>, count: usize) -> bool {
        match found.node.kind() {
            "class_definition" => false,
            "assignment" => {
                found.node.child_by_field_name("right").is_some_and(|value| !self.is_data(found.name, value))
            }
            _ if found.is_decorated => true,
            _ => {
                let parameters = parameters(found.node);
                let is_starred = |parameter: &Node<'_>| self.syntax.text(*parameter).starts_with('*');
                let named = || {
                    parameters.iter().filter(|node| node.kind() == "identifier" || node.kind().ends_with("_parameter"))
                };
                let required = named().filter(|node| !node.kind().contains("default")).count();
                parameters.iter().any(is_starred) || (required..=named().count()).contains(&count)
            }
        }
    }

    fn is_data(&self, variable: &str, value: Node<'_>) -> bool {
        let Some(callee) = self.syntax.field(value, "function").and_then(|path| path.rsplit('.').next()) else {
            return DATA.split(' ').any(|kind| kind == value.kind());
        };
        // A leftover driver keeps a result, as in `twoSum = two_sum(nums, 9)`.
        let is_result = letters(callee) == letters(variable) && self.syntax.field(value, "arguments") != Some("()");
        is_result || DATA_MAKERS.split(' ').any(|maker| maker == callee)
    }

    /// Those directly in a module or a class.
    fn bindings<'t>(&'t self, block: Node<'t>) -> Vec<Binding<'t>> {
        let binding = |statement: Node<'t>| {
            let node = match statement.kind() {
                "decorated_definition" => statement.child_by_field_name("definition")?,
                "expression_statement" => statement.named_child(0)?,
                _ => statement,
            };
            let name = match node.kind() {
                "function_definition" | "class_definition" => self.syntax.field(node, "name"),
                "assignment" => self.syntax.field(node, "left"),
                _ => None,
            };
            Some(Binding { name: name?, node, is_decorated: statement.kind() == "decorated_definition" })
        };
        children(block).into_iter().filter_map(binding).collect()
    }
}
