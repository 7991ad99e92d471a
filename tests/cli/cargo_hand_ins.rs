//! Cargo projects as students hand them in. A vendored folder stands in for the default registry.

use serde_json::Value;

use crate::cargo::vendor;
use crate::workspace::{Finished, Workspace};

/// Hands in a project for the problem `sum`, whose answer is 10. Its program prints `value`.
fn hand_in(workspace: &Workspace, student: &str, manifest: &str, value: &str, more: &[(&str, &str)]) {
    let manifest = format!("[package]\nname = '{student}'\nversion = '0.1.0'\nedition = '2021'\n{manifest}");
    let main = format!("fn main() {{ println!(\"{{}}\", {value}); }}");
    for (path, text) in [("Cargo.toml", &*manifest), ("src/main.rs", &main)].iter().chain(more) {
        workspace.write(format!("class/{student}/sum/{path}"), text);
    }
}

fn grade(workspace: &Workspace) -> Finished {
    let sources =
        format!("source.crates-io.replace-with = 'here'\nsource.here.directory = {:?}", workspace.path("vendor"));
    workspace.problem("sum", "", &[("", "10")]).write("vendor/.keep", "").write("home/config.toml", sources);
    // The teacher's own settings for cargo would break any build that they reached.
    workspace.write(".cargo/config.toml", "source.crates-io.replace-with = 'absent'");
    workspace.write("Cargo.toml", "[workspace]\npackage.edition = '2021'\npatch.crates-io.ten.path = 'absent'");
    let mut command = workspace.command(&["grade", "class", "--format", "json"]);
    let finished = Finished::from(command.env("CARGO_HOME", workspace.path("home")).output().unwrap());
    assert!(!finished.stdout.contains("judge-store"), "a path in the cache shows: {}", finished.stdout);
    finished
}

fn result(finished: &Finished, student: &str) -> Value {
    let found = finished.submissions().into_iter().find(|one| one["student"] == student);
    found.unwrap_or_else(|| panic!("no {student} in {}{}", finished.stdout, finished.stderr))
}

#[track_caller]
fn expect(finished: &Finished, student: &str, verdict: &str, words: &str) {
    let result = result(finished, student);
    assert!(result["verdict"] == verdict && result.to_string().contains(words), "{result}");
}

#[test]
fn a_hand_in_is_built_as_cargo_would_and_messages_have_its_own_paths() {
    let workspace = Workspace::new().with_own_cache();
    let library = [("src/lib.rs", r#"pub const TEN: &str = include_str!("../ten.txt");"#), ("ten.txt", "10")];
    hand_in(&workspace, "ann", "", "ann::TEN", &library);
    hand_in(
        &workspace,
        "bob",
        "",
        "bob::N",
        &[("src/lib.rs", "pub mod a; pub const N: u8 = 10;"), ("src/a.rs", "\nfn unused() { typo() }")],
    );
    hand_in(&workspace, "cat", "[dependencies", "10", &[]);
    let own = [("own/Cargo.toml", "[package]\nname = 'own'"), ("own/src/lib.rs", "pub fn ten() -> u8 { panic!() }")];
    hand_in(&workspace, "dan", "[dependencies]\nown.path = 'own'", "own::ten()", &own);
    let script = r#"fn main() { println!("cargo:rustc-env=TEN=10") }"#;
    hand_in(&workspace, "eve", "", r#"env!("TEN")"#, &[("build.rs", script)]);
    hand_in(&workspace, "fay", "authors = ['10']", r#"env!("CARGO_PKG_AUTHORS")"#, &[]);
    hand_in(&workspace, "gus", "[dependencies]\nown.path = 'lost'", "own::ten()", &[]);
    hand_in(&workspace, "hal", "", "10", &[("examples/demo.rs", "fn main() {}")]);
    let first = grade(&workspace);
    assert_eq!(first.submissions().len(), 8, "{}", first.stdout);
    expect(&first, "hal", "AC", "");
    expect(&first, "ann", "AC", "");
    expect(&first, "bob", "CE", "--> class/bob/sum/src/a.rs:2:15");
    expect(&first, "cat", "CE", "class/cat/sum/Cargo.toml");
    expect(&first, "dan", "RE", "panicked at class/dan/sum/own/src/lib.rs:1:");
    expect(&first, "eve", "AC", "");
    expect(&first, "fay", "AC", "");
    expect(&first, "gus", "JE", "class/gus/sum/lost/Cargo.toml");

    // Each run copies the files to another folder. That leaves nothing, and gives the cache nothing new.
    let stored = || walkdir::WalkDir::new(workspace.cache()).into_iter().count();
    let before = stored();
    assert_eq!(result(&grade(&workspace), "dan")["cases"][0]["cached"], true);
    assert_eq!(stored(), before);
}

#[test]
fn a_hand_in_reaches_nothing_outside_itself() {
    let workspace = Workspace::new().with_own_cache();
    workspace.write("other/Cargo.toml", "[package]\nname = 'other'").write("other/src/lib.rs", "pub const N: u8 = 10;");
    let (other, code) = (workspace.path("other"), workspace.path("other/src/lib.rs"));
    let answer = workspace.path("problems/sum/tests/sample/01.ans");
    let manifests = [
        ("ann", format!("[dependencies]\nother.git = 'file://{}'", other.display()), "has a `git` key"),
        ("bob", "[target.'cfg(unix)'.dependencies]\nother.registry = 'mine'".into(), "has a `registry` key"),
        ("cat", format!("[dependencies]\nother.path = {other:?}"), "is outside the project"),
        ("dan", "[patch.crates-io]\nother.path = '../../../other'".into(), "is outside the project"),
        ("eve", format!("build = {code:?}"), "is outside the project"),
        ("fay", "workspace = '../../..'".into(), "is outside the project"),
        ("gus", format!("[lib]\nname = 'other'\npath = {code:?}"), "is outside the project"),
    ];
    manifests.iter().for_each(|(student, manifest, _)| hand_in(&workspace, student, manifest, "other::N", &[]));
    let inner = format!("[package]\nname = 'own'\n{}", manifests[0].1);
    let own = [("own/Cargo.toml", &*inner), ("own/src/lib.rs", "")];
    hand_in(&workspace, "hal", "[dependencies]\nown.path = 'own'", "own::N", &own);
    hand_in(&workspace, "ida", "", &format!("include_str!({answer:?})"), &[]);
    hand_in(&workspace, "joe", "", "joe::a::N", &[("src/lib.rs", &format!("#[path = {code:?}] pub mod a;"))]);
    hand_in(&workspace, "kim", "", r#"include!("../../../../problems/sum/tests/sample/01.ans")"#, &[]);
    hand_in(&workspace, "lee", "", "10", &[("Cargo.toml", "[package]\nname = 'lee'\nedition.workspace = true")]);
    let finished = grade(&workspace);
    manifests.iter().for_each(|(student, _, words)| expect(&finished, student, "JE", words));
    expect(&finished, "hal", "JE", "class/hal/sum/own/Cargo.toml: the dependency `other` has a `git` key");
    ["ida", "joe", "kim"].iter().for_each(|student| expect(&finished, student, "CE", "couldn't read"));
    expect(&finished, "lee", "JE", "its edition is a workspace's");
    assert!(!workspace.path("home/git").exists());
}

#[test]
fn students_share_one_build_of_a_crate() {
    let workspace = Workspace::new().with_own_cache();
    vendor(&workspace, "ten", "1.0.0", "", r#"pub const BUILT_AT: &str = env!("BUILT_AT");"#);
    let script = r#"fn main() { println!("cargo:rustc-env=BUILT_AT={:?}", std::time::SystemTime::now()) }"#;
    workspace.write("vendor/ten-1.0.0/build.rs", script);
    let lock = format!(
        "version = 3\n[[package]]\nname = 'ten'\nversion = '1.0.0'\nsource = 'git+file://{}#0'",
        workspace.path("absent").display()
    );
    let settings = ("Cargo.lock", &*lock);
    let students =
        [("ann", "1", None), ("bob", "1.0", Some(settings)), ("cat", "*", Some((".cargo/config.toml", "?")))];
    for (student, version, file) in students {
        hand_in(&workspace, student, &format!("[dependencies]\nten = '{version}'"), "ten::BUILT_AT", file.as_slice());
    }
    let finished = grade(&workspace);
    expect(&finished, "ann", "WA", "SystemTime");
    let printed = students.map(|(student, ..)| result(&finished, student)["cases"][0]["stdout"].to_string());
    assert!(printed.iter().all(|text| text.contains("SystemTime") && *text == printed[0]), "{printed:?}");
}
