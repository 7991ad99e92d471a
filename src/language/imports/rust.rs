//! `mod helper;`, `#[path]` and `include!` in Rust.

use std::ops::Range;
use std::path::Path;

use super::rules::{Import, Imports, Layout, Linking};
use crate::language::Language;
use crate::language::adapter::Bundle;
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
                "attribute" if first_word() == Some("path") => path = quoted(syntax.text(node)),
                // Among another macro's arguments, a call is mere tokens.
                "identifier" if syntax.text(node) == "include" => {
                    let call = text[node.end_byte()..].trim_start().strip_prefix('!');
                    imports.push(Import::beside(call.and_then(quoted).map(Into::into)));
                }
                "token_tree" => {
                    let words: Vec<&str> = node.children(&mut node.walk()).map(|word| syntax.text(word)).collect();
                    let declarations = words.windows(3).filter(|words| matches!(words, ["mod", _, ";"]));
                    imports.extend(declarations.map(|words| file_of(words[1], None, &inline, &homes)));
                }
                "mod_item" if inline.len() < MAX_DEPTH => {
                    let (path, module) = (path.take(), syntax.field(node, "name").unwrap_or_default());
                    match node.child_by_field_name("body") {
                        Some(_) => inline.push((node.byte_range(), path.unwrap_or(module.trim_start_matches("r#")))),
                        None => imports.push(file_of(module, path, &inline, &homes)),
                    }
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

    fn build_files(&self) -> &'static [&'static str] {
        &["Cargo.toml"]
    }

    fn linking(&self) -> Linking {
        Linking::Declared
    }

    fn manifest(&self) -> Option<&'static str> {
        Some("Cargo.toml")
    }

    fn complete(&self, _: &mut Bundle, _: &Layout<'_>, _: &Language) {}
}

/// Where the file of a module may be that is declared within the `inline` ones.
fn file_of(module: &str, path: Option<&str>, inline: &[(Range<usize>, &str)], homes: &[&str]) -> Import {
    let module = module.trim_start_matches("r#");
    let within: String = inline.iter().map(|(_, module)| format!("{module}/")).collect();
    let files = path.map_or_else(
        || vec![format!("{within}{module}.rs"), format!("{within}{module}/mod.rs")],
        |path| vec![format!("{within}{path}")],
    );
    if path.is_some() && inline.is_empty() {
        return Import::beside(files);
    }
    Import::beside(homes.iter().flat_map(|home| files.iter().map(move |file| format!("{home}/{file}"))))
}

fn quoted(text: &str) -> Option<&str> {
    text.split('"').nth(1)
}
