//! `mod helper;`, `#[path]` and `include!` in Rust.

use std::ops::Range;
use std::path::Path;

use tree_sitter::Node;

use super::{Import, Imports};
use crate::language::syntax::Syntax;

/// Inline modules that are nested deeper are not searched.
const MAX_DEPTH: usize = 32;

pub struct Mods;

impl Imports for Mods {
    fn imports(&self, name: &str, text: &str) -> Vec<Import> {
        if !text.contains("mod") && !text.contains("include") {
            return Vec::new();
        }
        let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, text);
        // The modules of `a.rs` are in `a/`, unless `#[path]` named it.
        let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str()).filter(|stem| *stem != "mod");
        let homes: Vec<&str> = stem.into_iter().chain(["."]).collect();
        let (mut imports, mut inline, mut path) = (Vec::new(), Vec::<(Range<usize>, &str)>::new(), None);
        for node in syntax.nodes() {
            inline.retain(|(range, _)| range.contains(&node.start_byte()));
            let first_word = || node.child(0).map(|word| syntax.text(word));
            match node.kind() {
                "attribute" if first_word() == Some("path") => path = quoted(&syntax, node),
                "macro_invocation" if first_word() == Some("include") => {
                    imports.push(Import::beside(quoted(&syntax, node).map(Into::into)));
                }
                "mod_item" if inline.len() < MAX_DEPTH => {
                    let (path, module) = (path.take(), syntax.field(node, "name").unwrap_or_default());
                    let module = module.trim_start_matches("r#");
                    if node.child_by_field_name("body").is_some() {
                        inline.push((node.byte_range(), path.unwrap_or(module)));
                        continue;
                    }
                    let within: String = inline.iter().map(|(_, module)| format!("{module}/")).collect();
                    let files = path.map_or_else(
                        || vec![format!("{within}{module}.rs"), format!("{within}{module}/mod.rs")],
                        |path| vec![format!("{within}{path}")],
                    );
                    imports.push(if path.is_some() && inline.is_empty() {
                        Import::beside(files)
                    } else {
                        Import::beside(
                            homes.iter().flat_map(|home| files.iter().map(move |file| format!("{home}/{file}"))),
                        )
                    });
                }
                _ => {}
            }
        }
        imports
    }

    fn is_program(&self, text: &str) -> bool {
        let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, text);
        syntax.nodes().any(|node| node.kind() == "function_item" && syntax.field(node, "name") == Some("main"))
    }
}

fn quoted<'a>(syntax: &Syntax<'a>, node: Node<'_>) -> Option<&'a str> {
    syntax.text(node).split('"').nth(1)
}
