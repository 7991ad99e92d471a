//! `import helper` and `from package import helper` in Python.

use tree_sitter::Node;

use super::{Import, Imports, MAX_MODULES, Module};
use crate::language::adapter::Bundle;
use crate::language::syntax::{Syntax, children};

/// The standard library's modules, and the packages that solutions use. A file of such a name never stands in for one.
const LIBRARY: &str = include_str!("python_library.txt");

/// Statements that only define things.
const DEFINITIONS: [&str; 9] = [
    "comment",
    "class_definition",
    "decorated_definition",
    "function_definition",
    "future_import_statement",
    "import_from_statement",
    "import_statement",
    "pass_statement",
    "type_alias_statement",
];

/// Functions that import the module which a string names.
const IMPORTERS: [&str; 3] = ["__import__", "import_module", "importlib.import_module"];

pub struct Modules;

impl Imports for Modules {
    fn imports(&self, name: &str, text: &str) -> Vec<Import> {
        let is_package = name.ends_with("/__init__.py");
        if !text.contains("import") && !is_package {
            return Vec::new();
        }
        let syntax = Syntax::parse(tree_sitter_python::LANGUAGE, text);
        let mut modules = Vec::new();
        for node in syntax.nodes() {
            let strings = |field: &str| {
                let items = node.child_by_field_name(field).map(children).unwrap_or_default().into_iter();
                items.filter(|item| item.kind() == "string").map(|item| syntax.text(item).trim_matches(['"', '\'']))
            };
            match node.kind() {
                "import_statement" | "import_from_statement" => {
                    let from = syntax.field(node, "module_name");
                    let separator = if from.is_some_and(|from| !from.ends_with('.')) { "." } else { "" };
                    modules.extend(from.map(str::to_owned));
                    for name in node.children_by_field_name("name", &mut node.walk()) {
                        let name = syntax.field(name, "name").unwrap_or(syntax.text(name));
                        modules.push(format!("{}{separator}{name}", from.unwrap_or_default()));
                    }
                }
                "call" if syntax.field(node, "function").is_some_and(|called| IMPORTERS.contains(&called)) => {
                    modules.extend(strings("arguments").next().map(str::to_owned));
                }
                // `from package import *` imports those of its modules that are listed here.
                "assignment" | "augmented_assignment"
                    if is_package && syntax.field(node, "left") == Some("__all__") =>
                {
                    modules.extend(strings("right").map(|module| format!(".{module}")));
                }
                _ => {}
            }
        }
        modules.iter().flat_map(|dotted| files_on_the_way(dotted)).collect()
    }

    fn is_program(&self, text: &str) -> bool {
        let syntax = Syntax::parse(tree_sitter_python::LANGUAGE, text);
        let only_defines = |statement: Node<'_>| {
            let expression = statement.named_child(0).filter(|_| statement.kind() == "expression_statement");
            DEFINITIONS.contains(&statement.kind())
                || expression.is_some_and(|expression| matches!(expression.kind(), "assignment" | "string"))
                || syntax.text(statement).starts_with("sys.set")
        };
        !syntax.root().named_children(&mut syntax.root().walk()).all(only_defines)
    }

    fn complete(&self, bundle: &mut Bundle, modules: &[&Module]) {
        bundle.sources.extend(modules.iter().map(|module| module.argument()));
    }
}

/// For `a.b`, the files of `a` and of `a.b`. Leading dots go up from the package of the file that asks.
fn files_on_the_way(dotted: &str) -> Vec<Import> {
    let names = dotted.trim_start_matches('.');
    let dots = dotted.len() - names.len();
    if dots == 0 && LIBRARY.split_ascii_whitespace().any(|library| names.split('.').next() == Some(library)) {
        return Vec::new();
    }
    let mut path = "../".repeat(dots.saturating_sub(1)) + ".";
    let step = |name: &str| {
        path = format!("{path}/{name}");
        Import { from_top: dots == 0, ..Import::beside([format!("{path}/__init__.py"), format!("{path}.py")]) }
    };
    names.split('.').filter(|name| !name.is_empty()).take(MAX_MODULES).map(step).collect()
}
