//! Reads what a Rust file defines, and readies it to be included in the harness's crate.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::language::syntax::{Syntax, blank, children};

#[derive(Debug, Default)]
pub struct Source<'a> {
    pub functions: Vec<Function<'a>>,
    /// The path of each struct, enum and type alias.
    pub types: Vec<String>,
    /// The file with its `main` renamed, and without what only a crate's first lines may hold. No line moves.
    pub text: String,
    /// The inner attributes that matter to the build.
    pub crate_attributes: Vec<&'a str>,
    pub has_error: bool,
    /// The paths of the structs that have fields.
    stateful: Vec<String>,
    /// The names that the file's top level defines or imports.
    bound: HashSet<&'a str>,
    identifiers: HashSet<&'a str>,
}

#[derive(Debug)]
pub struct Function<'a> {
    /// The path of the type whose `impl` holds it.
    pub owner: Option<String>,
    /// The modules around it, each followed by `::`.
    pub module: String,
    pub name: &'a str,
    pub receiver: Option<Passing>,
    pub params: Vec<Passing>,
}

/// How a function takes one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Owned,
    Borrowed,
    Slice,
    Str,
}

impl<'a> Source<'a> {
    pub fn read(text: &'a str) -> Self {
        let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, text);
        let identifiers = syntax.nodes().filter(|node| matches!(node.kind(), "identifier" | "type_identifier"));
        let mut source = Self {
            text: text.into(),
            has_error: syntax.root().has_error(),
            identifiers: identifiers.map(|node| syntax.text(node)).collect(),
            ..Self::default()
        };
        // Last to first, so that an edit moves nothing that is still to be edited.
        for item in children(syntax.root()).into_iter().rev() {
            source.read_top_level(&syntax, item);
        }
        let mut modules = vec![(syntax.root(), String::new())];
        while let Some((body, module)) = modules.pop() {
            for item in compiled_items(&syntax, body) {
                let path = format!("{module}{}", syntax.field(item, "name").unwrap_or_default());
                match (item.kind(), item.child_by_field_name("body")) {
                    ("mod_item", Some(body)) => modules.push((body, path + "::")),
                    ("struct_item" | "enum_item" | "type_item", body) => {
                        if body.is_some_and(|fields| children(fields).iter().any(|field| !field.is_extra())) {
                            source.stateful.push(path.clone());
                        }
                        source.types.push(path);
                    }
                    ("function_item", _) => source.functions.extend(function(&syntax, item, &module, None)),
                    ("impl_item", Some(body)) => {
                        let owner = syntax.field(item, "type").and_then(|ty| ty.split('<').next());
                        let methods = compiled_items(&syntax, body).into_iter();
                        source.functions.extend(methods.filter_map(|item| function(&syntax, item, &module, owner)));
                    }
                    _ => {}
                }
            }
        }
        // An `impl` in a module may be for a type from outside it.
        for function in &mut source.functions {
            let inside = function.owner.as_ref().map(|owner| format!("{}{owner}", function.module));
            function.owner = inside.filter(|path| source.types.contains(path)).or(function.owner.take());
        }
        source
    }

    /// Whether the code uses `name` with no sign of where it comes from.
    pub fn leaves_unbound(&self, name: &str) -> bool {
        self.identifiers.contains(name) && !self.bound.contains(name) && self.type_path(name).is_none()
    }

    pub fn type_path(&self, name: &str) -> Option<&str> {
        self.types.iter().map(String::as_str).find(|path| path.rsplit("::").next() == Some(name))
    }

    pub fn has_fields(&self, path: &str) -> bool {
        self.stateful.iter().any(|stateful| stateful == path)
    }

    fn read_top_level(&mut self, syntax: &Syntax<'a>, item: Node<'_>) {
        let text = syntax.text(item);
        let name = item.child_by_field_name("name");
        self.bound.extend(name.map(|name| syntax.text(name)));
        match (item.kind(), name) {
            ("function_item", Some(name)) if syntax.text(name) == "main" => self.text.insert(name.end_byte(), '_'),
            ("inner_attribute_item" | "shebang", _) => {
                // Others ask for a nightly compiler or for stricter lints, or make no sense in a program.
                if text.starts_with("#![allow") || text.starts_with("#![recursion_limit") {
                    self.crate_attributes.push(text);
                }
                blank(&mut self.text, item.byte_range());
            }
            ("line_comment" | "block_comment", _) if item.child_by_field_name("inner").is_some() => {
                blank(&mut self.text, item.start_byte() + 2..item.start_byte() + 3);
            }
            ("use_declaration", _) if is_from_own_project(syntax.field(item, "argument").unwrap_or_default()) => {
                blank(&mut self.text, item.byte_range());
            }
            ("use_declaration", _) => {
                // A name that is followed by `::` is only a step on the way.
                let names =
                    text.split([' ', '\n', '\t', ',', '{', '}', ';']).filter_map(|path| path.rsplit("::").next());
                self.bound.extend(names);
                self.bound.extend(text.split("::{self").filter_map(|path| path.rsplit([':', ' ', '{']).next()));
                self.bound.extend(text.contains("atomic::*").then_some("Ordering"));
            }
            _ => {}
        }
    }
}

/// People who keep their solutions in one crate import from it what LeetCode, and the harness, would define.
fn is_from_own_project(path: &str) -> bool {
    path.starts_with("super::")
        || matches!(path, "crate::*" | "crate::Solution" | "crate::ListNode" | "crate::TreeNode" | "crate::Node")
}

/// The items in a body, but for those under `#[cfg(test)]`.
fn compiled_items<'t>(syntax: &Syntax<'_>, body: Node<'t>) -> Vec<Node<'t>> {
    let mut is_for_tests = false;
    let mut items = children(body);
    items.retain(|item| {
        if item.kind() == "attribute_item" || item.is_extra() {
            is_for_tests |= syntax.text(*item) == "#[cfg(test)]";
            return false;
        }
        !std::mem::take(&mut is_for_tests)
    });
    items
}

fn function<'a>(syntax: &Syntax<'a>, item: Node<'_>, module: &str, owner: Option<&str>) -> Option<Function<'a>> {
    let (mut receiver, mut params) = (None, Vec::new());
    for param in children(item.child_by_field_name("parameters")?) {
        match param.child_by_field_name("type").map(|ty| passing(syntax, ty)) {
            Some(passing) if syntax.field(param, "pattern") == Some("self") => receiver = Some(passing),
            Some(passing) => params.push(passing),
            None if param.kind() != "self_parameter" => {}
            None if syntax.text(param).starts_with('&') => receiver = Some(Passing::Borrowed),
            None => receiver = Some(Passing::Owned),
        }
    }
    let name = syntax.field(item, "name")?.trim_start_matches("r#");
    Some(Function { owner: owner.map(Into::into), module: module.into(), name, receiver, params })
}

fn passing(syntax: &Syntax<'_>, ty: Node<'_>) -> Passing {
    match ty.child_by_field_name("type").filter(|_| ty.kind() == "reference_type") {
        None => Passing::Owned,
        Some(target) if target.kind() == "array_type" => Passing::Slice,
        Some(target) if syntax.text(target) == "str" => Passing::Str,
        Some(_) => Passing::Borrowed,
    }
}
