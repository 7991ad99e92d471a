//! The overlay and the libraries: one build in every command, and no 0 for the teacher's mistake.

use serde_json::Value;

use super::write_all;
use crate::api::assignments::class;
use crate::export::gradescope::{hand_in, run_autograder};
use crate::libraries::make_jar;
use crate::run::{sum_workspace, verdicts};
use crate::workspace::{Finished, Workspace};

/// A way to give students code, with a right answer that needs it. Changing its `+` to `-` makes the answer wrong.
struct Course {
    language: &'static str,
    extension: &'static str,
    settings: &'static str,
    files: &'static [(&'static str, &'static str)],
    answer: &'static str,
}

const C_DRIVER: &str = "#include <stdio.h>\nint add(int, int);\n\
                        int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
const PYTHON_DRIVER: &str = "from solution import add\nprint(add(*map(int, input().split())))";

const COURSES: [Course; 7] = [
    Course {
        language: "c",
        extension: "c",
        settings: "",
        files: &[("given/main.c", C_DRIVER)],
        answer: "int add(int a, int b) { return a + b; }",
    },
    Course {
        language: "python",
        extension: "py",
        settings: "",
        files: &[("given/sum/main.py", PYTHON_DRIVER)],
        answer: "def add(a, b): return a + b",
    },
    Course {
        language: "java",
        extension: "java",
        settings: "",
        files: &[(
            "given/Main.java",
            "import calc.Adder;\npublic class Main { public static void main(String[] none) {\n\
             var in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }",
        )],
        answer: "package calc;\npublic class Adder { public static int add(int a, int b) { return a + b; } }",
    },
    Course {
        language: "c",
        extension: "c",
        settings: "[languages.c]\nextra_flags = ['-I', 'lib', '-I../outside', '-DSIGN=1']",
        files: &[
            ("lib/io/read.h", "#include <stdio.h>\n#include <show.h>"),
            ("../outside/show.h", "#define SHOW \"%d\""),
        ],
        answer: "#include <io/read.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(SHOW, a + SIGN * b); }",
    },
    Course {
        language: "rust",
        extension: "rs",
        settings: "[libraries.rust]\npair = { path = 'crates/pair' }",
        files: &[
            (
                "crates/pair/Cargo.toml",
                "[package]\nname = 'pair'\nedition = '2021'\n[dependencies]\nline = { path = '../line' }",
            ),
            (
                "crates/pair/src/lib.rs",
                "pub fn read() -> Vec<i32> { line::read().split_whitespace().flat_map(str::parse).collect() }",
            ),
            ("crates/line/Cargo.toml", "[package]\nname = 'line'\nedition = '2021'"),
            ("crates/line/src/lib.rs", "pub fn read() -> String { std::io::stdin().lines().next().unwrap().unwrap() }"),
        ],
        answer: "fn main() { let pair = pair::read(); println!(\"{}\", pair[0] + pair[1]) }",
    },
    Course {
        language: "java",
        extension: "java",
        settings: "[libraries.java]\nlucky = 'lib/lucky numbers.jar'",
        files: &[],
        answer: "class Main { public static void main(String[] none) { var in = new java.util.Scanner(System.in);\n\
                 System.out.println(in.nextInt() * lucky.Numbers.get() + in.nextInt()); } }",
    },
    Course {
        language: "python",
        extension: "py",
        settings: "",
        files: &[
            ("lib/judging.py", "import sys\ndef decide(right): sys.exit(42 if right else 43)"),
            (
                "problems/sum/checker.py",
                "import sys\nfrom lib.judging import decide\ndecide(sys.stdin.read().split() == open(sys.argv[2]).read().split())",
            ),
        ],
        answer: "a, b = map(int, input().split())\nprint(a + b)",
    },
];

impl Course {
    fn set_up(&self, workspace: &Workspace) {
        write_all(workspace, ".", self.files);
        if self.settings.contains(".jar") {
            make_jar(workspace, 1);
        }
        let overlay = if workspace.path("given").exists() { "overlay = 'given'" } else { "" };
        workspace.write("judge.toml", self.settings).write("assignment.toml", format!("problems = ['sum']\n{overlay}"));
        workspace.write(format!("problems/sum/reference.{}", self.extension), self.answer);
    }

    fn wrong_answer(&self) -> String {
        self.answer.replace(" + ", " - ")
    }
}

fn grade(workspace: &Workspace) -> Finished {
    workspace.judge(&["grade", "--format", "json", "class"])
}

#[test]
fn every_command_and_export_builds_with_it() {
    for course in &COURSES {
        let (workspace, name) = (sum_workspace(), format!("sum.{}", course.extension));
        course.set_up(&workspace);
        workspace.judge(&["export", "--to", "student", "--with-checkers", "--out", "../kit"]).expect_code(0);
        workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
        workspace.judge(&["verify", "sum"]).expect_code(0);
        std::fs::remove_file(workspace.path("problems/sum/tests/sample/01.ans")).unwrap();
        workspace.judge(&["gen", "sum"]).expect_code(0);
        assert_eq!(workspace.read("problems/sum/tests/sample/01.ans").trim(), "3");
        let answers = [(course.answer.to_owned(), "AC", 100.0), (course.wrong_answer(), "WA", 0.0)];
        for (text, verdict, _) in &answers {
            workspace.write(format!("class/ann/{name}"), text);
            for finished in [workspace.run(&["class"]), grade(&workspace)] {
                assert_eq!(verdicts(&finished), [format!("{name} {verdict}")], "{}", finished.stdout);
            }
        }
        // The exports must need nothing that stayed behind.
        for folder in ["given", "lib", "crates", "../outside"] {
            _ = std::fs::remove_dir_all(workspace.path(folder));
        }
        for (text, verdict, score) in &answers {
            let path = format!("submissions/sum/{name}");
            workspace.write(format!("../kit/{path}"), text);
            let mut command = workspace.command(&["run", "--format", "json", &path]);
            let finished = Finished::from(command.current_dir(workspace.beside("kit")).output().unwrap());
            assert_eq!(verdicts(&finished), [format!("{name} {verdict}")], "{}", finished.stdout);
            hand_in(&workspace, &[(&name, text)]);
            run_autograder(&workspace).expect_code(0);
            let results: Value = serde_json::from_str(&workspace.read("../root/results/results.json")).unwrap();
            assert_eq!(results["score"], *score, "{results:#}");
        }
    }
}

#[test]
fn the_site_builds_with_it() {
    for course in &COURSES {
        let (workspace, _server, [ann, ..]) = class();
        _ = std::fs::remove_file(workspace.path("problems/sum/reference.py"));
        course.set_up(&workspace);
        for (text, verdict) in [(course.answer, "AC"), (&course.wrong_answer(), "WA")] {
            let result = ann.judged("sum", course.language, text);
            assert_eq!(result["verdict"], verdict, "{result:#}");
        }
    }
}

#[test]
fn a_mistake_in_it_costs_no_marks() {
    let slips = [
        (0, "given/main.c", C_DRIVER.replace("int a, b;", "int a;"), "CE with the overlay"),
        (0, "given/main.c", C_DRIVER.replace("%d\\n", "%x!\\n"), "WA with the overlay"),
        (1, "given/sum/main.py", format!("import absent\n{PYTHON_DRIVER}"), "RE with the overlay"),
        (3, "lib/io/read.h", "#include <absent.h>".into(), "CE with lib/io/read.h"),
    ];
    for (course, file, text, told) in slips {
        let (workspace, course) = (sum_workspace(), &COURSES[course]);
        course.set_up(&workspace);
        workspace.write(file, text).write(format!("class/ann/sum.{}", course.extension), course.answer);
        let graded = workspace.judge(&["grade", "class"]).expect_code(3).stdout;
        assert!(graded.contains("ungraded") && graded.contains(told), "{graded}");
        let refusal = workspace.judge(&["export", "--to", "gradescope", "--out", "bundle"]).expect_code(2).stderr;
        assert!(refusal.contains(told), "{refusal}");
        workspace.judge(&["verify", "sum"]).expect_code(1);
    }
}

#[test]
fn an_accepted_solution_or_a_syntax_error_shows_a_mistake_too() {
    let (workspace, _server, [ann, ..]) = class();
    workspace.write("assignment.toml", "problems = ['sum']\noverlay = 'given'");
    workspace.write("class/ann/sum.c", COURSES[0].answer);
    let check = |verdict: &str| {
        assert_eq!(verdicts(&grade(&workspace)), [format!("sum.c {verdict}")]);
        assert_eq!(ann.judged("sum", "c", &workspace.read("class/ann/sum.c"))["verdict"], verdict);
    };
    workspace.write("given/main.c", C_DRIVER.replace("int a, b;", "int a, b"));
    check("JE");
    workspace.write("given/main.c", C_DRIVER.replace("int a, b;", "int a;"));
    workspace.write("problems/sum/solutions/accepted/plain.c", COURSES[0].answer);
    check("JE");
    workspace.write("given/main.c", C_DRIVER).write("class/ann/sum.c", "int add(int a, int b) { return a + c; }");
    check("CE");
}

#[test]
fn a_library_folder_that_holds_problems_is_not_exported() {
    let workspace = sum_workspace();
    for folder in [".", "..", "problems", "problems/sum/tests"] {
        workspace.write("judge.toml", format!("[languages.c]\nextra_flags = ['-I{folder}']"));
        let refusal = workspace.judge(&["export", "--to", "student", "--out", "kit"]).expect_code(2).stderr;
        assert!(refusal.contains("give it a folder of its own"), "{refusal}");
    }
}

#[test]
fn two_overlays_for_one_problem_are_both_named() {
    let workspace = sum_workspace();
    COURSES[1].set_up(&workspace);
    workspace.write("assignments/resit.toml", "problems = ['sum']").write("submissions/sum/a.py", COURSES[1].answer);
    let refusal = workspace.judge(&["run"]).expect_code(2).stderr;
    assert!(refusal.contains("assignment.toml") && refusal.contains("resit.toml"), "{refusal}");
    workspace.judge(&["run", "--assignment", "assignment.toml"]).expect_code(0);
}
