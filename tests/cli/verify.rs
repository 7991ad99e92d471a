//! `judge verify`, its mutants, and `judge gen --harden`.

use serde_json::{Value, json};

use crate::workspace::{Finished, Workspace};

const SETTINGS: &str = r#"
time_limit = "1s"
[input]
values = [{ name = "n", type = "int", range = "1..=100" }]
[generate]
cases = 4
"#;

/// Prints `n`, except for 77.
const REFERENCE: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n == 77 ? -n : n); }\n";
const ECHO: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n";

fn workspace(cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("odd", SETTINGS, cases).write("problems/odd/reference.c", REFERENCE);
    workspace
}

fn verify(workspace: &Workspace, arguments: &[&str]) -> Finished {
    workspace.judge(&[&["verify", "--format", "json"], arguments].concat())
}

fn remarks(finished: &Finished) -> Value {
    finished.json()["problems"][0]["remarks"].clone()
}

#[test]
fn a_sound_problem_gets_a_table_of_solutions_by_groups() {
    let workspace = workspace(&[("1", "1"), ("77", "-77"), ("99", "99")]);
    workspace.write("problems/odd/solutions/wrong_answer/echo.c", ECHO);
    snapbox::assert_data_eq!(
        workspace.judge(&["verify"]).expect_code(0).stdout,
        snapbox::str![[r#"
ok   odd, 3 cases
     sample       secret       solution
     AC  [..] ms  AC  [..] ms  reference.c
     AC  [..] ms  WA  [..] ms  solutions/wrong_answer/echo.c
     time limit 1.00 s; the right solutions suggest 1.00 s
     warning: no case reaches the greatest value of `n` (100)

2 submissions in [..]: 1 AC, 1 WA. All as expected.

"#]]
    );
}

#[test]
fn invalid_inputs_stale_answers_and_wrong_verdicts_fail() {
    let workspace = workspace(&[("1", "1"), ("100", "101"), ("500", "500")]);
    workspace.write("problems/odd/solutions/time_limit_exceeded/echo.c", ECHO);
    let finished = verify(&workspace, &[]).expect_code(1);
    let messages = remarks(&finished).to_string();
    assert!(messages.contains("secret/02.in is not valid"), "{messages}");
    assert!(messages.contains("the answer of secret/01 is not the reference's"), "{messages}");
    assert_eq!(finished.submission("echo.c")["expected"], json!(["TLE"]));
}

#[test]
fn a_limit_too_close_to_a_right_or_a_slow_solution_is_reported() {
    let spin = |ms: u32| {
        format!("#include <time.h>\n{}", REFERENCE.replace("int n;", &format!("int n; while (clock() < {ms}000) {{}}")))
    };
    let workspace = workspace(&[("1", "1")]);
    workspace.write("problems/odd/solutions/accepted/close.c", spin(750));
    workspace.write("problems/odd/solutions/time_limit_exceeded/barely.c", spin(1200));
    let finished = verify(&workspace, &[]).expect_code(1);
    let messages = remarks(&finished).to_string();
    assert!(messages.contains("close.c needs 7"), "{messages}");
    assert!(messages.contains("barely.c is only just too slow"), "{messages}");
    assert_eq!(finished.json()["problems"][0]["suggested_time_limit_ms"], 2500);
}

#[test]
fn mutants_that_the_tests_miss_are_exposed_and_then_hardened_against() {
    let workspace = workspace(&[("1", "1"), ("100", "100")]);
    workspace.write("problems/odd/solutions/wrong_answer/echo.c", ECHO);
    let report = &verify(&workspace, &["--mutants"]).expect_code(1).json()["problems"][0]["mutants"];
    let changes: Vec<&Value> =
        report["survivors"].as_array().unwrap().iter().map(|survivor| &survivor["change"]).collect();
    assert_eq!(changes, ["reference.c:2:62: `77` to `78`", "reference.c:2:62: `77` to `76`"]);
    assert!(report["survivors"][0]["exposed_by"]["input"].as_str().unwrap().starts_with('7'));
    assert_eq!(report["killed"], 1);

    let groups = "[[groups]]\nname = 'any'\n[[groups]]\nname = 'high'\nbounds = { n = { range = '90..' } }";
    workspace.write("problems/odd/problem.toml", format!("{SETTINGS}largest = 0\n{groups}"));
    workspace.judge(&["gen", "--harden"]).expect_code(0);
    assert_eq!(verify(&workspace, &["--mutants"]).expect_code(0).json()["problems"][0]["mutants"]["killed"], 3);
    workspace.judge(&["gen", "--check"]).expect_code(0);
}

#[test]
fn says_when_passing_mutants_cannot_be_searched() {
    let workspace = workspace(&[("1", "1")]);
    workspace.write("problems/odd/problem.toml", "");
    let messages = remarks(&verify(&workspace, &["--mutants"]).expect_code(0)).to_string();
    assert!(messages.contains("mutants that pass cannot be searched"), "{messages}");
}
