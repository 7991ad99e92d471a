//! Splits a Rust file into the items that can be kept or left out one by one. Tests are left out at once.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use tree_sitter::{Node, Point};

use super::mentions::{Mentions, tokens};
use crate::language::syntax::Syntax;

/// Modules and import lists that are nested deeper are not looked into.
pub const MAX_DEPTH: usize = 32;

/// Other inner attributes make errors of lints, ask for documentation, or make no sense in a program.
const KEPT_INNER_ATTRIBUTES: [&str; 6] =
    ["#![allow", "#![expect", "#![feature", "#![macro_use", "#![recursion_limit", "#![warn"];

const KEPT_MODULE_ATTRIBUTES: [&str; 5] = ["#[allow(", "#[cfg(", "#[expect(", "#[macro_use]", "#[warn("];

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
    pub has_error: bool,
    pub body: Arc<Body>,
    mentions: OnceLock<Mentions>,
}

/// The contents of a module.
#[derive(Debug, Default)]
pub struct Body {
    pub items: Vec<Item>,
    pub declarations: Vec<Declaration>,
    /// Indexes into `declarations`. Under `#[cfg]`, one name may have several.
    pub by_name: HashMap<String, Vec<usize>>,
    /// The declarations with `#[path]` or `#[macro_use]`, which a name alone does not lead to.
    pub marked: Vec<usize>,
    pub defined: HashSet<String>,
    /// For a name, the indexes of the items that it may call for.
    pub called_for: HashMap<String, Vec<usize>>,
    pub for_tests: bool,
}

#[derive(Debug)]
pub struct Item {
    /// With its attributes.
    pub range: Range<usize>,
    pub start: Point,
    /// Whether it has any `pub`.
    pub is_public: bool,
    pub kind: Kind,
    pub mentions: Mentions,
}

#[derive(Debug)]
pub enum Kind {
    /// `members` are other names that call for it: a trait's methods, or what a macro call may define.
    Definition {
        sort: Sort,
        name: String,
        members: Vec<String>,
    },
    /// `header` has the names in the trait and the type.
    Impl {
        header: Vec<String>,
        methods: Vec<String>,
        of_trait: bool,
    },
    Import(Vec<Leaf>),
    /// Kept whenever its module is.
    Always,
}

#[derive(Debug)]
pub enum Sort {
    Function,
    Struct,
    Other,
}

/// One name that is imported. Its `binding` is `*` for a glob and `_` for one with no name.
#[derive(Debug)]
pub struct Leaf {
    pub path: Vec<String>,
    pub binding: String,
}

/// A `mod` item.
#[derive(Debug)]
pub struct Declaration {
    pub name: String,
    pub offset: usize,
    pub start: Point,
    /// Those of its attributes that are kept, on one line.
    pub attributes: String,
    pub visibility: String,
    pub path: Option<String>,
    pub for_tests: bool,
    pub inline: Option<Arc<Body>>,
}

impl File {
    pub fn parse(path: PathBuf, text: String) -> Self {
        let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, &text);
        let (has_error, body) = (syntax.root().has_error(), Arc::new(Body::read(&syntax, syntax.root(), 0)));
        Self { path, has_error, body, text, mentions: OnceLock::new() }
    }

    /// Those of all its code, for a file that is included and so is not split.
    pub fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| {
            let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, &self.text);
            Mentions::of(&syntax, &[syntax.root()])
        })
    }
}

impl Kind {
    /// The names whose mention may make such an item wanted.
    fn names(&self) -> Vec<&String> {
        match self {
            Self::Definition { name, members, .. } => members.iter().chain([name]).collect(),
            Self::Impl { header, methods, .. } => header.iter().chain(methods).collect(),
            Self::Import(leaves) => leaves.iter().map(|leaf| &leaf.binding).collect(),
            Self::Always => Vec::new(),
        }
    }
}

impl Body {
    /// Whether an item is an `impl` whose type and trait are both from other modules.
    pub fn is_foreign_impl(&self, item: &Item) -> bool {
        matches!(&item.kind, Kind::Impl { header, .. } if !header.iter().any(|name| self.defined.contains(name)))
    }

    fn read(syntax: &Syntax<'_>, block: Node<'_>, depth: usize) -> Self {
        let (mut body, mut made_by) = (Self::default(), HashMap::new());
        for nodes in items(block) {
            let (node, attributes) = nodes.split_last().expect("an item has a node");
            let attributes: Vec<String> = attributes.iter().map(|node| squeezed(syntax, *node)).collect();
            let for_tests = attributes.iter().any(|attribute| is_for_tests(attribute));
            let visibility = node.child(0).filter(|first| first.kind() == "visibility_modifier");
            if node.kind() == "mod_item" && !node.has_error() && depth < MAX_DEPTH {
                let (name, index) = (name_of(syntax, *node), body.declarations.len());
                let path = nodes.iter().zip(&attributes).find(|(_, attribute)| attribute.starts_with("#[path="));
                let path = path.and_then(|(node, _)| syntax.text(*node).split('"').nth(1)).map(str::to_owned);
                let is_kept = |text: &&String| KEPT_MODULE_ATTRIBUTES.iter().any(|kept| text.starts_with(kept));
                let attributes: String = attributes.iter().filter(is_kept).map(String::as_str).collect();
                body.by_name.entry(name.clone()).or_default().push(index);
                body.marked.extend((path.is_some() || attributes.contains("#[macro_use]")).then_some(index));
                body.declarations.push(Declaration {
                    offset: node.start_byte(),
                    start: node.start_position(),
                    visibility: visibility.map_or("", |node| syntax.text(node)).replace('\n', " "),
                    inline: node.child_by_field_name("body").map(|list| Arc::new(Self::read(syntax, list, depth + 1))),
                    name,
                    attributes,
                    path,
                    for_tests,
                });
                continue;
            }
            if node.kind() == "inner_attribute_item" {
                let attribute = squeezed(syntax, *node);
                body.for_tests |= is_for_tests(&attribute.replacen('!', "", 1));
                if !KEPT_INNER_ATTRIBUTES.iter().any(|kept| attribute.starts_with(kept)) {
                    continue;
                }
            }
            // Past a syntax error, where an item starts and ends is a guess, so the compiler gets to see it all.
            let kind = match (block.has_error(), for_tests) {
                (true, _) => Kind::Always,
                (_, true) => continue,
                _ => kind_of(syntax, *node, &attributes, &made_by),
            };
            if let Kind::Definition { name, .. } = &kind {
                body.defined.insert(name.clone());
            }
            if node.kind() == "macro_definition" {
                made_by.insert(name_of(syntax, *node), names_made_by(syntax, *node));
            }
            for name in kind.names() {
                body.called_for.entry(name.clone()).or_default().push(body.items.len());
            }
            let end = semicolon_of(*node).unwrap_or(*node).end_byte();
            let (range, start) = (nodes[0].start_byte()..end, nodes[0].start_position());
            let (is_public, mentions) = (visibility.is_some(), Mentions::of(syntax, &nodes));
            body.items.push(Item { range, start, is_public, kind, mentions });
        }
        body
    }
}

/// Each item of a block, after its attributes.
fn items(block: Node<'_>) -> Vec<Vec<Node<'_>>> {
    let is_code = |node: &Node<'_>| node.is_named() && !node.kind().ends_with("_comment") && node.kind() != "shebang";
    let mut nodes: Vec<Node<'_>> = match block.is_error() {
        true => vec![block],
        false => block.children(&mut block.walk()).filter(is_code).collect(),
    };
    nodes.dedup_by(|node, before| semicolon_of(*before) == Some(*node));
    nodes.split_inclusive(|node| node.kind() != "attribute_item").map(<[_]>::to_vec).collect()
}

/// The grammar may take the `;` after a macro call for an item of its own.
fn semicolon_of(node: Node<'_>) -> Option<Node<'_>> {
    (node.kind() == "macro_invocation").then(|| node.next_sibling())?.filter(|next| next.kind() == "empty_statement")
}

/// What a macro's own text defines or implements. One that declares modules gets none, as their files are not read.
fn names_made_by(syntax: &Syntax<'_>, definition: Node<'_>) -> Vec<String> {
    const OPENERS: [&str; 9] = ["const", "enum", "fn", "for", "impl", "static", "struct", "trait", "type"];
    let tokens = tokens(definition);
    if tokens.iter().any(|token| syntax.text(*token) == "mod") {
        return Vec::new();
    }
    let made = tokens.windows(2).filter(|pair| OPENERS.contains(&syntax.text(pair[0])) && is_name(&pair[1]));
    made.map(|pair| unraw(syntax.text(pair[1]))).collect()
}

fn is_name(token: &Node<'_>) -> bool {
    token.kind().ends_with("identifier")
}

fn unraw(name: &str) -> String {
    name.trim_start_matches("r#").to_owned()
}

pub fn compiled_items<'t>(syntax: &Syntax<'_>, block: Node<'t>) -> Vec<Vec<Node<'t>>> {
    let mut items = items(block);
    items.retain(|nodes| !nodes[..nodes.len() - 1].iter().any(|node| is_for_tests(&squeezed(syntax, *node))));
    items
}

fn is_for_tests(attribute: &str) -> bool {
    matches!(attribute, "#[cfg(test)]" | "#[test]" | "#[bench]") || attribute.starts_with("#[cfg(all(test,")
}

fn squeezed(syntax: &Syntax<'_>, node: Node<'_>) -> String {
    syntax.text(node).split_whitespace().collect()
}

fn name_of(syntax: &Syntax<'_>, node: Node<'_>) -> String {
    unraw(syntax.field(node, "name").unwrap_or_default())
}

/// `made_by` has the [`names_made_by`] each macro so far.
fn kind_of(syntax: &Syntax<'_>, node: Node<'_>, attributes: &[String], made_by: &HashMap<String, Vec<String>>) -> Kind {
    let identifiers = |node: Node<'_>| -> Vec<String> {
        tokens(node).into_iter().filter(is_name).map(|token| unraw(syntax.text(token))).collect()
    };
    let members = || -> Vec<String> {
        let inside = node.child_by_field_name("body").map(items).unwrap_or_default();
        inside.iter().map(|nodes| name_of(syntax, nodes[nodes.len() - 1])).collect()
    };
    let definition = |name, members| Kind::Definition { sort: Sort::Other, name, members };
    let named = |sort| Kind::Definition { sort, name: name_of(syntax, node), members: Vec::new() };
    match node.kind() {
        "use_declaration" => {
            let mut leaves = Vec::new();
            read_leaves(syntax, node.child_by_field_name("argument"), &[], &mut leaves);
            Kind::Import(leaves)
        }
        "extern_crate_declaration" => {
            let (name, for_macros) = (name_of(syntax, node), attributes.iter().any(|text| text.contains("macro_use")));
            let bindings = [syntax.field(node, "alias").unwrap_or(&name)].into_iter().chain(for_macros.then_some("_"));
            Kind::Import(bindings.map(|binding| Leaf { path: vec![name.clone()], binding: binding.into() }).collect())
        }
        "impl_item" => {
            let parts = ["trait", "type"].map(|field| node.child_by_field_name(field));
            let header = parts.into_iter().flatten().flat_map(identifiers).collect();
            Kind::Impl { header, methods: members(), of_trait: parts[0].is_some() }
        }
        "trait_item" => definition(name_of(syntax, node), members()),
        "macro_definition" => definition(name_of(syntax, node) + "!", Vec::new()),
        "macro_invocation" | "expression_statement" | "foreign_mod_item" => {
            let mut names = identifiers(node);
            match names.iter().find(|name| !matches!(name.as_str(), "std" | "core")) {
                Some(called) if called == "include" => return Kind::Always,
                called => names.extend(called.and_then(|name| made_by.get(name)).cloned().unwrap_or_default()),
            }
            definition(String::new(), names)
        }
        "function_item" => named(Sort::Function),
        "struct_item" => named(Sort::Struct),
        _ if node.child_by_field_name("name").is_some() => named(Sort::Other),
        _ => Kind::Always,
    }
}

fn read_leaves(syntax: &Syntax<'_>, node: Option<Node<'_>>, prefix: &[String], leaves: &mut Vec<Leaf>) {
    let Some(node) = node.filter(|node| !node.is_extra() && prefix.len() < MAX_DEPTH) else { return };
    let extended = |text: &str| -> Vec<String> {
        let steps = text.split("::").map(|step| step.trim().trim_start_matches("r#"));
        prefix.iter().map(String::as_str).chain(steps).map(str::to_owned).collect()
    };
    let own_path = || extended(syntax.field(node, "path").unwrap_or_default());
    let (mut path, alias) = match node.kind() {
        "scoped_use_list" => return read_leaves(syntax, node.child_by_field_name("list"), &own_path(), leaves),
        // The empty step counts toward the depth.
        "use_list" => {
            let prefix = extended("");
            return node
                .named_children(&mut node.walk())
                .for_each(|one| read_leaves(syntax, Some(one), &prefix, leaves));
        }
        "use_as_clause" => (own_path(), syntax.field(node, "alias")),
        _ => (extended(syntax.text(node)), None),
    };
    path.retain(|step| !step.is_empty());
    path.pop_if(|last| last == "self");
    let binding = alias.map(unraw).or_else(|| path.last().cloned()).unwrap_or_default();
    path.pop_if(|last| last == "*");
    leaves.push(Leaf { path, binding });
}
