//! The autograder, run as Gradescope runs it but under another root.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{SECRET, workspace};
use crate::workspace::{Finished, Workspace};

fn script(workspace: &Workspace, name: &str, landlock: Option<&str>) -> Finished {
    let mut command = Command::new(workspace.beside("root/source").join(name));
    command.env("AUTOGRADER_ROOT", workspace.beside("root")).envs(landlock.map(|abi| ("JUDGE_LANDLOCK_ABI", abi)));
    command.output().unwrap().into()
}

fn hand_in(workspace: &Workspace, files: &[(&str, &str)]) {
    let _ = fs::remove_dir_all(workspace.beside("root/submission"));
    fs::create_dir_all(workspace.beside("root/submission")).unwrap();
    for (name, text) in files {
        workspace.write(format!("../root/submission/{name}"), text);
    }
}

#[test]
fn a_bundle_grades_hand_ins_and_hides_what_is_hidden() {
    let workspace = workspace();
    fs::remove_file(workspace.path("problems/twice/checker.py")).unwrap();
    workspace.write("assignment.toml", "weights = { twice = 8 }\nlanguages = [\"python\"]");
    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    assert!(!workspace.beside("root/source/workspace/problems/twice/reference.py").exists());
    let results = workspace.beside("root/results/results.json");
    let right = "def twice(n): return 2 * n";
    let peek = format!(
        "def twice(n): return int(open({:?}).read())",
        workspace.beside("root/source/workspace/problems/twice/tests/secret/01.ans")
    );
    let table: [(&[_], f64, &str); 6] = [
        (&[("twice.py", right)], 8.0, "cases passed"),
        (&[("work/twice.py", right), ("notes/plan.txt", "")], 8.0, "plan.txt matches no problem"),
        (&[("twice.py", "def twice(n):\n    print(n)\n    return 4")], 0.0, "cases passed"),
        (&[("twice.py", &peek)], 0.0, "PermissionError"),
        (&[("answer.py", right)], 0.0, "answer.py matches no problem"),
        (&[], 0.0, "handed in nothing"),
    ];
    for (files, score, message) in table {
        hand_in(&workspace, files);
        script(&workspace, "run_autograder", None).expect_code(0);
        let text = fs::read_to_string(&results).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["score"], score, "{text}");
        assert!(text.contains(message) && !text.contains(SECRET) && !text.contains("17350618"), "{text}");
    }
    hand_in(&workspace, &[("twice.py", right)]);
    let refusal = script(&workspace, "run_autograder", Some("0")).expect_code(3).stderr;
    assert!(refusal.contains("Landlock") && !results.exists(), "{refusal}");
}
