//! `#include "helper.h"` in C and C++, and the `helper.c` that goes with it.

use std::path::Path;

use tree_sitter::Node;

use super::{Import, Imports, Module};
use crate::language::adapter::Bundle;
use crate::language::syntax::Syntax;

pub struct Includes {
    /// Of the files that define what a header declares.
    pub extensions: &'static [&'static str],
}

impl Imports for Includes {
    fn imports(&self, _name: &str, text: &str) -> Vec<Import> {
        let mut imports = Vec::new();
        for path in text.lines().filter_map(included) {
            imports.push(Import::beside([path.to_owned()]));
            if let Some((stem, _)) = path.rsplit_once('.') {
                let definitions = self.extensions.iter().map(|extension| format!("{stem}.{extension}"));
                imports.push(Import { spare: true, ..Import::beside(definitions) });
            }
        }
        imports
    }

    fn is_program(&self, text: &str) -> bool {
        has_main(text, |_| true)
    }

    fn header_extensions(&self) -> &[&str] {
        &["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "c"]
    }

    /// A `main` under `#if` may be a test of the module, which is off.
    fn is_worth_keeping(&self, spare: &str) -> bool {
        !has_main(spare, |main| {
            !std::iter::successors(Some(main), Node::parent).any(|outer| outer.kind().starts_with("preproc_if"))
        })
    }

    fn is_missed(&self, _name: &str, diagnostics: &str) -> bool {
        diagnostics.contains("undefined reference") || diagnostics.contains("undefined symbol")
    }

    fn complete(&self, bundle: &mut Bundle, modules: &[&Module]) {
        let defines = |module: &&&Module| {
            let extension = Path::new(&module.name).extension().unwrap_or_default();
            module.spare && self.extensions.iter().any(|known| extension == *known)
        };
        bundle.sources.extend(modules.iter().filter(defines).map(|module| module.argument()));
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
    let syntax = Syntax::parse(tree_sitter_cpp::LANGUAGE, text);
    let is_main =
        |node: &Node<'_>| node.kind() == "function_declarator" && syntax.field(*node, "declarator") == Some("main");
    syntax.nodes().filter(is_main).any(counts)
}

/// The path in a line such as `#include "path"`.
fn included(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    Some(rest.trim_start().strip_prefix('"')?.split_once('"')?.0)
}
