//! Other classes in the same folder, or in packages below it, in Java.
//!
//! To `javac`, a `Scanner.java` beside the source would win over `java.util.*`. So every class is spare, and only those
//! that the compiler cannot find are given to it.

use std::collections::BTreeSet;

use super::{Import, Imports, Module};
use crate::language::adapter::Bundle;
use crate::language::syntax::Syntax;

/// Packages that are searched for one name.
const MAX_PACKAGES: usize = 16;

pub struct Classes;

impl Imports for Classes {
    fn imports(&self, _name: &str, text: &str) -> Vec<Import> {
        let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, text);
        let (mut used, mut bound, mut packages, mut imports) = (BTreeSet::new(), BTreeSet::new(), vec![], vec![]);
        let from_top = |places: Vec<String>| Import { places, from_top: true, spare: true };
        for node in syntax.nodes() {
            match node.kind() {
                "type_identifier" => _ = used.insert(syntax.text(node)),
                "method_invocation" | "field_access" | "method_reference" => {
                    used.extend(node.child(0).filter(|left| left.kind() == "identifier").map(|left| syntax.text(left)));
                }
                "annotation" | "marker_annotation" => used.extend(syntax.field(node, "name")),
                "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration" => {
                    bound.extend(syntax.field(node, "name"));
                }
                "import_declaration" => {
                    let Some(dotted) = node.named_child(0).map(|name| syntax.text(name)) else { continue };
                    let is_wildcard = syntax.text(node).contains('*');
                    bound.extend(dotted.rsplit('.').next().filter(|_| !is_wildcard));
                    if ["java.", "javax."].iter().any(|library| dotted.starts_with(library)) {
                        continue;
                    }
                    let path = dotted.replace('.', "/");
                    // The last name may be a member of a class.
                    let classes = [Some(&*path), path.rsplit_once('/').map(|(class, _)| class)];
                    imports
                        .push(from_top(classes.into_iter().flatten().map(|class| format!("{class}.java")).collect()));
                    packages.extend((is_wildcard && packages.len() < MAX_PACKAGES).then_some(path));
                }
                _ => {}
            }
        }
        for class in used.difference(&bound) {
            imports.push(Import { spare: true, ..Import::beside([format!("{class}.java")]) });
            imports.push(from_top(packages.iter().map(|package| format!("{package}/{class}.java")).collect()));
        }
        imports
    }

    fn is_program(&self, text: &str) -> bool {
        let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, text);
        syntax.nodes().any(|node| node.kind() == "method_declaration" && syntax.field(node, "name") == Some("main"))
    }

    fn is_missed(&self, name: &str, diagnostics: &str) -> bool {
        let dotted = name.trim_end_matches(".java").replace('/', ".");
        let (package, class) = dotted.rsplit_once('.').unwrap_or(("", &dotted));
        diagnostics.lines().any(|line| {
            let symbol = line.trim_start().strip_prefix("symbol:").and_then(|rest| rest.rsplit(' ').next());
            let absent = line.strip_suffix(" does not exist").and_then(|rest| rest.rsplit(' ').next());
            symbol == Some(class) || absent.is_some_and(|absent| [package, class, &dotted].contains(&absent))
        })
    }

    fn complete(&self, bundle: &mut Bundle, modules: &[&Module]) {
        bundle.sources.extend(modules.iter().map(|module| module.argument()));
    }
}
