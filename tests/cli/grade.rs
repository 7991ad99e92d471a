//! `judge grade`, on two small problems that share their programs.

mod course_systems;
mod doubts;
mod hand_ins;
mod names;
mod random_classes;
mod rules;

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::workspace::{Finished, Workspace};

/// The input of a hidden case.
const HIDDEN: &str = "8675309";

/// Each echoes a number. The first passes every case, and each of the others one case fewer.
const PROGRAMS: [&str; 3] = [
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n",
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n % 1000); }\n",
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n % 10); }\n",
];
const FULL: &str = PROGRAMS[0];
const MOST: &str = PROGRAMS[1];
const HALF: &str = PROGRAMS[2];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    for id in ["echo", "part-1"] {
        workspace.problem(id, "", &[("1", "1"), ("2", "2"), ("30", "30"), (HIDDEN, HIDDEN)]);
    }
    workspace
}

const ADD: &str = "print(sum(map(int, input().split())))\n";
const MUL: &str = "a, b = map(int, input().split())\nprint(a * b)\n";
const WRONG: &str = "print(-1)\n";

/// The problems `add` and `mul`, neither of whose programs passes a case of the other, and these files in `class`.
fn class_of(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("add", "", &[("1 2", "3"), ("4 5", "9")]).problem("mul", "", &[("1 2", "2"), ("4 5", "20")]);
    for (name, text) in files {
        workspace.write(format!("class/{name}"), text);
    }
    workspace
}

/// A name that ends in `@` is a link.
pub fn zipped<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        if let Some(link) = name.as_ref().strip_suffix('@') {
            zip.add_symlink(link, str::from_utf8(bytes.as_ref()).unwrap(), SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes.as_ref()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

impl Workspace {
    fn grade(&self, arguments: &[&str]) -> Finished {
        self.judge(&[&["grade", "--format", "json", "--report", "csv=marks.csv"], arguments].concat())
    }

    /// The rows of the gradebook for the folder `class`, which must be graded with this exit code.
    #[track_caller]
    fn graded(&self, arguments: &[&str], code: i32) -> Vec<String> {
        self.grade(&[&["class"], arguments].concat()).expect_code(code);
        self.marks()
    }

    /// The rows of the gradebook that `grade` wrote.
    fn marks(&self) -> Vec<String> {
        self.read("marks.csv").lines().skip(1).map(Into::into).collect()
    }
}

#[test]
fn a_class_zipped_either_way_gets_its_planted_marks_and_a_new_case_runs_alone() {
    let workspace = workspace().with_own_cache();
    let (mut canvas, mut moodle, mut planted) = (Vec::new(), Vec::new(), Vec::new());
    for student in 10..40 {
        let marks = [("echo", student % 4), ("part-1", student / 4 % 3)].map(|(id, choice)| {
            let Some(program) = PROGRAMS.get(choice) else { return 0 };
            canvas.push((format!("s{student}_{student}_{}_{id}.c", canvas.len()), program));
            moodle.push((format!("s{student}_{student}_assignsubmission_file/{id}.c"), program));
            100 - 25 * choice
        });
        planted.push(format!("s{student},{},{},{}", marks[0], marks[1], marks[0] + marks[1]));
    }
    for download in [canvas, moodle] {
        workspace.write("class.zip", zipped(download)).grade(&["class.zip"]).expect_code(0);
        assert_eq!(workspace.marks(), planted);
    }
    workspace.write("problems/echo/tests/secret/new.in", "4").write("problems/echo/tests/secret/new.ans", "4");
    let submissions = workspace.grade(&["class.zip"]).expect_code(0).submissions();
    let cases = submissions.iter().flat_map(|submission| submission["cases"].as_array().unwrap());
    let mut ran: Vec<_> = cases.filter(|case| case["cached"] == false).map(|case| &case["name"]).collect();
    ran.dedup();
    assert_eq!(ran, ["secret/new"]);
}

#[test]
fn a_fault_of_the_judge_is_ungraded_and_never_zero() {
    let workspace = workspace();
    workspace.write("problems/part-1/checker.c", "int main(void) { return 1; }");
    workspace.write("class/ann/echo.c", FULL).write("class/ann/part-1.c", FULL).write("class/bo/echo.c", "not C");
    let graded = workspace.grade(&["class", "--report", "canvas=canvas.csv"]).expect_code(3);
    assert_eq!(workspace.marks(), ["ann,100,ungraded,ungraded", "bo,0,0,0"]);
    assert!(graded.submission("ann/part-1.c")["score"].is_null());
    assert!(workspace.read("canvas.csv").ends_with("ann,,,,,\r\nbo,,,,,0\r\n"));
}

#[test]
fn a_program_cannot_read_another_students_file() {
    let workspace = workspace();
    let other = workspace.beside("class/bo/echo.c").display().to_string();
    workspace.write(&other, FULL);
    workspace.write("../class/ann/echo.c", format!("#include \"{other}\"\n"));
    workspace.write("../class/ann/part-1.c", "#include \"../bo/echo.c\"\n");
    workspace.write("../class/cy/echo.py", format!("open({other:?}).read()\nprint(input())"));
    workspace.grade(&["../class"]).expect_code(0);
    assert_eq!(workspace.marks(), ["ann,0,0,0", "bo,100,0,100", "cy,0,0,0"]);
}
