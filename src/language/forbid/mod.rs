//! Finds where code uses the modules, headers, functions and keywords that a problem forbids.
//!
//! `tokens` reads a syntax tree into tokens, scopes and declarations, by the language's [`Naming`]. `uses` then works
//! out the full name of all that the author did not define, such as `math.sqrt` for `m.sqrt` after `import math as m`.

mod entry;
mod imports;
mod naming;
mod own;
#[cfg(test)]
mod tests;
mod tokens;
mod uses;

pub use entry::Forbidden;
pub use naming::{Naming, USUAL};

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Language, Need, Source};
use crate::text::excerpt::shorten;
use own::Own;
use tokens::File;

/// A message lists no more uses than this.
const MAX_LISTED: usize = 10;

/// A file as its author knows it, and its text.
pub type AuthorsFile = (PathBuf, String);

/// One line that uses one entry. The file and the entry are known by their places in their lists.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Breach {
    file: usize,
    line: usize,
    entry: usize,
}

impl Source {
    /// The code that its author wrote, with its own file first. Of the spare files, only the `missed` are built.
    pub fn authors_files(&self, missed: &BTreeSet<String>) -> Vec<AuthorsFile> {
        let set = &self.files;
        let others = set.others.iter().filter(|(name, file)| {
            let is_built = file.in_project || file.need == Need::Always || missed.contains(*name);
            let is_library = set.libraries.iter().any(|folder| !folder.is_empty() && name.starts_with(folder));
            is_built && !file.is_given && !is_library && (file.is_named || self.language.is_code(name.as_ref()))
        });
        let own = (set.own_path.as_ref().unwrap_or(&self.path).clone(), self.text.clone());
        [own].into_iter().chain(others.map(|(_, file)| (file.path.clone(), file.text()))).collect()
    }
}

impl Language {
    /// A compiler's kind of message for each use, which is empty if there is none. `None` with no grammar.
    pub fn forbidden_uses(&self, entries: &[Forbidden], files: &[AuthorsFile], is_function: bool) -> Option<String> {
        let breaches = self.breaches(entries, files, is_function && self.preloads)?;
        let describe = |&Breach { file, line, entry }: &Breach| {
            let (path, text) = &files[file];
            let code = shorten(text.lines().nth(line - 1).unwrap_or_default().trim(), 200);
            format!("{}:{line}: error: this problem forbids `{}`\n    {code}", path.display(), entries[entry])
        };
        let mut lines: Vec<String> = breaches.iter().take(MAX_LISTED).map(describe).collect();
        lines.extend((breaches.len() > MAX_LISTED).then(|| format!("and {} more", breaches.len() - MAX_LISTED)));
        Some(lines.join("\n"))
    }

    /// Starter code without the lines that import something forbidden.
    pub fn without_imports_of(&self, entries: &[Forbidden], code: &str) -> String {
        let breaches = self.breaches(entries, &[(PathBuf::new(), code.to_owned())], false).unwrap_or_default();
        let is_kept = |(row, line): &(usize, &str)| {
            let is_import = ["#include", "import ", "use "].iter().any(|opening| line.starts_with(opening));
            !is_import || breaches.iter().all(|breach| breach.line != row + 1)
        };
        code.split_inclusive('\n').enumerate().filter(is_kept).map(|(_, line)| line).collect()
    }

    fn breaches(&self, entries: &[Forbidden], files: &[AuthorsFile], is_preloaded: bool) -> Option<BTreeSet<Breach>> {
        let mut breaches = BTreeSet::new();
        if entries.is_empty() {
            return Some(breaches);
        }
        let (grammar, naming) = (self.adapter?.grammar()?, self.adapter?.naming()?);
        let read: Vec<File<'_>> = files.iter().map(|(_, text)| File::read(text, &grammar, naming)).collect();
        let own = Own::of(files, &read, naming);
        for (place, file) in read.iter().enumerate() {
            for used in uses::find(file, &own, naming, is_preloaded) {
                let matching = entries.iter().enumerate().filter(|(_, entry)| used.matches(&entry.path));
                breaches.extend(matching.map(|(entry, _)| Breach { file: place, line: used.line, entry }));
            }
        }
        Some(breaches)
    }
}
