//! A learner's day: `list`, `show`, `start`, and the flags of `run` for the edit loop.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use snapbox::{IntoData, assert_data_eq, file};

use crate::workspace::Workspace;

const RIGHT: &str = "print(2 * int(input()))\n";
const WRONG_AT_3: &str = "n = int(input())\nprint(0 if n == 3 else 2 * n)\n";

fn doubling() -> Workspace {
    let workspace = Workspace::new();
    let settings = "title = 'Twice'\nnumber = 12\n[input]\nvalues = [{ name = 'n', type = 'int', range = '1..=9' }]";
    workspace.problem("double", settings, &[("1\n", "2\n"), ("2\n", "4\n"), ("3\n", "6\n"), ("4\n", "8\n")]);
    workspace.write("problems/double/reference.py", RIGHT);
    workspace
}

fn names(submission: &Value) -> Vec<&str> {
    submission["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap()).collect()
}

#[test]
fn the_list_follows_the_files() {
    let workspace = doubling();
    workspace.problem("other", "title = \"Bell\\u0007\"", &[("1\n", "2\n")]);
    let status = || workspace.judge(&["list", "--format", "json"]).expect_code(0).json()["problems"][0].clone();
    workspace.run(&["problems/double/reference.py"]).expect_code(0);
    assert_eq!(status(), json!({ "id": "double", "title": "Twice", "status": "untried", "languages": [] }));
    workspace.write("double.py", WRONG_AT_3).run(&["double.py", "--case", "sample"]).expect_code(0);
    assert_eq!(status()["status"], "untried");
    workspace.run(&["double.py"]).expect_code(1);
    assert_eq!(status()["status"], "tried");
    workspace.write("double.py", RIGHT).write("other.py", RIGHT).run(&["double.py", "other.py"]).expect_code(0);
    assert_data_eq!(
        workspace.judge(&["list"]).stdout,
        snapbox::str![[r#"
solved   double  Twice     python
samples  other   Bell\x07  python

1 of 2 problems solved, as last judged.

"#]]
        .raw()
    );
    workspace.write("double.py", WRONG_AT_3);
    assert_eq!(status()["status"], "edited");
    std::fs::remove_file(workspace.path("double.py")).unwrap();
    assert_eq!(status()["status"], "untried");
}

#[test]
fn a_statement_is_drawn_with_its_maths_and_only_its_samples() {
    let workspace = doubling();
    let statement = "\u{feff}# Twice\r\n\r\nGiven $1 \\le n_i \\le 2 \\cdot 10^{5}$, print $\\frac{4n}{2}$ as `x`, in O(n<sup>2</sup>). \
                     \u{1b}[2J\r\n\r\n## Steps\r\n\r\n1. Read.\r\n   - slowly\r\n2. Print.\r\n\r\n\
                     | In | Why |\r\n|---|---|\r\n| 1 | It is small. |\r\n\r\n> ![A tree](tree.png)\r\n\r\n    a  b\r\n";
    workspace.write("problems/double/statement.md", statement);
    assert_data_eq!(workspace.judge(&["show", "Double"]).expect_code(0).stdout, file!["snapshots/show.txt"].raw());
    workspace.judge(&["show", "double", "--editorial"]).expect_code(2);
    workspace.write("problems/double/editorial.md", format!("{}Multiply.", "> ".repeat(2000)));
    assert!(workspace.judge(&["show", "double", "--editorial"]).expect_code(0).stdout.contains("Multiply."));
}

#[test]
fn starter_code_runs_and_never_replaces_work() {
    let workspace = doubling();
    let told = workspace.judge(&["start", "double", "--language", "PY"]).expect_code(0).stdout;
    assert!(told.ends_with("  judge run submissions/double/solution.py\n"), "{told}");
    assert_eq!(workspace.run(&[]).expect_code(1).submission("solution.py")["verdict"], "WA");
    workspace.write("submissions/double/solution.py", RIGHT).judge(&["start", "double", "-l", "python"]).expect_code(0);
    assert_eq!(workspace.read("submissions/double/solution.py"), RIGHT);
    workspace.judge(&["start", "double", "-l", "java"]).expect_code(0);
    assert!(workspace.read("submissions/double/Main.java").contains("class Main"));
    workspace.write("submissions/double/double.c", "").judge(&["start", "double", "-l", "c"]).expect_code(0);
    assert!(!workspace.path("submissions/double/solution.c").exists());
}

#[test]
fn slips_get_a_suggestion() {
    let workspace = doubling();
    workspace.write("submissions/double/first.py", RIGHT).write("class.csv", "login\n");
    for (arguments, advice) in [
        ("run submisions/double/frist.py", "did you mean submissions/double/first.py?"),
        ("run submissions\\double\\first.py", "did you mean submissions/double/first.py?"),
        ("run Double", "write `-p double`"),
        ("run -p problems/duble", "did you mean problems/double?"),
        ("run --case secert/02", "did you mean `secret/02`?"),
        ("run --case sampel", "did you mean `sample`?"),
        ("run --report html=submissions/double/first.py", "would replace your submissions/double/first.py"),
        ("verify --report json=judge.toml", "would replace your judge.toml"),
        ("run --input class.csv --report json=class.csv", "would replace your class.csv"),
        ("show 12", "did you mean `double`?"),
        ("show duoble", "did you mean `double`?"),
        ("start double -l pyhton", "did you mean `python`?"),
        ("grade submissions --roster clas.csv", "did you mean class.csv?"),
    ] {
        let error = workspace.judge(&arguments.split(' ').collect::<Vec<_>>()).expect_code(2).stderr;
        assert!(error.contains(advice), "{arguments}: {error}");
    }
}

#[test]
fn cases_are_picked_and_a_failure_names_its_command() {
    let workspace = doubling();
    workspace.write("it's mine.py", WRONG_AT_3);
    for (picks, expected) in [
        (&["sample"][..], &["sample/01"][..]),
        (&["1"], &["sample/01", "secret/01"]),
        (&["secret/0[13]"], &["secret/01", "secret/03"]),
        (&["problems/double/tests/secret/03.in", "sample/"], &["sample/01", "secret/03"]),
    ] {
        let flags = picks.iter().flat_map(|pick| ["--case", pick]);
        let arguments: Vec<&str> = ["it's mine.py", "-p", "double"].into_iter().chain(flags).collect();
        assert_eq!(names(&workspace.run(&arguments).expect_code(0).submissions()[0]), expected);
    }
    let report = workspace.judge(&["run", "it's mine.py", "-p", "double"]).expect_code(1).stdout;
    let command = report.lines().find_map(|line| line.trim().strip_prefix("repeat it: judge run ")).unwrap();
    let words = shlex::split(command).unwrap();
    let again = workspace.run(&words.iter().map(String::as_str).collect::<Vec<_>>()).expect_code(1);
    assert_eq!(names(&again.submissions()[0]), ["secret/02"]);
}

#[test]
fn own_input_runs_beside_the_reference() {
    let workspace = doubling();
    workspace
        .write("double.py", WRONG_AT_3)
        .write("three.txt", "\u{feff}3\r\n")
        .write("five.txt", "5")
        .write("ten.txt", "10");
    let wrong = workspace.run(&["double.py", "--input", "three.txt"]).expect_code(1).json();
    assert_eq!(wrong["submissions"][0]["verdict"], "WA");
    assert_eq!(wrong["trials"], json!([{ "path": "double.py", "output": "0\n", "stderr": "", "expected": "6\n" }]));
    assert_data_eq!(
        workspace.judge(&["run", "double.py", "--input", "five.txt"]).expect_code(0).stdout,
        "AC [..] double.py\n     output:\n       | 10\n     the reference's output:\n       | 10\n\n1 submission [..]\n"
    );
    let invalid = workspace.judge(&["run", "double.py", "--input", "ten.txt"]).expect_code(2).stderr;
    assert!(invalid.starts_with("error: ten.txt is no input for double: "), "{invalid}");

    std::fs::remove_file(workspace.path("problems/double/reference.py")).unwrap();
    let unjudged = workspace.run(&["double.py", "--input", "three.txt"]).expect_code(0).json();
    assert_eq!((&unjudged["submissions"], &unjudged["trials"][0]["output"]), (&json!([]), &json!("0\n")));
}

#[test]
fn own_input_may_name_its_values_as_a_statement_does() {
    let workspace = Workspace::new();
    let settings = "[function]\nname = 'f'\nreturns = 'int'\n\
                    params = [{ name = 'nums', type = 'int[]' }, { name = 'k', type = 'int' }]";
    workspace.problem("pick", settings, &[("[1]\n0\n", "1\n")]).write("pick.py", "def f(nums, k): return nums[k]");
    for input in ["nums = [5, 7], k = 1", "k = 1\r\nnums = [5,7]\r\n"] {
        let tried = workspace.write("own.txt", input).run(&["pick.py", "--input", "own.txt"]).expect_code(0).json();
        assert_eq!(tried["trials"][0]["output"], "7\n");
    }
    workspace.write("own.txt", "nums = [5, 7], n = 1").run(&["pick.py", "--input", "own.txt"]).expect_code(2);
}

#[test]
fn a_problem_with_no_settings_file_is_named() {
    let workspace = doubling();
    workspace.write("problems/lost/problem.tml", "").write("problems/lost/statement.md", "");
    let warning = workspace.judge(&["gen", "--check"]).stderr;
    assert!(warning.starts_with("warning: problems/lost is passed over; give it a problem.toml"), "{warning}");
}

struct Watching(Child, Receiver<String>);

impl Watching {
    /// All that it prints until it waits again.
    fn round(&self) -> String {
        let lines = std::iter::repeat_with(|| self.1.recv_timeout(Duration::from_secs(120)).unwrap());
        lines.take_while(|line| !line.starts_with("Watching")).map(|line| line + "\n").collect()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_save_is_judged_with_the_last_failure_first() {
    let workspace = doubling();
    workspace.write("submissions/double/a.py", WRONG_AT_3).write("submissions/double/b.py", RIGHT);
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = workspace.command(&["run", "--watch", "--report", "json=problems/double/last.json"]);
    let child = command.stdin(Stdio::null()).stderr(writer.try_clone().unwrap()).stdout(writer).spawn().unwrap();
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let watching = Watching(child, lines);
    let save = |path: &str, text: &str| {
        workspace.write(".draft", text);
        std::fs::rename(workspace.path(".draft"), workspace.path(path)).unwrap();
        watching.round()
    };
    let first = watching.round();
    assert!(first.contains("on case secret/02") && first.contains("b.py"), "{first}");
    let all_wrong = save("submissions/double/a.py", "print(0)");
    assert!(all_wrong.contains("on case secret/02") && !all_wrong.contains("b.py"), "{all_wrong}");
    let broken = save("judge.toml", "jobs = ");
    assert!(broken.contains("error: ") && broken.contains("judge.toml"), "{broken}");
    assert!(save("judge.toml", "").contains("2 submissions"));
    assert_data_eq!(save("submissions/double/a.py", RIGHT), "\nAC     4/4 [..]/a.py\n\n1 submission [..]\n");
    assert!(save("submissions/double/new.py", RIGHT).contains("new.py"));
    assert!(save("problems/double/tests/secret/03.ans", "9\n").contains("3 WA"));

    save("problems/double/problem.toml", "time_limit = '100s'");
    workspace.write("submissions/double/a.py", "import time\ntime.sleep(500)");
    std::thread::sleep(Duration::from_secs(1));
    let mut since = save("submissions/double/a.py", "print(2)");
    if since.contains("a.py was saved again") {
        since = watching.round();
    }
    assert!(since.contains("WA") && !since.contains("TLE"), "{since}");
}
