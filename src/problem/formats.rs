//! Tells the formats of problems apart, and finds the problems in a contest's folder.

use std::path::{Path, PathBuf};

use super::{Limits, PROBLEM_FILE, Problem, ProblemError, kattis, library_checker, native, pairs, polygon};
use crate::language::Languages;

/// How far below a contest's folder its problems may lie.
const CONTEST_DEPTH: usize = 4;

struct Format {
    /// Any of these in a folder shows the format.
    markers: &'static [&'static str],
    /// A real problem also has one of these, if there are any. Other tools have files with the markers' names.
    parts: &'static [&'static str],
    load: fn(&Path, Limits, &Languages) -> Result<Problem, ProblemError>,
}

/// The first that fits a folder is its format.
const FORMATS: &[Format] = &[
    Format { markers: &[PROBLEM_FILE], parts: &[], load: native::load },
    Format { markers: &[polygon::DESCRIPTOR], parts: &["tests", "files", "solutions"], load: polygon::load },
    Format { markers: &[library_checker::INFO_FILE], parts: &["sol", "gen"], load: library_checker::load },
    Format { markers: &[kattis::SETTINGS_FILE, kattis::DOMJUDGE_FILE], parts: &["data"], load: kattis::load },
    // One row for each other format.
];

impl Problem {
    /// Limits that the problem leaves out come from its format, or else from `defaults`.
    pub fn load(folder: &Path, defaults: Limits, languages: &Languages) -> Result<Self, ProblemError> {
        match format_of(folder) {
            Some(format) => (format.load)(folder, defaults, languages),
            None => pairs::load(folder, defaults, languages),
        }
    }
}

fn format_of(folder: &Path) -> Option<&'static Format> {
    FORMATS.iter().find(|format| format.markers.iter().any(|marker| folder.join(marker).exists()))
}

/// Enough for a folder that the user named, where a broken problem calls for an error of its own.
pub fn has_marker(folder: &Path) -> bool {
    format_of(folder).is_some()
}

/// Whether a folder that the user did not name is a problem. A bare folder of cases is one only where it is named.
pub fn is_problem(folder: &Path) -> bool {
    let has_part =
        |format: &Format| format.parts.is_empty() || format.parts.iter().any(|part| folder.join(part).exists());
    format_of(folder).is_some_and(has_part)
}

pub fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["zip", "kpp"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The problems at or under `folder`, in order, with the archives that may hold more.
///
/// An archive beside a folder of the same name is taken for a copy of it.
pub fn problems_under(folder: &Path) -> Result<Vec<PathBuf>, ProblemError> {
    let (mut found, mut bare) = (Vec::new(), Vec::<PathBuf>::new());
    let mut walk = walkdir::WalkDir::new(folder).max_depth(CONTEST_DEPTH).into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|cause| ProblemError::in_file(folder, cause))?;
        let (path, is_below) = (entry.path(), entry.depth() > 0);
        let is_passed_over = is_below && (entry.is_hidden() || entry.file_name() == "__MACOSX");
        let is_found =
            !is_passed_over && (has_marker(path) || is_archive(path) && !is_problem(&path.with_extension("")));
        if is_found {
            found.push(path.to_owned());
        }
        if !entry.file_type().is_dir() {
            continue;
        } else if is_passed_over || is_found {
            walk.skip_current_dir();
        } else if !bare.iter().any(|above| path.starts_with(above)) && pairs::is_bare_problem(path) {
            bare.push(path.to_owned());
        }
    }
    // Beside real packages, loose cases are somebody's scratch files.
    if found.iter().all(|path| is_archive(path)) && !bare.is_empty() {
        found = bare;
    }
    found.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));
    Ok(found)
}
