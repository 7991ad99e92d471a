//! JUnit 4 and 5. One run of javac builds the solution with the tests, and a runner of ours starts JUnit.

mod classes;
mod hiding;
mod libraries;

pub use libraries::JarLibrary;

use std::time::Duration;

use bytesize::ByteSize;

use super::support::support_of;
use crate::language::adapter::Unfit;
use crate::language::files::file_name;
use crate::language::syntax::{Syntax, apply};
use crate::language::unit_tests::{BuildStep, Files, Framework, Invocation, Task, Test, TestBuild, TestProject};
use crate::language::{Language, Payload};
use crate::text::files::has_extension;
use classes::SourceFile;
use libraries::{JUNIT4, JUNIT5, LIBRARIES};

const RUNNER: [(&str, &str); 3] = [
    ("TestRunner.java", include_str!("judge/TestRunner.java")),
    ("Build.java", include_str!("judge/Build.java")),
    ("Reporter.java", include_str!("judge/Reporter.java")),
];

/// The runner's part for each version of JUnit.
const ENGINES: [(&JarLibrary, (&str, &str)); 2] = [
    (&JUNIT4, ("JUnit4.java", include_str!("judge/JUnit4.java"))),
    (&JUNIT5, ("JUnit5.java", include_str!("judge/JUnit5.java"))),
];

/// Tells the runner which classes are the suite's.
const CLASSES_FILE: &str = "judge-classes.txt";

/// Maven and Gradle put all that is in these folders on the class path.
const RESOURCE_FOLDERS: [&str; 2] = ["src/main/resources/", "src/test/resources/"];

pub struct Junit;

impl Framework for Junit {
    fn name(&self) -> &'static str {
        "junit"
    }

    fn language(&self) -> &'static str {
        "java"
    }

    fn is_reserved(&self, name: &str) -> bool {
        name.starts_with("src/test/") || file_name(name) == "module-info.java" || is_compiled(name)
    }

    fn of_exercise(&self, suite: Files, _meta: &Files) -> Files {
        let switched = |(name, payload): (String, Payload)| match is_source(&name) {
            true => (name, Payload::of_text(&without_skips(&payload.text()))),
            false => (name, payload),
        };
        suite.into_iter().map(switched).collect()
    }

    fn without(&self, suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit> {
        hiding::without(suite, hidden, public)
    }

    fn build(&self, TestProject { language, solution, suite, layout }: &TestProject<'_>) -> Result<TestBuild, Unfit> {
        let tests = SourceFile::all_in(suite);
        let mut own = SourceFile::all_in(solution);
        own.retain(|file| !layout.leaves_out(file.name));
        let own = classes::needed(own, &tests, layout);
        let uses = |library: &JarLibrary, files: &[SourceFile<'_>]| files.iter().any(|it| library.is_used_by(&it.text));

        // Of a solution's other files only resources go on the class path, so that none can configure JUnit.
        let resources = solution.iter().filter(|(name, _)| name.starts_with(RESOURCE_FOLDERS[0]));
        let mut files = on_class_path(resources.filter(|(name, _)| !configures_junit(name)).chain(*suite));
        files.extend(own.iter().chain(&tests).map(|file| (file.name.to_owned(), Payload::of_text(&file.text))));
        files.insert(CLASSES_FILE.into(), Payload::of_text(&classes::describe(&tests, layout)));
        // The `./` keeps javac from taking a name for an option.
        let sources = own.iter().chain(&tests).map(|file| format!("./{}", file.name)).collect();

        let engines = ENGINES.into_iter().filter(|(library, _)| uses(library, &tests)).map(|(_, file)| file);
        let runner: Vec<_> = RUNNER.into_iter().chain(engines).collect();
        let data = solution.iter().chain(*suite).filter(|(name, _)| !is_source(name));
        Ok(TestBuild {
            steps: vec![BuildStep { command: language.compile.clone(), sources, files, leaves: Some("{build}") }],
            support: Some(support_of(&runner, &["-cp", ".{jars}"])),
            jars: Some(LIBRARIES.into_iter().filter(|library| uses(library, &tests) || uses(library, &own)).collect()),
            data: data.map(|(name, payload)| (name.clone(), payload.clone())).collect(),
            ..TestBuild::default()
        })
    }

    fn invoke(&self, language: &Language, _runner: &str, task: Task<'_>, token: &str) -> Invocation {
        let is_class_path = |word: &str| ["-cp", "-classpath", "--class-path"].contains(&word);
        let options = language.run.iter().map(String::as_str).take_while(|word| !is_class_path(word));
        // Assertions are on, as under Maven and Gradle. An endless recursion soon fills this smaller stack.
        let own = ["-ea", "-Xss16m", "-cp", "{support}:{build}{jars}", "judge.TestRunner", "{build}"];
        Invocation::of_runner(options.chain(own).map(Into::into).collect(), task, token)
    }

    fn overhead(&self) -> (Duration, ByteSize) {
        (Duration::from_secs(1), ByteSize::mib(32))
    }
}

fn is_source(name: &str) -> bool {
    name.ends_with(".java") && file_name(name) != "module-info.java"
}

fn is_compiled(name: &str) -> bool {
    has_extension(name, &["class", "jar"])
}

fn configures_junit(name: &str) -> bool {
    file_name(name) == "junit-platform.properties" || name.contains("META-INF/")
}

/// Those files that are no code, by the names under which a class finds them.
fn on_class_path<'f>(files: impl Iterator<Item = (&'f String, &'f Payload)>) -> Files {
    let place = |name: &'f str| RESOURCE_FOLDERS.iter().find_map(|folder| name.strip_prefix(folder)).unwrap_or(name);
    let data = files.filter(|(name, _)| !name.ends_with(".java") && !is_compiled(name));
    data.map(|(name, payload)| (place(name).to_owned(), payload.clone())).collect()
}

/// Without the annotations that skip a test whatever happens.
fn without_skips(text: &str) -> String {
    let syntax = Syntax::parse(tree_sitter_java::LANGUAGE, text);
    let is_skip = |node: &_| matches!(classes::annotation_name(&syntax, *node), Some("Disabled" | "Ignore"));
    let skips = syntax.nodes().filter(is_skip);
    apply(text, skips.map(|node| (node.byte_range(), "\n".repeat(syntax.text(node).matches('\n').count()))).collect())
}
