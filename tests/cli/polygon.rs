//! Polygon packages, with small programs that keep testlib's protocol.

use serde_json::{Value, json};

use crate::workspace::Workspace;

/// Accepts the answer's number. One more than that is worth 50 points.
const CHECKER: &str = r#"#include <stdio.h>
#include "testlib.h"
int main(int count, char **words) {
    long given, right;
    if (count != 4 || fscanf(fopen(words[3], "r"), "%ld", &right) != 1) return FAILED;
    if (fscanf(fopen(words[2], "r"), "%ld", &given) != 1) return 2;
    if (given == right + 1) return fputs("points 50", stderr), 7;
    return given != right;
}"#;

/// The group `small` has a bound of its own, and no input has stray spaces.
const VALIDATOR: &str = "import re, sys
text = sys.stdin.read()
assert sys.argv[1] == '--testset' and re.fullmatch(r'\\d+\\n', text)
sys.exit(3 if sys.argv[3:] == ['--group', 'small'] and int(text) > 9 else 0)";

const GENERATOR: &str = "import sys
if sys.argv[1] == 'two files':
    open('4', 'w').write('40\\n')
    open('05', 'w').write('50\\n')
else:
    print(int(sys.argv[1]), '\\n')";

const DOUBLE: &str = "print(int(input()) * 2)";

const MANUAL: &str = r#"<tests><test method="manual" sample="true"/></tests>"#;

const DESCRIPTOR: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="double">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>500</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      TESTS
    </testset>
  </judging>
  <files>
    <resources><file path="files/testlib.h" type="h.g++"/><file path="files/olymp.sty"/></resources>
    <executables>
      <executable><source path="files/gen.py" type="python.3"/><binary path="files/gen.exe"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.c" type="c.gcc"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>SOLUTIONS</solutions>
  </assets>
  <properties><property name="tests-wellformed" value="true"/></properties>
</problem>"#;

/// Each solution is a name, a tag and a text in Python.
fn package(tests: &str, solutions: &[(&str, &str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    let mut listed = String::new();
    for (name, tag, text) in solutions {
        workspace.write(format!("p/solutions/{name}"), text);
        listed += &format!(r#"<solution tag="{tag}"><source path="solutions/{name}" type="python.3"/></solution>"#);
    }
    workspace
        .write("p/problem.xml", DESCRIPTOR.replace("TESTS", tests).replace("SOLUTIONS", &listed))
        .write("p/files/testlib.h", "#define FAILED 3\n")
        .write("p/files/check.c", CHECKER)
        .write("p/files/val.py", VALIDATOR)
        .write("p/files/gen.py", GENERATOR)
        .write("p/tests/01", "1\r\n");
    workspace
}

fn edit(workspace: &Workspace, old: &str, new: &str) {
    let text = workspace.read("p/problem.xml");
    assert!(text.contains(old), "{old}");
    workspace.write("p/problem.xml", text.replacen(old, new, 1));
}

/// Each known solution's verdict, in order.
fn verdicts(workspace: &Workspace, code: i32) -> Vec<Value> {
    let finished = workspace.judge(&["verify", "p", "--format", "json"]).expect_code(code);
    finished.submissions().iter().map(|result| result["verdict"].clone()).collect()
}

fn of_cases(result: &Value, key: &str) -> Value {
    result["cases"].as_array().unwrap().iter().map(|case| case[key].clone()).collect()
}

#[test]
fn a_standard_package_has_its_tests_made_once_and_outside_it() {
    let tests = r#"<test-count>5</test-count><tests>
        <test method="manual" sample="true"/><test cmd="gen 2" method="generated"/><test cmd="gen 30"/>
        <test cmd='gen "two files"' from-file="4"/><test cmd='gen "two files"' from-file="5"/></tests>"#;
    let workspace = package(
        tests,
        &[
            ("wrong.py", "wrong-answer", "print(int(input()) % 50 * 2)"),
            ("main.py", "main", DOUBLE),
            ("crash.py", "rejected", "assert (n := int(input())) < 40\nprint(2 * n)"),
            ("either.py", "time-limit-exceeded-or-accepted", DOUBLE),
            ("unused.py", "do-not-run", "("),
        ],
    );
    // As Notepad saves it. The answer of a test that is made anew is not to be trusted.
    workspace.write("p/problem.xml", format!("\u{feff}\n{}", workspace.read("p/problem.xml")).replace('\n', "\r\n"));
    workspace.write("p/tests/02.a", "0\r\n");
    let files = || walkdir::WalkDir::new(workspace.path("p")).into_iter().count();
    let before = files();
    let finished = workspace.judge(&["verify", "p", "--format", "json"]).expect_code(0);
    assert_eq!(of_cases(&finished.submission("wrong.py"), "verdict"), json!(["AC", "AC", "AC", "AC", "WA"]));
    assert_eq!(verdicts(&workspace, 0), ["AC", "WA", "RE", "AC"]);
    for remark in ["solutions/unused.py is skipped: its tag is `do-not-run`", "the package has no statement"] {
        assert!(finished.stdout.contains(remark), "{}", finished.stdout);
    }
    assert_eq!(files(), before);

    // A test that was made again would be another, and so would the answer that is quoted.
    workspace.write("p/files/gen.py", "import random\nprint(random.getrandbits(50))");
    edit(&workspace, r#" from-file="4""#, "");
    edit(&workspace, r#" from-file="5""#, "");
    workspace.write("echo.py", "n = int(input())\nassert n == 1, n\nprint(2)");
    let message =
        || workspace.run(&["echo.py", "-p", "p", "--rerun"]).expect_code(1).submission("echo.py")["message"].clone();
    assert_eq!(message(), message());
}

#[test]
fn points_follow_the_policies_and_dependencies_of_groups() {
    let tests = r#"<tests>
        <test group="samples" points="0.0" sample="true"/>
        <test cmd="gen 70" group="large" points="0.0"/><test cmd="gen 80" group="large" points="60.0"/>
        <test cmd="gen 2" group="small" points="10.0"/><test cmd="gen 3" group="small" points="30.0"/></tests>
      <groups>
        <group name="large" points="60.0" points-policy="complete-group">
          <dependencies><dependency group="small"/></dependencies></group>
        <group name="samples" points-policy="each-test"/><group name="small" points-policy="each-test"/></groups>"#;
    let off = |on: u32, by: u32| format!("n = int(input())\nprint(2 * n + {by} * (n == {on}))");
    let workspace = package(tests, &[("main.py", "main", DOUBLE), ("large.py", "wrong-answer", &off(70, 5))]);
    edit(&workspace, "<judging ", r#"<judging treat-points-from-checker-as-percent="true" "#);
    workspace.write("small.py", off(2, 5)).write("half.py", off(80, 1));
    let finished = workspace.run(&["small.py", "half.py", "p/solutions/large.py", "-p", "p"]);
    assert_eq!(
        ["small.py", "half.py", "large.py"].map(|name| finished.submission(name)["score"].as_f64()),
        [30.0, 70.0, 40.0].map(Some)
    );

    let source = r#"<source path="solutions/large.py" type="python.3"/>"#;
    edit(&workspace, source, &format!(r#"{source}<extra-tags><extra-tag group="small" tag="accepted"/></extra-tags>"#));
    assert_eq!(verdicts(&workspace, 0), ["AC", "WA"]);
    edit(&workspace, r#"group="small" tag"#, r#"group="large" tag"#);
    assert_eq!(verdicts(&workspace, 1), ["AC", "WA"]);
    edit(&workspace, "gen 3", "gen 33");
    let finished = workspace.judge(&["verify", "p"]).expect_code(1);
    assert!(finished.stdout.contains("p/tests/05 is not valid"), "{}", finished.stdout);
}

#[test]
fn a_checkers_points_count_where_tests_have_none() {
    let workspace = package(MANUAL, &[("main.py", "main", DOUBLE), ("near.py", "rejected", "print(3)")]);
    workspace.write("p/files/check.c", format!("// As quitp(50) does.\n{CHECKER}"));
    let finished = workspace.judge(&["verify", "p", "--format", "json"]).expect_code(0);
    assert_eq!(finished.submission("near.py")["score"].as_f64(), Some(50.0));
}

#[test]
fn an_interactor_makes_the_answers_and_feeds_a_second_run() {
    let interactor =
        "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    let workspace =
        package(MANUAL, &[("main.py", "main", DOUBLE), ("square.py", "wrong-answer", "print(int(input()) ** 2)")]);
    workspace.write("p/files/talk.py", interactor).write("p/tests/01", "3\n");
    edit(
        &workspace,
        "<solutions>",
        r#"<interactor><source path="files/talk.py" type="python.3"/></interactor><solutions>"#,
    );
    assert_eq!(verdicts(&workspace, 0), ["AC", "WA"]);

    workspace.write("p/tests/01.a", "12\n");
    edit(&workspace, "<judging ", r#"<judging run-count="2" "#);
    assert_eq!(verdicts(&workspace, 0), ["AC", "WA"]);
    workspace.write("p/files/talk.py", interactor.replace("input()", "input() + '0'")).write("p/tests/01.a", "1200\n");
    edit(&workspace, "</interactor>", "<runs><run>1</run><run>2</run></runs></interactor>");
    assert_eq!(verdicts(&workspace, 0), ["AC", "WA"]);
}

#[test]
fn files_take_the_place_of_streams() {
    let main = "open('out.txt', 'w').write(str(int(open('in.txt').read()) * 2))";
    let workspace = package(MANUAL, &[("main.py", "main", main), ("prints.py", "presentation-error", "print(2)")]);
    edit(&workspace, r#"input-file="" output-file="""#, r#"input-file="in.txt" output-file="out.txt""#);
    let result = workspace.judge(&["verify", "p", "--format", "json"]).expect_code(0).submission("prints.py");
    assert_eq!(result["message"], "wrote no out.txt; this problem takes the output from that file");
}

#[test]
fn solutions_are_built_with_their_graders() {
    let workspace = package(MANUAL, &[("model.py", "main", "def twice(n): return 2 * n")]);
    let grader = |name: &str, types: &str| {
        let marks = r#"<stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>"#;
        edit(
            &workspace,
            "<resources>",
            &format!(r#"<resources><file for-types="{types}" path="files/{name}">{marks}</file>"#),
        );
    };
    grader("main.py", "python.*");
    grader("grader.c", "c.*");
    workspace
        .write("p/files/main.py", "import solution\nprint(solution.twice(int(input())))")
        .write("p/files/grader.c", "#include <stdio.h>\nint twice(int);\nint main() { printf(\"%d\", twice(1)); }")
        .write("mine.c", "int twice(int n) { return n + n; }")
        .write("mine.py", "def twice(n): return n + n");
    assert_eq!(workspace.run(&["mine.c", "mine.py", "-p", "p"]).expect_code(0).submissions().len(), 2);
}

#[test]
fn a_checker_is_held_to_its_own_tests() {
    let workspace = package(MANUAL, &[("main.py", "main", DOUBLE)]);
    let patterns =
        ["input", "output", "answer"].map(|side| format!("<{side}-path-pattern>own/%d.{side}</{side}-path-pattern>"));
    let testset = format!(r#"<testset>{}<tests><test verdict="wrong-answer"/></tests></testset>"#, patterns.concat());
    edit(&workspace, "</checker>", &format!("{testset}</checker>"));
    workspace.write("p/own/1.input", "1").write("p/own/1.answer", "2").write("p/own/1.output", "7");
    assert_eq!(verdicts(&workspace, 0), ["AC"]);
    let finished = workspace.write("p/own/1.output", "2").judge(&["verify", "p"]).expect_code(1);
    assert!(finished.stdout.contains("p/own/1.output should be rejected"), "{}", finished.stdout);
}

#[test]
fn what_cannot_be_judged_is_named() {
    let generated = |command: &str| format!(r#"<test method="generated" {command}/></tests>"#);
    let circle = r#"<test cmd="gen 2" group="a"/></tests><groups><group name="a">
        <dependencies><dependency group="a"/></dependencies></group></groups>"#;
    for (old, new, message) in [
        ("</problem>", "", "problem.xml: this is not valid XML"),
        (">500<", ">1s<", "give the time limit in milliseconds as a number"),
        ("tests/%02d<", "../tests/%02d<", "../tests/01 leads outside the package"),
        ("tests/%02d.a", "link/%02d", "link/01 leads outside the package"),
        ("files/check.c", "files/absent.c", "the package has no file files/absent.c"),
        (r#"type="testlib""#, r#"type="ejudge""#, "a checker of type `ejudge` is not supported"),
        ("<judging ", r#"<judging run-count="2" "#, "`run-count` above 1 without an interactor is not supported"),
        ("<solutions>", "<scorer/><solutions>", "a scorer is not supported"),
        ("<tests>", "<test-count>2</test-count><tests>", "1 tests are listed; correct the count"),
        (r#"tag="main""#, r#"tag="accepted""#, "neither this test's answer nor a main solution"),
        ("</tests>", &generated(""), "p/tests/02: the package has neither this test nor a command"),
        ("</tests>", &generated(r#"cmd="other 1""#), "neither this test nor `other`"),
        ("</tests>", &generated(r#"cmd="gen x""#), "p/tests/02: cannot make this input: `p/files/gen.py x` fails"),
        ("</tests>", &generated(r#"cmd="gen 1" from-file="2""#), "its generator writes no file named `2`"),
        ("</tests>", circle, "groups depend on each other"),
    ] {
        let workspace = package(MANUAL, &[("main.py", "main", DOUBLE)]);
        workspace.write("elsewhere/01", "2\n").write("mine.py", DOUBLE);
        std::os::unix::fs::symlink("../elsewhere", workspace.path("p/link")).unwrap();
        edit(&workspace, old, new);
        let finished = workspace.judge(&["run", "mine.py", "-p", "p"]).expect_code(2);
        assert!(finished.stderr.contains(message), "{message}\n{}", finished.stderr);
    }
}
