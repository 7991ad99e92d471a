//! Kotlin, where a file names no other: all of a program's files are compiled together.

use regex_lite::Regex;

use super::rules::{Import, Imports, Layout, Linking};
use crate::language::Language;
use crate::language::adapter::Bundle;

pub struct Together;

impl Imports for Together {
    fn imports(&self, _name: &str, _text: &str) -> Vec<Import> {
        Vec::new()
    }

    fn is_program(&self, text: &str) -> bool {
        Regex::new(r"\bfun\s+main\s*\(").is_ok_and(|main| main.is_match(text))
    }

    fn build_files(&self) -> &'static [&'static str] {
        &["build.gradle.kts"]
    }

    fn linking(&self) -> Linking {
        Linking::Together
    }

    fn can_be_module(&self, text: &str) -> bool {
        !self.is_program(text)
    }

    fn complete(&self, bundle: &mut Bundle, layout: &Layout<'_>, language: &Language) {
        for module in &layout.modules {
            bundle.sources.push(module.argument());
            language.adapter.inspect(|adapter| adapter.prepare_for(&module.text, bundle));
        }
        // Kotlin's class for a file is named after it, so such an entry only picks the file.
        super::java::start_in(bundle, layout.entry.filter(|entry| !entry.ends_with("Kt")), language);
    }
}
