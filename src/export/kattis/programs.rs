//! Lays out a program so that Kattis finds its language and where it starts.

use super::{Export, Names, Version};
use crate::language::{Language, Source, author_bytes, decode};

/// Files by their names. The first is the one to start from.
pub type Files = Vec<(String, String)>;

/// What a file in this language ends with on Kattis.
pub fn extension_of(language: &Language) -> &str {
    if language.code() == "python3" { "py" } else { &language.extensions[0] }
}

pub fn with_last_newline(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") }
}

/// Why a source cannot be built elsewhere, if it cannot.
pub fn obstacle(source: &Source) -> Option<&'static str> {
    let is_module =
        || source.language.bundle(&source.text, None).is_ok_and(|bundle| bundle.user_file.ends_with(".mjs"));
    match () {
        () if source.in_package => Some("it is a part of a Cargo project"),
        () if is_module() => Some("it is an ES module, and Kattis runs scripts"),
        () => None,
    }
}

/// `text` stands for the source's own, under the name `main`.
pub fn files_of(source: &Source, main: String, text: String) -> Files {
    let modules = source.modules.iter().map(|module| (module.name.clone(), module.text.clone()));
    let as_compiled = |(name, text): (String, String)| (name, decode(&source.language.encode(&text)));
    [(main, text)].into_iter().chain(modules).map(as_compiled).collect()
}

/// A program that reads stdin and writes stdout.
pub fn standalone(source: &Source) -> Files {
    match source.language.bundle(&source.text, None) {
        // The file is named after the class to start.
        Ok(bundle) if source.language.id == "java" => {
            files_of(source, format!("{}.java", bundle.entry.replace('.', "/")), bundle.files[0].1.clone())
        }
        _ => files_of(source, format!("main.{}", extension_of(&source.language)), source.text.clone()),
    }
}

impl Export<'_> {
    /// Adds a lone file as `stem` under `folder`, or several as a folder of that name. Gives the path.
    pub(super) fn add_program(&mut self, folder: &str, stem: &str, names: &mut Names, files: Files) -> String {
        if let [(name, text)] = files.as_slice()
            && let Some(ending) =
                name.strip_prefix("main").filter(|ending| ending.starts_with('.') && *ending != ".java")
        {
            // An included file would replace one of its own name.
            let stem = if stem == "main" || stem.starts_with("judge_") { &format!("own_{stem}") } else { stem };
            let path = format!("{folder}/{}", names.take(stem, ending));
            self.package.add(path.clone(), author_bytes(&with_last_newline(text)));
            return path;
        }
        let path = format!("{folder}/{}", names.take(stem, ""));
        self.add_files(&path, files);
        path
    }

    pub(super) fn add_files(&mut self, folder: &str, mut files: Files) {
        // The versions differ in where Python starts, and problemtools keeps to the old name in both.
        if files.len() > 1 && files[0].0 == "main.py" {
            files.push(("__main__.py".into(), files[0].1.clone()));
            let is_module = self.version == Version::V2025 && !folder.starts_with("include/");
            files.extend(is_module.then(|| ("__init__.py".into(), String::new())));
        }
        for (name, text) in files {
            self.package.add(format!("{folder}/{name}"), author_bytes(&with_last_newline(&text)));
        }
    }
}
