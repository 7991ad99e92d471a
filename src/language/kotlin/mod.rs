//! Kotlin, for stdin/stdout problems. Its programs are started by Java's launcher.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::adapter::{Adapter, Bundle, LibraryKind, Support, Unfit};
use super::callable::Declarations;
use super::imports::{self, Imports};
use super::java::{self, Java};
use super::kattis::{Kattis, Unchanged};
use crate::description::signature::Signature;

const USER_FILE: &str = "submission.kt";

/// The class that the compiler makes of that file's own functions.
const FILE_CLASS: &str = "SubmissionKt";

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.`]+)").unwrap());
static JVM_NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?m)^\s*@file:\s*JvmName\("([^"]+)"\)"#).unwrap());
static STATIC_MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"@JvmStatic[^{}]*?\bfun\s+main\s*\(").unwrap());
static OUTER_TYPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^(?:\w+ +)*(?:object|class) +(\w+)").unwrap());

pub struct Kotlin;

impl Adapter for Kotlin {
    fn bundle(&self, text: &str, _signature: Option<&Signature>, _preloads: bool) -> Result<Bundle, Unfit> {
        let support = Some(Support { compiler: Some("javac"), ..java::support() });
        Ok(Bundle { entry: main_class(text), support, ..Bundle::program(USER_FILE, text) })
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        None
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        None
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::kotlin::Together
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &Unchanged
    }

    fn sees_neighbours(&self) -> bool {
        true
    }

    fn starter(&self, _signature: Option<&Signature>) -> String {
        "fun main() {\n}\n".into()
    }

    fn library_kind(&self) -> Option<LibraryKind> {
        Some(LibraryKind::Jars)
    }

    fn tidy(&self, stderr: &str) -> String {
        Java.tidy(stderr)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        Java.exception(stderr)
    }
}

fn main_class(text: &str) -> String {
    let owner = STATIC_MAIN.find(text).and_then(|main| OUTER_TYPE.captures_iter(&text[..main.start()]).last());
    let class = owner.or_else(|| JVM_NAME.captures(text)).map_or(FILE_CLASS.into(), |found| found[1].to_owned());
    PACKAGE.captures(text).map_or_else(String::new, |found| found[1].replace('`', "") + ".") + &class
}
