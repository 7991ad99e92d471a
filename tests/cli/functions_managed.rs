//! Python, Java and JavaScript: every type, the forms that people paste, their runtimes' limits, and their messages.

use std::fs;

use snapbox::{assert_data_eq, file};

use crate::workspace::Workspace;

const EXTENSIONS: [&str; 3] = ["py", "java", "js"];

/// Judges each submission with one of these extensions. Every one must get the verdict that it declares.
fn judge_fixtures(fixture: &str, extensions: &[&str]) {
    let workspace = Workspace::from_fixture(fixture);
    let files =
        walkdir::WalkDir::new(workspace.path("submissions")).into_iter().map(|entry| entry.unwrap().into_path());
    let is_chosen = |path: &String| extensions.iter().any(|extension| path.ends_with(&format!(".{extension}")));
    let paths: Vec<String> = files.map(|path| path.display().to_string()).filter(is_chosen).collect();
    let finished = workspace.run(&paths.iter().map(String::as_str).collect::<Vec<_>>()).expect_code(0);
    assert_eq!(finished.submissions().len(), paths.len());
}

#[test]
fn python_functions_get_their_declared_verdicts() {
    judge_fixtures("functions", &["py"]);
}

#[test]
fn java_functions_get_their_declared_verdicts() {
    judge_fixtures("functions", &["java"]);
}

#[test]
fn javascript_functions_get_their_declared_verdicts() {
    judge_fixtures("functions", &["js", "mjs", "cjs"]);
}

#[test]
fn programs_get_their_declared_verdicts_at_128_mib() {
    judge_fixtures("runtimes", &EXTENSIONS);
}

#[test]
fn long_lists_and_deep_trees_do_not_overflow_a_harness() {
    const NODES: usize = 150_000;
    let workspace = Workspace::from_fixture("functions");
    let list = format!("[{}1]", "1,".repeat(NODES));
    let leaning_left = format!("[1{},1]", ",1,null".repeat(NODES));
    let leaning_right = format!("[1{},null,1]", ",null,1".repeat(NODES));
    for (problem, input, answer) in [("reverse-list", &list, &list), ("invert-tree", &leaning_left, &leaning_right)] {
        fs::remove_dir_all(workspace.path(format!("problems/{problem}/tests"))).unwrap();
        workspace.problem(problem, &workspace.read(format!("problems/{problem}/problem.toml")), &[(input, answer)]);
    }
    let paths = ["reverse-list/own_node", "invert-tree/solution"]
        .map(|file| EXTENSIONS.map(|extension| format!("submissions/{file}.{extension}")));
    workspace.run(&paths.as_flattened().iter().map(String::as_str).collect::<Vec<_>>()).expect_code(0);
}

#[test]
fn messages_show_the_users_own_lines_and_nothing_of_the_harness() {
    let files = [
        ("absent.java", "class Solution { long sumAll(int[] nums, int size) { return 0; } }"),
        ("absent.js", "function total(nums) {}"),
        ("absent.py", "def total(nums):\n    return sum(nums)"),
        ("crash.java", "class Solution {\n  long sumAll(int[] nums) { throw new Error(\"oops\"); }\n}"),
        ("crash.js", "function sumAll(nums) {\n  throw new Error(\"oops\");\n}"),
        ("crash.mjs", "export function sumAll(nums) {\n  throw new Error(\"oops\");\n}"),
        ("crash.py", "def sumAll(nums):\n    raise ValueError(\"oops\")"),
        ("syntax.java", "long sumAll(int[] nums) { return 1 }"),
        ("syntax.js", "function sumAll(nums) {\n  return (1;\n}"),
        ("syntax.py", "def sumAll(nums):\n    return 1 +"),
        ("types.java", "long sumAll(String nums) { return 1; }"),
    ];
    let workspace = Workspace::from_fixture("functions");
    for (name, source) in files {
        workspace.write(format!("bad/{name}"), format!("{source}\n"));
    }
    let report = workspace.judge(&["run", "bad", "-p", "sum-all"]).expect_code(1).stdout;
    // What is not indented holds times and sizes.
    let details: String =
        report.lines().filter(|line| line.starts_with(' ')).map(|line| format!("{}\n", line.trim_end())).collect();
    assert_data_eq!(details, file!["snapshots/managed_messages.txt"].raw());
}
