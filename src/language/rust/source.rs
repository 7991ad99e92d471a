//! Reads what a Rust file defines, and readies it to be included in the harness's crate.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::language::outline::{Definition, MAX_PATH, Outline, Parameter, WrittenType};
use crate::language::syntax::{Syntax, blank, children};
use crate::text::names::identifiers;

#[derive(Debug, Default)]
pub struct Source<'a> {
    pub outline: Outline<'a>,
    /// The path of each struct, enum and type alias.
    pub types: Vec<String>,
    /// The file with its `main` renamed, and without what only a crate's first lines may hold. No line moves.
    pub text: String,
    /// The inner attributes that matter to the build.
    pub crate_attributes: Vec<&'a str>,
    /// The paths of the structs that have fields.
    stateful: Vec<String>,
    /// The names that the file's top level defines or imports.
    bound: HashSet<&'a str>,
    identifiers: HashSet<&'a str>,
}

/// Where a file is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// At the root of our crate, which has no features.
    Alone,
    Project,
}

impl<'a> Source<'a> {
    pub fn read(text: &'a str, home: Home) -> Self {
        let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, text);
        let identifiers = syntax.nodes().filter(|node| matches!(node.kind(), "identifier" | "type_identifier"));
        let mut source = Self {
            text: text.into(),
            outline: Outline { checks_arity: true, has_error: syntax.root().has_error(), ..Outline::default() },
            identifiers: identifiers.map(|node| syntax.text(node)).collect(),
            ..Self::default()
        };
        let (imports, others): (Vec<_>, Vec<_>) =
            compiled_items(&syntax, syntax.root(), home).into_iter().partition(|item| item.kind() == "use_declaration");
        source.bound.extend(others.iter().filter_map(|item| syntax.field(*item, "name")));
        for path in imports.iter().filter_map(|import| import.child_by_field_name("argument")) {
            source.read_import(&syntax, path);
        }
        source.root_paths(others);
        // Last to first, so that an edit moves nothing that is still to be edited.
        let mut is_at_end = true;
        for item in children(syntax.root()).into_iter().rev() {
            is_at_end &= item.is_extra();
            source.make_includable(&syntax, item, is_at_end);
        }
        let mut modules = vec![(syntax.root(), String::new())];
        while let Some((body, module)) = modules.pop() {
            for item in compiled_items(&syntax, body, home) {
                let path = format!("{module}{}", syntax.field(item, "name").unwrap_or_default());
                match (item.kind(), item.child_by_field_name("body")) {
                    ("mod_item", Some(body)) if path.len() < MAX_PATH => modules.push((body, path + "::")),
                    ("struct_item" | "enum_item" | "type_item", body) => {
                        if body.is_some_and(|fields| children(fields).iter().any(|field| !field.is_extra())) {
                            source.stateful.push(path.clone());
                        }
                        source.types.push(path);
                    }
                    ("function_item", _) => source.outline.definitions.extend(function(&syntax, item, &module, None)),
                    ("impl_item", Some(body)) => {
                        let owner = syntax.field(item, "type").and_then(|ty| ty.split('<').next());
                        let is_at_root = home == Home::Alone && module.is_empty();
                        let owner = owner.map(|path| if is_at_root { from_root(path) } else { path });
                        let methods = compiled_items(&syntax, body, home).into_iter();
                        source
                            .outline
                            .definitions
                            .extend(methods.filter_map(|item| function(&syntax, item, &module, owner)));
                    }
                    _ => {}
                }
            }
        }
        // An `impl` in a module may be for a type from outside it.
        for function in &mut source.outline.definitions {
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

    /// People who keep their solutions in one crate import from it what LeetCode, and the harness, would define.
    fn read_import(&mut self, syntax: &Syntax<'a>, path: Node<'_>) {
        let (text, names) = (syntax.text(path), imported_names(syntax, path));
        let is_provided = |name: &&str| matches!(*name, "*" | "Solution" | "ListNode" | "TreeNode" | "Node");
        let leads_nowhere = |rest: &str| {
            // In `crate::Node::*`, the name is a step on the way to the variants of the file's own enum.
            let is_ours = |first: &str| is_provided(&first) && !rest.contains(&format!("{first}::"));
            identifiers(rest).next().is_none_or(|first| is_ours(first) || !self.bound.contains(first))
        };
        let is_from_crate = text.strip_prefix("crate::").is_some_and(leads_nowhere) && names.iter().any(is_provided);
        if is_from_crate || text.starts_with("super::") {
            // An import of nothing is still an item, so its attributes do not pass to the next one.
            blank(&mut self.text, path.byte_range());
            self.text.replace_range(path.start_byte()..path.start_byte() + 2, "{}");
        } else {
            self.bound.extend(names);
            self.bound.extend(text.contains("atomic::*").then_some("Ordering"));
        }
    }

    /// At a crate's root, what the file's project had above it is beside it.
    fn root_paths(&mut self, mut pending: Vec<Node<'_>>) {
        while let Some(node) = pending.pop() {
            match node.kind() {
                "super" if !node.is_missing() => self.text.replace_range(node.byte_range(), "crate"),
                "mod_item" => {}
                _ => pending.extend(children(node)),
            }
        }
    }

    fn make_includable(&mut self, syntax: &Syntax<'a>, item: Node<'_>, is_at_end: bool) {
        let text = syntax.text(item);
        let has = |field| item.child_by_field_name(field).is_some();
        match (item.kind(), item.child_by_field_name("name")) {
            ("function_item", Some(name)) if syntax.text(name) == "main" => self.text.insert(name.end_byte(), '_'),
            ("inner_attribute_item" | "shebang", _) => {
                // Others ask for a nightly compiler or for stricter lints, or make no sense in a program.
                if text.starts_with("#![allow") || text.starts_with("#![recursion_limit") {
                    self.crate_attributes.push(text);
                }
                blank(&mut self.text, item.byte_range());
            }
            // LeetCode's code for a class ends in a doc comment, which is an error with no item after it.
            ("line_comment" | "block_comment", _) if has("inner") || (has("outer") && is_at_end) => {
                blank(&mut self.text, item.start_byte() + 2..item.start_byte() + 3);
            }
            _ => {}
        }
    }
}

fn from_root(path: &str) -> &str {
    path.trim_start_matches("crate::").trim_start_matches("super::")
}

/// The names that a `use` brings in, with `*` for a glob.
fn imported_names<'a>(syntax: &Syntax<'a>, path: Node<'_>) -> Vec<&'a str> {
    let last_step = |path| syntax.field(path, "name").unwrap_or(syntax.text(path));
    let (mut names, mut pending) = (Vec::new(), vec![(path, "")]);
    while let Some((path, module)) = pending.pop() {
        match path.kind() {
            "use_list" => pending.extend(children(path).into_iter().map(|item| (item, module))),
            "scoped_use_list" => {
                let module = path.child_by_field_name("path").map_or(module, last_step);
                pending.extend(path.child_by_field_name("list").map(|list| (list, module)));
            }
            "use_as_clause" => names.extend(syntax.field(path, "alias")),
            "use_wildcard" => names.push("*"),
            "self" => names.push(module),
            _ => names.push(last_step(path)),
        }
    }
    names
}

/// The items in a body, but for those that an attribute plainly leaves out.
fn compiled_items<'t>(syntax: &Syntax<'_>, body: Node<'t>, home: Home) -> Vec<Node<'t>> {
    let mut is_left_out = false;
    let mut items = children(body);
    items.retain(|item| {
        if item.kind() == "attribute_item" {
            let attribute = syntax.text(*item).replace(char::is_whitespace, "");
            is_left_out |= matches!(&*attribute, "#[test]" | "#[cfg(test)]" | "#[cfg(not(ONLINE_JUDGE))]")
                || (home == Home::Alone && attribute.starts_with("#[cfg(feature="));
        }
        item.kind() != "attribute_item" && !item.is_extra() && !std::mem::take(&mut is_left_out)
    });
    items
}

fn function<'a>(syntax: &Syntax<'a>, item: Node<'_>, module: &str, owner: Option<&str>) -> Option<Definition<'a>> {
    let (mut receiver, mut params) = (None, Vec::new());
    for param in children(item.child_by_field_name("parameters")?) {
        let name = syntax.field(param, "pattern");
        match param.child_by_field_name("type").map(|ty| written(syntax, ty)) {
            Some(ty) if name == Some("self") => receiver = Some(ty),
            Some(ty) => params.push(Parameter { name, ty }),
            None if param.kind() != "self_parameter" => {}
            None => receiver = Some(WrittenType { is_borrowed: syntax.text(param).starts_with('&'), .."Self".into() }),
        }
    }
    Some(Definition {
        module: module.into(),
        is_function: true,
        receiver,
        params,
        returns: item.child_by_field_name("return_type").map(|ty| written(syntax, ty)).unwrap_or_default(),
        is_private: !syntax.text(item).starts_with("pub"),
        body: syntax.field(item, "body"),
        ..Definition::named(owner, syntax.field(item, "name")?.trim_start_matches("r#"))
    })
}

fn written<'a>(syntax: &Syntax<'a>, ty: Node<'_>) -> WrittenType<'a> {
    let target = ty.child_by_field_name("type").filter(|_| ty.kind() == "reference_type");
    WrittenType { is_borrowed: target.is_some(), ..syntax.text(target.unwrap_or(ty)).into() }
}
