//! Tells the formats of problems apart, and finds the problems in a contest's folder.

use std::path::{Path, PathBuf};

use super::unit_tests::{REFERENCE_FOLDER, SUITE_FOLDER};
use super::{
    Limits, PROBLEM_FILE, Problem, ProblemError, SOLUTIONS_FOLDER, exercism, kattis, library_checker, native, pairs,
    polygon,
};
use crate::language::Languages;
use crate::text::editors::Misnamed;
use crate::text::files::{has_extension, is_clutter};

/// How far below a contest's folder its problems may lie.
const CONTEST_DEPTH: usize = 4;

/// The extensions of a zip of problems.
pub const ARCHIVES: [&str; 2] = ["zip", "kpp"];

pub(super) type Paths = &'static [&'static str];

pub(super) struct Format {
    /// Any of these in a folder shows the format.
    markers: Paths,
    /// A real problem also has one of these, if there are any. Other tools have files with the markers' names.
    parts: Paths,
    /// The folders of its cases and solutions, from which no submission may import.
    secrets: Paths,
    /// Without their extensions. `*` is a human language.
    pub statements: Paths,
    pub editorials: Paths,
    /// Whether a language gives way to one that `replaces` it, as Python does to PyPy.
    replaces_languages: bool,
    load: fn(&Path, Limits, &Languages) -> Result<Problem, ProblemError>,
}

/// The first that fits a folder is its format, and ours comes first. A folder that none fits is a bare one of cases.
const FORMATS: &[Format] = &[
    Format {
        markers: &[PROBLEM_FILE],
        parts: &[],
        secrets: &[super::TESTS_FOLDER, SOLUTIONS_FOLDER, SUITE_FOLDER, REFERENCE_FOLDER],
        statements: &["statement"],
        editorials: &["editorial"],
        replaces_languages: false,
        load: native::load,
    },
    Format {
        markers: &[polygon::DESCRIPTOR],
        parts: &["tests", "files", "solutions"],
        secrets: &["tests", "solutions"],
        statements: &["statements/*/problem", "statements/.pdf/*/problem"],
        editorials: &["statements/*/tutorial"],
        replaces_languages: false,
        load: polygon::load,
    },
    Format {
        markers: &[library_checker::INFO_FILE],
        parts: &["sol", "gen"],
        secrets: &["sol"],
        statements: &["task"],
        editorials: &[],
        replaces_languages: false,
        load: library_checker::load,
    },
    Format {
        markers: &[kattis::SETTINGS_FILE, kattis::DOMJUDGE_FILE],
        parts: &["data"],
        secrets: &["data", "submissions", "generators"],
        statements: &["statement/problem.*", "problem_statement/problem.*", "problem_statement/problem", "problem"],
        editorials: &["solution/solution.*", "problem_statement/solution.*"],
        replaces_languages: true,
        load: kattis::load,
    },
    Format {
        markers: &[exercism::CONFIG_FILE],
        parts: &[],
        secrets: &[exercism::META_FOLDER],
        statements: &[".docs/instructions"],
        editorials: &[],
        replaces_languages: false,
        load: exercism::load,
    },
];

impl Format {
    fn marks(&self, folder: &Path) -> bool {
        self.markers.iter().any(|marker| folder.join(marker).exists())
    }
}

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
    // Our loader says what to call a settings file that is misnamed.
    let misnamed = || Misnamed::instead_of(&folder.join(PROBLEM_FILE)).map(|_| &FORMATS[0]);
    FORMATS.iter().find(|format| format.marks(folder)).or_else(misnamed)
}

/// Where a problem may keep something. A package that was converted has the leavings of another format, so all count.
pub(super) fn places(is_package: bool, of: fn(&Format) -> Paths) -> impl Iterator<Item = &'static str> {
    FORMATS.iter().take(if is_package { FORMATS.len() } else { 1 }).flat_map(of).copied()
}

/// Whether a file lies among the cases or the solutions of the problem in `folder`.
pub fn is_secret_of(folder: &Path, file: &Path) -> bool {
    places(!FORMATS[0].marks(folder), |format| format.secrets).any(|part| file.starts_with(folder.join(part)))
}

/// Whether the judges of the package in `folder` run submissions in the languages that replace theirs.
pub fn replaces_languages(folder: &Path) -> bool {
    FORMATS.iter().any(|format| format.replaces_languages && format.marks(folder))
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
    has_extension(path, &ARCHIVES) && path.is_file()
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
        let is_passed_over = is_below && is_clutter(entry.file_name());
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
