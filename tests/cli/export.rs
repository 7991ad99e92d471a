//! `judge export`: here the kit for students, and in the modules the other targets.

pub mod gradescope;
mod kattis;

use std::fs::File;

use crate::workspace::Workspace;

const SECRET: &str = "8675309";

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    let settings = format!(
        "# {SECRET}\n[function]\nname = \"twice\"\nreturns = \"int\"\nparams = [{{ name = \"n\", type = \"int\" }}]\n\
         [generate]\nseed = {SECRET}\n[[groups]]\nname = \"secret\"\npoints = 5\n"
    );
    workspace.problem("twice", &settings, &[("2", "4"), (SECRET, "17350618")]).problem("other", "", &[("", "")]);
    for private in ["reference.py", "generator.py", "checker.py", "editorial.md", "solutions/accepted/a.py", "plan.png"]
    {
        workspace.write(format!("problems/twice/{private}"), format!("# {SECRET}"));
    }
    workspace
        .write("problems/twice/statement.md", "![](figure.png) ![](reference.py)")
        .write("problems/twice/figure.png", "");
    workspace.write("assignment.toml", "problems = [\"twice\"]\nlanguages = [\"c\", \"python\"]");
    workspace
}

#[test]
fn a_kit_holds_nothing_private_and_runs_on_the_samples() {
    let workspace = workspace();
    workspace.judge(&["export", "--to", "student", "--out", "kit.zip"]).expect_code(0);
    workspace.judge(&["export", "--to", "student", "--out", "kit"]).expect_code(0);
    let zip = zip::ZipArchive::new(File::open(workspace.path("kit.zip")).unwrap()).unwrap();
    let names: Vec<String> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    let wanted = "README.md judge.toml problems/twice/figure.png problems/twice/problem.toml problems/twice/statement.md \
                  problems/twice/tests/sample/01.ans problems/twice/tests/sample/01.in submissions/twice/twice.c \
                  submissions/twice/twice.py";
    assert_eq!(names.join(" "), wanted);
    assert!(names.iter().all(|name| !workspace.read(format!("kit/{name}")).contains(SECRET)));
    workspace.write("kit/submissions/twice/twice.py", "class Solution:\n    def twice(self, n): return 2 * n\n");
    let run = workspace.command(&["run", "submissions/twice/twice.py"]).current_dir(workspace.path("kit")).output();
    crate::workspace::Finished::from(run.unwrap()).expect_code(0);

    // Handed back whole, the starter that was left alone does not compete with the answer.
    workspace.write("problems/twice/checker.py", "import sys; sys.exit(42)").copy(workspace.path("kit"), "class/ann");
    let graded = workspace.judge(&["grade", "class", "--format", "json"]);
    assert_eq!(graded.expect_code(0).submissions().len(), 1);
}

#[test]
fn a_kit_is_never_written_over_anything() {
    let workspace = workspace();
    let refusal = workspace.judge(&["export", "--to", "student", "--out", "problems"]).expect_code(2).stderr;
    assert_eq!(refusal, "error: problems: this exists already; remove it, or choose another path\n");
}
