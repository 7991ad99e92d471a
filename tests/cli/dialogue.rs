//! Problems whose input is typed at a terminal, a line at a time.

use serde_json::json;

use crate::everywhere::travels;
use crate::workspace::Workspace;

const WRONG: &str = "print(int(input('First: ')) + int(input('Second: ')))";

#[test]
fn lines_are_typed_when_a_program_waits_in_every_language() {
    let workspace = Workspace::from_fixture("dialogue");
    let judged = workspace.run(&["--all", "--rerun", "--jobs", "8"]).expect_code(0);
    assert_eq!(judged.submissions().len(), 15);
    let table = [
        ("takes_bad_input.py", "after `-1`, it ended, where it should have asked again; `3` was still to be typed"),
        ("asks_once_more.py", "after `3`, it asked for more input, where it should have ended"),
        ("ignores_the_end.py", "after Ctrl-D, it asked for more input, where it should have ended"),
    ];
    for (file, message) in table {
        assert_eq!(judged.submission(file)["message"], message);
    }
    let failed = &judged.submission("takes_bad_input.py")["cases"][0];
    assert_eq!(failed["dialogue"], "First: ‹2›\nSecond: ‹-1›\n1\n");
    let shown = workspace.write("sum.py", WRONG).judge(&["run", "sum.py"]).expect_code(1).stdout;
    assert!(shown.contains("| First: ‹2›\n"), "{shown}");
}

#[test]
fn answers_come_from_the_reference_and_new_inputs_are_typed_too() {
    let workspace = Workspace::from_fixture("dialogue");
    let (input, answer) = ("problems/sum/tests/secret/02.in", "problems/sum/tests/secret/02.ans");
    workspace.write(input, "1\r\n0\r\n1").judge(&["gen", "sum"]).expect_code(0);
    assert_eq!(workspace.read(answer), "< 1\n< 0\n< 1\n> 2\n");
    workspace.judge(&["verify", "sum"]).expect_code(0);
    assert!(workspace.judge(&["show", "sum"]).stdout.contains("< -1\n    < 3\n    > 5"));

    workspace.write("sum.py", WRONG).write("own.txt", "20\n22\n");
    let tried = workspace.judge(&["run", "sum.py", "--input", "own.txt"]).expect_code(0).stdout;
    assert!(tried.contains("Second: ‹22›"), "{tried}");

    let unread = workspace.write(input, "1\n1\n1\n").judge(&["gen", "sum"]).expect_code(3).stderr;
    assert!(unread.contains("`1` was still to be typed"), "{unread}");
    let unfit = workspace.write(answer, "< 9\n> 2\n").judge(&["run", "sum.py"]).expect_code(2).stderr;
    assert!(unfit.contains("must be those of the case's `.in` file"), "{unfit}");
    let long = workspace.write(input, "1".repeat(5000)).judge(&["run", "sum.py"]).expect_code(2).stderr;
    assert!(long.contains("up to 4095 bytes"), "{long}");

    let described = "[compare]\nmode = 'dialogue'\n[generate]\ncases = 3\nlargest = 1\ncandidates = 6\n[input]\n\
                     values = [{ name = 'a', type = 'int', range = '1..=9' }, { name = 'b', type = 'int', range = '1..=9' }]";
    workspace.problem("add", described, &[("1\n1\n", "2\n")]).write("problems/add/reference.py", WRONG);
    workspace.write("add.py", "print(int(input('?')) * 2 + int(input('?')) * 0)");
    let found = workspace.judge(&["stress", "add.py", "--format", "json"]).expect_code(1).submission("add.py");
    assert!(found["cases"][1]["dialogue"].as_str().unwrap().starts_with("?‹"), "{found}");
    workspace.judge(&["gen", "add"]).expect_code(0);
    workspace.judge(&["verify", "add"]).expect_code(0);
}

#[test]
fn a_phrase_in_a_prompt_is_no_answer() {
    let workspace = Workspace::new();
    workspace
        .write("problems/add/problem.toml", "[compare]\nmode = 'dialogue'")
        .write("problems/add/tests/sample/01.in", "2\n3\n")
        .write("problems/add/tests/sample/01.toml", "contains = '5'");
    let table = [
        ("print('It is', int(input('a')) + int(input('b')), '!')", "AC"),
        ("input('1 to 5: '); input('1 to 5: '); print(6)", "WA"),
        ("print('From 1 to 5'); input(); print('Up to 5'); input(); print(6)", "WA"),
        ("input(); input(); print(15)", "WA"),
        ("input(); input(); print(5); input()", "WA"),
    ];
    for (source, verdict) in table {
        assert_eq!(
            workspace.write("add.py", source).run(&["add.py"]).submission("add.py")["verdict"],
            verdict,
            "{source}"
        );
    }
}

#[test]
fn a_dialogue_is_graded_served_and_exported() {
    let workspace = Workspace::from_fixture("dialogue");
    std::fs::remove_dir_all(workspace.path("problems/till")).unwrap();
    let right = workspace.read("problems/sum/reference.py");
    let sample = &travels(&workspace, "sum", ("python", "sum.py"), [&right, WRONG], "Second: ‹-1›", "7001")[0];
    assert_eq!(sample["interaction"], json!("< 2\n< -1\n< 3\n> 5\n"));
}
