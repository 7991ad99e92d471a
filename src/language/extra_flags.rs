//! Sorts a language's `extra_flags` by where each must go for it to work in the sandbox.

use std::path::{Path, PathBuf};

use toml::Spanned;

use crate::text::editors::with_slashes;
use crate::text::settings::Mistake;

/// Each is followed by a folder of headers, in the same word or the next.
const INCLUDE_OPTIONS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];

#[derive(Default)]
pub struct ExtraFlags {
    /// For the end of `{flags}`.
    pub flags: Vec<String>,
    /// Such as `-lgmp`. The linker wants them after the sources.
    pub libraries: Vec<String>,
    /// The compiler cannot read the workspace, so the headers that a program uses are copied from these into its build.
    pub include_folders: Vec<PathBuf>,
    /// Folders of headers outside the workspace, which it reads where they are.
    pub read: Vec<PathBuf>,
}

/// One of the `extra_flags`.
pub enum Flag {
    /// The folder after `-I`, as an absolute path.
    Folder(PathBuf),
    Other(String),
}

impl Flag {
    /// The error names an option that lacks its folder.
    pub fn split(words: &[String], root: &Path) -> Result<Vec<Self>, String> {
        let (mut flags, mut words) = (Vec::new(), words.iter());
        while let Some(word) = words.next() {
            let Some(rest) = INCLUDE_OPTIONS.iter().find_map(|option| word.strip_prefix(option)).map(str::trim) else {
                flags.push(Self::Other(word.clone()));
                continue;
            };
            let named = Some(rest).filter(|rest| !rest.is_empty()).or_else(|| words.next().map(String::as_str));
            let named = named.ok_or_else(|| format!("`{word}` needs a folder after it"))?;
            let path = match (named.strip_prefix("~/"), dirs::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest),
                _ => root.join(with_slashes(named.as_ref())),
            };
            // One that is missing is reported by the build that needs it, so that it stops no other language.
            flags.push(Self::Folder(path.canonicalize().unwrap_or(path)));
        }
        Ok(flags)
    }
}

impl ExtraFlags {
    pub fn read(setting: &Spanned<Vec<String>>, root: &Path) -> Result<Self, Mistake> {
        let mut extra = Self::default();
        for flag in Flag::split(setting.get_ref(), root).map_err(|cause| Mistake::at(setting, cause))? {
            match flag {
                Flag::Other(word) if word.starts_with("-l") => extra.libraries.push(word),
                Flag::Other(word) => extra.flags.push(word),
                // A folder that holds the workspace holds its problems too.
                Flag::Folder(folder) if folder.starts_with(root) || root.starts_with(&folder) => {
                    extra.include_folders.push(folder)
                }
                Flag::Folder(folder) => {
                    extra.flags.push(format!("-I{}", folder.display()));
                    extra.read.push(folder);
                }
            }
        }
        Ok(extra)
    }

    /// Whether these flags choose what a dialect's would, as `-std=c++17` does.
    pub fn settles(&self, dialect: &[String]) -> bool {
        let option = |flag: &String| Some(flag.split_once('=')?.0.to_owned());
        dialect.iter().filter_map(option).any(|theirs| self.flags.iter().filter_map(option).any(|own| own == theirs))
    }
}
