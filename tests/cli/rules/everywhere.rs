//! Each command that judges holds a submission to the same rules.

use serde_json::Value;

use crate::export::gradescope::{hand_in, run_autograder};
use crate::server::Server;
use crate::workspace::{Finished, Workspace};

const SETTINGS: &str = "[function]\nname = 'twice'\nreturns = 'int'\nparams = [{ name = 'n', type = 'int', range = '1..=9' }]\n\
    [rules]\npreloaded = false\nforbid = ['abs']\nsanitize = true\nprocesses = true";

/// It passes only where it may start a process.
const RIGHT: &str = "import os\ndef twice(n): return int(os.popen(f'expr {n} + {n}').read())";

/// Each is right but for one rule: its language, its extension, its text, its verdict, and a part of its message.
const TABLE: [(&str, &str, &str, &str, &str); 4] = [
    ("python", "py", RIGHT, "AC", ""),
    ("python", "py", "def twice(n): return abs(2 * n)", "CE", "forbids `abs`"),
    ("python", "py", "def twice(n): return floor(2 * n)", "RE", "NameError"),
    ("c", "c", "#include <stdlib.h>\nint twice(int n) { return malloc(1) ? 2 * n : 0; }", "RE", "memory leak"),
];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("twice", SETTINGS, &[("2", "4")]).write("problems/twice/reference.py", RIGHT);
    workspace.write("problems/twice/statement.md", "Double it.");
    workspace
}

/// `judge` is given the path of each solution, and gives its result.
fn holds(workspace: &Workspace, folder: &str, judge: impl Fn(&str) -> Value) {
    for (place, (_, extension, text, verdict, message)) in TABLE.into_iter().enumerate() {
        let path = format!("{folder}/s{place}/twice.{extension}");
        workspace.write(&path, text);
        let result = judge(&path);
        assert!(result["verdict"] == verdict && result.to_string().contains(message), "{result:#}");
    }
}

#[test]
fn in_run_and_stress() {
    let workspace = workspace();
    holds(&workspace, "submissions/twice", |path| workspace.run(&[path]).submission(path));
    let stress = |path: &str| workspace.judge(&["stress", path, "--format", "json"]).submission(path);
    holds(&workspace, "submissions/twice", stress);
}

#[test]
fn in_grade() {
    let workspace = workspace();
    holds(&workspace, "class", |path| workspace.judge(&["grade", "class", "--format", "json"]).submission(path));
}

#[test]
fn in_verify() {
    let workspace = workspace();
    workspace.write("problems/twice/solutions/compile_error/abs.py", TABLE[1].2).judge(&["verify"]).expect_code(0);
    std::fs::remove_file(workspace.path("problems/twice/reference.py")).unwrap();
    for (_, extension, text, _, message) in &TABLE[1..] {
        let path = format!("problems/twice/reference.{extension}");
        let said = workspace.write(&path, text).judge(&["verify"]).expect_code(1).stdout;
        assert!(said.contains(message), "{said}");
        std::fs::remove_file(workspace.path(path)).unwrap();
    }
}

#[test]
fn in_the_kit_which_shows_them() {
    let workspace = workspace();
    workspace.judge(&["export", "--to", "student", "--out", "../kit"]).expect_code(0);
    let in_kit = |words: &[&str]| {
        Finished::from(workspace.command(words).current_dir(workspace.beside("kit")).output().unwrap())
    };
    holds(&workspace, "../kit/submissions/twice", |path| {
        let path = path.trim_start_matches("../kit/");
        in_kit(&["run", "--format", "json", path]).submission(path)
    });
    assert!(in_kit(&["show", "twice"]).stdout.contains("Do not use: abs.\nImport or include all"));
}

#[test]
fn in_the_gradescope_bundle() {
    let workspace = workspace();
    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    for (_, extension, text, verdict, message) in TABLE {
        hand_in(&workspace, &[(&format!("twice.{extension}"), text)]);
        run_autograder(&workspace).expect_code(0);
        let results = workspace.read("../root/results/results.json");
        let has_marks = serde_json::from_str::<Value>(&results).unwrap()["score"] != 0.0;
        assert!(has_marks == (verdict == "AC") && results.contains(message), "{results}");
    }
}

#[test]
fn on_the_site_which_shows_them() {
    let workspace = workspace();
    let server = Server::start(&workspace, &[]);
    assert_eq!(server.client().get("/api/problems/twice").expect(200)["rules"][0], "Do not use: abs.");
    for (language, _, text, verdict, message) in TABLE {
        let result = server.client().judged("twice", language, text);
        assert!(result["verdict"] == verdict && result.to_string().contains(message), "{result:#}");
    }
}

#[test]
fn a_kattis_package_says_that_it_loses_them() {
    let workspace = Workspace::new();
    workspace.problem("ok", "[rules]\nforbid = ['abs']", &[("", "ok"), ("1", "ok")]);
    workspace.write("problems/ok/reference.py", "print('ok')");
    let export = workspace.judge(&["export", "--to", "kattis", "--out", "ok"]).expect_code(0);
    assert!((export.stdout + &export.stderr).contains("cannot carry [rules]"));
}
