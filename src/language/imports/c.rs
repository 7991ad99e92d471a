//! `#include "helper.h"` in C and C++, and the `helper.c` that goes with it.

use tree_sitter::Node;

use super::rules::{Import, Imports, Layout, Linking, MAKEFILES, Module, Origin};
use crate::language::Language;
use crate::language::adapter::Bundle;
use crate::language::syntax::Syntax;

pub struct Includes {
    /// Of the files that define what a header declares.
    pub extensions: &'static [&'static str],
}

impl Imports for Includes {
    fn imports(&self, _name: &str, text: &str) -> Vec<Import> {
        let mut imports = Vec::new();
        for (path, origin) in text.lines().filter_map(included) {
            imports.push(Import { origin, ..Import::beside([path.to_owned()]) });
            if let (Some((stem, _)), Origin::BesideOrSearched) = (path.rsplit_once('.'), origin) {
                let places = self.extensions.iter().map(|extension| format!("{stem}.{extension}")).collect();
                imports.push(Import { places, origin, spare: true });
            }
        }
        imports
    }

    fn build_files(&self) -> &'static [&'static str] {
        &[MAKEFILES[0], MAKEFILES[1], MAKEFILES[2], "CMakeLists.txt"]
    }

    fn linking(&self) -> Linking {
        Linking::Together
    }

    fn linked_extensions(&self) -> &[&str] {
        self.extensions
    }

    fn is_program(&self, text: &str) -> bool {
        has_main(text, |_| true)
    }

    fn header_extensions(&self) -> &[&str] {
        &["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "c"]
    }

    /// A `main` under `#if` may be a test of the module, which is off.
    fn can_be_module(&self, text: &str) -> bool {
        !has_main(text, |main| {
            !std::iter::successors(Some(main), Node::parent).any(|outer| outer.kind().starts_with("preproc_if"))
        })
    }

    fn is_missed(&self, _name: &str, _text: &str, diagnostics: &str) -> bool {
        diagnostics.contains("undefined reference") || diagnostics.contains("undefined symbol")
    }

    fn complete(&self, bundle: &mut Bundle, layout: &Layout<'_>, language: &Language) {
        let is_compiled = |module: &&Module| !module.is_named && language.is_linked(&module.path);
        bundle.sources.extend(layout.modules.iter().filter(is_compiled).map(Module::argument));
        // Only a library may stand in for the system's headers. A project's own may, if they are named in quotes.
        for folder in &layout.search {
            let options: &[&str] = match () {
                () if layout.libraries.contains(folder) => &["-I"],
                () if folder.matches("../").count() <= layout.home.matches("../").count() => &["-iquote", "-idirafter"],
                () => &["-idirafter"],
            };
            bundle.extra_flags.extend(options.iter().map(|option| format!("{option}./{folder}")));
        }
        // testlib defines hundreds of functions, and this spares the compiler those that are never called.
        let uses_testlib = |(name, text): &(String, String)| {
            bundle.sources == [name.as_str()]
                && text.lines().any(|line| line.starts_with("#include") && line.contains("testlib.h"))
        };
        if bundle.files.iter().any(uses_testlib) {
            bundle.extra_flags.push("-fwhole-program".into());
        }
    }
}

fn has_main(text: &str, counts: impl Fn(Node<'_>) -> bool) -> bool {
    if !text.contains("main") {
        return false;
    }
    let syntax = Syntax::parse(tree_sitter_cpp::LANGUAGE, text);
    let is_main =
        |node: &Node<'_>| node.kind() == "function_declarator" && syntax.field(*node, "declarator") == Some("main");
    syntax.nodes().filter(is_main).any(counts)
}

/// The path in a line such as `#include "path"` or `#include <path>`, and where it is looked for.
fn included(line: &str) -> Option<(&str, Origin)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    match rest.split_at_checked(1)? {
        ("\"", path) => Some((path.split_once('"')?.0, Origin::BesideOrSearched)),
        ("<", path) => Some((path.split_once('>')?.0, Origin::Searched)),
        _ => None,
    }
}
