//! Other classes in the same folder, or in packages, in Java.
//!
//! To `javac`, a `Scanner.java` beside the source would win over `java.util.*`. So every class is spare, and only those
//! that the compiler cannot find are given to it.

use std::collections::BTreeSet;

use super::rules::{Import, Imports, Layout, Linking, Module, Origin, words};
use crate::language::adapter::Bundle;
use crate::language::java::IMPLICIT_CLASS;
use crate::language::syntax::{Syntax, children};
use crate::language::{Language, resolve};

/// Packages that are searched for one name.
const MAX_PACKAGES: usize = 16;

/// In a dotted name that is looked for.
const MAX_NAMES: usize = 16;

/// Maven and Gradle put all that is in this folder on the class path.
const RESOURCES: &str = "src/main/resources/";

pub struct Classes;

impl Imports for Classes {
    fn imports(&self, name: &str, text: &str) -> Vec<Import> {
        let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, text);
        let (mut used, mut bound, mut packages, mut imports) = (BTreeSet::new(), BTreeSet::new(), vec![], vec![]);
        let top = top_package(&syntax, name);
        let from_top = |paths: Vec<String>| {
            let below = paths.iter().filter_map(|path| path.strip_prefix(top.as_ref()?));
            let places = paths.iter().map(String::as_str).chain(below).map(|path| format!("{path}.java")).collect();
            Import { places, origin: Origin::Searched, spare: true }
        };
        let mut qualified = BTreeSet::new();
        for node in syntax.nodes() {
            if matches!(node.kind(), "field_access" | "scoped_type_identifier") {
                qualified.extend(class_in_package(syntax.text(node)));
            }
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
                    // The last names may be members of a class.
                    let outer = path.rmatch_indices('/').map(|(end, _)| &path[..end]).take(MAX_NAMES);
                    imports.push(from_top([&*path].into_iter().chain(outer).map(str::to_owned).collect()));
                    packages.extend((is_wildcard && packages.len() < MAX_PACKAGES).then_some(path));
                }
                _ => {}
            }
        }
        for class in used.difference(&bound) {
            imports.push(Import { spare: true, ..Import::beside([format!("{class}.java")]) });
            imports.push(from_top(packages.iter().map(|package| format!("{package}/{class}")).collect()));
        }
        imports.extend(qualified.into_iter().map(|path| from_top(vec![path])));
        imports
    }

    fn is_program(&self, text: &str) -> bool {
        if !words(text).any(|word| word == "main") {
            return false;
        }
        let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, text);
        syntax.nodes().any(|node| node.kind() == "method_declaration" && syntax.field(node, "name") == Some("main"))
    }

    fn build_files(&self) -> &'static [&'static str] {
        &["pom.xml", "build.gradle", "build.gradle.kts"]
    }

    fn linking(&self) -> Linking {
        Linking::Together
    }

    fn is_resource(&self, name: &str) -> bool {
        name.contains(RESOURCES)
    }

    fn declared_name(&self, name: &str, text: &str) -> Option<String> {
        let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, text);
        let is_public = |node: &tree_sitter::Node<'_>| {
            node.child(0).is_some_and(|first| {
                first.kind() == "modifiers" && words(syntax.text(first)).any(|word| word == "public")
            })
        };
        let public = children(syntax.root()).into_iter().find(is_public).and_then(|class| syntax.field(class, "name"));
        let class = public.or_else(|| std::path::Path::new(name).file_stem()?.to_str())?;
        Some(format!("{}{class}.java", package_path(&syntax).unwrap_or_default()))
    }

    fn is_missed(&self, name: &str, text: &str, diagnostics: &str) -> bool {
        let name = self.declared_name(name, text).unwrap_or_default();
        let dotted = name.trim_end_matches(".java").replace('/', ".");
        let (package, class) = dotted.rsplit_once('.').unwrap_or(("", &dotted));
        diagnostics.lines().any(|line| {
            let symbol = line.trim_start().strip_prefix("symbol:").and_then(|rest| rest.rsplit(' ').next());
            let absent = line.strip_suffix(" does not exist").and_then(|rest| rest.rsplit(' ').next());
            // What is absent may be a class inside it.
            let is_meant = |absent: &str| {
                let absent = format!(".{absent}.");
                absent.ends_with(&format!(".{package}.")) || absent.contains(&format!(".{class}."))
            };
            symbol == Some(class) || absent.is_some_and(is_meant)
        })
    }

    fn complete(&self, bundle: &mut Bundle, layout: &Layout<'_>, language: &Language) {
        bundle.sources.extend(layout.modules.iter().map(Module::argument));
        // Other classes may need the main one to be public, and so in a file of its own name.
        if let Some(text) = layout.main_text.filter(|_| !layout.modules.is_empty())
            && self.declared_name(layout.main, text).is_some_and(|name| name.rsplit('/').next() == Some(layout.main))
            && bundle.entry != IMPLICIT_CLASS
        {
            bundle.files.retain(|(name, _)| *name != bundle.user_file);
            bundle.rename_user_file(layout.main);
            bundle.keeps_name = true;
            bundle.files.push((bundle.user_file.clone(), text.clone()));
        }
        add_resources(bundle, layout.main_text.map_or("", String::as_str));
        start_in(bundle, layout.entry, language);
    }
}

/// Copies a project's data to where `getResource` looks: from Maven's folder for that, or from among the sources.
fn add_resources(bundle: &mut Bundle, main_text: &str) {
    if bundle.verbatim.is_empty() {
        return;
    }
    let package = package_path(&Syntax::parse(tree_sitter_java::LANGUAGE, main_text)).unwrap_or_default();
    let sources = bundle.folder.strip_suffix(&package).unwrap_or(&bundle.folder);
    for (path, payload) in bundle.verbatim.clone() {
        let name = resolve(&bundle.folder, &path).unwrap_or_default();
        let on_path = name.split_once(RESOURCES).map(|(_, rest)| rest).or_else(|| name.strip_prefix(sources));
        let is_free = |wanted: &&str| bundle.verbatim.iter().all(|(taken, _)| taken != wanted);
        if let Some(wanted) = on_path.filter(is_free) {
            bundle.verbatim.push((wanted.to_owned(), payload));
        }
    }
}

/// Starts the program in the class that a problem package names, unless it names a file.
pub(super) fn start_in(bundle: &mut Bundle, entry: Option<&str>, language: &Language) {
    let is_class = |entry: &&str| !language.is_source(entry.as_ref()) && !bundle.entry.ends_with(&format!(".{entry}"));
    if let Some(class) = entry.filter(is_class) {
        bundle.entry = class.into();
    }
}

/// A file's package, as a path with a last `/`.
fn package_path(syntax: &Syntax<'_>) -> Option<String> {
    let declaration = children(syntax.root()).into_iter().find(|node| node.kind() == "package_declaration")?;
    Some(words(syntax.text(children(declaration).pop()?)).map(|name| format!("{name}/")).collect())
}

/// The package that the source's own folder stands for, going by the file called `name`.
fn top_package(syntax: &Syntax<'_>, name: &str) -> Option<String> {
    let folder = name.rfind('/').map_or("", |end| &name[..=end]);
    package_path(syntax)?.strip_suffix(folder).map(str::to_owned)
}

/// The path for a name such as `tools.Adder`, whose case tells it from a variable's field.
fn class_in_package(dotted: &str) -> Option<String> {
    let (package, class) = dotted.rsplit_once('.')?;
    let is_package = package.split('.').enumerate().all(|(index, name)| {
        index < MAX_NAMES
            && name.starts_with(char::is_lowercase)
            && name.chars().all(|one| one.is_alphanumeric() || one == '_')
    });
    (class.starts_with(char::is_uppercase) && is_package).then(|| dotted.replace('.', "/"))
}
