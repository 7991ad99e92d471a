//! An exercise in Exercism's layout is a package, with its skipped tests switched on.

use serde_json::json;

use super::{CARGO, Form, JUNIT4, PYTEST, verdicts};

/// The fixture's skipped test, `overflows`, counts here.
fn loads(form: &Form, example: &str, test: &str) {
    let (workspace, home) = (form.workspace(), format!("tests/fixtures/frameworks/problems/{}", form.id));
    workspace.copy(format!("{home}/suite"), "tally").copy(format!("{home}/starter"), "tally");
    let mut stubs = vec![form.reference];
    if form.id == CARGO.id {
        workspace.write("tally/Cargo.toml", workspace.read("problems/cargo/suite/Cargo.toml"));
        stubs.push("Cargo.toml");
    }
    let config = json!({ "files": { "solution": stubs, "test": [test], "example": [example] } });
    workspace
        .write("tally/.meta/config.json", config.to_string())
        .write(format!("tally/{example}"), form.right(&workspace));
    workspace.write("tally/.docs/instructions.md", "Keep a tally.").judge(&["verify", "tally"]).expect_code(0);

    let stub = format!("tally/{}", form.reference);
    assert_ne!(workspace.run(&[&stub]).expect_code(1).submission(&stub)["verdict"], "JE");
    let result = workspace.write(&stub, form.right(&workspace)).run(&[&stub]).expect_code(0).submission(&stub);
    assert!(verdicts(&result).iter().any(|(name, got)| name.contains("overflows") && *got == "AC"), "{result:#}");
}

#[test]
fn python() {
    loads(&PYTEST, ".meta/example.py", "test_tally.py");
}

#[test]
fn java() {
    loads(&JUNIT4, ".meta/src/reference/java/Tally.java", "src/test/java/shop/TallyTest.java");
}

#[test]
fn rust() {
    loads(&CARGO, ".meta/example.rs", "tests/adding.rs");
}
