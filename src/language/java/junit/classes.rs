//! Which classes the files of a suite and a solution declare and name.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::is_source;
use crate::language::files::stem;
use crate::language::imports::words;
use crate::language::java::source::is_type;
use crate::language::syntax::{Syntax, children};
use crate::language::unit_tests::{Files, SuiteLayout};

pub(super) struct SourceFile<'a> {
    pub name: &'a str,
    pub text: String,
    /// With a dot at its end, or empty.
    pub package: String,
    /// The simple names of its top-level types.
    pub types: Vec<String>,
    /// What follows each `import` that is not static, such as `java.util.*`.
    imports: Vec<String>,
    /// The names in its code, apart from those of its own types.
    names: BTreeSet<String>,
}

impl<'a> SourceFile<'a> {
    pub fn all_in(files: &'a Files) -> Vec<Self> {
        let sources = files.iter().filter(|(name, _)| is_source(name));
        sources.map(|(name, payload)| Self::read(name, payload.text())).collect()
    }

    fn read(name: &'a str, text: String) -> Self {
        let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, &text);
        let top = children(syntax.root());
        let declared = |keyword: &str| -> Vec<String> {
            let statements = top.iter().filter(|node| node.kind().strip_suffix("_declaration") == Some(keyword));
            let paths = statements.filter_map(|node| Some(syntax.text(*node).split_once(keyword)?.1.trim()));
            let plain = paths.filter(|path| words(path).next() != Some("static"));
            plain.map(|path| path.replace(|letter: char| letter == ';' || letter.is_whitespace(), "")).collect()
        };
        let (package, imports) = (declared("package").pop().map_or(String::new(), |it| it + "."), declared("import"));
        let type_name = |node: Node<'_>| syntax.field(node, "name").filter(|_| is_type(&node)).map(String::from);
        let types = top.iter().copied().filter_map(type_name).collect();
        let own: BTreeSet<String> = syntax.nodes().filter_map(type_name).collect();
        let names = syntax.nodes().filter(|node| matches!(node.kind(), "identifier" | "type_identifier"));
        let names = names.map(|node| syntax.text(node).to_owned()).filter(|name| !own.contains(name)).collect();
        Self { name, package, types, imports, names, text }
    }

    fn classes(&self) -> impl Iterator<Item = String> {
        self.types.iter().map(|name| format!("{}{name}", self.package))
    }
}

/// Those of a solution's files that the reference has too, and those with a class that the build needs. The others may
/// be drafts or the author's own tests.
pub(super) fn needed<'a>(
    mut spare: Vec<SourceFile<'a>>,
    tests: &[SourceFile<'_>],
    layout: &SuiteLayout,
) -> Vec<SourceFile<'a>> {
    let mut taken: Vec<_> = spare.extract_if(.., |file| layout.names.iter().any(|name| name == file.name)).collect();
    // Of two files with the same class, the one that is named after it is meant.
    spare.sort_by_key(|file| !file.types.iter().any(|name| name == stem(file.name)));
    loop {
        let built = || taken.iter().chain(tests);
        let declared: BTreeSet<String> = built().flat_map(SourceFile::classes).collect();
        let is_needed = |file: &SourceFile<'_>| {
            // A file with a syntax error may show no type, and javac should report that error.
            let mut names = file.types.iter().map(String::as_str).chain(file.types.is_empty().then(|| stem(file.name)));
            names.any(|name| {
                !declared.contains(&format!("{}{name}", file.package)) && built().any(|user| user.names.contains(name))
            })
        };
        let Some(place) = spare.iter().position(is_needed) else { return taken };
        taken.push(spare.remove(place));
    }
}

/// The text of the file that `Build.java` reads.
///
/// A class in a test's own package wins over one that the test imports with a `*`, so a solution could supply its own
/// `Assertions` or `Math`. The runner refuses that, unless the reference has such a class too.
pub(super) fn describe(tests: &[SourceFile<'_>], layout: &SuiteLayout) -> String {
    let mut lines = Vec::new();
    for file in tests {
        lines.extend(file.classes().map(|class| format!("suite {class} {}\n", file.name)));
        let packages = file.imports.iter().filter_map(|import| import.strip_suffix(".*"));
        let packages = packages.chain(["java.lang"]).collect::<Vec<_>>().join(" ");
        let is_open = |name: &&String| {
            name.starts_with(char::is_uppercase)
                && !file.imports.iter().any(|import| import.rsplit('.').next() == Some(name))
                && !layout.names.iter().any(|own| stem(own) == *name)
                && !layout.definitions.contains(*name)
        };
        let open = file.names.iter().filter(is_open);
        lines.extend(open.map(|name| format!("library {}{name} {packages}\n", file.package)));
    }
    lines.concat()
}

/// Its simple name, if the node is an annotation.
pub(super) fn annotation_name<'s>(syntax: &Syntax<'s>, node: Node<'_>) -> Option<&'s str> {
    syntax.field(node, "name").filter(|_| node.kind().ends_with("annotation"))?.rsplit('.').next()
}
