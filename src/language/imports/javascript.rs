//! `require("./helper")` and `import` in JavaScript.

use tree_sitter::Node;

use super::{Import, Imports, Module};
use crate::language::adapter::Bundle;
use crate::language::syntax::Syntax;

pub struct Requires;

impl Imports for Requires {
    fn imports(&self, _name: &str, text: &str) -> Vec<Import> {
        if !text.contains("require") && !text.contains("import") && !text.contains("from") {
            return Vec::new();
        }
        let syntax = Syntax::parse(tree_sitter_javascript::LANGUAGE, text);
        let import = |node: Node<'_>| {
            let argument = match node.kind() {
                "import_statement" | "export_statement" => node.child_by_field_name("source")?,
                "call_expression" if matches!(syntax.field(node, "function")?, "require" | "import") => {
                    node.child_by_field_name("arguments")?.named_child(0)?
                }
                _ => return None,
            };
            let path = local_path(syntax.text(argument))?;
            Some(Import::beside(["", ".js", "/index.js"].map(|ending| format!("{path}{ending}"))))
        };
        syntax.nodes().filter_map(import).collect()
    }

    fn is_program(&self, text: &str) -> bool {
        let syntax = Syntax::parse(tree_sitter_javascript::LANGUAGE, text);
        let only_defines = |statement: Node<'_>| match statement.kind() {
            "expression_statement" => {
                statement.named_child(0).is_some_and(|inner| matches!(inner.kind(), "assignment_expression" | "string"))
            }
            "comment" | "hash_bang_line" | "empty_statement" | "import_statement" | "export_statement" => true,
            kind => kind.ends_with("_declaration"),
        };
        !syntax.root().named_children(&mut syntax.root().walk()).all(only_defines)
    }

    /// Before version 20.19, Node takes a `.js` file for a module only on the word of a `package.json`.
    fn complete(&self, bundle: &mut Bundle, modules: &[&Module]) {
        let mut plain = modules.iter().filter(|module| module.name.ends_with(".js")).peekable();
        if plain.peek().is_some() && plain.all(|module| exports(&module.text)) {
            bundle.files.push(("package.json".into(), r#"{"type":"module"}"#.into()));
        }
    }

    fn is_checked_apart(&self) -> bool {
        true
    }
}

/// The path that the code of an argument gives, if it starts at the file's folder. Others name libraries.
fn local_path(argument: &str) -> Option<String> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let Some((_, rest)) = argument.split_once("__dirname") else {
        let path = argument.trim_matches(QUOTES);
        return matches!(path.split('/').next(), Some("." | "..")).then(|| path.to_owned());
    };
    // Literals follow it in a template, or are joined or added to it.
    let (rest, outside) = rest.strip_prefix('}').map_or((rest, 1), |template| (template, 0));
    Some(rest.split(QUOTES).skip(outside).step_by(2).fold(".".to_owned(), |path, step| format!("{path}/{step}")))
}

fn exports(text: &str) -> bool {
    Syntax::parse(tree_sitter_javascript::LANGUAGE, text).nodes().any(|node| node.kind() == "export")
}
