//! The seam between the judge and a framework of unit tests, such as pytest.
//!
//! A framework says how a solution and a suite are built together, how the result is asked to list or run tests, and
//! how tests are cut out of a suite's source. It starts nothing itself.

mod layout;
mod protocol;
mod pruning;

pub use layout::SuiteLayout;
pub use protocol::{Invocation, Report, Sequel, Status, Task, Test};
pub use pruning::{Definition, Role, prune, with_comments};

pub use super::java::JarLibrary;

use std::collections::BTreeMap;
use std::time::Duration;

use bytesize::ByteSize;

use super::adapter::{Support, Unfit};
use super::{Language, Payload, java, python, rust};

/// Files by their paths from the top of the project that the solution and the suite make together.
pub type Files = BTreeMap<String, Payload>;

pub const FRAMEWORKS: &[&dyn Framework] = &[&python::Pytest, &java::Junit, &rust::CargoTest];

pub trait Framework: Sync {
    /// As `framework` under `[suite]` names it.
    fn name(&self) -> &'static str;

    /// The id of the language of its tests, and so of every submission.
    fn language(&self) -> &'static str;

    /// Whether a file of a solution is left out, since it is a test or could steer the framework.
    fn is_reserved(&self, name: &str) -> bool;

    /// An Exercism exercise's suite, with the tests that its track skips at first switched on. `meta` is the folder that
    /// holds its example.
    fn of_exercise(&self, suite: Files, meta: &Files) -> Files;

    /// The suite without the source of the `hidden` tests. What is left keeps its line numbers.
    fn without(&self, suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit>;

    fn build(&self, project: &TestProject<'_>) -> Result<TestBuild, Unfit>;

    /// Names the programs that the build leaves. Each lists and runs its own tests.
    fn runners(&self, _suite: &Files) -> Vec<String> {
        vec![String::new()]
    }

    /// How to have a runner do a task. Its reports must carry the `token`, which the solution's code is not given.
    fn invoke(&self, language: &Language, runner: &str, task: Task<'_>, token: &str) -> Invocation;

    /// Whether its runner can go on with a [`Sequel`], which saves starting a second one for the hidden tests.
    fn takes_sequel(&self) -> bool {
        false
    }

    /// The CPU time and memory that it takes itself, which are added to a test's limits.
    fn overhead(&self) -> (Duration, ByteSize);
}

/// What one build is made from.
pub struct TestProject<'a> {
    pub language: &'a Language,
    /// Laid out as the reference is. None has the name of one of the suite's files.
    pub solution: &'a Files,
    /// The whole suite, or what is left of it without the hidden tests.
    pub suite: &'a Files,
    pub layout: &'a SuiteLayout,
}

#[derive(Default)]
pub struct TestBuild {
    /// A step that fails is a compile error. `{build}` has the files of all that leave it.
    pub steps: Vec<BuildStep>,
    /// The runner, which is built once for all submissions.
    pub support: Option<Support>,
    /// The Python packages that it needs, by the names that are imported. Each is fetched unless it is installed.
    pub wheels: Vec<&'static str>,
    /// If it has a class path: the libraries that go on it beside the granted jars.
    pub jars: Option<Vec<&'static JarLibrary>>,
    /// The name of the suite's `Cargo.toml`, which gives its edition and its crates.
    pub manifest: Option<&'static str>,
    /// For the environment of its compilers.
    pub variables: Vec<(&'static str, &'static str)>,
    /// For the working folder of each run.
    pub data: Files,
}

pub struct BuildStep {
    /// With the placeholders of a language's `compile`. With no command, the files are left as they are.
    pub command: Vec<String>,
    /// What `{sources}` stands for.
    pub sources: Vec<String>,
    pub files: Files,
    /// The placeholder that stands for its files in later steps.
    pub leaves: Option<&'static str>,
}

pub fn framework_named(name: &str) -> Option<&'static dyn Framework> {
    FRAMEWORKS.iter().copied().find(|framework| framework.name().eq_ignore_ascii_case(name))
}

impl std::fmt::Debug for dyn Framework {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name())
    }
}
