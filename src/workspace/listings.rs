//! Reads the programs that come with a problem, and a user's own as a package would have it read.

use std::path::Path;
use std::sync::Arc;

use super::{Setting, Workspace};
use crate::language::{Bounds, Language, Listing, OwnFiles, Source, SourceError};
use crate::problem::{PROBLEM_FILE, Problem, contest_of, is_problem, replaces_languages};

impl Workspace {
    /// Reads one of a package's solutions.
    pub fn listed(&self, listing: &Listing) -> Result<Source, SourceError> {
        let bounds = bounds_of(&listing.path)?;
        let source = self.read_listing(listing, &listing.own_files(&bounds)?, &bounds)?;
        let is_pinned = listing.language.as_deref().is_some_and(|code| code != source.language.code());
        Ok(if is_pinned { source } else { self.as_judged_in(&bounds.package, source) })
    }

    /// Reads a checker, an interactor, a validator or a generator. Unlike a solution, it may be a script.
    pub fn tool(&self, listing: &Listing) -> Result<Source, SourceError> {
        let bounds = bounds_of(&listing.path)?;
        if bounds.package.join(PROBLEM_FILE).exists() && listing.path.is_file() {
            return self.source(&listing.path);
        }
        let own = listing.own_files(&bounds)?;
        let Some(language) = self.languages.of_tool(listing, &own) else {
            return self.read_listing(listing, &own, &bounds);
        };
        let entry = ["run", "build"].into_iter().find(|script| own.iter().any(|(name, _)| name == script));
        let entry = entry.map(Into::into).or_else(|| listing.entry.clone());
        Listing { entry, ..listing.clone() }.read(&own, &language, &bounds)
    }

    /// Reads a user's answer to a problem: a file, or a folder that [`is_one_program`](Self::is_one_program).
    pub fn submitted(&self, path: &Path, setting: Setting<'_>) -> Result<Source, SourceError> {
        let problem = setting.problem;
        if let Some(tests) = &problem.unit_tests {
            let read = || self.with_files(Source::read(path, &self.languages)?, Some(setting));
            return tests.own_solution_at(path).map_or_else(read, Ok);
        }
        let Some(package) = &problem.package else {
            let source = self.with_files(Source::read(path, &self.languages)?, Some(setting))?;
            // An interpreter with no harness cannot answer a function problem, so there a shebang is only a comment.
            let asked = self.languages.interpreter_for(&source, false);
            return Ok(under(
                asked.filter(|asked| asked.stands_in_for(&source.language) && problem.signature.is_none()),
                source,
            ));
        };
        let real = real_path(path)?;
        let mut known = package.solutions.iter().map(|solution| &solution.listing);
        if let Some(listing) = known.find(|listing| listing.path.canonicalize().is_ok_and(|theirs| theirs == real)) {
            return self.listed(&Listing { path: path.to_owned(), ..listing.clone() });
        }
        let source = if path.is_dir() {
            let (listing, bounds) = (Listing::of(path), Bounds { package: real.clone(), contest: real });
            self.read_listing(&listing, &listing.own_files(&bounds)?, &bounds)?
        } else {
            let source = under(self.languages.of_packaged_file(path), Source::read(path, &self.languages)?);
            let source = self.with_files(source, Some(setting))?;
            under(self.languages.interpreter_for(&source, false), source)
        };
        Ok(self.as_judged_in(&problem.folder, source))
    }

    /// Whether the `sources` in a folder are one answer to a package's problem: all in one language, with one start.
    ///
    /// A folder that holds a problem is not, since all of its files would be the program's to read.
    pub fn is_one_program(&self, folder: &Path, sources: &[impl AsRef<Path>], problem: &Problem) -> bool {
        let (Some(package), Ok(real)) = (&problem.package, folder.canonicalize()) else { return false };
        let is_at = |path: &Path| path.canonicalize().is_ok_and(|path| path == real);
        if package.solutions.iter().any(|solution| is_at(&solution.listing.path)) {
            return true;
        }
        let is_apart = problem.folder.canonicalize().is_ok_and(|own| !own.starts_with(&real) && !real.starts_with(own));
        let read: Vec<_> =
            sources.iter().filter_map(|file| Source::read(file.as_ref(), &self.languages).ok()).collect();
        is_apart
            && read.len() > 1
            && read.iter().all(|source| Arc::ptr_eq(&source.language, &read[0].language))
            && read.iter().filter(|source| source.is_program()).count() == 1
            && !walkdir::WalkDir::new(folder).into_iter().flatten().any(|entry| is_problem(entry.path()))
    }

    fn read_listing(&self, listing: &Listing, own: &OwnFiles, bounds: &Bounds) -> Result<Source, SourceError> {
        let source = listing.read(own, self.languages.of_listing(listing, own)?, bounds)?;
        Ok(under(self.languages.interpreter_for(&source, true).filter(|_| listing.language.is_none()), source))
    }

    pub(super) fn as_judged_in(&self, package: &Path, source: Source) -> Source {
        under(replaces_languages(package).then(|| self.languages.replacement_for(&source)).flatten(), source)
    }
}

fn under(language: Option<&Arc<Language>>, source: Source) -> Source {
    Source { language: language.unwrap_or(&source.language).clone(), ..source }
}

fn real_path(path: &Path) -> Result<std::path::PathBuf, SourceError> {
    Path::new(".").join(path).canonicalize().map_err(|cause| SourceError::Unreadable { path: path.to_owned(), cause })
}

/// The package is found along the path as it is written, since a link on the way may lead into another.
fn bounds_of(program: &Path) -> Result<Bounds, SourceError> {
    let parent = program.parent().unwrap_or(program);
    let marked = parent.ancestors().find(|folder| is_problem(&Path::new(".").join(folder)));
    let package = real_path(marked.unwrap_or(parent))?;
    Ok(Bounds { contest: contest_of(&package).into(), package })
}
