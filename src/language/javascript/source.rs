//! Reads a JavaScript submission for its kind of module and for the names that it defines.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::language::outline::{Definition, Outline, Parameter};
use crate::language::syntax::{Edit, Syntax, apply, children, first_word, parameters, returns_nothing};

/// The name that [`name_default`] gives to a default export.
const DEFAULT_EXPORT: &str = "judgeDefault";

/// Where a file can put a function without giving it a name.
pub const UNNAMED: [&str; 2] = ["module.exports", DEFAULT_EXPORT];

const FUNCTIONS: [&str; 6] = [
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
];

/// Those that `harness.cjs` stands in for.
const PACKAGES: [&str; 4] =
    ["lodash", "@datastructures-js/priority-queue", "@datastructures-js/queue", "@datastructures-js/deque"];

/// The types in a JSDoc comment, by the name of the parameter. The result's is under `None`.
type Tags<'a> = HashMap<Option<&'a str>, &'a str>;

pub struct Source<'a> {
    text: &'a str,
    syntax: Syntax<'a>,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self { text, syntax: Syntax::parse(tree_sitter_javascript::LANGUAGE, text) }
    }

    /// Whether it has syntax that only a module may have: `import`, `export`, or `await` outside any function.
    pub fn is_module(&self) -> bool {
        let mut function_end = 0;
        self.syntax.nodes().any(|node| {
            if FUNCTIONS.contains(&node.kind()) {
                function_end = function_end.max(node.end_byte());
            }
            match node.kind() {
                "import_statement" | "export_statement" => true,
                "meta_property" => self.syntax.text(node).starts_with("import"),
                "await" => node.start_byte() >= function_end,
                _ => false,
            }
        })
    }

    /// Where the first top-level statement starts that reads a file, as a leftover driver reads stdin.
    pub fn start_of_driver(&self) -> Option<usize> {
        let reads = |node: &Node<'_>| node.kind() != "comment" && self.syntax.text(*node).contains("readFileSync(");
        children(self.syntax.root()).into_iter().find(reads).map(|statement| statement.start_byte())
    }

    /// The text with the edits that a harness needs. No line moves.
    pub fn for_harness(&self) -> String {
        let edits = children(self.syntax.root()).into_iter().filter_map(|statement| {
            let (bytes, code) = match statement.kind() {
                "export_statement" => name_default(statement),
                "import_statement" => self.require_package(statement),
                _ => None,
            }?;
            let line_breaks = "\n".repeat(self.text[bytes.clone()].matches('\n').count());
            Some((bytes, code + &line_breaks))
        });
        apply(self.text, edits.collect())
    }

    /// Turns an import of a package that the harness stands in for into a `require`, which the harness can answer.
    fn require_package(&self, import: Node<'_>) -> Option<Edit> {
        let quoted = self.syntax.field(import, "source")?;
        if import.has_error() || !PACKAGES.contains(&quoted.trim_matches(['"', '\''])) {
            return None;
        }
        let property = |specifier: Node<'_>| {
            let name = self.syntax.field(specifier, "name")?;
            Some(format!("{name}: {}", self.syntax.field(specifier, "alias").unwrap_or(name)))
        };
        let pattern = |binding: Node<'_>| match binding.kind() {
            "identifier" => Some(self.syntax.text(binding).to_owned()),
            "namespace_import" => Some(self.syntax.text(*children(binding).last()?).to_owned()),
            "named_imports" => {
                let properties: Vec<String> = children(binding).into_iter().filter_map(property).collect();
                Some(format!("{{ {} }}", properties.join(", ")))
            }
            _ => None,
        };
        let clause = children(import).into_iter().filter(|child| child.kind() == "import_clause");
        let patterns = clause.flat_map(children).filter_map(pattern);
        let code: String = patterns.map(|pattern| format!("const {pattern} = judgeRequire({quoted});")).collect();
        Some((import.byte_range(), format!(";{code}")))
    }

    /// The top-level definitions. An owner, or a name without one, is an expression that reaches it.
    pub fn outline(&self) -> Outline<'a> {
        let mut outline = Outline { has_error: self.syntax.root().has_error(), ..Outline::default() };
        for (statement, tags) in self.documented(self.syntax.root()) {
            let node = statement.child_by_field_name("declaration").unwrap_or(statement);
            let part = |node: Node<'_>, field| self.syntax.field(node, field).unwrap_or_default();
            match node.kind() {
                "function_declaration" | "generator_function_declaration" | "class_declaration" => {
                    self.bind(&mut outline, part(node, "name"), node, &tags);
                }
                "export_statement" => {
                    if let Some(value) = node.child_by_field_name("value") {
                        self.bind(&mut outline, DEFAULT_EXPORT, value, &tags);
                    }
                }
                "lexical_declaration" | "variable_declaration" | "expression_statement" => {
                    for child in children(node) {
                        let (name, value) = match child.kind() {
                            "variable_declarator" => ("name", "value"),
                            "assignment_expression" => ("left", "right"),
                            _ => continue,
                        };
                        if let Some(value) = child.child_by_field_name(value) {
                            self.bind(&mut outline, part(child, name), value, &tags);
                        }
                    }
                }
                _ => {}
            }
        }
        outline
    }

    /// Notes that `path`, such as `f` or `Cache.prototype.get`, is given `value`.
    fn bind(&self, outline: &mut Outline<'a>, path: &str, value: Node<'_>, tags: &Tags<'a>) {
        let is_class = matches!(value.kind(), "class" | "class_declaration");
        if is_class || value.kind() == "object" {
            for (member, tags) in self.documented(value.child_by_field_name("body").unwrap_or(value)) {
                let name = ["name", "property", "key"].into_iter().find_map(|field| self.syntax.field(member, field));
                let (name, value) = (name.unwrap_or(self.syntax.text(member)), member.child_by_field_name("value"));
                outline.definitions.push(self.definition(Some(path), name, value.unwrap_or(member), &tags));
            }
        } else {
            let (owner, name) = path.rsplit_once('.').unzip();
            outline.definitions.push(self.definition(owner, name.unwrap_or(path), value, tags));
        }
        let is_function = FUNCTIONS.contains(&value.kind());
        // Any code may add a method to a class, so none is known to be absent.
        if is_class || is_function {
            outline.open_classes.push(path.into());
        }
        if is_function && UNNAMED.contains(&path) {
            outline.unnamed = Some(path.into());
        }
    }

    fn definition(&self, owner: Option<&str>, name: &str, value: Node<'_>, tags: &Tags<'a>) -> Definition<'a> {
        let named = Definition::named(owner.map(|owner| owner.trim_end_matches(".prototype")), name);
        if !FUNCTIONS.contains(&value.kind()) {
            return named;
        }
        let parameter = |node| {
            let name = first_word(self.syntax.text(node));
            Parameter { name, ty: name.and(tags.get(&name).copied()).unwrap_or_default().into() }
        };
        let implied = || if returns_nothing(value, &FUNCTIONS) { "void" } else { "" };
        Definition {
            is_function: true,
            params: value
                .child_by_field_name("parameter")
                .into_iter()
                .chain(parameters(value))
                .map(parameter)
                .collect(),
            returns: tags.get(&None).copied().unwrap_or_else(implied).into(),
            body: self.syntax.field(value, "body"),
            ..named
        }
    }

    /// The children of a file, a class or an object, each with the tags of the comment just before it.
    fn documented<'t>(&self, parent: Node<'t>) -> impl Iterator<Item = (Node<'t>, Tags<'a>)> {
        let mut comment = "";
        children(parent).into_iter().map(move |node| {
            let own = if node.kind() == "comment" { self.syntax.text(node) } else { "" };
            (node, std::mem::replace(&mut comment, own).rsplit('@').filter_map(tag).collect())
        })
    }
}

/// From `param {number} n` or `return {number}`.
fn tag(text: &str) -> Option<(Option<&str>, &str)> {
    let (kind, rest) = text.split_once('{')?;
    let (ty, name) = rest.split_once('}')?;
    match kind.trim_end().trim_end_matches('s') {
        "param" => Some((Some(first_word(name.trim_start_matches(' '))?), ty)),
        "return" => Some((None, ty)),
        _ => None,
    }
}

/// Turns `export default VALUE` into a constant that code added after it can reach.
fn name_default(export: Node<'_>) -> Option<Edit> {
    let keywords = export.start_byte()..export.child_by_field_name("value")?.start_byte();
    Some((keywords, format!("const {DEFAULT_EXPORT} = ")))
}
