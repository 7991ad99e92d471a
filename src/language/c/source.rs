//! Reads what a C or C++ file defines outside its functions' bodies.

use std::collections::HashSet;

use tree_sitter::{Language, Node};

use crate::language::outline::{Definition, MAX_PATH, Outline, Parameter, WrittenType};
use crate::language::syntax::{Syntax, blank, children};

const QUALIFIERS: [&str; 6] = ["const", "volatile", "register", "restrict", "__restrict", "__restrict__"];

#[derive(Debug, Default)]
pub struct Source<'a> {
    pub outline: Outline<'a>,
    /// The structs and classes that have a body.
    pub records: Vec<&'a str>,
    /// Other names for those records.
    pub aliases: Vec<&'a str>,
    /// The file's own variables, types and enumerators.
    pub globals: Vec<&'a str>,
    pub macros: Vec<&'a str>,
    pub has_include: bool,
    identifiers: HashSet<&'a str>,
    doubts_macros: bool,
}

/// Where a declaration stands.
#[derive(Clone, Default)]
struct Scope {
    /// The namespaces and classes around it, each followed by `::`.
    prefix: String,
    in_class: bool,
    is_private: bool,
}

impl<'a> Source<'a> {
    pub fn read(grammar: impl Into<Language>, text: &'a str) -> Self {
        Self::read_with(grammar, text, false)
    }

    /// What `find` makes of this source, or failing that, of one in which any macro may be a header's.
    pub fn find_or_widen<T, E>(
        &self,
        grammar: impl Into<Language>,
        text: &'a str,
        find: impl Fn(&Self) -> Result<T, E>,
    ) -> Result<T, E> {
        find(self).or_else(|unfit| find(&Self::read_with(grammar, text, true)).map_err(|_| unfit))
    }

    fn read_with(grammar: impl Into<Language>, text: &'a str, doubts_macros: bool) -> Self {
        let syntax = Syntax::parse(grammar, text);
        let mut source = Self { doubts_macros, ..Self::default() };
        source.outline.has_error = syntax.root().has_error();
        for node in syntax.nodes() {
            match node.kind() {
                "identifier" | "type_identifier" => drop(source.identifiers.insert(syntax.text(node))),
                "preproc_def" | "preproc_function_def" => source.macros.extend(syntax.field(node, "name")),
                "preproc_include" => source.has_include = true,
                _ => {}
            }
        }
        let mut pending = vec![(syntax.root(), Scope::default())];
        while let Some((node, scope)) = pending.pop() {
            let Some((inner, mut scope)) = source.declare(&syntax, node, scope) else { continue };
            let first = pending.len();
            for child in inner {
                if child.kind() == "access_specifier" {
                    scope.is_private = syntax.text(child) != "public";
                }
                pending.push((child, scope.clone()));
            }
            pending[first..].reverse();
        }
        source
    }

    pub fn functions(&self) -> impl Iterator<Item = &Definition<'a>> {
        self.outline.definitions.iter()
    }

    /// Whether the code, and not only a comment or a string, has this name in it.
    pub fn mentions(&self, name: &str) -> bool {
        self.identifiers.contains(name)
    }

    /// Records what `node` declares, and gives the nodes in it that may declare more.
    fn declare<'t>(&mut self, syntax: &Syntax<'a>, node: Node<'t>, scope: Scope) -> Option<(Vec<Node<'t>>, Scope)> {
        let body = || node.child_by_field_name("body").map(children);
        let name = syntax.field(node, "name");
        let prefix = || name.map_or_else(|| scope.prefix.clone(), |name| format!("{}{name}::", scope.prefix));
        match node.kind() {
            _ if scope.prefix.len() > MAX_PATH => None,
            "translation_unit"
            | "declaration_list"
            | "template_declaration"
            | "linkage_specification"
            | "ERROR"
            | "preproc_else" => Some((children(node), scope)),
            "preproc_if" | "preproc_elif" | "preproc_ifdef" => Some((self.live_branches(syntax, node), scope)),
            "namespace_definition" => Some((body()?, Scope { prefix: prefix(), ..scope })),
            "class_specifier" | "struct_specifier" => {
                let (members, name) = (body()?, name?);
                if !scope.in_class {
                    self.records.push(name);
                }
                if children(node).iter().any(|child| child.kind() == "base_class_clause") {
                    self.outline.open_classes.push(format!("{}{name}", scope.prefix));
                }
                Some((
                    members,
                    Scope { prefix: prefix(), in_class: true, is_private: node.kind() == "class_specifier" },
                ))
            }
            // An `enum class` keeps its names to itself.
            "enum_specifier" if node.child(1).is_some_and(|word| matches!(word.kind(), "class" | "struct")) => None,
            "enum_specifier" => Some((body()?, scope)),
            "enumerator" | "alias_declaration" if scope.prefix.is_empty() => {
                self.globals.extend(name);
                self.aliases.extend(name.filter(|_| node.kind() == "alias_declaration"));
                None
            }
            "function_definition" | "declaration" | "field_declaration" | "type_definition" => {
                for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                    self.declare_name(syntax, node, declarator, &scope);
                }
                Some((vec![node.child_by_field_name("type")?], scope))
            }
            _ => None,
        }
    }

    fn declare_name(&mut self, syntax: &Syntax<'a>, declaration: Node<'_>, declarator: Node<'_>, scope: &Scope) {
        let layers: Vec<Node<'_>> = layers(declarator).collect();
        let name = layers.last().map_or("", |innermost| syntax.text(*innermost));
        let Some(params) = layers.iter().rev().find_map(|layer| layer.child_by_field_name("parameters")) else {
            if scope.prefix.is_empty() {
                self.globals.push(name);
                let has_body = declaration.child_by_field_name("type").and_then(|ty| ty.child_by_field_name("body"));
                self.aliases.extend(has_body.filter(|_| declaration.kind() == "type_definition").map(|_| name));
            }
            return;
        };
        // A prototype may be of a library's function, and `Class::method` is declared in its class.
        if (declaration.kind() != "function_definition" && !scope.in_class) || name.contains("::") {
            return;
        }
        let parameter = |node: Node<'_>| {
            let declarator = node.child_by_field_name("declarator");
            let name = declarator.and_then(|outer| self::layers(outer).find(|layer| layer.kind() == "identifier"));
            let ty = WrittenType { stars: declarator.map_or(0, stars), ..syntax.field(node, "type")?.into() };
            (ty.base != "void" || ty.stars > 0).then(|| Parameter { name: name.map(|name| syntax.text(name)), ty })
        };
        let returns = syntax.field(declaration, "type").unwrap_or("int");
        self.outline.definitions.push(Definition {
            module: if scope.in_class { String::new() } else { scope.prefix.clone() },
            is_function: true,
            params: children(params).into_iter().filter_map(parameter).collect(),
            returns: WrittenType { stars: stars(declarator), ..returns.into() },
            is_private: scope.is_private,
            body: syntax.field(declaration, "body"),
            ..Definition::named(scope.prefix.strip_suffix("::").filter(|_| scope.in_class), name)
        });
    }

    /// Leaves out what is plainly not compiled here, such as a node type under `#ifdef LOCAL`.
    fn live_branches<'t>(&self, syntax: &Syntax<'a>, node: Node<'t>) -> Vec<Node<'t>> {
        let alternative = node.child_by_field_name("alternative");
        match self.is_taken(syntax, node) {
            Some(false) => alternative.into_iter().collect(),
            Some(true) => children(node).into_iter().filter(|child| Some(*child) != alternative).collect(),
            None => children(node),
        }
    }

    /// Whether a directive's condition holds, if it is plain enough to tell.
    fn is_taken(&self, syntax: &Syntax<'a>, directive: Node<'_>) -> Option<bool> {
        let is_defined = |name: &str| match name {
            "ONLINE_JUDGE" => Some(true),
            _ if self.doubts_macros || name.starts_with("__") || self.macros.contains(&name) => None,
            // The library's headers define these.
            _ if name.starts_with("_GLIBCXX") || name.ends_with("_MAX") || name.ends_with("_MIN") => None,
            _ => Some(false),
        };
        if let Some(name) = syntax.field(directive, "name") {
            return Some(is_defined(name)? != (directive.child(0)?.kind() == "#ifndef"));
        }
        let condition = directive.child_by_field_name("condition")?;
        let is_negated = condition.kind() == "unary_expression" && syntax.field(condition, "operator") == Some("!");
        let test = if is_negated { condition.child_by_field_name("argument")? } else { condition };
        let holds = match (test.kind(), syntax.text(test)) {
            ("preproc_defined", _) => is_defined(syntax.text(test.named_child(0)?))?,
            ("identifier", name) if !name.contains(char::is_lowercase) => is_defined(name)?,
            (_, "0") => false,
            (_, "1") => true,
            _ => return None,
        };
        Some(holds != is_negated)
    }
}

/// The text without the uses of macros that are empty or a qualifier, as in `IN int *nums`. The grammar would take such
/// a name for the type.
pub fn without_annotations(text: &str) -> String {
    let syntax = Syntax::parse(tree_sitter_c::LANGUAGE, text);
    let is_annotation = |definition: &Node<'_>| {
        let value = syntax.field(*definition, "value").unwrap_or_default();
        let code = value.split_once("//").map_or(value, |(code, _)| code);
        code.split_whitespace().all(|word| QUALIFIERS.contains(&word))
    };
    let definitions = syntax.nodes().filter(|node| node.kind() == "preproc_def").filter(is_annotation);
    let names: HashSet<&str> = definitions.filter_map(|definition| syntax.field(definition, "name")).collect();
    let is_directive: Vec<bool> = text.split('\n').map(|line| line.trim_start().starts_with('#')).collect();
    let mut plain = text.to_owned();
    for node in syntax.nodes().filter(|node| node.kind().ends_with("identifier")) {
        if names.contains(syntax.text(node)) && is_directive.get(node.start_position().row) == Some(&false) {
            blank(&mut plain, node.byte_range());
        }
    }
    plain
}

fn stars(declarator: Node<'_>) -> usize {
    layers(declarator).filter(|layer| layer.kind().contains("pointer") || layer.kind().contains("array")).count()
}

/// A declarator, then each one inside it, down to the name.
fn layers(declarator: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(declarator), |layer| match layer.kind() {
        "reference_declarator" | "parenthesized_declarator" => layer.named_child(0),
        _ => layer.child_by_field_name("declarator"),
    })
}
