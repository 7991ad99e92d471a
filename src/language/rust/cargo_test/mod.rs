//! The tests of a Cargo package's library, in its `tests` folder. As in `cargo test`, each file there is a program.
//!
//! rustc builds them, with the suite's `Cargo.toml` alone. The library is built first and without the tests' files.

mod hiding;

use std::sync::LazyLock;
use std::time::Duration;

use bytesize::ByteSize;
use regex_lite::Regex;

use crate::language::adapter::{Support, Unfit};
use crate::language::unit_tests::{BuildStep, Files, Framework, Invocation, Task, Test, TestBuild, TestProject};
use crate::language::{Language, Payload};
use crate::text::settings::SettingsFile;

const RUNNER: (&str, &str) = ("judge_runner.rs", include_str!("runner.rs"));

const MANIFEST: &str = "Cargo.toml";
const EXAMPLE_MANIFEST: &str = "Cargo-example.toml";
const LIBRARY_ROOT: &str = "src/lib.rs";
const TESTS_FOLDER: &str = "tests/";

/// Overflow panics, as it does under `cargo test`.
const CHECKS: [&str; 2] = ["-Cdebug-assertions=on", "-Coverflow-checks=on"];

/// They make our runner the `main` of a test program.
const TEST_FLAGS: [&str; 7] = [
    "--test",
    "--crate-name=judge_tests",
    "--cap-lints=allow",
    "-Copt-level=0",
    "--extern=judge_runner={support}/libjudge_runner.rlib",
    "-Zcrate-attr=feature(custom_test_frameworks)",
    "-Zcrate-attr=test_runner(judge_runner::main)",
];

/// A runner of one's own is an unstable feature. This allows it in these two crates, and not in the solution.
const UNSTABLE_CRATES: (&str, &str) = ("RUSTC_BOOTSTRAP", "judge_runner,judge_tests");

/// It may be inside a macro, where a syntax tree shows no attributes.
static IGNORE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"#\[ignore( *= *"([^"\\\n]|\\.)*")?\]"#).unwrap());

pub struct CargoTest;

impl Framework for CargoTest {
    fn name(&self) -> &'static str {
        "cargo"
    }

    fn language(&self) -> &'static str {
        "rust"
    }

    fn is_reserved(&self, name: &str) -> bool {
        let folders = [TESTS_FOLDER, "benches/", "examples/", "target/"];
        [MANIFEST, "Cargo.lock", "build.rs"].contains(&name) || folders.iter().any(|folder| name.starts_with(folder))
    }

    fn of_exercise(&self, mut suite: Files, meta: &Files) -> Files {
        let manifests = suite.get(MANIFEST).zip(meta.get(EXAMPLE_MANIFEST));
        if let Some(manifest) = manifests.and_then(|(own, example)| with_dependencies_of(own, example)) {
            suite.insert(MANIFEST.into(), manifest);
        }
        let switched = |(name, payload): (String, Payload)| match is_test_source(&name) {
            true => (name, Payload::of_text(&IGNORE.replace_all(&payload.text(), ""))),
            false => (name, payload),
        };
        suite.into_iter().map(switched).collect()
    }

    fn without(&self, suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit> {
        hiding::without(suite, hidden, public)
    }

    fn build(&self, TestProject { language, solution, suite, layout }: &TestProject<'_>) -> Result<TestBuild, Unfit> {
        let name = library_name(suite)?;
        if !layout.names.iter().chain(&layout.given).any(|name| name == LIBRARY_ROOT) {
            return Err(Unfit(format!("the tests call a library; give the reference a {LIBRARY_ROOT}")));
        }
        let rustc = |words: &[&str]| -> Vec<String> {
            let compiler = language.compile.first().map_or("rustc", String::as_str);
            [&[compiler, "{flags}"], &CHECKS[..], words].concat().into_iter().map(Into::into).collect()
        };
        let mut files = (*solution).clone();
        files.retain(|name, _| !self.is_reserved(name));
        let mut data = files.clone();
        files.extend(suite.iter().filter(|(name, _)| name.starts_with("src/")).map(|(a, b)| (a.clone(), b.clone())));
        let command = rustc(&["-Copt-level=1", "--crate-type=rlib", &format!("--crate-name={name}"), LIBRARY_ROOT]);
        let mut steps = vec![BuildStep { command, sources: Vec::new(), files, leaves: Some("{part}") }];

        let library = format!("--extern={name}={{part}}/lib{name}.rlib");
        for (target, root) in suite.keys().filter_map(|file| Some((target_at(file)?, file))) {
            let command = rustc(&[&TEST_FLAGS[..], &[&library, "-o", &program_of(target), root]].concat());
            steps.push(BuildStep { command, sources: Vec::new(), files: (*suite).clone(), leaves: Some("{build}") });
        }
        data.extend((*suite).clone());
        data.retain(|name, _| !name.ends_with(".rs"));
        let arguments = ["--edition=2021", "--crate-type=rlib", "--crate-name=judge_runner", RUNNER.0];
        Ok(TestBuild {
            steps,
            support: Some(Support::for_builds(&[RUNNER], &arguments)),
            manifest: Some(MANIFEST),
            variables: vec![UNSTABLE_CRATES],
            data,
            ..TestBuild::default()
        })
    }

    fn runners(&self, suite: &Files) -> Vec<String> {
        suite.keys().filter_map(|file| target_at(file)).map(Into::into).collect()
    }

    fn invoke(&self, _language: &Language, target: &str, task: Task<'_>, token: &str) -> Invocation {
        let command = vec![format!("{{build}}/{}", program_of(target)), target.into()];
        let environment = vec![("CARGO_MANIFEST_DIR".into(), ".".into())];
        Invocation { environment, ..Invocation::of_runner(command, task, token) }
    }

    fn overhead(&self) -> (Duration, ByteSize) {
        (Duration::ZERO, ByteSize::mib(4))
    }
}

/// A manifest that also has the crates that only the `example` has. `None` if there are none, or if either is broken.
fn with_dependencies_of(own: &Payload, example: &Payload) -> Option<Payload> {
    let (mut own, mut example): (toml::Table, toml::Table) = (own.text().parse().ok()?, example.text().parse().ok()?);
    let mut crates = example.remove("dependencies")?.as_table()?.clone();
    crates.extend(own.get("dependencies").and_then(toml::Value::as_table).cloned().unwrap_or_default());
    own.insert("dependencies".into(), crates.into());
    Some(Payload::of_text(&own.to_string()))
}

fn is_test_source(name: &str) -> bool {
    name.starts_with(TESTS_FOLDER) && name.ends_with(".rs")
}

/// The name of the test program that starts in this file, if one does.
fn target_at(file: &str) -> Option<&str> {
    let path = file.strip_prefix(TESTS_FOLDER)?;
    path.strip_suffix("/main.rs").or_else(|| path.strip_suffix(".rs")).filter(|name| !name.contains('/'))
}

fn program_of(target: &str) -> String {
    format!("{target}.test")
}

/// The name by which the tests know the solution. Fails for a suite that `cargo test` would run in another way.
fn library_name(suite: &Files) -> Result<String, Unfit> {
    let unfit = |cause: &str| Unfit(format!("the suite {cause}"));
    let manifest =
        suite.get(MANIFEST).ok_or_else(|| unfit("has no Cargo.toml; put the package's beside its tests/"))?;
    let file = SettingsFile::from_bytes(MANIFEST.as_ref(), manifest.text().as_bytes());
    let manifest: toml::Table = file.parse().map_err(|cause| Unfit(cause.to_string()))?;
    let key = |table: &str, key: &str| manifest.get(table)?.get(key);
    let targets = manifest.get("test").and_then(toml::Value::as_array).into_iter().flatten();
    let is_moved = |path: &toml::Value| path.as_str().and_then(target_at).is_none();
    let has_unit_tests =
        |(name, text): (&String, &Payload)| name.starts_with("src/") && text.text().contains("#[test]");
    if suite.contains_key("build.rs") || key("package", "build").is_some_and(toml::Value::is_str) {
        Err(unfit("has a build script, which the judge does not run; add the files that it makes in its place"))
    } else if targets.into_iter().any(|one| one.get("harness").is_some() || one.get("path").is_some_and(is_moved)) {
        Err(unfit("has a [[test]] with a `harness` or `path` of its own; write #[test] functions in tests/"))
    } else if key("lib", "path").is_some_and(|path| path.as_str() != Some(LIBRARY_ROOT)) {
        Err(unfit("gives its library another path than src/lib.rs; remove that `path`"))
    } else if suite.iter().any(has_unit_tests) {
        Err(unfit("has a #[test] under src/, where the solution could redefine what it uses; move it to tests/"))
    } else {
        let name = key("lib", "name").or_else(|| key("package", "name")).and_then(toml::Value::as_str);
        Ok(name.ok_or_else(|| unfit("has a Cargo.toml with no name; add one under [package]"))?.replace('-', "_"))
    }
}
