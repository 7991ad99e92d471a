//! Puts the user's own paths in messages, in place of the names that files have in a build.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::language::adapter::Bundle;
use crate::language::{Language, Source, resolve};
use crate::text::excerpt::Excerpt;
use crate::workspace::as_typed;

/// No name in a message is looked for beyond this many bytes.
const LONGEST_NAME: usize = 300;

#[derive(Clone, Debug)]
pub struct Names {
    /// Names that mean one thing wherever they stand, with their paths: the main file's stand-in, and folders.
    unique: Vec<(String, String)>,
    /// The other files. Quoted code and the system's headers may have their names too, so only a place counts.
    files: HashMap<String, String>,
    /// Where the compiler ran. A name in a message is from there, or from the top.
    folder: String,
}

impl Names {
    /// `origins` are further names, each with an absolute path. One that ends in `/` is a folder's.
    pub fn new(source: &Source, bundle: &Bundle, origins: &[(String, PathBuf)]) -> Self {
        let own = source.paths().map(|(name, path)| (name.clone(), path.display().to_string()));
        let mut files: HashMap<String, String> = own.collect();
        let main = files.get(&source.files.main).cloned().unwrap_or_default();
        let stand_in = Some(&bundle.user_file).filter(|name| !name.is_empty() && !bundle.keeps_name);
        let stand_ins = stand_in.into_iter().flat_map(|name| [format!("{}{name}", bundle.folder), name.clone()]);
        let mut unique: Vec<_> = stand_ins.map(|name| (name, main.clone())).collect();
        for (name, path) in origins {
            match as_typed(path).display().to_string() {
                path if name.ends_with('/') => unique.push((name.clone(), path + "/")),
                path => _ = files.insert(name.clone(), path),
            }
        }
        Self { unique, files, folder: bundle.folder.clone() }
    }

    /// A compiler's or a program's words as the user should see them: without the harness, and with the user's paths.
    pub fn present(&self, language: &Language, words: &Excerpt) -> Excerpt {
        words.map(|text| self.restore(&language.tidy(text)))
    }

    fn restore(&self, text: &str) -> String {
        let (mut restored, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(letter) = rest.chars().next() {
            let (part, after) = self.name_at(&restored, rest).unwrap_or_else(|| rest.split_at(letter.len_utf8()));
            restored += part;
            rest = after;
        }
        restored
    }

    /// The path for a name that opens `text`, and what follows the name.
    fn name_at<'a>(&'a self, before: &str, text: &'a str) -> Option<(&'a str, &'a str)> {
        let plain = text.strip_prefix("./").unwrap_or(text);
        let unique =
            self.unique.iter().find_map(|(name, path)| Some((path.as_str(), plain.strip_prefix(name.as_str())?)));
        let in_path = before.ends_with(|last: char| last.is_alphanumeric() || "_-./".contains(last));
        if unique.is_some() || in_path && !before.ends_with("//") {
            return unique;
        }
        let (name, after) = text.split_at(text.bytes().take(LONGEST_NAME).position(|byte| b":\"\n".contains(&byte))?);
        let is_place = name.contains('.') && (after.starts_with(':') || after.starts_with("\", line"));
        let path = |folder: &str| self.files.get(&resolve(folder, name)?);
        Some((is_place.then(|| path(&self.folder).or_else(|| path("")))??, after))
    }
}
