//! Works out which part of each path in a repository names a problem, and the few patterns that say so.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use globset::Glob;

use crate::language::SourceError;
use crate::workspace::{CAPTURE, Catalogue, WorkspaceError, number_in};

pub const STEMS: [&str; 8] =
    ["README_EN", "statement", "problem", "question", "description", "README", "Readme", "readme"];

pub const EXTENSIONS: [&str; 3] = ["md", "html", "txt"];

/// File names that say nothing of the problem.
const PLAIN_NAMES: [&str; 7] = ["answer", "index", "lib", "main", "mod", "solution", "solve"];

/// Globs for the names of tests in any language. Each is proposed for `ignore` when it matches something.
const TESTS: [&str; 5] = ["tests/", "test/", "test_*", "*_test.*", "*.test.*"];

/// More folders side by side than this are written as `*`.
const MOST_SPELLED_OUT: usize = 3;

pub struct Layout {
    pub solutions: Vec<Solution>,
    pub ignored: BTreeSet<String>,
}

pub struct Solution {
    pub path: PathBuf,
    /// Its folders, and then its stem.
    names: Vec<String>,
    /// Which of them names the problem.
    naming: usize,
}

impl Solution {
    pub fn name(&self) -> &str {
        &self.names[self.naming]
    }

    /// `None` if the file's own name is the one.
    pub fn problem_folder(&self) -> Option<PathBuf> {
        (self.naming + 1 < self.names.len()).then(|| self.names[..=self.naming].iter().collect())
    }
}

impl Layout {
    pub fn of(sources: Vec<PathBuf>, catalogue: &Catalogue<'_>) -> Result<Self, WorkspaceError> {
        let (mut sure, mut guessed, mut ignored) = (Vec::new(), Vec::new(), BTreeSet::new());
        let conventions = catalogue.workspace.languages.iter().flat_map(|language| language.non_solutions());
        let matcher = |pattern: &str| Glob::new(pattern.trim_end_matches('/')).expect("a valid glob").compile_matcher();
        let others: Vec<_> = TESTS.iter().chain(conventions).map(|pattern| (*pattern, matcher(pattern))).collect();
        for path in sources.into_iter().filter(|path| catalogue.home_of(path).is_none()) {
            let member = catalogue.workspace.packages.member(&path).map_err(SourceError::from)?;
            let is_part = |member: &crate::workspace::cargo::Member| {
                member.is_scaffolding() || member.is_runner() || (member.is_index() && !member.may_be_solution())
            };
            if member.as_ref().is_some_and(is_part) {
                continue;
            }
            if let Some((pattern, _)) = others.iter().find(|(_, glob)| path.iter().any(|name| glob.is_match(name))) {
                ignored.insert((*pattern).to_owned());
                continue;
            }
            let names: Vec<String> = path.with_extension("").iter().map(|name| name.to_string_lossy().into()).collect();
            match sure_naming(&path, &names, catalogue) {
                Some(naming) => sure.push(Solution { path, names, naming }),
                None if member.is_some_and(|member| !member.may_be_solution()) => {}
                None => {
                    let is_plain = names.len() > 1 && is_plain(&names[names.len() - 1]);
                    guessed.push(Solution { naming: names.len() - 1 - usize::from(is_plain), path, names });
                }
            }
        }
        // A file in the folder that another solution's problem is named for answers that problem too.
        let homes: BTreeSet<PathBuf> = sure.iter().chain(&guessed).filter_map(Solution::problem_folder).collect();
        for one in guessed.iter_mut().filter(|one| one.path.parent().is_some_and(|folder| homes.contains(folder))) {
            one.naming = one.names.len() - 2;
        }
        // Beside solutions that plainly are some, a few files with other names are more likely tools.
        if guessed.len() > sure.len() {
            sure.append(&mut guessed);
        }
        Ok(Self { solutions: sure, ignored })
    }

    /// Each with the number of files that it is for. The more particular come first.
    pub fn patterns(&self) -> Vec<(String, usize)> {
        let mut folders: Vec<Vec<&str>> =
            self.solutions.iter().map(|one| one.names[..one.naming].iter().map(String::as_str).collect()).collect();
        for depth in 0..folders.iter().map(Vec::len).max().unwrap_or(0) {
            let mut beside = BTreeMap::<Vec<&str>, BTreeSet<&str>>::new();
            for way in folders.iter().filter(|way| way.len() > depth) {
                beside.entry(way[..depth].to_vec()).or_default().insert(way[depth]);
            }
            for way in folders.iter_mut().filter(|way| way.len() > depth) {
                let is_series = way[depth].contains(|letter: char| letter.is_ascii_digit()) && depth > 0;
                if is_series || beside[&way[..depth]].len() > MOST_SPELLED_OUT || way[depth].contains(['{', '\\']) {
                    way[depth] = "*";
                }
            }
        }
        let mut shapes = BTreeMap::<String, (BTreeSet<String>, usize)>::new();
        for (solution, way) in self.solutions.iter().zip(folders) {
            let rest = ["", "/*", "/**/*"][(solution.names.len() - 1 - solution.naming).min(2)];
            let (extensions, count) = shapes.entry([&way[..], &[CAPTURE]].concat().join("/") + rest).or_default();
            extensions.insert(solution.path.extension().unwrap_or_default().to_string_lossy().into());
            *count += 1;
        }
        let pattern = |(shape, (extensions, count)): (String, (BTreeSet<String>, usize))| {
            let choices = Vec::from_iter(extensions).join(",");
            (if choices.contains(',') { format!("{shape}.{{{choices}}}") } else { format!("{shape}.{choices}") }, count)
        };
        let mut patterns: Vec<(String, usize)> = shapes.into_iter().map(pattern).collect();
        patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find(CAPTURE)));
        patterns
    }
}

/// The name of a problem that the workspace has, or else a numbered name, or else that of what has a statement.
fn sure_naming(path: &Path, names: &[String], catalogue: &Catalogue<'_>) -> Option<usize> {
    let last = |test: &dyn Fn(&str) -> bool| names.iter().rposition(|name| !is_plain(name) && test(name));
    let is_titled =
        |name: &str| name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).contains(char::is_alphabetic);
    let has_statement = |files: Vec<PathBuf>| files.iter().any(|file| file.is_file());
    last(&|name| catalogue.folder_meant_by(name).is_some())
        .or_else(|| last(&|name| number_in(name).is_some() && is_titled(name)))
        .or_else(|| names.iter().position(|name| number_in(name).is_some() && !is_plain(name)))
        .or_else(|| has_statement(beside(path)).then_some(names.len() - 1))
        .or_else(|| {
            let folder =
                path.parent().filter(|folder| folder.parent().is_some() && is_plain(&names[names.len() - 1]))?;
            has_statement(inside(folder)).then_some(names.len() - 2)
        })
}

fn is_plain(name: &str) -> bool {
    PLAIN_NAMES.contains(&name.to_lowercase().trim_end_matches(|letter: char| !letter.is_alphabetic()))
}

/// Where the statement of a file that is named for its problem may be.
pub fn beside(source: &Path) -> Vec<PathBuf> {
    EXTENSIONS.map(|extension| source.with_extension(extension)).into()
}

/// Where the statement in a problem's folder may be.
pub fn inside(folder: &Path) -> Vec<PathBuf> {
    let stems = STEMS.into_iter().chain(folder.file_name().and_then(|name| name.to_str()));
    stems.flat_map(|stem| EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}")))).collect()
}
