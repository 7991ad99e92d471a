//! What a Library Checker program is built with: the shared headers, `params.h`, and perhaps the grader.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::language::{Added, Content, Languages, Listing, read_text};
use crate::problem::enclosure::Enclosure;
use crate::problem::{Problem, ProblemError};

/// The header that is generated from the problem's parameters.
const PARAMS: &str = "params.h";

const SHARED_FOLDER: &str = "common";
const SHARED_HEADERS: [&str; 2] = ["testlib.h", "random.h"];

pub struct Headers<'a> {
    package: &'a Enclosure,
    languages: &'a Languages,
    shared: Vec<Added>,
    params: Arc<str>,
}

impl<'a> Headers<'a> {
    pub fn new(
        folder: &Path,
        package: &'a Enclosure,
        languages: &'a Languages,
        params: String,
    ) -> Result<Self, ProblemError> {
        let shared = shared_folder(folder).map(|place| headers_in(&Enclosure::of(&place)?, "")).transpose()?;
        Ok(Self { package, languages, shared: shared.unwrap_or_default(), params: params.into() })
    }

    /// The program with this path from the problem's folder. A `function` is linked with the grader.
    pub fn listing(&self, name: &Path, function: bool) -> Result<Listing, ProblemError> {
        let mut listing = Listing::of(self.source(name)?);
        if !self.languages.iter().any(|language| language.is_code(name) && language.is_code(PARAMS.as_ref())) {
            return Ok(listing);
        }
        let depth = listing.path.components().count() - self.package.file("")?.components().count();
        let up = "../".repeat(depth - 1);
        // These stand for a search path, so a header that really is beside the program comes first.
        let searched = if function { headers_in(self.package, "grader")? } else { Vec::new() };
        listing.added = searched.into_iter().chain(self.shared.iter().cloned()).collect();
        listing.added.retain(|header| !listing.path.with_file_name(&header.name).exists());
        listing.added.push(Added { name: format!("{up}{PARAMS}"), content: Content::Text(self.params.clone()) });
        if function {
            let content = Content::File(self.source("grader/grader.cpp".as_ref())?);
            listing.added.push(Added { name: format!("{up}grader/grader.cpp"), content });
        }
        self.check_shared(&listing.path)?;
        Ok(listing)
    }

    fn source(&self, name: &Path) -> Result<PathBuf, ProblemError> {
        let path = self.package.file(&name.to_string_lossy())?;
        let absent = || ProblemError::in_file(&path, "the problem needs this file; add it, or correct info.toml");
        if path.is_file() { Ok(path) } else { Err(absent()) }
    }

    /// A problem that was copied out of its repository is told so, and not by the compiler.
    fn check_shared(&self, source: &Path) -> Result<(), ProblemError> {
        if !self.shared.is_empty() {
            return Ok(());
        }
        let text = read_text(source).map_err(|cause| ProblemError::in_file(source, cause))?;
        let is_missed = |name: &&str| text.contains(&format!("\"{name}\"")) && !source.with_file_name(name).exists();
        SHARED_HEADERS.into_iter().find(is_missed).map_or(Ok(()), |name| {
            let advice = format!("keep the problem in its repository, or copy the {SHARED_FOLDER} folder beside it");
            Err(ProblemError::in_file(source, format!("it includes {name}, which is not here; {advice}")))
        })
    }
}

/// The folder outside a problem that it needs, if any, and the name under which a copy would serve inside it.
pub fn shared_headers(problem: &Problem) -> Option<(&'static str, PathBuf)> {
    let is_ours = problem.settings_file().ends_with(super::INFO_FILE);
    Some((SHARED_FOLDER, is_ours.then(|| shared_folder(&problem.folder))??))
}

/// It is beside the categories, or else has been copied beside the problem or into it.
fn shared_folder(problem: &Path) -> Option<PathBuf> {
    let real = Path::new(".").join(problem).canonicalize().unwrap_or_default();
    let mut places = real.ancestors().take(3).map(|above| above.join(SHARED_FOLDER));
    places.find(|place| !place.is_symlink() && SHARED_HEADERS.iter().any(|name| place.join(name).is_file()))
}

fn headers_in(enclosure: &Enclosure, folder: &str) -> Result<Vec<Added>, ProblemError> {
    let entries = enclosure.file(folder)?.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| name.ends_with(".h") || name.ends_with(".hpp"));
    names.sort();
    let added =
        |name: String| Ok(Added { content: Content::File(enclosure.file(&format!("./{folder}/{name}"))?), name });
    names.into_iter().map(added).collect()
}
