//! `import helper` and `from package import helper` in Python.

use tree_sitter::Node;

use super::rules::{Import, Imports, Layout, Linking, Module, Origin};
use crate::language::Language;
use crate::language::adapter::Bundle;
use crate::language::syntax::{Syntax, children};

/// The standard library's modules, and the packages that solutions use. Only a project's own file stands in for one.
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

/// In a dotted name that is looked for.
const MAX_NAMES: usize = 16;

/// Tells `launch.py` the main file's package, on its first line, and then the folders to search.
const PATHS_FILE: &str = "judge_paths.txt";

pub struct Modules;

impl Imports for Modules {
    fn imports(&self, name: &str, text: &str) -> Vec<Import> {
        let is_package = name.rsplit('/').next() == Some("__init__.py");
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
        runs_more_than(text, &["sys.set"])
    }

    fn can_be_driven(&self, text: &str) -> bool {
        !runs_more_than(text, &["sys.set", "if __name__"])
    }

    fn build_files(&self) -> &'static [&'static str] {
        &["pyproject.toml", "setup.py"]
    }

    fn linking(&self) -> Linking {
        Linking::Script
    }

    /// A line that changes `sys.path`, or that prepares to, spells the folder in its literals.
    fn search_hints(&self, text: &str) -> Vec<String> {
        let lines = text.lines().filter(|line| line.contains("sys.path") || line.contains("__file__"));
        let path = |line: &str| {
            let steps = line.split(['"', '\'']).skip(1).step_by(2).flat_map(|literal| literal.split('/'));
            steps.filter(|step| !["", ".", ".."].contains(step)).collect::<Vec<_>>().join("/")
        };
        let lines = lines.filter(|_| text.contains("sys.path")).take(MAX_NAMES);
        lines.map(path).filter(|path| !path.is_empty()).collect()
    }

    fn package_of<'n>(&self, name: &'n str, text: &str, exists: &dyn Fn(&str) -> bool) -> Option<&'n str> {
        let dots =
            |line: &str| Some(line.trim_start().strip_prefix("from ")?.chars().take_while(|sign| *sign == '.').count());
        let levels = text.lines().filter_map(dots).max().unwrap_or(0).max(name.ends_with("/__main__.py").into());
        let folders = name.rmatch_indices('/').map(|(slash, _)| &name[..=slash]).enumerate();
        let packages = folders.take_while(|(level, folder)| *level < levels || exists(&format!("{folder}__init__.py")));
        packages
            .last()
            .map(|(_, folder)| folder)
            .filter(|top| levels > 0 && !name[top.len()..].trim_end_matches(".py").contains('.'))
    }

    fn complete(&self, bundle: &mut Bundle, layout: &Layout<'_>, _: &Language) {
        bundle.sources.extend(layout.modules.iter().filter(|module| module.is_imported).map(Module::argument));
        let search = layout.search.iter().filter(|folder| !folder.is_empty()).map(String::as_str);
        let lines: Vec<&str> = [layout.package.unwrap_or_default()].into_iter().chain(search).collect();
        bundle.files.extend((lines.len() > 1).then(|| (PATHS_FILE.into(), lines.join("\n"))));
    }
}

/// Whether the file has a statement that is no definition, and that starts with none of `harmless`.
fn runs_more_than(text: &str, harmless: &[&str]) -> bool {
    let syntax = Syntax::parse(tree_sitter_python::LANGUAGE, text);
    let only_defines = |statement: Node<'_>| {
        let expression = statement.named_child(0).filter(|_| statement.kind() == "expression_statement");
        DEFINITIONS.contains(&statement.kind())
            || expression.is_some_and(|expression| matches!(expression.kind(), "assignment" | "string"))
            || harmless.iter().any(|start| syntax.text(statement).starts_with(start))
    };
    !syntax.root().named_children(&mut syntax.root().walk()).all(only_defines)
}

/// For `a.b`, the files of `a` and of `a.b`. Leading dots go up from the package of the file that asks.
fn files_on_the_way(dotted: &str) -> Vec<Import> {
    let names = dotted.trim_start_matches('.');
    let dots = dotted.len() - names.len();
    let spare = dots == 0 && LIBRARY.split_ascii_whitespace().any(|library| names.split('.').next() == Some(library));
    let origin = match dots {
        0 if spare => Origin::Start,
        0 => Origin::Searched,
        _ => Origin::Beside,
    };
    let mut path = "../".repeat(dots.saturating_sub(1)) + ".";
    let package = (dots > 0).then(|| Import::beside([format!("{path}/__init__.py")]));
    let step = |name: &str| {
        path = format!("{path}/{name}");
        Import { places: vec![format!("{path}/__init__.py"), format!("{path}.py")], origin, spare }
    };
    package.into_iter().chain(names.split('.').filter(|name| !name.is_empty()).take(MAX_NAMES).map(step)).collect()
}
