//! A Polygon package's sources: their languages, and the resource files that they are built with.

use std::path::{Path, PathBuf};

use super::descriptor::Element;
use crate::language::{Added, Content, Listing, polygon, read_text};
use crate::problem::{Included, Problem, ProblemError};

const HEADERS: [&str; 3] = ["h", "hpp", "hh"];

pub struct Sources<'a> {
    /// Such as `testlib.h`. Every C or C++ program may include them.
    headers: Vec<Added>,
    executables: Vec<Element<'a>>,
    /// Graders, and their headers.
    pub included: Included,
    /// What a solution finds in its working folder.
    pub run_files: Vec<(String, PathBuf)>,
}

impl<'a> Sources<'a> {
    pub fn read(root: Element<'a>) -> Result<Self, ProblemError> {
        let executables = root.all("files/executables/executable");
        let mut sources = Self { headers: Vec::new(), executables, included: Included::new(), run_files: Vec::new() };
        for resource in root.all("files/resources/file") {
            let has = |path: &str, name: &str| resource.all(path).iter().any(|element| element.is("name", name));
            if has("assets/asset", "solution") {
                let path = resource.file()?;
                if has("stages/stage", "run") {
                    sources.run_files.push((name_of(&path), path.clone()));
                }
                if has("stages/stage", "compile") {
                    sources.include(resource, &path)?;
                }
            } else {
                let path = resource.locate(resource.need("path")?)?;
                let is_header = HEADERS.iter().any(|known| path.extension().is_some_and(|own| own == *known));
                sources.headers.extend((is_header && path.is_file()).then(|| added(&path)));
            }
        }
        Ok(sources)
    }

    fn include(&mut self, resource: Element<'_>, path: &Path) -> Result<(), ProblemError> {
        let masks = resource.get("for-types").or(resource.get("for-type")).unwrap_or("*");
        for language in polygon::served_by(masks) {
            let files = self.included.entry(language.to_owned()).or_default();
            if files.iter().all(|file| file.name != name_of(path)) {
                files.push(added(path));
            }
            let solution = polygon::imported_as(language, &name_of(path));
            files.extend(solution.map(|name| Added { name: name.into(), content: Content::Own }));
        }
        Ok(())
    }

    /// The program that an element's `<source>` names.
    pub fn listing(&self, program: Element<'_>) -> Result<Listing, ProblemError> {
        let source = program.child("source")?;
        let path = source.file().or_else(|absent| program.child("copy").and_then(Element::file).or(Err(absent)))?;
        let language = source.get("type").and_then(polygon::language_of);
        let added = if language.is_some_and(polygon::includes_headers) { self.headers.clone() } else { Vec::new() };
        Ok(Listing { language: language.map(Into::into), added, ..Listing::of(path) })
    }

    /// The same, for a program whose speed decides no verdict, and which so needs no PyPy.
    pub fn tool(&self, program: Element<'_>) -> Result<Listing, ProblemError> {
        let mut listing = self.listing(program)?;
        listing.language = listing.language.map(|language| polygon::plain(&language).into());
        Ok(listing)
    }

    /// The main solution as it is built to make answers.
    pub fn solver(&self, solution: Element<'_>) -> Result<Listing, ProblemError> {
        let mut listing = self.tool(solution)?;
        let graders = listing.language.as_ref().and_then(|language| self.included.get(language));
        listing.added.extend(graders.into_iter().flatten().cloned());
        Ok(listing)
    }

    /// The executable that a test's command starts with.
    pub fn generator(&self, name: &str) -> Option<Result<Listing, ProblemError>> {
        let is_meant = |executable: &&Element<'_>| {
            let path = executable.first("source").and_then(|source| source.get("path")).unwrap_or_default();
            let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            file == name || stem == name.strip_suffix(".exe").unwrap_or(name)
        };
        self.executables.iter().find(is_meant).map(|executable| self.tool(*executable))
    }
}

/// Whether the source of the checker or the interactor has any of these calls, which `problem.xml` does not tell.
pub fn tools_call(problem: &Problem, calls: &[&str]) -> bool {
    let mut texts = problem.checkers.iter().chain(&problem.interactor).flat_map(|tool| read_text(&tool.listing.path));
    texts.any(|text| calls.iter().any(|call| text.contains(call)))
}

pub fn gives_points(problem: &Problem) -> bool {
    tools_call(problem, &["quitp(", "quitp (", "(_points"])
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn added(path: &Path) -> Added {
    Added { name: name_of(path), content: Content::File(path.to_owned()) }
}
