//! A problem's own checker decides, and a broken one is never the submission's fault.

use crate::run::verdicts;
use crate::workspace::Workspace;

const IN_PYTHON: &str = "import sys
total, parts = int(open(sys.argv[1]).read()), sys.stdin.read().split()
if sum(map(int, parts)) == total and len(parts) == len(open(sys.argv[2]).read().split()):
    sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('the parts do not add up')
sys.exit(43)";

const IN_C: &str = r#"#include <stdio.h>
int main(int count, char **paths) {
    int total, a, b;
    fscanf(fopen(paths[1], "r"), "%d", &total);
    if (scanf("%d %d", &a, &b) == 2 && a + b == total) return 42;
    fputs("the parts do not add up", stderr);
    return 43;
}"#;

const IN_JAVA: &str = r#"import java.util.Scanner;
class Checker {
    public static void main(String[] paths) throws Exception {
        Scanner input = new Scanner(new java.io.File(paths[0])), output = new Scanner(System.in);
        if (output.nextInt() + output.nextInt() == input.nextInt()) System.exit(42);
        System.err.print("the parts do not add up");
        System.exit(43);
    }
}"#;

#[test]
fn a_checker_accepts_any_right_output() {
    for (file, checker) in [("checker.py", IN_PYTHON), ("checker.c", IN_C), ("checker.java", IN_JAVA)] {
        let workspace = Workspace::new();
        workspace
            .problem("split", "", &[("10", "5 5")])
            .write(format!("problems/split/{file}"), checker)
            .write("submissions/split/other.py", "print(1, 9)")
            .write("submissions/split/short.py", "print(1, 8)")
            .write("submissions/split/crash.py", "print(1, 9); exit(1)");
        let finished = workspace.run(&[]).expect_code(1);
        assert_eq!(verdicts(&finished), ["crash.py RE", "other.py AC", "short.py WA"]);
        assert_eq!(finished.submission("short.py")["message"], "the parts do not add up");
    }
}

#[test]
fn a_broken_checker_gives_je_and_other_work_goes_on() {
    let rows = [
        ("aborts", "c", "#include <stdlib.h>\nint main() { abort(); }", "SIGABRT"),
        ("raises", "py", "raise KeyError('lost')", "KeyError: 'lost'"),
        ("silent", "py", "", "must end with 42 to accept or 43 to reject"),
        ("spins", "c", "int main() { for (;;); }", "over the time limit"),
        ("sleeps", "c", "#include <unistd.h>\nint main() { sleep(60); }", "the wall clock ran out"),
        ("unfinished", "c", "int main() {", "problems/unfinished/checker.c does not compile"),
        ("unparsed", "py", "def", "problems/unparsed/checker.py does not compile"),
    ];
    let workspace = Workspace::new();
    // The factor applies to checkers too, which shortens the wait for those that hang.
    workspace.write("judge.toml", "[languages.c]\ntime_factor = 0.01");
    workspace.problem("whole", "", &[("", "1")]).write("submissions/whole.py", "print(1)");
    for (id, extension, checker, _) in rows {
        workspace.problem(id, "", &[("", "1")]).write(format!("problems/{id}/checker.{extension}"), checker);
        workspace.write(format!("submissions/{id}.py"), "print(1)");
    }
    let finished = workspace.run(&[]).expect_code(3);
    assert_eq!(finished.submission("whole.py")["verdict"], "AC");
    for (id, .., cause) in rows {
        let entry = finished.submission(&format!("{id}.py"));
        assert!(entry["verdict"] == "JE" && entry["message"].as_str().unwrap().contains(cause), "{entry:#}");
    }
}
