//! Why there is no verdict.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::build::BuildError;
use crate::executor::JobError;
use crate::language::SourceError;
use crate::language::toolchain::ToolchainError;
use crate::sandbox::SandboxError;
use crate::store::StoreError;
use crate::verdict::Verdict;

/// It is never the submission's fault, and is never cached.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Job(#[from] JobError),
    #[error(transparent)]
    Build(BuildError),
    #[error(
        "the {name} toolchain fails on a trivial program; check its settings in judge.toml, or install {install}\n\
         if it works outside the judge, list the folders that it needs in `read`, under [languages.{id}]\n{cause}"
    )]
    Probe { id: String, name: String, install: String, cause: String },
    /// One of the problem's own programs, such as its reference or its checker.
    #[error("{} does not compile:\n{diagnostics}", path.display())]
    DoesNotCompile { path: PathBuf, diagnostics: String },
    #[error(
        "{} also gets {verdict} with {supplied}, so the submission may not be to blame; run `judge verify {problem}`",
        solution.display()
    )]
    SuppliedCode { solution: PathBuf, verdict: Verdict, supplied: String, problem: String },
    /// The problem's checkers or interactor cannot be built, which all of its submissions are told.
    #[error(transparent)]
    Tools(Arc<Fault>),
    /// A checker, an interactor, a grader or a validator gave no answer.
    #[error("the {role} {} failed: {cause}", path.display())]
    ToolFailed { role: &'static str, path: PathBuf, cause: String },
    /// An interactor's fault, with how the submission had ended.
    #[error("{fault}\nThe submission had ended before it: {how}")]
    AfterSubmission { fault: Box<Fault>, how: String },
    #[error("the interactor's run is missing from the outcome")]
    NoExchange,
    #[error("the {role} wrote nextpass.in to ask for pass {}, and {} allows only {passes}", passes + 1, settings.display())]
    TooManyPasses { role: &'static str, passes: u32, settings: PathBuf },
    /// The reference or a generator. `how` gives the input or the arguments, and then the cause.
    #[error("{} fails {how}", path.display())]
    ProgramFailed { path: PathBuf, how: String },
    /// A program that makes a package's tests. Its `stderr` starts with a line break, unless it is empty.
    #[error("`{command}` fails: {cause}; correct it, or use a package that has its tests{stderr}")]
    TestNotMade { command: String, cause: String, stderr: String },
    #[error("{} writes no output file; correct it", .0.display())]
    NoOutputFile(PathBuf),
    /// A file of the problem cannot be read, or describes inputs that cannot be drawn.
    #[error("{}: {cause}", path.display())]
    ProblemFile { path: PathBuf, cause: String },
    /// An input does not fit the problem's signature, or cannot be drawn from its description.
    #[error("{0}")]
    BadInput(String),
    /// The unit tests are at fault, or the reference that they were tried on.
    #[error("{0}")]
    UnitTests(String),
    #[error("the problem has no {0}")]
    Lacks(&'static str),
    /// A program that had to be judged got JE, with this message.
    #[error("{0}")]
    Undecided(String),
}

impl Fault {
    /// Whether the machine or its toolchains are to blame, and not what the problem supplies.
    pub fn is_environmental(&self) -> bool {
        matches!(self, Self::Job(_) | Self::Build(BuildError::Toolchain(_) | BuildError::Source(_)))
    }

    /// Whether a program's language is unknown or not installed, so that nothing is known against the program.
    pub fn is_unsupported(&self) -> bool {
        matches!(
            self,
            Self::Build(
                BuildError::Source(SourceError::UnknownLanguage { .. } | SourceError::Unsupported { .. })
                    | BuildError::Toolchain(_)
            )
        )
    }

    /// The message, for a report that names the program itself.
    pub fn cause(&self) -> String {
        match self {
            Self::Build(BuildError::Source(SourceError::Unsupported { cause, .. })) => cause.clone(),
            Self::Build(BuildError::Toolchain(ToolchainError::Broken { path, install, .. })) => {
                format!("{} does not work; mend it, or install {install}", path.display())
            }
            _ => self.to_string(),
        }
    }
}

/// A job's error is one variant, whether a build or a run met it.
impl From<BuildError> for Fault {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Job(error) => Self::Job(error),
            other => Self::Build(other),
        }
    }
}

impl From<SourceError> for Fault {
    fn from(error: SourceError) -> Self {
        Self::Build(error.into())
    }
}

impl From<ToolchainError> for Fault {
    fn from(error: ToolchainError) -> Self {
        Self::Build(error.into())
    }
}

impl From<SandboxError> for Fault {
    fn from(error: SandboxError) -> Self {
        Self::Job(error.into())
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::Job(error.into())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Job(error.into())
    }
}
