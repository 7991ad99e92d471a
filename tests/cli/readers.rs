//! Damages the files of other tools at random. Each reader may refuse its file, but none may panic or hang.

use std::cell::{Cell, RefCell};

use judge::internals::{self, Problem};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::workspace::Workspace;

type Files = &'static [(&'static str, &'static str)];

const ODDITIES: &str =
    "|0|-1|1e308|1e-320|99999999999|18446744073709551616|nan|inf|true|null|..|/|*|é|\0|\n|[]|{}|\"|<|&a|%d";

const LEGACY: Files = &[
    (
        "problem.yaml",
        "name: Sum\ntype: scoring\nvalidator_flags: float_tolerance 0.5\ngrading: {objective: max}\n\
         limits: {memory: 512, output: 8, time_multiplier: 3, time_safety_margin: 2, validation_time: 9}\n",
    ),
    ("domjudge-problem.ini", "timelimit = '2'\n"),
    ("data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: min\naccept_score: 10\nrange: 0 10\n"),
];

const MODERN: Files = &[
    (
        "problem.yaml",
        "problem_format_version: 2025-09\nname: {en: Sum}\ntype: [scoring]\nconstants: {most: 7}\n\
         limits: {time_limit: 2, time_resolution: 1, time_multipliers: {ac_to_time_limit: 2, time_limit_to_tle: 3}}\n",
    ),
    ("data/secret/test_group.yaml", "max_score: 100\nscore_aggregation: sum\nargs: [a, '{{most}}']\n"),
    ("submissions/submissions.yaml", "accepted/*: {permitted: [AC], score: [0, 100], secret: {required: [AC]}}\n"),
];

const POLYGON: Files = &[(
    "problem.xml",
    r#"<problem short-name="sum"><judging input-file="stdin" run-count="1"><testset name="tests">
    <time-limit>500</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
    <input-path-pattern>data/secret/%01d.in</input-path-pattern>
    <tests><test sample="true" group="a" points="1"/><test cmd="a 7" group="b" points="9"/></tests>
    <groups><group name="a" points-policy="each-test"/><group name="b" points-policy="complete-group">
    <dependencies><dependency group="a"/></dependencies></group></groups></testset></judging>
    <files><executables><executable><source path="sol/a.py" type="python.3"/></executable></executables></files>
    <assets><checker type="testlib"><source path="checker.cpp" type="cpp.g++17"/></checker>
    <solutions><solution tag="main"><source path="sol/a.py" type="python.3"/></solution></solutions></assets></problem>"#,
)];

const LIBRARY_CHECKER: Files = &[(
    "info.toml",
    "title = 'Sum'\ntimelimit = 2\ntests = [{ name = 'large.cpp', number = 2 }]\n\
     solutions = [{ name = 'a.py', expect = 'WA', allow_re = true }]\nparams = { MOST = 1000, SHARE = 0.5 }\n",
)];

const CARGO: Files = &[(
    "Cargo.toml",
    r#"package = { name = "mine", version = { workspace = true }, edition = "2021", build = false }
    lib = { name = "own", path = "src/lib.rs" }
    bin = [{ name = "a", path = "src/a.rs" }]
    features = { default = ["quick"], quick = ["default", "dep:b", "c/d"] }
    dependencies = { b = "1", c = { workspace = true, features = ["d"] }, e = { path = "src", package = "f" } }
    target = { unix = { dev-dependencies = { g = "2" } } }
    patch = { crates-io = { b = { path = "src" } } }
    workspace = { exclude = ["x"], package = { version = "1" }, dependencies = { c = { version = "3" } } }"#,
)];

/// What those files name.
const CONTENTS: &str = "data/sample/1.in data/sample/1.ans data/secret/1.in data/secret/1.ans submissions/accepted/a.py \
                        sol/a.py sol/correct.cpp gen/large.cpp checker.cpp verifier.cpp src/lib.rs src/a.rs";

/// `read` must accept the files as they are, and then meets each with some of its words and signs replaced.
fn damage(files: Files, read: impl Fn(&internals::Workspace) -> Result<(), String>) {
    let workspace = Workspace::new();
    CONTENTS.split(' ').for_each(|name| _ = workspace.write(name, "\n"));
    files.iter().for_each(|(name, text)| _ = workspace.write(name, text));
    let settings = RefCell::new(internals::Workspace::find(&workspace.path("")).unwrap());
    read(&settings.borrow()).unwrap();
    let (tokens, refused) = (regex_lite::Regex::new(r"[\w-]+|\W").unwrap(), Cell::new(0));
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let cases = config.cases;
    let edits = (any::<Index>(), prop::collection::vec(any::<(Index, Index)>(), 1..3));
    let survived = TestRunner::new(config).run(&edits, |(file, edits)| {
        let (name, whole) = file.get(files);
        let mut pieces: Vec<&str> = tokens.find_iter(whole).map(|token| token.as_str()).collect();
        // Most damage to signs stops at the syntax, so values get the greater share.
        let is_value = |place: &usize| pieces[*place].starts_with(|first: char| first.is_ascii_digit());
        let is_word = |place: &usize| pieces[*place].starts_with(char::is_alphanumeric) || place.is_multiple_of(9);
        let values: Vec<usize> = (0..pieces.len()).filter(is_value).collect();
        let places = [(0..pieces.len()).filter(is_word).collect(), values.repeat(3)].concat();
        let spares: Vec<&str> = ODDITIES.split('|').chain(places.iter().step_by(3).map(|at| pieces[*at])).collect();
        edits.iter().for_each(|(place, spare)| pieces[*place.get(&places)] = *spare.get::<&str>(&spares));
        workspace.write(name, pieces.concat());
        settings.borrow_mut().packages = Default::default();
        refused.update(|count| count + u32::from(read(&settings.borrow()).is_err()));
        workspace.write(name, whole);
        Ok(())
    });
    survived.unwrap();
    assert!((1..cases).contains(&refused.get()), "{} of {cases} were refused", refused.get());
}

#[test]
fn damaged_packages_load_or_are_refused() {
    for files in [LEGACY, MODERN, POLYGON, LIBRARY_CHECKER] {
        damage(files, |workspace| {
            let loaded = Problem::load(&workspace.root, workspace.limits, &workspace.languages);
            let problem = loaded.map_err(|cause| cause.to_string())?;
            assert!(!problem.max_score().is_nan() && !problem.limits.time.is_zero());
            assert!(problem.timing().is_none_or(|timing| !timing.limit_for(problem.limits.time).is_zero()));
            Ok(())
        });
    }
}

#[test]
fn damaged_cargo_manifests_are_read_or_refused() {
    damage(CARGO, |workspace| {
        let source = workspace.source(&workspace.root.join("src/a.rs")).map_err(|cause| cause.to_string())?;
        source.in_package.then_some(()).ok_or("it is no part of the package".into())
    });
}

const CRATE: Files = &[
    ("Cargo.toml", "[package]"),
    (
        "src/lib.rs",
        r##"#![no_std] #[macro_use] pub mod a; pub use a::*; use {b::{self, T as _}, ::c::D};
        macro_rules! list { ($($m:ident),*) => { $(mod $m;)* impl<T> crate::S for [T; 1] {} } } list!(a, é);
        #[cfg(test)] mod tests { #[path = "../a.rs"] mod a; } /* ( */ pub(crate) const fn f() -> char { '}' }
        static S: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), r#"/src/a.rs"#)); mod a"##,
    ),
    ("src/a.rs", "impl Drop for super::S { fn drop(&mut self) {} } include!(\"lib.rs\"); fn main() {}"),
];

#[test]
fn damaged_crates_are_laid_out_or_refused() {
    damage(CRATE, |workspace| {
        let source = workspace.source(&workspace.root.join("src/a.rs")).map_err(|cause| cause.to_string())?;
        let build = workspace.cargo_build(&source, None).map_err(|cause| format!("{cause:?}"))?;
        assert!(build.ok_or("it is no part of the package")?.alternatives.iter().all(|one| one.has_text("fn main")));
        Ok(())
    });
}
