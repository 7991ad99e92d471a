//! Cases with arguments, files, exit codes and phrases, and problems whose input and output are files.

use serde_json::{Value, json};

use crate::everywhere::travels;
use crate::workspace::Workspace;

const RIGHT: &str = "
import sys
try:
    text = open(sys.argv[1]).read()
except OSError:
    sys.exit(1)
open(sys.argv[2], 'w').write(text.upper())
print('done')
";

const TESTS: &str = "problems/shout/tests";

/// A problem whose cases expect nothing yet.
fn unanswered() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/shout/problem.toml", "")
        .write("problems/shout/reference.py", RIGHT)
        .write(format!("{TESTS}/sample/01.toml"), "title = 'copies'\nargs = ['in.txt', 'my out.txt'] # private")
        .write(format!("{TESTS}/sample/01.files/in.txt"), "\u{feff}one\r\ntwo\r\n")
        .write(format!("{TESTS}/secret/01.toml"), "title = 'walrus'\nargs = ['walrus.in', 'walrus/../o']\n")
        .write(format!("{TESTS}/secret/02.toml"), "args = ['walrus.in', 'walrus.txt']\n")
        .write(format!("{TESTS}/secret/02.files/walrus.in"), "walrus\n");
    workspace
}

fn answered() -> Workspace {
    let workspace = unanswered();
    workspace.judge(&["gen"]).expect_code(0);
    workspace
}

#[track_caller]
fn judged(workspace: &Workspace, file: &str, source: &str) -> Value {
    workspace.write(file, source).run(&[file]).submission(file)
}

#[track_caller]
fn refusal(workspace: &Workspace, arguments: &[&str], sign: &str) {
    let said = workspace.judge(arguments).expect_code(2).stderr;
    assert!(said.contains(sign), "{said}");
}

#[test]
fn the_reference_gives_the_output_the_files_and_the_exit_code() {
    let workspace = answered();
    let read = |name: &str| workspace.read(format!("{TESTS}/{name}"));
    assert_eq!([read("sample/01.ans"), read("sample/01.after/my out.txt")], ["done\n", "ONE\nTWO\n"]);
    assert!(read("secret/01.toml").ends_with("o']\nexit_code = 1\n"));
    assert!(!workspace.path(format!("{TESTS}/sample/01.after/in.txt")).exists());
    workspace.judge(&["gen", "--check"]).expect_code(0);
    workspace.judge(&["verify"]).expect_code(0);

    workspace.write(format!("{TESTS}/sample/01.files/in.txt"), "three\n");
    refusal(&workspace, &["verify"], "has changed since its answer was generated");
    workspace.write(format!("{TESTS}/sample/01.toml"), "args = ['in.txt', 'new.txt']");
    workspace.write("problems/shout/reference.py", RIGHT.replace("exit(1)", "exit(3)")).judge(&["gen"]).expect_code(0);
    assert_eq!(read("sample/01.after/new.txt"), "THREE\n");
    assert!(!workspace.path(format!("{TESTS}/sample/01.after/my out.txt")).exists());
    assert!(read("secret/01.toml").ends_with("exit_code = 3\n"));

    // What the author wrote is never replaced, and then nothing else is either.
    workspace.write(format!("{TESTS}/secret/01.toml"), "args = ['a', 'b']\nexit_code = 4");
    workspace.write(format!("{TESTS}/sample/01.files/in.txt"), "four\n");
    let said = workspace.judge(&["gen"]).stderr;
    assert!(said.contains("expected exit code 4, got 3"), "{said}");
    assert_eq!(read("sample/01.after/new.txt"), "THREE\n");
}

#[test]
fn a_wrong_file_or_exit_code_is_wa_and_a_crash_is_re() {
    let workspace = answered();
    let table = [
        ("upper", "lower", "WA", "in my out.txt, line 1, column 1: expected `ONE`, got `one`"),
        ("sys.argv[2]", "'other.txt'", "WA", "expected the file my out.txt, and there is none"),
        ("exit(1)", "exit(0)", "WA", "expected exit code 1, got 0"),
        ("print('done')", "sys.exit(7)", "WA", "expected exit code 0, got 7"),
        ("sys.exit(1)", "raise", "RE", "FileNotFoundError"),
        ("sys.exit(1)", "import os; os.abort()", "RE", "SIGABRT"),
        ("sys.exit(1)", "import traceback; traceback.print_exc(); sys.exit(1)", "AC", ""),
    ];
    for (old, new, verdict, sign) in table {
        let result = judged(&workspace, "shout.py", &RIGHT.replace(old, new));
        assert!(result["verdict"] == verdict && result["message"].as_str().unwrap().contains(sign), "{result}");
    }
    let failed = &judged(&workspace, "shout.py", &RIGHT.replace("upper", "lower"))["cases"][0];
    let shown = json!([failed["title"], failed["command"], failed["files"], failed["difference"]["actual"]["text"]]);
    assert_eq!(shown, json!(["copies", "program in.txt 'my out.txt'", { "in.txt": "one\ntwo\n" }, "one\ntwo\n"]));

    workspace.write("problems/fail/problem.toml", "").write("problems/fail/tests/sample/01.toml", "exit_code = 1");
    workspace
        .write("problems/any/problem.toml", "")
        .write("problems/any/tests/sample/01.toml", "exit_code = 'nonzero'");
    let java = |body: &str| format!("class Main {{ public static void main(String[] a) {{ {body} }} }}");
    let table = [
        ("fail.js", "console.error('Error: no file'); process.exit(1)".into(), "AC"),
        ("any.py", "exit(7)".into(), "AC"),
        ("any.py", "exit(0)".into(), "WA"),
        ("any.py", "1 / 0".into(), "RE"),
        ("fail.js", "throw 'no file'".into(), "RE"),
        ("fail.java", java("new Error().printStackTrace(); System.exit(1);"), "AC"),
        ("fail.java", java("System.out.println(a[0]);"), "RE"),
    ];
    for (file, source, verdict) in table {
        assert_eq!(judged(&workspace, file, &source)["verdict"], verdict, "{source}");
    }
}

#[test]
fn a_binary_file_is_given_and_compared_by_its_bytes() {
    let workspace = Workspace::new();
    workspace
        .write("problems/copy/problem.toml", "")
        .write("problems/copy/tests/sample/01.toml", "creates = ['log']")
        .write("problems/copy/tests/sample/01.files/d/a", b"\0 \r\n\xff")
        .write("problems/copy/tests/sample/01.after/b", b"\0 \r\n\xff");
    let copy = "open('log', 'w'); open('b', 'wb').write(open('d/a', 'rb').read())";
    assert_eq!(judged(&workspace, "copy.py", copy)["verdict"], "AC");
    let spaced = judged(&workspace, "copy.py", &copy.replace("read()", "read().replace(b'\\r', b' ')"));
    assert_eq!(spaced["message"], "in b, offset 2: expected the byte 0x0d, got 0x20");
    assert_eq!(judged(&workspace, "copy.py", &copy.replace("'log'", "'l'"))["verdict"], "WA");
}

#[test]
fn an_answer_can_be_a_phrase_or_a_pattern_and_a_prompt_gets_a_hint() {
    let workspace = Workspace::new();
    workspace.problem("add", "", &[("2 3\n", "5\n")]);
    let prompted = judged(&workspace, "add.py", "input('Two numbers: '); print(5)");
    assert!(prompted["message"].as_str().unwrap().contains("hint: `Two numbers:` counts as output"), "{prompted}");
    assert!(!judged(&workspace, "add.py", "input('Two numbers: '); print(6)").to_string().contains("hint"));

    workspace.write("problems/add/tests/sample/01.toml", "contains = '5'\nlacks = 'not'\npattern = '[A-Z].*'");
    refusal(&workspace, &["run", "add.py"], "delete one of the two");
    std::fs::remove_file(workspace.path("problems/add/tests/sample/01.ans")).unwrap();
    for (output, verdict) in [("Sum: 5", "AC"), ("Sum: 15", "WA"), ("Sum: not 5", "WA"), ("sum: 5", "WA")] {
        assert_eq!(judged(&workspace, "add.py", &format!("print('{output}')"))["verdict"], verdict, "{output}");
    }
}

#[test]
fn input_and_output_can_be_files() {
    let workspace = Workspace::new();
    let settings = "input_file = 'input.txt'\noutput_file = 'output.txt'\n[generate]\ncases = 3\nlargest = 1\n\
                    candidates = 6\n[input]\nvalues = [{ name = 'n', type = 'int', range = '1..=9000' }]";
    let right = "print('debug'); open('output.txt', 'w').write(str(2 * int(open('input.txt').read())))";
    workspace
        .problem("twice", settings, &[("1\n", "2\n"), ("8128\n", "16256\n")])
        .write("problems/twice/reference.py", right);
    let printed = judged(&workspace, "twice.py", "print(2 * int(input()))");
    assert_eq!(printed["message"], "wrote no output.txt; this problem takes the output from that file");
    travels(
        &workspace,
        "twice",
        ("python", "twice.py"),
        [right, &right.replace("2 *", "3 *")],
        "in output.txt, line 1",
        "8128",
    );

    workspace
        .write("twice.py", right.replace("2 * int(", "(lambda n: 2 * (n % 9000))(int(").replace("read())", "read()))"));
    let found = workspace.judge(&["stress", "twice.py"]).expect_code(1).stdout;
    assert!(found.contains("18000"), "{found}");
    let tried =
        workspace.write("own.txt", "21").judge(&["run", "twice.py", "--input", "own.txt"]).expect_code(0).stdout;
    assert!(tried.contains("| 42"), "{tried}");
    workspace.judge(&["gen"]).expect_code(0);
    workspace.judge(&["verify"]).expect_code(0);
}

#[test]
fn what_is_not_understood_is_reported() {
    let workspace = answered();
    workspace.write("shout.py", RIGHT).write(format!("{TESTS}/sample/01.file/in.txt"), "");
    let said = workspace.judge(&["run", "shout.py"]).expect_code(0);
    assert!((said.stdout + &said.stderr).contains("01.file/in.txt is passed over"));
    refusal(&workspace, &["run", "shout.py", "--input", "shout.py"], "have arguments or files");
    refusal(&workspace, &["stress", "shout.py"], "have arguments or files");
    let table = [
        ("arg = []", "did you mean `args`?"),
        ("exit_code = 256", "01.toml:1"),
        ("pattern = '('", "01.toml:1"),
        ("contains = ''", "any_output"),
        ("creates = ['../x']", "within the working folder"),
    ];
    for (text, sign) in table {
        refusal(workspace.write(format!("{TESTS}/secret/01.toml"), text), &["run", "shout.py"], sign);
    }
    workspace.write(format!("{TESTS}/secret/01.toml"), "").write(format!("{TESTS}/secret/lone.files/a"), "");
    refusal(&workspace, &["run", "shout.py"], "has no `.in` or `.toml` file");
}

#[test]
fn such_cases_are_graded_served_and_exported() {
    let workspace = answered();
    let sample = &travels(
        &workspace,
        "shout",
        ("python", "shout.py"),
        [RIGHT, &RIGHT.replace("upper", "lower")],
        "program in.txt",
        "walrus",
    )[0];
    assert_eq!(sample["given"][0], json!({ "label": "command", "text": "program in.txt 'my out.txt'" }));
    assert_eq!(sample["expected"], json!([{ "label": "my out.txt at the end", "text": "ONE\nTWO\n" }]));
    assert!(workspace.judge(&["show", "shout"]).stdout.contains("in.txt at the start\n    one\n"));
}
