//! Plans the build of a solution with a suite of unit tests, as the suite's framework describes it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::linked::Linked;
use super::plan::{Alternative, Compile, CrateList, Files as StepFiles, Library, Plan, Request, Step};
use super::program::Program;
use crate::executor::job::Channel;
use crate::language::adapter::Bundle;
use crate::language::unit_tests::{BuildStep, Files, Invocation, SuiteLayout, TestBuild, TestProject};
use crate::language::{Language, Payload, Source, decode};
use crate::problem::UnitTests;
use crate::workspace::cargo::Package;
use crate::workspace::libraries::Libraries;

pub struct TestRequest<'a> {
    pub layout: &'a SuiteLayout,
    /// The whole suite, or its public part.
    pub suite: &'a Files,
    /// Where the suite's files lie.
    pub paths: &'a BTreeMap<String, PathBuf>,
}

impl<'a> Request<'a> {
    pub fn for_tests(source: &'a Source, tests: &'a UnitTests, suite: &'a Files, debug: bool) -> Self {
        let layout = &tests.layout;
        let request = Self::new(source, None, debug);
        Self {
            source: Cow::Owned(layout.fit(source, tests.starter.as_ref())),
            tests: Some(TestRequest { layout, suite, paths: &tests.paths }),
            ..request
        }
    }
}

pub(super) fn plan(
    request: &Request<'_>,
    &TestRequest { layout, suite, paths }: &TestRequest<'_>,
    granted: &Libraries,
) -> Plan {
    let language = &request.source.language;
    if language.id != layout.language.id {
        let (wanted, main) = (&layout.language.name, layout.main());
        return request.reject(format!(
            "it is in {}, and this problem's tests are in {wanted}; write it in {wanted}, as {main}",
            language.name
        ));
    }
    let solution = &request.source.payloads();
    let TestBuild { steps, support, wheels, jars, manifest, variables, data } =
        match layout.framework.build(&TestProject { language, solution, suite, layout }) {
            Ok(build) => build,
            Err(unfit) => return request.reject(unfit),
        };
    let mut bundle = Bundle { support, keeps_name: true, ..Bundle::default() };
    let step = |BuildStep { command, sources, files, leaves }| {
        let (texts, verbatim) = split(files, language);
        match leaves.filter(|_| command.is_empty()) {
            Some(place) => {
                (bundle.files, bundle.verbatim) = (texts, verbatim);
                Step::Store(place)
            }
            // The language's own command gets its shortcuts.
            None if command == language.compile => {
                (bundle.files, bundle.verbatim) = (texts, verbatim);
                Step::Compile(Compile { command, sources, files: StepFiles::Bundle, leaves })
            }
            None => Step::Compile(Compile { command, sources, files: StepFiles::Own(texts, verbatim), leaves }),
        }
    };
    let steps = steps.into_iter().map(step).collect();
    let mut libraries = Vec::new();
    if !wheels.is_empty() {
        let used: BTreeSet<String> = bundle.files.iter().flat_map(|(_, text)| granted.wheels.used_by(text)).collect();
        libraries.push(Library::WheelsFor(wheels, used));
    }
    libraries.extend(jars.map(Library::Jars));
    let mut given = Linked::default();
    if let Some((path, manifest)) = manifest.and_then(|name| paths.get(name).zip(suite.get(name))) {
        let package = match Package::of_suite(path, &manifest.text()) {
            Ok(package) => Arc::new(package),
            Err(cause) => return request.reject(cause),
        };
        let (names, test_crates) = package.suite_crates();
        let flags = package.feature_flags().chain([format!("--edition={}", package.edition)]).collect();
        given = Linked { flags, environment: package.variables.clone(), test_crates, ..given };
        libraries.push(Library::Crates(CrateList::OfSuite(package), names));
    }
    given.environment.extend(variables.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())));
    Plan::Try(vec![Alternative {
        given,
        data: data.into_iter().collect(),
        libraries,
        ..Alternative::new(language, bundle, steps)
    }])
}

type Named<T> = Vec<(String, T)>;

/// The files of code as texts, and the rest as they are.
fn split(files: Files, language: &Language) -> (Named<String>, Named<Payload>) {
    let (mut texts, mut verbatim) = (Vec::new(), Vec::new());
    for (name, payload) in files {
        match &payload {
            Payload::Memory(bytes) if language.is_code(name.as_ref()) => texts.push((name, decode(bytes))),
            _ => verbatim.push((name, payload)),
        }
    }
    (texts, verbatim)
}

impl Program {
    /// A test runner, as it is started for one task.
    pub fn invoked(&self, Invocation { command, environment, .. }: &Invocation) -> Self {
        let mut program = Self { run: Some(command.clone()), channel: Channel::Harness, ..self.clone() };
        program.variables.extend(environment.iter().cloned());
        program
    }
}
