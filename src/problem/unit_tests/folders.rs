//! Reads the files of a suite, a reference and a starter.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Choices, UnitTests};
use crate::language::unit_tests::{Files, Framework, SuiteLayout};
use crate::language::{Language, MAX_DATA, MAX_LISTED_FILES, Payload, Source, file_name};
use crate::problem::ProblemError;
use crate::text::files::{is_clutter, read_up_to};
use crate::text::names::letters;

/// What running the tests by hand leaves behind.
const TOOL_FOLDERS: [&str; 2] = ["__pycache__", "target"];

/// Each file's name in the project, and where it lies.
pub(in crate::problem) type Places = Vec<(String, PathBuf)>;

/// The files of a problem with unit tests. The reference and the starter may have none.
pub(in crate::problem) struct Parts {
    pub suite: Places,
    pub reference: Places,
    pub starter: Places,
}

/// Empty if there is no such folder.
pub(in crate::problem) fn files_under(folder: &Path) -> Result<Places, ProblemError> {
    let mut places = Vec::new();
    let walk = walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let is_litter = |name: &std::ffi::OsStr| is_clutter(name) || TOOL_FOLDERS.iter().any(|folder| name == *folder);
    for entry in walk.filter_entry(|entry| !is_litter(entry.file_name())).take_while(|_| folder.is_dir()) {
        let entry = entry.map_err(|cause| ProblemError::in_file(folder, cause))?;
        // An editor's backup of a test file would give its hidden tests away.
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().ends_with(b"~") {
            places.push((entry.relative_path().to_string_lossy().into_owned(), entry.into_path()));
        }
        if places.len() > MAX_LISTED_FILES {
            return Err(ProblemError::in_file(folder, format!("it may hold at most {MAX_LISTED_FILES} files")));
        }
    }
    Ok(places)
}

impl Parts {
    /// `None` if the reference has no source file.
    pub fn read(
        self,
        id: &str,
        framework: &'static dyn Framework,
        language: &Arc<Language>,
        choices: Choices,
    ) -> Result<Option<UnitTests>, ProblemError> {
        let suite = self.suite(language)?;
        if let Some((name, path)) = self.reference.iter().find(|(name, _)| suite.contains_key(name)) {
            let message = format!("the suite has a {name} too, which would take its place; keep one of them");
            return Err(ProblemError::in_file(path, message));
        }
        let Some(reference) = solution(&self.reference, language, |name| is_called(name, id))? else { return Ok(None) };
        let layout = SuiteLayout::new(framework, &reference, &suite);
        let (starter, paths) = (self.starter(language, layout.main())?, self.suite.into_iter().collect());
        Ok(Some(UnitTests { layout, suite, paths, reference: Some(reference), starter, choices, listed: None }))
    }

    pub(super) fn suite(&self, language: &Language) -> Result<Files, ProblemError> {
        self.suite.iter().map(|(name, path)| Ok((name.clone(), payload(name, path, language)?))).collect()
    }

    pub(super) fn starter(&self, language: &Arc<Language>, main: &str) -> Result<Option<Source>, ProblemError> {
        solution(&self.starter, language, |name| name == main)
    }
}

fn is_called(name: &str, id: &str) -> bool {
    let stem = letters(file_name(name).split('.').next().unwrap_or_default());
    stem == letters(id) || stem == "lib"
}

/// Its main file is the one that `is_main` picks, or else its largest source.
fn solution(
    places: &Places,
    language: &Arc<Language>,
    is_main: impl Fn(&str) -> bool,
) -> Result<Option<Source>, ProblemError> {
    let sources = places.iter().enumerate().filter(|(_, (name, _))| language.is_code(name.as_ref()));
    let size = |path: &Path| path.metadata().map_or(0, |facts| facts.len());
    let Some((main, (_, path))) = sources.max_by_key(|(_, (name, path))| (is_main(name), size(path))) else {
        return Ok(None);
    };
    let file = |(name, path): &(String, PathBuf)| Ok((name.clone(), path.clone(), payload(name, path, language)?));
    let files = places.iter().map(file).collect::<Result<_, ProblemError>>()?;
    Source::of_files(language, files, main).map(Some).map_err(|cause| ProblemError::in_file(path, cause))
}

/// Data stays on disk.
fn payload(name: &str, path: &Path, language: &Language) -> Result<Payload, ProblemError> {
    if !language.is_code(name.as_ref()) {
        return Ok(Payload::Disk(path.to_owned()));
    }
    let bytes = read_up_to(path, MAX_DATA).map_err(|cause| ProblemError::in_file(path, cause))?;
    let too_large =
        || ProblemError::in_file(path, format!("it is larger than {MAX_DATA}; move its data to other files"));
    Ok(Payload::Memory(bytes.ok_or_else(too_large)?.into()))
}
