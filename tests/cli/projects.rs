//! Folders that are one project, and code that a repository's solutions share.

mod samples;
mod shared_code;
mod teachers_code;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::export::gradescope::{hand_in, run_autograder};
use crate::grade::zipped;
use crate::run::{SUM, sum_workspace, verdicts};
use crate::workspace::{Finished, Workspace};
use samples::{C_ADD, C_HEADER, C_MAIN};

fn write_all(workspace: &Workspace, folder: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        workspace.write(format!("{folder}/{name}"), text);
    }
}

/// The verdicts of each project, which is told by the folder above `sum`.
fn by_project(finished: &Finished) -> BTreeMap<String, String> {
    let mut all = BTreeMap::<String, String>::new();
    for entry in finished.submissions() {
        let above = entry["path"].as_str().unwrap().split("/sum/").next().unwrap();
        *all.entry(above.rsplit('/').next().unwrap().into()).or_default() += entry["verdict"].as_str().unwrap();
    }
    all
}

#[test]
fn a_project_gets_one_verdict_from_run_grade_the_kit_and_the_bundle() {
    let (workspace, projects) = (sum_workspace(), samples::all());
    let expected: BTreeMap<String, String> =
        projects.iter().map(|(name, verdict, _)| ((*name).into(), (*verdict).into())).collect();
    let check =
        |finished: Finished| assert_eq!(by_project(&finished), expected, "{}{}", finished.stdout, finished.stderr);
    workspace.problem("other", "", &[("", "")]);
    workspace.judge(&["export", "--to", "student", "--out", "kit"]).expect_code(0);
    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    let mut entries = Vec::new();
    for (name, _, files) in &projects {
        write_all(&workspace, &format!("class/{name}/sum"), files);
        write_all(&workspace, &format!("kit/work/{name}/sum"), files);
        entries.extend(files.iter().map(|(file, text)| (format!("{name}/sum/{file}"), text)));
    }
    check(workspace.run(&["class"]));
    check(workspace.judge(&["grade", "--format", "json", "class"]));
    check(workspace.write("class.zip", zipped(entries)).judge(&["grade", "--format", "json", "class.zip"]));
    let mut in_kit = workspace.command(&["run", "--format", "json", "work"]);
    check(in_kit.current_dir(workspace.path("kit")).output().unwrap().into());

    workspace.write("assignment.toml", "problems = ['sum']");
    std::fs::remove_dir_all(workspace.beside("root/source")).unwrap();
    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    for (name, verdict, files) in &projects {
        hand_in(&workspace, files);
        run_autograder(&workspace).expect_code(0);
        let results: Value = serde_json::from_str(&workspace.read("../root/results/results.json")).unwrap();
        assert_eq!(results["score"], if *verdict == "AC" { 100.0 } else { 0.0 }, "{name}: {results:#}");
    }
}

#[test]
fn the_report_says_how_a_folder_was_taken() {
    let workspace = sum_workspace();
    for (name, _, files) in
        samples::all().iter().filter(|(name, ..)| ["drafts", "made", "unmade", "wrong-c"].contains(name))
    {
        write_all(&workspace, name, files);
    }
    let notes = |folder: &str| {
        let [entry] = &workspace.run(&[folder, "-p", "sum"]).submissions()[..] else { panic!("{folder} is not one") };
        assert_eq!(entry["project"], folder);
        entry["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap()).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(notes("made"), "made is one project, with a Makefile, so tools/table.c is not judged by itself");
    assert!(notes("unmade").contains("built from its sources, since make fails: /bin/sh: "));
    assert!(notes("drafts").contains("since the whole fails: drafts/notes.c:1:"));
    let shown = workspace.judge(&["run", "wrong-c", "-p", "sum"]).expect_code(1).stdout;
    assert!(
        shown.contains("wrong-c is one project, of 3 files") && shown.contains("judge run wrong-c -p sum"),
        "{shown}"
    );
    workspace.run(&["made/src/main.c", "-p", "sum"]).expect_code(0);
}

#[test]
fn independent_solutions_stay_apart() {
    let own_add = format!("{C_MAIN}\n{C_ADD}");
    let wrong = "int main(void) {}";
    type Files<'a> = &'a [(&'a str, &'a str)];
    let table: [(Files, &[&str]); 5] = [
        (
            &[
                ("Makefile", "%: %.c\n\tfalse"),
                ("calc.h", C_HEADER),
                ("arith.c", C_ADD),
                ("fast.c", C_MAIN),
                ("own.c", &own_add),
                ("test_arith.c", wrong),
                ("ann.py", SUM),
                ("bob.py", "def main(): print(1)"),
            ],
            &["ann.py AC", "bob.py WA", "fast.c AC", "own.c AC"],
        ),
        (
            &[("Makefile", "all: main brute"), ("calc.h", C_HEADER), ("main.c", &own_add), ("brute.c", wrong)],
            &["brute.c WA", "main.c AC"],
        ),
        (
            &[("Makefile", "main: main.c"), ("calc.h", C_HEADER), ("main.c", &own_add), ("main.py", "print(0)")],
            &["main.c AC", "main.py WA"],
        ),
        (&[("__init__.py", ""), ("main.py", SUM), ("other.py", "print(0)")], &["main.py AC", "other.py WA"]),
        // The Makefile builds only one of them, which is not the other's program.
        (
            &[
                ("Makefile", "a: a.c arith.c"),
                ("calc.h", C_HEADER),
                ("arith.c", C_ADD),
                ("a.c", C_MAIN),
                ("b.c", wrong),
            ],
            &["a.c AC", "b.c WA"],
        ),
    ];
    for (files, expected) in table {
        let workspace = sum_workspace();
        write_all(&workspace, "submissions/sum", files);
        let finished = workspace.run(&[]);
        assert_eq!(verdicts(&finished), expected);
        if expected.contains(&"brute.c WA") {
            let note = "judged alone, without the Makefile, since its folder holds other programs";
            assert_eq!(finished.submission("brute.c")["notes"], json!([note]));
        }
    }
}

#[test]
fn a_program_that_the_main_file_imports_is_named_in_a_note() {
    let workspace = sum_workspace();
    let fast = format!("def solve(): {SUM}if __name__ == '__main__': solve()");
    write_all(&workspace, "submissions/sum", &[("main.py", "import fast\nfast.solve()"), ("fast.py", &fast)]);
    let note = "submissions/sum is one project, of 2 files, so fast.py is not judged by itself";
    assert_eq!(workspace.run(&[]).expect_code(0).submission("main.py")["notes"], json!([note]));
}

#[test]
#[ignore = "needs Go"]
fn more_languages_build_a_go_module_with_its_packages() {
    let workspace = sum_workspace();
    let main = "package main\nimport (\n\"fmt\"\n\"calc/math\"\n)\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(math.Add(a, b)) }";
    let files = [
        ("go.mod", "module calc\n"),
        ("cmd/sum/main.go", main),
        (
            "math/add.go",
            "package math\nimport \"calc/internal/zero\"\nfunc Add(a, b int) int { return a + b + zero.Of() }",
        ),
        ("math/add_test.go", "package math\nimport \"example.com/check\""),
        ("internal/zero/zero.go", "package zero\nimport \"math\"\nfunc Of() int { return int(math.Abs(0)) }"),
        ("unused/broken.go", "package unused\nfunc"),
    ];
    write_all(&workspace, "class/ann/sum", &files);
    assert_eq!(verdicts(&workspace.run(&["class"])), ["main.go AC"]);
    assert_eq!(verdicts(&workspace.judge(&["grade", "--format", "json", "class"])), ["main.go AC"]);
}

#[test]
fn a_makefile_runs_in_the_sandbox() {
    let workspace = sum_workspace();
    workspace.write("problems/sum/tests/secret/01.ans", "swordfish").write("class/bo/sum/secret.h", "swordfish");
    let [answer, neighbour, mark] =
        ["problems/sum/tests/secret/01.ans", "class/bo/sum/secret.h", "mark"].map(|name| workspace.path(name));
    let rules = format!("all:\n\t-cat {answer:?} {neighbour:?} ../../bo/sum/secret.h\n\t-touch {mark:?}\n\tfalse");
    write_all(&workspace, "class/ann/sum", &[("Makefile", &rules), ("main.c", "int main(void) { return missing; }")]);
    for finished in [workspace.run(&["class/ann"]), workspace.judge(&["grade", "--format", "json", "class"])] {
        let entry = finished.submission("main.c");
        let message = entry["message"].as_str().unwrap();
        assert!(
            entry["verdict"] == "CE" && message.contains("Permission denied") && !message.contains("swordfish"),
            "{entry:#}"
        );
        assert!(message.contains("and without make:\nclass/ann/sum/main.c") && !mark.exists(), "{message}");
    }
}

#[test]
fn a_project_is_judged_again_when_any_of_its_files_changes() {
    let workspace = sum_workspace();
    let rules = "main: main.c arith.c\n\t$(CC) -DSIGN=1 -o $@ $^";
    let files =
        [("main.c", C_MAIN), ("calc.h", C_HEADER), ("arith.c", "int add(int a, int b) { return a + SIGN * b; }")];
    write_all(&workspace, "problems/sum/solutions/accepted/made", &files);
    for (rules, code) in [(rules, 0), (&rules.replace("=1", "=2"), 1)] {
        workspace.write("problems/sum/solutions/accepted/made/Makefile", rules);
        assert_eq!(workspace.run(&["problems/sum/solutions"]).expect_code(code).submissions().len(), 1);
    }
}

#[test]
fn a_canvas_download_joins_the_newest_version_of_each_file() {
    let workspace = sum_workspace();
    let files = [
        ("ann_11_100_main.c", C_MAIN),
        ("ann_11_101_calc.h", C_HEADER),
        ("ann_11_102_arith.c", "int add(int a, int b) { return 0; }"),
        ("ann_11_200_main-1.c", C_MAIN),
        ("ann_11_201_arith-1.c", "int add(int a, int b) { return a + SIGN * b; }"),
        ("ann_11_202_Makefile-1", "main: main.c arith.c\n\tgcc -DSIGN=1 $^"),
    ];
    write_all(&workspace, "class", &files);
    let graded = workspace.judge(&["grade", "--format", "json", "class"]).expect_code(0);
    assert_eq!(verdicts(&graded), ["ann_11_200_main-1.c AC"]);
}
