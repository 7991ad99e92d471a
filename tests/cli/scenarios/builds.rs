//! The compiler is confined and limited like any other program.

use super::{ROOMY, add_fixtures, judge_all};
use crate::workspace::Workspace;

const SECRET: &str = "the-secret-answer";

/// The script is its own compiler, and the run prints what it left.
const SETTINGS: &str = "
build = { time_limit = '3s', memory_limit = '400MiB', output_limit = '200KiB' }
languages.shell = { extensions = ['sh'], compile = ['sh', '{sources}'], run = ['cat', '{build}/product'] }
";

#[test]
fn a_build_sees_no_answer_and_is_bounded() {
    let workspace = Workspace::new();
    workspace.write("judge.toml", SETTINGS).problem("task", ROOMY, &[("", SECRET)]);
    let answer = workspace.path("problems/task/tests/sample/01.ans");
    add_fixtures(&workspace, "builds", |text| text.replace("@ANSWER@", answer.to_str().unwrap()));
    for entry in judge_all(&workspace).submissions() {
        let message = entry["message"].as_str().unwrap();
        assert!(!message.contains(SECRET) && message.len() < 100_000, "{entry}");
    }
}

#[test]
fn a_compiler_that_the_kernel_killed_is_no_compile_error() {
    let workspace = crate::workspace::Workspace::new();
    let driver = "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1";
    let language =
        format!("extensions = ['sh']\ncompile = ['sh', '-c', {driver:?}]\nrun = ['sh', '{{build}}/{{entry}}']");
    workspace.write("judge.toml", format!("[languages.shell]\n{language}"));
    workspace.problem("task", "", &[("", "")]).write("submissions/task/a.sh", "");
    let entry = workspace.run(&[]).expect_code(3).submission("a.sh");
    assert!(entry["message"].as_str().unwrap().contains("the compiler was killed"), "{entry}");
}
