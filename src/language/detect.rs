//! Which language a package's program is in, and which interpreter runs a Python file.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::files::OwnFiles;
use super::syntax::Syntax;
use super::{Language, Languages, Listing, Source, SourceError};
use crate::text::files::has_extension;

/// Packages that are installed for CPython, where they are installed at all.
static CPYTHON_ONLY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*(import|from)\s[^#\n]*\b(numpy|scipy|numba|sympy|networkx|sortedcontainers)\b").unwrap()
});

impl Languages {
    /// In a package, as for gcc, `.C` is C++.
    pub fn of_packaged_file(&self, path: &Path) -> Option<&Arc<Language>> {
        if path.extension()? == "C" { self.by_id("cpp") } else { self.of_file(path) }
    }

    /// The language that the listing names, or else the one that most of its files are in.
    pub fn of_listing(&self, listing: &Listing, own: &OwnFiles) -> Result<&Arc<Language>, SourceError> {
        let unknown = |what: String| {
            let cause = format!("{what}; add a [languages] table for it to judge.toml");
            SourceError::unsupported(&listing.path, cause)
        };
        if let Some(code) = &listing.language {
            let id = if matches!(code.as_str(), "python3" | "python3numpy") { "python" } else { code };
            return self
                .by_id(code)
                .or(self.by_id(id))
                .ok_or_else(|| unknown(format!("its language, `{code}`, is not known")));
        }
        let named: Vec<_> = own.iter().filter_map(|(name, _)| self.of_packaged_file(name.as_ref())).collect();
        let count = |language: &&Arc<Language>| named.iter().filter(|one| one.id == language.id).count();
        let most = self.iter().rev().max_by_key(count).filter(|language| count(language) > 0);
        most.ok_or_else(|| match &own[..] {
            [] => SourceError::unsupported(&listing.path, "it has no files"),
            [(name, _), ..] => match Path::new(name).extension() {
                Some(extension) => unknown(format!("no known language has .{} files", extension.display())),
                None => unknown("it is in no known language".into()),
            },
        })
    }

    /// The interpreter that a Python source asks for in its first line, if it asks for another.
    ///
    /// In a `packaged` one, `print x` also tells of Python 2, which is what plain `python` once meant.
    pub fn interpreter_for(&self, source: &Source, packaged: bool) -> Option<&Arc<Language>> {
        if !source.language.is_python() {
            return None;
        }
        let shebang = shebang(&source.text);
        let prints_bare = || {
            let syntax = Syntax::parse(tree_sitter_python::LANGUAGE, &source.text);
            syntax.nodes().any(|node| node.kind() == "print_statement")
        };
        if shebang.contains("python2")
            || shebang.contains("pypy2")
            || packaged && !shebang.contains('3') && prints_bare()
        {
            self.by_id("python2")
        } else if shebang.contains("pypy") {
            self.by_id("pypy").filter(|pypy| pypy.is_on_path())
        } else {
            None
        }
    }

    /// The installed language that takes the place of a submission's in a Kattis package, as PyPy does for Python.
    pub fn replacement_for(&self, source: &Source) -> Option<&Arc<Language>> {
        let needs_cpython =
            || shebang(&source.text).contains("cpython") || source.texts().any(|text| CPYTHON_ONLY.is_match(&text));
        let found = self.iter().rev().find(|other| other.stands_in_for(&source.language) && other.is_on_path());
        found.filter(|_| !(source.language.is_python() && needs_cpython()))
    }
}

fn shebang(text: &str) -> &str {
    text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default()
}

/// Whether a file opens as a script does.
pub(super) fn has_shebang(path: &Path) -> bool {
    let mut start = [0; 2];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

impl Language {
    /// Whether it runs the same programs, as PyPy does Python's.
    pub fn stands_in_for(&self, other: &Self) -> bool {
        self.replaces.contains(&other.id)
    }

    /// Its name in a Kattis package.
    pub fn code(&self) -> &str {
        if matches!(self.id.as_str(), "python" | "pypy") { "python3" } else { &self.id }
    }

    /// Whether a file is named as something to compile or run, and not as a header.
    pub(super) fn is_source(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        has_extension(path, &self.extensions)
            || self.id == "cpp" && extension == "C"
            || self.is_python() && extension == "py"
    }

    pub(super) fn is_python(&self) -> bool {
        matches!(self.id.as_str(), "python" | "pypy" | "python2")
    }

    pub(super) fn starts_in_class(&self) -> bool {
        matches!(self.id.as_str(), "java" | "kotlin")
    }

    pub(super) fn is_on_path(&self) -> bool {
        self.commands().all(|word| which::which(word).is_ok())
    }
}
