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

impl ExtraFlags {
    pub fn read(setting: &Spanned<Vec<String>>, root: &Path) -> Result<Self, Mistake> {
        let (mut extra, mut words) = (Self::default(), setting.get_ref().iter());
        while let Some(word) = words.next() {
            let Some(rest) = INCLUDE_OPTIONS.iter().find_map(|option| word.strip_prefix(option)).map(str::trim) else {
                if word.starts_with("-l") { &mut extra.libraries } else { &mut extra.flags }.push(word.clone());
                continue;
            };
            let named = Some(rest).filter(|rest| !rest.is_empty()).or_else(|| words.next().map(String::as_str));
            let named = named.ok_or_else(|| Mistake::at(setting, format!("`{word}` needs a folder after it")))?;
            let path = match (named.strip_prefix("~/"), dirs::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest),
                _ => root.join(with_slashes(named.as_ref())),
            };
            // One that is missing is reported by the build that needs it, so that it stops no other language.
            let folder = path.canonicalize().unwrap_or(path);
            // A folder that holds the workspace holds its problems too.
            if folder.starts_with(root) || root.starts_with(&folder) {
                extra.include_folders.push(folder);
            } else {
                extra.flags.push(format!("-I{}", folder.display()));
                extra.read.push(folder);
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
