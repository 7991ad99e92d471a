//! Naming a problem that is in no workspace: a bare folder of cases, a zip, or a contest.

use std::io::Write;

use snapbox::{assert_data_eq, str};

use crate::workspace::Workspace;

const DOUBLE: &str = "print(int(input()) * 2)\n";

fn unmarked() -> Workspace {
    let workspace = Workspace::new();
    std::fs::remove_file(workspace.path("judge.toml")).unwrap();
    workspace.write("double.py", DOUBLE);
    workspace
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn native(solution: &str) -> Vec<u8> {
    zip(&[
        ("problem.toml", b""),
        ("tests/sample/1.in", b"2\n"),
        ("tests/sample/1.ans", b"4\n"),
        ("solutions/accepted/a.py", solution.as_bytes()),
    ])
}

#[test]
fn cases_are_paired_as_sites_lay_them_out() {
    let workspace = unmarked();
    for (folder, input, answer, names) in [
        ("flat", "#.in", "#.out", ["2", "10"]),
        ("oj", "test/sample-#.in", "test/sample-#.out", ["test/sample-2", "test/sample-10"]),
        ("capitals", "#.IN", "#.ANS", ["2", "10"]),
        ("apart", "in/#.txt", "out/#.txt", ["2", "10"]),
        ("prefixed", "input/input#.txt", "output/output#.txt", ["2", "10"]),
    ] {
        for (number, expected) in [("2", "\u{feff}4\r\n"), ("10", "21\n")] {
            workspace.write(format!("{folder}/{}", input.replace('#', number)), number);
            workspace.write(format!("{folder}/{}", answer.replace('#', number)), expected);
        }
        let result = workspace.run(&["double.py", "-p", folder]).expect_code(1).submission("double.py");
        let cases = result["cases"].as_array().unwrap();
        let found: Vec<_> =
            cases.iter().map(|case| ["name", "verdict"].map(|key| case[key].as_str().unwrap())).collect();
        assert_eq!(found, [[names[0], "AC"], [names[1], "WA"]], "{folder}");
    }
}

#[test]
fn what_is_not_plainly_one_problem_is_refused() {
    let workspace = unmarked();
    for case in ["round/a/test/1", "round/b/test/1", "checked/1", "mixed/1", "mixed/other/1", "lone/1"] {
        workspace.write(format!("{case}.in"), "1").write(format!("{case}.out"), "2");
    }
    workspace.write("checked/checker.cpp", "").write("lone/2.in", "1").write("empty/notes.txt", "");
    workspace.write("cut.zip", &native(DOUBLE)[..100]).write("out.zip", zip(&[("../problem.toml", b"")]));
    let names = ["round", "checked", "mixed", "lone", "empty", "no/such", "cut.zip", "out.zip"];
    let errors = names.map(|name| workspace.judge(&["run", "double.py", "-p", name]).expect_code(2).stderr).concat();
    assert_data_eq!(
        errors,
        str![[r#"
error: round holds 2 problems; name one of them, such as round/a
error: checked/checker.cpp: nothing says how to call this program; add a problem.toml, with the cases under tests/, or move this file away
error: mixed/other/1.in: this case may belong to another problem; name the one folder that holds a problem's cases
error: lone/2.in: this input has no answer; add an `.out` or `.ans` file of the same name, or remove the input
error: empty holds no problem; name a folder or a zip with a problem.toml, a Kattis, Polygon or Library Checker package, or pairs of .in and .out files
error: no/such does not exist; check the path
error: cut.zip: cannot unpack it: invalid Zip archive: Could not find EOCD; check that the download is whole and the disk has room, or unpack it and name the folder
error: out.zip: cannot unpack it: invalid Zip archive: Invalid file path; check that the download is whole and the disk has room, or unpack it and name the folder

"#]]
    );
    assert_data_eq!(
        workspace.judge(&["gen", "round/a"]).expect_code(2).stderr,
        str![[r#"
error: round/a: the judge writes tests only to a problem with a problem.toml; use this package's own tools

"#]]
    );
}

#[test]
fn another_tools_settings_do_not_make_a_folder_a_package() {
    let workspace = Workspace::new();
    workspace.problem("double", "", &[("2", "4")]).write("submissions/double/a.py", DOUBLE);
    for file in ["info.toml", "submissions/problem.xml", "submissions/double/problem.yaml"] {
        workspace.write(file, "");
    }
    assert_eq!(workspace.run(&[]).expect_code(0).submission("a.py")["problem"], "double");
}

#[test]
fn a_solution_beside_its_cases_cannot_include_an_answer() {
    let workspace = unmarked();
    workspace.write("bare/1.in", "2").write("bare/1.out", "4");
    workspace.write("bare/a.c", "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"1.out\"\n); }\n");
    assert_eq!(workspace.run(&["bare/a.c", "-p", "bare"]).expect_code(1).submission("a.c")["verdict"], "CE");
}

#[test]
fn a_zip_is_judged_under_its_own_name_and_leaves_nothing() {
    let workspace = unmarked().with_own_cache();
    let inner =
        [("day/a.zip", &native(DOUBLE)[..]), ("day/b.zip", &native("print(5)")), ("day/c/problem.toml", b"titel=1")];
    workspace.write("contest.zip", zip(&inner));
    std::fs::create_dir_all(workspace.cache().join("judge-store/unpacked-killed/a")).unwrap();

    let verified = workspace.judge(&["verify", "contest.zip", "--format", "json"]).expect_code(2);
    assert_eq!(verified.submission("contest.zip/day/a.zip/solutions/accepted/a.py")["verdict"], "AC");
    assert_eq!(verified.submission("contest.zip/day/b.zip/solutions/accepted/a.py")["verdict"], "WA");
    assert!(verified.json()["errors"][0].as_str().unwrap().contains("contest.zip/day/c/problem.toml"));
    assert!(!(verified.stdout + &verified.stderr).contains("unpacked-"));
    assert_eq!(
        workspace.run(&["double.py", "-p", "contest.zip/day/b.zip"]).expect_code(0).submissions()[0]["problem"],
        "b"
    );

    let stored = std::fs::read_dir(workspace.cache().join("judge-store")).unwrap();
    assert_eq!(stored.flatten().filter(|entry| entry.path().is_dir()).count(), 0);
}
