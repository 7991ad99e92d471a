//! Puts the user's own paths in messages, in place of the names that files have in a build.

use std::path::PathBuf;

use super::sources;
use crate::language::{Language, Source};
use crate::text::excerpt::Excerpt;
use crate::workspace::as_typed;

#[derive(Clone, Debug)]
pub struct Names {
    /// Each name in the build with the path that it stands for. The source's own comes first.
    paths: Vec<(String, String)>,
}

impl Names {
    /// `origins` are further names, each with an absolute path. One that ends in `/` is a folder's.
    pub fn new(source: &Source, user_file: &str, origins: &[(String, PathBuf)]) -> Self {
        let own = sources::paths(source, user_file).into_iter().map(|(name, path)| (name, path.display().to_string()));
        let origins = origins.iter().map(|(name, path)| {
            (name.clone(), format!("{}{}", as_typed(path).display(), if name.ends_with('/') { "/" } else { "" }))
        });
        Self { paths: own.chain(origins).collect() }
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
        let text = text.strip_prefix("./").unwrap_or(text);
        // A module is known by its own name, which quoted code and the system's headers may have too.
        let is_place = |after: &str| {
            let in_path = before.ends_with(|last: char| last.is_alphanumeric() || "_-./".contains(last));
            (!in_path || before.ends_with("//")) && (after.starts_with(':') || after.starts_with("\", line"))
        };
        self.paths.iter().enumerate().find_map(|(index, (name, path))| {
            let after = text.strip_prefix(name.as_str())?;
            (index == 0 || name.ends_with('/') || is_place(after)).then_some((path.as_str(), after))
        })
    }
}
