//! A package's checkers and interactors are called, and understood, as Kattis and testlib have it.

use serde_json::Value;

use crate::interaction::assert_says;
use crate::workspace::Workspace;

/// Does what the case's input says, which is a line of Python.
const OBEYS: &str = "import sys\nfrom sys import argv, exit, stderr\n\
                     def put(name, text): open(argv[3] + name, 'w').write(text)\nexec(open(argv[1]).read())";

const CURRENT: &str = "problem_format_version: 2025-09\nname: P\nuuid: 0b7e8c1e-52f3-4c36-9d0a-3f6f0e5a7c11\n\
                       limits: {time_limit: 1}\n";

/// Each row is an input, a verdict and a part of the message. Gives the cases' results.
#[track_caller]
fn judge_rows(workspace: &Workspace, file: impl Fn(usize) -> [String; 2], rows: &[[&str; 3]]) -> Vec<Value> {
    for (index, [input, ..]) in rows.iter().enumerate() {
        let [input_file, answer_file] = file(index + 1);
        workspace.write(input_file, format!("{input}\n")).write(answer_file, "jury\n");
    }
    let finished = workspace.write("team.py", "print('team')").run(&["team.py", "-p", "p", "--all"]);
    let cases = finished.submission("team.py")["cases"].as_array().unwrap().clone();
    assert_eq!(cases.len(), rows.len(), "{}", finished.stdout);
    cases.iter().zip(rows).for_each(|(case, [_, verdict, words])| assert_says(case, verdict, words));
    cases
}

fn kattis_files(number: usize) -> [String; 2] {
    ["in", "ans"].map(|extension| format!("p/data/secret/{number:02}.{extension}"))
}

fn polygon_files(number: usize) -> [String; 2] {
    ["", ".a"].map(|extension| format!("p/tests/{number:02}{extension}"))
}

fn polygon(count: usize, checker: &str, interactor: Option<&str>) -> Workspace {
    let workspace = Workspace::new();
    let mut assets = String::new();
    for (role, text) in [("checker", Some(checker)), ("interactor", interactor)] {
        let Some(text) = text else { continue };
        workspace.write(format!("p/{role}.py"), text);
        assets += &format!(r#"<{role} type="testlib"><source path="{role}.py" type="python.3"/></{role}>"#);
    }
    let tests = r#"<test method="manual"/>"#.repeat(count);
    let descriptor = format!(
        r#"<problem><judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>{tests}</tests></testset></judging><assets>{assets}</assets></problem>"#
    );
    workspace.write("p/problem.xml", descriptor);
    workspace
}

#[test]
fn kattis_feedback() {
    let workspace = Workspace::new();
    workspace.write("p/problem.yaml", format!("{CURRENT}type: scoring")).write("p/output_validator/check.py", OBEYS);
    let rows = [
        ["assert (input(), open(argv[2]).read()) == ('team', 'jury\\n'); exit(42)", "AC", ""],
        ["put('teammessage.txt', 'no'); put('judgemessage.txt', 'why'); exit(43)", "WA", "no\nwhy"],
        ["exit(0)", "JE", "exit code 0"],
        ["put('score.txt', ' 2.5\\n'); exit(42)", "AC", ""],
        ["put('score_multiplier.txt', '.5'); exit(42)", "AC", ""],
        ["put('score.txt', '1'); put('score_multiplier.txt', '1'); exit(42)", "JE", "both"],
        ["put('score.txt', 'nan'); exit(42)", "JE", "must hold one number"],
        ["put('score.txt', '-1'); exit(42)", "JE", "at least 0"],
        ["put('score_multiplier.txt', '1.5'); exit(42)", "JE", "from 0 to 1"],
        ["put('score.txt', '0'); exit(43)", "JE", "a score, and yet rejected"],
    ];
    judge_rows(&workspace, kattis_files, &rows);
}

#[test]
fn every_checker_must_accept() {
    let workspace = Workspace::new();
    workspace.write("p/problem.yaml", "validation: custom\nvalidator_flags: one two").write("p/.timelimit", "1");
    for name in ["first", "second"] {
        workspace.write(format!("p/output_validators/{name}.py"), format!("name = '{name}'\n{OBEYS}"));
    }
    let rows = [
        ["exit(42 if argv[4:] == ['one', 'two'] else 43)", "AC", ""],
        ["print(name); exit(42 + (name == 'first'))", "WA", "first"],
        ["print(name); exit(42 + (name == 'second'))", "WA", "second"],
    ];
    judge_rows(&workspace, kattis_files, &rows);
}

#[test]
fn a_case_brings_its_own_rule_arguments_and_files() {
    let workspace = Workspace::new();
    workspace
        .write("p/problem.yaml", CURRENT)
        .write("p/data/secret/1.yaml", "args: [extra.txt]")
        .write("p/data/secret/1.files/extra.txt", "word")
        .write("p/data/secret/2.yaml", "output_validator_args: [case_sensitive]")
        .write("team.py", "import os, sys\nprint(open(sys.argv[1]).read() if os.listdir() else 'word')");
    for (name, text) in [("1.in", ""), ("1.ans", "WORD"), ("2.in", ""), ("2.ans", "WORD")] {
        workspace.write(format!("p/data/secret/{name}"), text);
    }
    let entry = workspace.run(&["team.py", "-p", "p"]).expect_code(1).submission("team.py");
    assert_eq!([&entry["cases"][0]["verdict"], &entry["cases"][1]["verdict"]], ["AC", "WA"]);
}

#[test]
fn testlib_exit_codes() {
    let rows = [
        ["assert [open(path).read() for path in argv[2:]] == ['team\\n', 'jury\\n']", "AC", ""],
        ["exit('wrong answer 1st words differ')", "WA", "1st words differ"],
        ["exit(2)", "WA", "rejected"],
        ["exit(3)", "JE", "exit code 3"],
        ["exit(42)", "JE", "none of testlib's"],
        ["raise KeyError('lost')", "JE", "KeyError"],
        ["import os; os.abort()", "JE", "SIGABRT"],
        ["print('points 0 poor', file=stderr); exit(7)", "WA", "poor"],
        ["exit(7)", "JE", "no `points`"],
        ["print('partially correct (0)', file=stderr)", "JE", "not supported"],
    ];
    judge_rows(&polygon(rows.len(), OBEYS, None), polygon_files, &rows);
}

#[test]
fn a_testlib_interactors_file_goes_to_the_checker() {
    let checker = "import sys\nif open(sys.argv[2]).read() != 'heard team': sys.exit('wrong answer in the file')";
    let rows = [
        ["open(argv[2], 'w').write('heard ' + input())", "AC", ""],
        ["open(argv[2], 'w').write('missed ' + input())", "WA", "in the file"],
        ["input(); exit('wrong answer at once')", "WA", "at once"],
        ["input(); exit(3)", "JE", "the interactor"],
    ];
    let cases = judge_rows(&polygon(rows.len(), checker, Some(OBEYS)), polygon_files, &rows);
    assert_eq!(cases[1]["transcript"], "> team\n");
}
