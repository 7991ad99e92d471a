//! What a source may import from beside it, and which files are only there to be imported.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Found, Submission, Workspace};
use crate::description::signature::Signature;
use crate::language::{Source, SourceError};
use crate::problem::{Problem, is_problem, is_secret_of};
use crate::text::files::has_extension;
use crate::verdict::Expectation;

impl Workspace {
    /// Reads a source file with the headers and modules that it uses, or as a part of its Cargo project.
    pub fn source(&self, path: &Path) -> Result<Source, SourceError> {
        self.with_imports(Source::read(path, &self.languages)?)
    }

    pub(super) fn with_imports(&self, source: Source) -> Result<Source, SourceError> {
        let in_package = source.language.id == "rust" && self.packages.member(&source.path)?.is_some();
        Ok(if in_package { Source { in_package, ..source } } else { source.with_modules(is_secret) })
    }
}

/// Whether a source in `folder` could learn a problem's answers from `file`, which lies below that folder.
fn is_secret(folder: &Path, file: &Path) -> bool {
    let below = file.ancestors().skip(1).take_while(|above| above.starts_with(folder));
    // Nothing marks a bare folder of cases, and a solution often lies in one.
    has_extension(file, &["ans", "out"])
        || below.filter(|above| is_problem(above)).any(|problem| {
            problem != folder
                || is_secret_of(problem, file)
                || file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("reference"))
        })
}

impl Found {
    /// Leaves out each file that a submission imports and that is no answer itself.
    pub(super) fn drop_modules(&mut self) {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let importers = self.submissions.iter().filter(|one| !one.source.modules.is_empty() && is_answer(one));
        let imported: HashSet<PathBuf> = importers
            .flat_map(|Submission { source, .. }| source.modules.iter().map(|module| real(&source.path_of(module))))
            .collect();
        if !imported.is_empty() {
            self.submissions.retain(|one| !imported.contains(&real(&one.source.path)) || is_answer(one));
            self.unmatched.retain(|path| !imported.contains(&real(path)));
        }
    }
}

fn is_answer(Submission { source, problem, .. }: &Submission) -> bool {
    could_answer(source, problem) || matches!(Expectation::declared_in(&source.text), Ok(Some(_)))
}

/// Whether a source has what the problem calls, as opposed to only serving another file.
pub fn could_answer(source: &Source, problem: &Problem) -> bool {
    let loosely = |text: &str| text.to_ascii_lowercase().replace('_', "");
    match &problem.signature {
        None => source.is_program(),
        Some(Signature::Function { function, .. }) => loosely(&source.text).contains(&loosely(&function.name)),
        Some(Signature::Class { name, .. }) => loosely(&source.text).contains(&loosely(name)),
    }
}
