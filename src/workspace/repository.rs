//! The files on disk that a program may be built from: its repository's, but for problems and hidden files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::as_typed;
use crate::language::{FileTree, Lookup, MAX_DATA, MAX_LISTED_FILES, Payload};
use crate::problem::{Problem, is_problem, is_secret_of};
use crate::text::files::{has_extension, is_clutter};

/// Folders that tools fill with source files that nobody submitted.
const TOOL_FOLDERS: [&str; 4] = ["target", "node_modules", "__pycache__", "CMakeFiles"];

/// A file's name in it is its absolute path, without the first `/`. All of these paths are real ones.
#[derive(Default)]
pub struct Repository<'a> {
    /// The repository itself, and the libraries that the language's flags name.
    pub open: Vec<PathBuf>,
    /// Folders of other people's work, which stay hidden even in those.
    pub closed: &'a [PathBuf],
    /// The author's own folder, which may lie in a problem's or in a hidden one.
    pub own: Option<PathBuf>,
    /// The source's folder, and how the user wrote it.
    pub typed: Option<(PathBuf, PathBuf)>,
    /// Its cases may lie among the author's files, with nothing to mark them.
    pub problem: Option<&'a Problem>,
}

/// The name of a file in a [`Repository`].
pub fn name_of(path: &Path) -> String {
    path.to_string_lossy().trim_start_matches('/').to_owned()
}

pub fn folder_name_of(path: &Path) -> String {
    name_of(&path.join(""))
}

/// Whether a walk through a user's folder should leave this out.
pub fn is_passed_over(entry: &walkdir::DirEntry) -> bool {
    let is_tools =
        || TOOL_FOLDERS.iter().any(|name| entry.file_name() == *name) || entry.path().join("pyvenv.cfg").exists();
    entry.depth() > 0 && (is_clutter(entry.file_name()) || entry.file_type().is_dir() && is_tools())
}

impl Repository<'_> {
    /// A name does not hold the bytes of a folder that is not in UTF-8, so the source's own folders supply them.
    fn path(&self, name: &str) -> PathBuf {
        let mut known = self.typed.iter().flat_map(|(real, _)| real.ancestors());
        let below = |folder: &Path| Some(folder.join(name.strip_prefix(&folder_name_of(folder))?));
        known.find_map(below).unwrap_or_else(|| Path::new("/").join(name))
    }

    /// Whether a file of this name would lie in one of its folders.
    pub fn covers(&self, name: &str) -> bool {
        self.open.iter().any(|open| self.path(name).starts_with(open))
    }

    /// Why a build may not have a file, if it may not.
    fn reason_to_hide(&self, file: &Path) -> Option<&'static str> {
        let own = self.own.as_deref().filter(|own| file.starts_with(own));
        let open = self.open.iter().filter(|open| file.starts_with(open)).max_by_key(|open| open.as_os_str().len());
        let Some(top) = own.or(open.map(PathBuf::as_path)) else {
            return Some("it is outside the repository, whose top is the folder with judge.toml or .git");
        };
        let mut folders = file.ancestors().skip(1).take_while(|above| above.starts_with(top));
        let is_own = |folder: &Path| self.own.as_ref().is_some_and(|own| own.starts_with(folder));
        let is_secret_in = |problem: &Path| {
            self.own.as_deref() != Some(problem)
                || is_secret_of(problem, file)
                || file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("reference"))
        };
        let mut steps = file.ancestors().take_while(|step| *step != top && !is_own(step));
        if self.closed.iter().any(|closed| file.starts_with(closed)) {
            Some("it is other people's work")
        // Nothing marks a bare folder of cases, and a solution often lies in one.
        } else if has_extension(file, &["ans", "out"])
            || folders.any(|folder| is_problem(folder) && is_secret_in(folder))
        {
            Some("it is a part of a problem")
        } else if steps.any(|step| step.file_name().is_some_and(is_clutter)) {
            Some("it is a hidden file, or in a hidden folder")
        } else {
            None
        }
    }

    /// The problem's cases, if they may be under `folder`.
    fn cases_under(&self, folder: &Path) -> HashSet<PathBuf> {
        let is_near = |problem: &&Problem| {
            problem.folder.canonicalize().is_ok_and(|own| own.starts_with(folder) || folder.starts_with(own))
        };
        let cases = self.problem.filter(is_near).into_iter().flat_map(|problem| &problem.cases);
        cases
            .flat_map(|case| case.answer.iter().chain([&case.input]).chain(case.folder_files()))
            .filter_map(|file| file.canonicalize().ok())
            .collect()
    }
}

impl FileTree for Repository<'_> {
    fn find(&self, name: &str) -> Lookup {
        let path = self.path(name);
        let Some(real) = path.is_file().then(|| path.canonicalize().ok()).flatten() else { return Lookup::Absent };
        if let Some(reason) = self.reason_to_hide(&real) {
            return Lookup::Hidden(reason);
        } else if real.extension() != path.extension() {
            return Lookup::Hidden("it is a link to another kind of file");
        }
        let typed = self.typed.as_ref().and_then(|(folder, typed)| Some(typed.join(path.strip_prefix(folder).ok()?)));
        Lookup::Found(typed.unwrap_or_else(|| as_typed(&path)), Payload::Disk(real))
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let folder = self.path(folder);
        let (cases, mut names) = (self.cases_under(&folder), Vec::new());
        let entries = walkdir::WalkDir::new(&folder).into_iter().filter_entry(|entry| !is_passed_over(entry));
        for (count, entry) in entries.flatten().enumerate() {
            let is_folder = entry.file_type().is_dir();
            if count > MAX_LISTED_FILES || is_folder && is_problem(entry.path()) {
                return None;
            }
            let is_case = !cases.is_empty() && entry.path().canonicalize().is_ok_and(|real| cases.contains(&real));
            let is_huge = || entry.metadata().is_ok_and(|facts| facts.len() > MAX_DATA.as_u64());
            names.extend((!is_folder && !is_case && !is_huge()).then(|| name_of(entry.path())));
        }
        names.sort();
        Some(names)
    }

    fn beside(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        entries.map(|entry| format!("{folder}{}", entry.file_name().to_string_lossy())).collect()
    }
}
