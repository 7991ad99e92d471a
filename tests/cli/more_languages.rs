//! The optional languages. Each test needs its toolchain, so run them with `cargo test --test cli more_languages -- --ignored`.

use crate::libraries::{JAR_SETTINGS, make_jar};
use crate::programs::package;
use crate::scenarios::{ROOMY, judge_all, table};
use crate::workspace::Workspace;

#[test]
#[ignore = "needs go"]
fn go_gets_the_declared_verdicts() {
    judge_all(&table("go", ROOMY));
}

#[test]
#[ignore = "needs go"]
fn a_go_program_may_be_a_folder() {
    let workspace = package();
    workspace
        .write("mine/start.go", "package main\n\nfunc main() { say() }\n")
        .write("mine/say.go", "package main\n\nimport \"fmt\"\n\nfunc say() { fmt.Println(\"ok\") }\n");
    assert_eq!(workspace.run(&["mine", "-p", "task"]).expect_code(0).submission("mine")["language"], "go");
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin_gets_the_declared_verdicts() {
    judge_all(&table("kotlin", ROOMY));
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin_may_use_jars() {
    let workspace = Workspace::new();
    workspace.write("judge.toml", JAR_SETTINGS).problem("seven", ROOMY, &[("", "7")]);
    make_jar(&workspace, 7);
    workspace.write("submissions/seven/a.kt", "fun main() = println(lucky.Numbers.get())");
    assert_eq!(workspace.run(&[]).expect_code(0).submission("a.kt")["verdict"], "AC");
}

#[test]
#[ignore = "needs pypy3"]
fn pypy_gets_the_declared_verdicts() {
    judge_all(&table("pypy", ROOMY));
}

#[test]
#[ignore = "needs pypy3"]
fn a_kattis_package_runs_python_on_pypy_unless_told_not_to() {
    let workspace = package();
    workspace.write("plain.py", "print('ok')").write("pinned.py", "#!/usr/bin/env cpython3\nprint('ok')");
    let language =
        |file: &str| workspace.run(&[file, "-p", "task"]).expect_code(0).submission(file)["language"].clone();
    assert_eq!([language("plain.py"), language("pinned.py")], ["pypy", "python"]);
    workspace.write("judge.toml", "[languages.pypy]\nreplaces = []\n");
    assert_eq!(language("plain.py"), "python");
}
