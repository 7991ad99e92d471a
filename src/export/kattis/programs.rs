//! Puts programs into the package. Each language lays out its own.

use super::export::{Export, Version};
use super::names::Names;
use crate::language::kattis::Files;
use crate::language::{Language, Source, author_bytes};

pub fn with_last_newline(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") }
}

/// Why a source cannot be built elsewhere, if it cannot.
pub fn obstacle(source: &Source) -> Option<&'static str> {
    if source.in_package { Some("it is a part of a Cargo project") } else { source.language.kattis().obstacle(source) }
}

impl Export<'_> {
    /// Adds a lone file as `stem` under `folder`, or several as a folder of that name.
    pub(super) fn add_program(
        &mut self,
        folder: &str,
        stem: &str,
        names: &mut Names,
        language: &Language,
        files: Files,
    ) {
        if let [(name, text)] = files.as_slice()
            && let Some(ending) = name.strip_prefix("main").filter(|ending| ending.starts_with('.'))
            && language.kattis().may_rename()
        {
            // An included file would replace one of its own name.
            let stem = if stem == "main" || stem.starts_with("judge_") { &format!("own_{stem}") } else { stem };
            self.package.add(format!("{folder}/{}", names.take(stem, ending)), author_bytes(&with_last_newline(text)));
        } else {
            self.add_folder(&format!("{folder}/{}", names.take(stem, "")), language, files);
        }
    }

    /// Adds a folder that is one program.
    pub(super) fn add_folder(&mut self, folder: &str, language: &Language, mut files: Files) {
        language.kattis().mark_start(&mut files, self.version == Version::V2025);
        self.add_files(folder, files);
    }

    pub(super) fn add_files(&mut self, folder: &str, files: Files) {
        for (name, text) in files {
            self.package.add(format!("{folder}/{name}"), author_bytes(&with_last_newline(&text)));
        }
    }
}
