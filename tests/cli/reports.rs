//! `--report`: where files go, and the kinds that other programs read.

use std::fs;
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};
use snapbox::{assert_data_eq, file};

use crate::workspace::{Finished, Workspace};

/// It is the input of the hidden case.
pub const SECRET: &str = "41414 50505";
pub const HOSTILE_NAME: &str = "<img src=x onerror=alert(1)>`|\\|[a](b) @x \x1b[2J\n\"'&.py";
pub const HOSTILE: &str = r#"import sys
noise = b'</pre></script><script>alert(1)</script>]]>\n````\n# title\n' + bytes(range(256)) + '\uffff\u202e'.encode()
sys.stdout.buffer.write(noise)
sys.stderr.buffer.write(noise)
"#;
pub const RIGHT: &str = "print(sum(map(int, input().split())))\n";
pub const LEAKY: &str = "line = input()\nif line != '1 2':\n    raise ValueError(line)\nprint(3)\n";

pub fn sums() -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("sum", "", &[("1 2\n", "3\n"), (&format!("{SECRET}\n"), "91919\n")]);
    workspace
}

pub fn mixed() -> Workspace {
    let workspace = sums();
    workspace
        .write("submissions/sum/declared.py", "# judge: expect WA\nprint(0)\n")
        .write("submissions/sum/right.py", RIGHT)
        .write("submissions/sum/wrong.py", "print(-1)\n");
    workspace
}

/// Each test's suite, name and outcome, as Python's XML parser reads them.
fn junit_tests(workspace: &Workspace) -> Value {
    let script = "import json, xml.etree.ElementTree as X; root = X.parse('r.xml').getroot()\n\
                  assert set(root.keys()) == {'name', 'tests', 'failures', 'errors', 'time'}\n\
                  print(json.dumps([[t.get('classname'), t.get('name'), *(c.tag for c in t)] for t in root.iter('testcase')]))";
    let output = Command::new("python3").args(["-c", script]).current_dir(workspace.path("")).output();
    Finished::from(output.unwrap()).expect_code(0).json()
}

#[test]
fn junit_and_markdown_tell_what_was_not_as_expected() {
    let workspace = mixed();
    workspace.run(&["--report", "junit=r.xml", "--report", "Markdown=r.md"]).expect_code(1);
    assert_data_eq!(workspace.read("r.md"), file!["snapshots/report.md"].raw());
    let tests = json!([
        ["sum", "submissions/sum/declared.py"],
        ["sum", "submissions/sum/right.py"],
        ["sum", "submissions/sum/wrong.py", "failure"]
    ]);
    assert_eq!(junit_tests(&workspace), tests);

    workspace.write("problems/sum/reference.py", "print(3)\n");
    workspace.judge(&["verify", "--report", "junit=r.xml", "--report", "markdown=r.md"]).expect_code(1);
    let tests =
        json!([["sum", "problems/sum/reference.py", "failure"], ["sum", "inputs, answers and limits", "failure"]]);
    assert_eq!(junit_tests(&workspace), tests);
    assert!(workspace.read("r.md").contains("- **error**: `` the answer of secret/01 is not the reference's"));
}

#[test]
fn users_text_stays_text_and_every_report_warns_of_no_sandbox() {
    let workspace = sums();
    workspace.write(format!("submissions/sum/{HOSTILE_NAME}"), HOSTILE);
    let reports = ["junit=r.xml", "markdown=r.md", "gradescope=r.json", "html=r.html", "human=r.txt"];
    let arguments: Vec<&str> = reports.iter().flat_map(|report| ["--report", report]).chain(["--no-sandbox"]).collect();
    workspace.run(&arguments).expect_code(1);
    for report in reports {
        let text = workspace.read(report.split_once('=').unwrap().1);
        assert!(text.contains("sandbox is off") || text.contains("sandbox was off"), "{report}");
        assert!(
            !text.contains(|sign: char| sign.is_control() && !"\n\t".contains(sign) || sign == '\u{202e}'),
            "{report}"
        );
    }
    let shown = format!("submissions/sum/{}", judge::internals::visible(HOSTILE_NAME));
    assert_eq!(junit_tests(&workspace), json!([["sum", shown, "failure"]]));
    serde_json::from_str::<Value>(&workspace.read("r.json")).unwrap();

    let markdown = workspace.read("r.md");
    let events: Vec<Event> = Parser::new_ext(&markdown, Options::ENABLE_TABLES).collect();
    let count = |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count();
    assert_eq!(
        count(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }))),
        0
    );
    assert_eq!(count(|event| matches!(event, Event::Start(Tag::Heading { .. }))), 3);
    assert_eq!(count(|event| matches!(event, Event::Text(text) if &**text == "0/2")), 1, "{markdown}");
    assert!(events.contains(&Event::Code(shown.into())));
}

#[test]
fn gradescope_gets_one_score_for_a_problem_and_nothing_of_a_hidden_case() {
    let workspace = sums();
    workspace.write("submissions/sum/leaky.py", LEAKY);
    let results = |code| {
        workspace.run(&["--all", "--report", "gradescope=results.json"]).expect_code(code);
        let mut results: Value = serde_json::from_str(&workspace.read("results.json")).unwrap();
        results["execution_time"].take().as_u64().unwrap();
        results
    };
    assert_data_eq!(format!("{:#}\n", results(1)), file!["snapshots/gradescope.json": Text].raw());
    workspace.write("submissions/sum/right.py", RIGHT).write("submissions/sum/twice.py", RIGHT);
    assert_eq!(results(1)["score"], 100.0);

    // A broken checker must not become a zero.
    workspace.write("problems/sum/checker.py", "raise SystemExit(1)\n");
    assert_eq!(results(3)["score"], 100.0);
}

#[test]
fn a_report_that_cannot_be_written_is_refused_first_and_a_failed_run_spares_the_earlier_one() {
    let workspace = mixed();
    let refusals = [
        (&["--report", "html=submissions"][..], "that is a folder"),
        (&["--report", "junit=judge.toml/r.xml"], "judge.toml/r.xml"),
        (&["--report", "feedback=out"], "only `judge grade`"),
        (&["--report", "html=same", "--report", "json=./same"], "another report goes there"),
    ];
    for (arguments, cause) in refusals {
        let refused = workspace.run(arguments).expect_code(2);
        assert!(refused.stdout.is_empty() && refused.stderr.contains(cause), "{}", refused.stderr);
    }
    assert!(workspace.run(&["--report", "markdown=/dev/full"]).expect_code(3).stderr.contains("No space left"));

    workspace.write("out/r.json", "earlier").write("out/r.html", "earlier");
    workspace.write("problems/sum/reference.py", RIGHT).write("problems/sum/validator.py", "not python(");
    let failed = workspace.judge(&["verify", "--report", "json=out/r.json", "--report", "html=out/r.html"]);
    assert!(failed.code > 1 && failed.stderr.contains("validator"), "{}", failed.stderr);
    assert_eq!([workspace.read("out/r.json"), workspace.read("out/r.html")], ["earlier"; 2]);
    assert_eq!(fs::read_dir(workspace.path("out")).unwrap().count(), 2);
}
