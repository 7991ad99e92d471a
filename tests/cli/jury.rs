//! A contest package's own solutions: what is expected of them, the time limit that they set, and the package's self-tests.

use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};

use crate::workspace::{Finished, Workspace};

const LEGACY: &str = "limits: {time_limit: 0.1}\n";
const MODERN: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 0.1, time_resolution: 0.1}\n";

/// Echoes the number `n` that it reads, after doing `twist`.
fn program(twist: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\n\
         static void burn(int ms) {{ while (clock() < ms * (CLOCKS_PER_SEC / 1000)); }}\n\
         int main(void) {{ int n; scanf(\"%d\", &n); {twist}; printf(\"%d\\n\", n); }}\n"
    )
}

const RIGHT: &str = "";
const WRONG: &str = "n += n == 2";
const CRASH: &str = "if (n == 2) return 1";
const WRONG_THEN_CRASH: &str = "if (n == 3) return 1; n += n == 2";
const WRONG_THEN_SLOW: &str = "while (n == 3) burn(9000); n += n == 2";
const SLOW: &str = "while (n >= 2) burn(9000)";

/// The package `p`, whose cases are the numbers from 1 to 4.
fn package(settings: &str, solutions: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    add(&workspace, "p", settings, solutions);
    workspace
}

fn add(workspace: &Workspace, folder: &str, settings: &str, solutions: &[(&str, &str)]) {
    workspace.write(format!("{folder}/problem.yaml"), settings);
    for (number, group) in (1..).zip(["sample", "secret/easy", "secret/hard", "secret/hard"]) {
        for extension in ["in", "ans"] {
            workspace.write(format!("{folder}/data/{group}/{number}.{extension}"), format!("{number}\n"));
        }
    }
    for (name, twist) in solutions {
        workspace.write(format!("{folder}/submissions/{name}"), program(twist));
    }
}

fn verify(workspace: &Workspace, more: &[&str]) -> Finished {
    workspace.judge(&[&["verify", "p", "--format", "json"], more].concat())
}

/// A line for each solution: the verdicts of the cases that were run, and whether that is as expected.
fn outcomes(finished: &Finished) -> String {
    let line = |entry: &Value| {
        let cases = entry["cases"].as_array().unwrap().iter().map(|case| case["verdict"].as_str().unwrap());
        let outcome = entry["unmet"].as_str().unwrap_or(if entry["as_expected"] == true { "ok" } else { "not ok" });
        let name = entry["path"].as_str().unwrap().rsplit("submissions/").next().unwrap();
        format!("{name} [{}] {outcome}\n", cases.collect::<Vec<_>>().join(" "))
    };
    finished.submissions().iter().map(line).collect()
}

/// The first problem's remarks that hold any of the words.
fn remarks(finished: &Finished, words: &[&str]) -> String {
    let line =
        |remark: &Value| format!("{}: {}\n", remark["level"].as_str().unwrap(), remark["message"].as_str().unwrap());
    let all = finished.json()["problems"][0]["remarks"].as_array().unwrap().iter().map(line).collect::<Vec<_>>();
    all.into_iter().filter(|line| words.iter().any(|word| line.contains(word))).collect()
}

const FILED: &[(&str, &str)] = &[
    ("accepted/right.c", RIGHT),
    ("brute_force/crash.c", CRASH),
    ("rejected/right.c", RIGHT),
    ("run_time_error/late.c", WRONG_THEN_CRASH),
    ("time_limit_exceeded/late.c", WRONG_THEN_SLOW),
    ("time_limit_exceeded/slow.c", SLOW),
    ("wrong_answer/crash.c", CRASH),
    ("wrong_answer/mixed.c", WRONG_THEN_CRASH),
];

#[test]
fn legacy_folders_go_by_the_verdict_of_the_whole_or_by_the_cases() {
    let workspace = package(LEGACY, FILED);
    assert_data_eq!(
        outcomes(&verify(&workspace, &[]).expect_code(1)),
        str![[r#"
accepted/right.c [AC AC AC AC] ok
brute_force/crash.c [AC RE] ok
rejected/right.c [AC AC AC AC] the folder rejected requires WA or OLE or TLE or RE or MLE on some case, but none got it
run_time_error/late.c [AC WA RE] ok
time_limit_exceeded/late.c [AC WA TLE] ok
time_limit_exceeded/slow.c [AC TLE] ok
wrong_answer/crash.c [AC RE] the folder wrong_answer permits only AC or WA or OLE, but secret/easy/2 got RE
wrong_answer/mixed.c [AC WA] ok

"#]]
    );
    let all = workspace.run(&["--all", "p/submissions/wrong_answer/mixed.c"]).expect_code(0);
    assert_eq!(outcomes(&all), "wrong_answer/mixed.c [AC WA RE AC] ok\n");
}

#[test]
fn the_folders_of_2025_09_hold_for_every_case_that_is_run() {
    let workspace = package(MODERN, FILED);
    assert_data_eq!(
        outcomes(&verify(&workspace, &[]).expect_code(1)),
        str![[r#"
accepted/right.c [AC AC AC AC] ok
brute_force/crash.c [AC RE] ok
rejected/right.c [AC AC AC AC] the folder rejected requires [..]
run_time_error/late.c [AC WA] the folder run_time_error permits only AC or RE or MLE or OLE, but secret/easy/2 got WA
time_limit_exceeded/late.c [AC WA] the folder time_limit_exceeded permits only AC or TLE, but secret/easy/2 got WA
time_limit_exceeded/slow.c [AC TLE] ok
wrong_answer/crash.c [AC RE] the folder wrong_answer permits [..]
wrong_answer/mixed.c [AC WA] ok

"#]]
    );
    let all = workspace.judge(&["run", "--all", "p/submissions/wrong_answer/mixed.c"]).expect_code(1);
    assert!(all.stdout.contains("permits only AC or WA or OLE, but secret/hard/3 got RE"), "{}", all.stdout);
}

#[test]
fn submissions_yaml_and_comments_add_and_replace_rules() {
    let solutions = [
        ("accepted/right.c", RIGHT),
        ("mixed/easy.c", CRASH),
        ("mixed/hard.c", WRONG_THEN_CRASH),
        ("mixed/said.c", WRONG),
        ("mixed/unsaid.c", WRONG),
        ("other/marked.c", "n += n == 2 /* @EXPECTED_RESULTS@: RUN-ERROR, timelimit */\n"),
        ("run_time_error/late.c", WRONG_THEN_CRASH),
        ("run_time_error/odd.txt", CRASH),
    ];
    let workspace = package(MODERN, &solutions);
    let rules = "
run_time_error: {permitted: [AC, WA, RTE]}
'*/odd.txt': {language: c, authors: A. Setter}
mixed/{easy,hard}.c:
  secret/h*: {required: [RTE]}
  secret/none: {permitted: [AC]}
mixed/said.c: {message: it is 4}
mixed/unsaid.c: {message: it is 5, colour: red}
mixed/gone.c: {permitted: [AC]}
";
    let checker = "import sys\nn = input()\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('it is ' + n)\n\
                   sys.exit(42 if n == open(sys.argv[2]).read().strip() else 43)\n";
    workspace.write("p/submissions/submissions.yaml", rules).write("p/output_validator/check.py", checker);
    let finished = verify(&workspace, &[]).expect_code(1);
    assert_data_eq!(
        outcomes(&finished) + &remarks(&finished, &["submissions.yaml"]),
        str![[r#"
accepted/right.c [AC AC AC AC] ok
mixed/easy.c [AC RE AC AC] `mixed/{easy,hard}.c` in submissions.yaml requires RE or MLE or OLE on some case in secret/h*, but none got it
mixed/hard.c [AC WA RE] ok
mixed/said.c [AC WA AC AC] ok
mixed/unsaid.c [AC WA AC AC] `mixed/unsaid.c` in submissions.yaml requires the message `it is 5` on some case, but none got it
other/marked.c [AC WA] not ok
run_time_error/late.c [AC WA RE] ok
run_time_error/odd.txt [AC RE] ok
warning: p/submissions/submissions.yaml: the key `colour` is not part of the format, and is ignored
warning: `secret/none` under `mixed/{easy,hard}.c` in submissions.yaml matches no case
warning: `mixed/gone.c` in submissions.yaml matches no solution

"#]]
    );

    workspace.write("p/submissions/submissions.yaml", "accepted: {permitted: [OK]}\n");
    let refused = workspace.judge(&["verify", "p"]).expect_code(2).stderr;
    assert!(refused.contains("submissions.yaml") && refused.contains("AC, WA, TLE"), "{refused}");
}

#[test]
fn scores_are_held_to_what_is_declared() {
    let solutions =
        [("accepted/right.c", RIGHT), ("partially_accepted/all.c", RIGHT), ("partially_accepted/half.c", WRONG)];
    let workspace = package(&format!("{LEGACY}type: scoring\n"), &solutions);
    workspace.write(
        "p/data/testdata.yaml",
        "range: 0 3\non_reject: continue\ngrader_flags: ignore_sample accept_if_any_accepted\n",
    );
    assert_data_eq!(
        outcomes(&verify(&workspace, &[]).expect_code(1)),
        str![[r#"
accepted/right.c [AC AC AC AC] ok
partially_accepted/all.c [AC AC AC AC] the folder partially_accepted requires a score short of the best, but the score is 3
partially_accepted/half.c [AC WA AC AC] ok

"#]]
    );

    let workspace = package(&format!("{MODERN}type: scoring\n"), &solutions);
    workspace.write("p/data/secret/easy/test_group.yaml", "max_score: 30\n");
    workspace.write("p/data/secret/hard/test_group.yaml", "max_score: 70\n");
    let rules = "'*/half.c': {score: [60, 70], secret: {score: 70}, secret/easy: {score: 0}}\n'*/all.c': {secret/hard: {score: 30}}\n";
    workspace.write("p/submissions/submissions.yaml", rules);
    assert_data_eq!(
        outcomes(&verify(&workspace, &[]).expect_code(1)),
        str![[r#"
accepted/right.c [AC AC AC AC] ok
partially_accepted/all.c [AC AC AC AC] `*/all.c` in submissions.yaml requires a score of 30 for secret/hard, but the score is 70
partially_accepted/half.c [AC WA AC AC] ok

"#]]
    );
}

#[test]
fn a_limit_is_inferred_once_and_serves_every_command() {
    let settings = "problem_format_version: 2025-09\nlimits: {time_resolution: 0.2}\n";
    let solutions = [
        ("accepted/right.c", RIGHT),
        ("wrong_answer/slowest.c", "burn(130 * (n == 2)); n += n == 2"),
        ("wrong_answer/excused.c", "burn(250 * (n == 2)); n += n == 2"),
    ];
    let workspace = package(settings, &solutions).with_own_cache();
    workspace.write(
        "p/submissions/submissions.yaml",
        "wrong_answer: {use_for_time_limit: false}\n'*/slowest.c': {use_for_time_limit: lower}\n",
    );
    let first = verify(&workspace, &[]).expect_code(0);
    assert_data_eq!(
        first.json()["notices"].to_string(),
        str![[
            r#"["p states no time limit, so it is 0.4 s: submissions/wrong_answer/slowest.c needs [..] s on secret/easy/2, and the format allows 2 times that, rounded up"]"#
        ]]
    );
    let problem = &first.json()["problems"][0];
    assert_eq!((&problem["time_limit_ms"], &problem["time_limit_inferred"]), (&json!(400), &json!(true)));
    // A second run of a case would have come from the store.
    assert!(!first.stdout.contains(r#""cached":true"#), "{}", first.stdout);

    // A language's time factor would let this pass.
    workspace.write("late.py", "import time\nwhile time.process_time() < 0.9: pass\nprint(input())\n");
    let run = workspace.run(&["late.py", "-p", "p", "--rerun", "--jobs", "1"]).expect_code(1);
    assert_eq!(run.submission("late.py")["verdict"], "TLE");
    assert_eq!(run.json()["notices"], first.json()["notices"]);
}

#[test]
fn margins_warn_in_legacy_and_fail_in_2025_09() {
    let solutions =
        [("accepted/tight.c", "burn(110 * (n == 2))"), ("time_limit_exceeded/near.c", "burn(230 * (n == 3))")];
    let legacy = verify(&package("limits: {time_limit: 0.2}\n", &solutions), &[]).expect_code(0);
    let modern = verify(&package(&MODERN.replace("0.1", "0.2"), &solutions), &[]).expect_code(1);
    assert_data_eq!(
        remarks(&legacy, &["time limit"]) + &remarks(&modern, &["time limit"]),
        str![[r#"
warning: submissions/accepted/tight.c needs [..] s on secret/easy/2, and the time limit of 0.2 s should be 5 times that; raise it
warning: submissions/time_limit_exceeded/near.c is only just too slow: it should need 2 times the time limit of 0.2 s [..]
error: submissions/accepted/tight.c needs [..] s on secret/easy/2, and the time limit of 0.2 s should be 2 times that; raise it
error: submissions/time_limit_exceeded/near.c is only just too slow: it should need 1.5 times the time limit of 0.2 s [..]

"#]]
    );
}

#[test]
fn validators_are_held_to_the_data_and_the_self_tests() {
    let workspace = package(MODERN, &[("accepted/right.c", RIGHT)]);
    workspace
        .write("p/input_validators/small.py", "import sys\nsys.exit(42 if int(input()) < int(sys.argv[1]) else 43)\n");
    workspace.write("p/data/test_group.yaml", "input_validator_args: ['4']\n");
    workspace.write("p/data/invalid_input/strict.yaml", "input_validator_args: ['1']\n");
    for (name, text) in [
        ("invalid_input/large.in", "9"),
        ("invalid_input/fine.in", "1"),
        ("invalid_input/strict.in", "1"),
        ("sample/1.out", "2"),
    ] {
        workspace.write(format!("p/data/{name}"), text);
    }
    for folder in ["invalid_output", "valid_output"] {
        for (file, text) in [("same.out", " 1"), ("other.out", "2")] {
            let path = workspace.path(format!("p/data/{folder}/{file}"));
            workspace.write(&path, text).write(path.with_extension("in"), "1").write(path.with_extension("ans"), "1");
        }
    }
    assert_data_eq!(
        remarks(&verify(&workspace, &[]).expect_code(1), &["error: "]),
        str![[r#"
error: p/data/secret/hard/4.in is not valid: p/input_validators/small.py rejects it: [..]
error: p/data/sample/1.out should be accepted as an output, but is not: line 1, column 1: expected `1`, got `2`
error: p/data/invalid_input/fine.in should be rejected, but every input validator accepts it
error: p/data/invalid_output/same.out should be rejected as an output, but is accepted
error: p/data/valid_output/other.out should be accepted as an output, but is not: line 1, column 1: expected `1`, got `2`

"#]]
    );

    let workspace = package(&format!("{LEGACY}validation: custom\n"), &[]);
    workspace.write("p/output_validators/picky.py", "import sys\nsys.exit(42 if int(input()) > 2 else 43)\n");
    assert_data_eq!(
        remarks(&verify(&workspace, &[]).expect_code(1), &[".ans"]),
        str![[r#"
error: p/data/sample/1.ans should be accepted as an output, but is not: [..]
warning: p/data/secret/easy/2.ans should be accepted as an output, but is not: [..]

"#]]
    );
}

#[test]
fn a_contest_goes_on_past_a_broken_package_and_lists_what_it_skips() {
    let workspace = Workspace::new();
    workspace.write("contest/a/problem.yaml", LEGACY);
    add(
        &workspace,
        "contest/b",
        LEGACY,
        &[("accepted/parts/main.c", RIGHT), ("accepted/x.cob", ""), ("wrong_answer/w.c", WRONG)],
    );
    workspace.write("contest/b/submissions/accepted/parts/more.c", "int more;\n");
    for group in 1..=6 {
        workspace.write(format!("contest/b/data/secret/z/{group}/1.in"), "7\n");
        workspace.write(format!("contest/b/data/secret/z/{group}/1.ans"), "7\n");
    }
    let finished = workspace.judge(&["verify", "contest", "--format", "json"]).expect_code(2);
    assert_eq!(outcomes(&finished).lines().count(), 2);
    let problems = finished.json()["problems"].clone();
    let sound = problems.as_array().unwrap().iter().find(|problem| problem["problem"] == "b").unwrap();
    assert_eq!(sound["skipped"][0]["path"], "submissions/accepted/x.cob");

    let human = workspace.judge(&["verify", "contest/b"]).expect_code(0).stdout;
    let table: String = human.split_inclusive('\n').filter(|line| !line.contains("warning:")).collect();
    assert_data_eq!(
        table,
        str![[r#"
ok   b, 10 cases
     overall      groups     solution
     AC [..] ms  .........  submissions/accepted/parts
     WA [..] ms  .W-------  submissions/wrong_answer/w.c
     `.` is AC, `-` not run, and a letter starts a verdict, for sample, secret/easy, secret/hard, secret/z/1,
     secret/z/2, secret/z/3, secret/z/4, secret/z/5, secret/z/6
     skipped: submissions/accepted/x.cob: no known language has .cob files[..]
     time limit 100 ms; the right solutions suggest 1.00 s

2 submissions in [..]: 1 AC, 1 WA. All as expected.

"#]]
    );
    assert_eq!(outcomes(&workspace.run(&["contest/b"]).expect_code(0)), outcomes(&finished));
}
