//! The public library: judging from another Rust program. Its types are its own, so that the stages are free to change.

mod error;
mod judgement;

pub use error::Error;
pub use judgement::{Case, Judgement, Verdict};

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::judging::{Coverage, Judge, Options};
use crate::problem::Problem;
use crate::scheduler;
use crate::verdict::Expectation;
use crate::workspace::{self, Catalogue, Submission, as_named};

/// A folder of problems with its settings, and how to judge there. Any number of threads may judge with one at a time.
///
/// Each call reads the files as they are then. A relative path is from the current folder, as on the command line.
#[derive(Clone, Debug)]
pub struct Workspace {
    root: PathBuf,
    cache: PathBuf,
    assignment: Option<PathBuf>,
    options: Options,
}

impl Workspace {
    /// Finds `judge.toml` in `folder` or above it. With none, the defaults apply and problems are named by their folders.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let workspace::Workspace { root, cache, .. } =
            workspace::Workspace::find(folder.as_ref()).map_err(Error::bad_input)?;
        Ok(Self { root, cache, assignment: None, options: Options::default() })
    }

    /// Keeps builds and results in this folder, in place of `JUDGE_CACHE_DIR` or the user's cache folder.
    #[must_use]
    pub fn with_cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: folder.into(), ..self }
    }

    /// Takes the overlay from this assignment file where several set one problem, as `--assignment` does.
    #[must_use]
    pub fn with_assignment(self, file: impl Into<PathBuf>) -> Self {
        Self { assignment: Some(file.into()), ..self }
    }

    /// Goes on past a submission's first failing case, as `--all` does.
    #[must_use]
    pub fn with_all_cases(self) -> Self {
        Self { options: Options { coverage: Coverage::All, ..self.options }, ..self }
    }

    /// Runs programs with no confinement, as `--no-sandbox` does. It is only for code that you trust.
    #[must_use]
    pub fn without_sandbox(self) -> Self {
        Self { options: Options { no_sandbox: true, ..self.options }, ..self }
    }

    /// Judges a source file, with what it imports. `problem` is an id, a folder or a zip.
    pub fn judge_file(&self, file: impl AsRef<Path>, problem: impl AsRef<Path>) -> Result<Judgement, Error> {
        let files = [file.as_ref().to_owned()];
        self.judge(problem.as_ref(), &files, |catalogue, problem| {
            let found = catalogue.find_submissions(&files, Some(&problem)).map_err(Error::bad_input)?;
            let [only] = found.submissions.try_into().map_err(|_| {
                Error::bad_input(format!("{} holds several submissions; name one source file", files[0].display()))
            })?;
            Ok(only)
        })
    }

    /// Judges a source text in a language such as `rust` or `python`. `problem` is an id, a folder or a zip.
    pub fn judge_text(&self, text: &str, language: &str, problem: impl AsRef<Path>) -> Result<Judgement, Error> {
        self.judge(problem.as_ref(), &[], |catalogue, problem| {
            let language = catalogue.workspace.languages.named(language).map_err(Error::bad_input)?;
            let name = Path::new("solution").with_extension(&language.extensions[0]);
            let source = catalogue.workspace.typed(&name, language, text.as_bytes(), &problem);
            let expected = Expectation::declared_in(&source.text).map_err(Error::bad_input)?.unwrap_or_default();
            Ok(Submission { source, problem, expected })
        })
    }

    /// Programs can read nothing of what is `private`.
    fn judge(
        &self,
        problem: &Path,
        private: &[PathBuf],
        submit: impl FnOnce(&Catalogue<'_>, Arc<Problem>) -> Result<Submission, Error> + Send,
    ) -> Result<Judgement, Error> {
        let work = || {
            let mut workspace = workspace::Workspace::find(&self.root).map_err(Error::bad_input)?;
            workspace.cache.clone_from(&self.cache);
            workspace.assignment.clone_from(&self.assignment);
            let catalogue = Catalogue::new(&workspace);
            let problem = catalogue.named(&problem.to_string_lossy()).map_err(Error::bad_input)?;
            let private = [private, std::slice::from_ref(&problem.folder)].concat();
            let submission = submit(&catalogue, problem)?;
            let judge = Judge::open(&workspace, self.options.clone(), private).map_err(Error::undecided)?;
            let mut events = Vec::new();
            judge
                .judge(&[submission], &mut |event| events.push(event.with_paths(as_named)))
                .map_err(Error::bad_input)?;
            Judgement::of(events)
        };
        // A test's thread has a quarter of the stack that the limits on nesting allow for.
        std::thread::scope(|scope| {
            let judging = scheduler::thread().spawn_scoped(scope, work).map_err(Error::undecided)?;
            judging.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
