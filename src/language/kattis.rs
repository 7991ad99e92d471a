//! How a program is laid out in an exported Kattis package, so that a judge with nothing of ours can build and start it.
//!
//! Here a harness is fitted to each submission. There it is fitted once, to the starter code, and is called a driver.

use super::layout::Bundle;
use super::{Language, Source, decode};

/// Files by their names. The first is the one to start from.
pub type Files = Vec<(String, String)>;

/// One language's part of a package. The defaults suit a language whose programs are exported as they are.
pub trait Kattis: Sync {
    /// What its files end with there.
    fn extension<'l>(&self, language: &'l Language) -> &'l str {
        &language.extensions[0]
    }

    /// What a contestant's file is called in a function problem.
    fn solution_name(&self, language: &Language) -> String {
        format!("solution.{}", self.extension(language))
    }

    /// Whether a lone file still builds and starts under another name.
    fn may_rename(&self) -> bool {
        true
    }

    /// Whether the format obliges a judge to build validators in this language.
    fn suits_validators(&self) -> bool {
        false
    }

    /// Whether its runtime reserves much more address space than it uses.
    fn reserves_memory(&self, _has_driver: bool) -> bool {
        false
    }

    /// Why this source cannot be built there, if it cannot.
    fn obstacle(&self, _source: &Source) -> Option<&'static str> {
        None
    }

    /// A program that reads stdin and writes stdout.
    fn standalone(&self, source: &Source) -> Files {
        as_main(source)
    }

    /// Adds the files that tell a judge where a folder starts. The format may ask for the folder to be `importable`.
    fn mark_start(&self, _files: &mut Files, _importable: bool) {}

    /// An input validator that exits with 42, as Kattis asks, wherever `source` exits with 0.
    fn accepting_with_42(&self, _source: &Source) -> Option<Files> {
        None
    }

    /// The harness and the code that starts it. `bundle` is that of the `starter` code.
    fn driver(&self, _starter: &str, _bundle: &Bundle) -> Option<Files> {
        None
    }

    /// What a contestant must keep to for the driver's sake, as a sentence of Markdown.
    fn advice(&self) -> Option<&'static str> {
        None
    }

    /// A known solution as the driver needs it, from its own bundle and the starter code's. An error says why not.
    fn solution(&self, _source: &Source, _bundle: &Bundle, _starter: &Bundle) -> Result<Files, &'static str> {
        Err(NO_HARNESS)
    }
}

pub const NO_HARNESS: &str = "its language has no harness";

/// For a language that needs only the defaults.
pub(super) struct Unchanged;

impl Kattis for Unchanged {}

/// The source and its modules. `text` stands for the source's own, under the name `main`.
pub(super) fn files_of(source: &Source, main: String, text: String) -> Files {
    let modules = source.modules().map(|(name, file)| (name, file.text()));
    let as_compiled = |(name, text): (String, String)| (name, decode(&source.language.encode(&text)));
    [(main, text)].into_iter().chain(modules).map(as_compiled).collect()
}

pub(super) fn as_main(source: &Source) -> Files {
    let name = format!("main.{}", source.language.kattis().extension(&source.language));
    files_of(source, name, source.text.clone())
}

/// A solution for a driver that finds what to call while it runs.
pub(super) fn as_written(source: &Source) -> Files {
    if source.modules().next().is_none() { as_main(source) } else { as_solution(source, source.text.clone()) }
}

/// A solution for a driver that was generated for the starter code, after `prelude`. `calls` gives the part of a
/// bundle that says what is called, and how.
pub(super) fn as_declared(
    source: &Source,
    [bundle, starter]: [&Bundle; 2],
    calls: impl Fn(&Bundle) -> Option<&str>,
    prelude: &str,
) -> Result<Files, &'static str> {
    if calls(bundle) != calls(starter) {
        return Err("it is not declared as the starter code is");
    }
    Ok(as_solution(source, format!("{prelude}{}", bundle.file(&bundle.user_file).unwrap_or_default())))
}

fn as_solution(source: &Source, text: String) -> Files {
    files_of(source, source.language.kattis().solution_name(&source.language), text)
}

impl Bundle {
    pub(super) fn file(&self, name: &str) -> Option<&str> {
        self.files.iter().find(|(own, _)| own == name).map(|(_, text)| text.as_str())
    }

    /// The generated file's lines before and after the one that takes in the user's file.
    pub(super) fn around_user(&self) -> Option<(&str, &str)> {
        let (before, after) = self.file(self.sources.first()?)?.split_once(&format!("\"{}\"", self.user_file))?;
        Some((&before[..before.rfind('\n').map_or(0, |end| end + 1)], after.split_once('\n')?.1))
    }

    /// What the generated file has after the user's file and after `mark`.
    pub(super) fn generated_after(&self, mark: &str) -> Option<&str> {
        Some(self.around_user()?.1.split_once(mark)?.1)
    }

    /// The harness's files, without the user's and the generated one.
    pub(super) fn harness(&self) -> impl Iterator<Item = (String, String)> {
        let is_kept = |(name, _): &&(String, String)| !name.ends_with(&self.user_file) && *name != self.sources[0];
        self.files.iter().filter(is_kept).chain(self.support.iter().flat_map(|support| &support.files)).cloned()
    }
}
