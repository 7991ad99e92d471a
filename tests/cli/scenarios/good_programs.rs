//! Programs that do nothing wrong, however odd their habits, their files or their machine.

use std::fs;
use std::sync::RwLock;

use super::{ROOMY, as_declared, judge_after, submission, table};
use crate::workspace::Workspace;

#[test]
fn usual_habits_pass_on_a_crowded_machine_in_another_locale() {
    let workspace = table("good", ROOMY);
    let mut judge = workspace.command(&["run", "--rerun", "--format", "json"]);
    judge.envs(["LANG", "LC_ALL", "LANGUAGE"].map(|name| (name, "tr_TR.ISO-8859-9"))).env("TZ", "Asia/Istanbul");
    let barrier = RwLock::new(());
    let output = std::thread::scope(|scope| {
        let _closed = barrier.write();
        for _ in 0..600 {
            scope.spawn(|| drop(barrier.read()));
        }
        judge.output().unwrap()
    });
    as_declared(&workspace, output.into());
}

#[test]
fn source_passes_however_it_was_saved_or_named() {
    let workspace = table("hello", ROOMY);
    let mut arguments = ["--rerun", "-p", "task", "--"].map(String::from).to_vec();
    for entry in fs::read_dir(workspace.path(submission(""))).unwrap() {
        let path = entry.unwrap().path();
        let extension = path.extension().unwrap().to_str().unwrap();
        let text = fs::read_to_string(&path).unwrap().replace('\n', "\r\n");
        let comment = if extension == "py" { "#" } else { "//" };
        let name = format!("-mes devoirs/-café n°1.{extension}");
        workspace.write(&name, [b"\xef\xbb\xbf", text.as_bytes(), comment.as_bytes(), b" caf\xe9\r\n"].concat());
        arguments.push(name);
    }
    let finished = workspace.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(as_declared(&workspace, finished).submissions().len(), 6);
}

#[test]
fn many_binaries_are_built_and_started_at_once() {
    let workspace = Workspace::new();
    workspace.problem("task", ROOMY, &[("", "ok")]);
    for number in 0..24 {
        let source =
            format!("int puts(const char *);\nint n{number} = {number};\nint main(void) {{ puts(\"ok\"); }}\n");
        workspace.write(submission(format!("{number}.c")), source);
    }
    as_declared(&workspace, workspace.run(&["--rerun", "--jobs", "24"]));
}

#[test]
fn many_jobs_outgrow_a_low_soft_limit_on_descriptors() {
    let workspace = Workspace::new();
    let inputs: Vec<String> = (0..16).map(|number| number.to_string()).collect();
    let cases: Vec<(&str, &str)> = inputs.iter().map(|input| (input.as_str(), "")).collect();
    workspace.problem("task", "memory_limit = '16MiB'", &cases);
    workspace.write(submission("naps.c"), "#include <unistd.h>\nint main(void) { usleep(500000); }");
    as_declared(&workspace, judge_after(&workspace, "ulimit -Sn 40", "run --rerun --all --jobs 16 --format json"));
}

#[test]
fn code_for_another_judge_or_language_version_passes() {
    super::judge_all(&table("dialects", ROOMY));
}

#[test]
fn python_frees_a_long_chain_of_objects_in_little_memory() {
    super::judge_all(&table("chains", ROOMY));
}

#[test]
fn a_workspace_that_chooses_a_language_version_gets_no_other() {
    let workspace = table("dialects", ROOMY);
    workspace.write("judge.toml", "languages.rust.flags = ['--edition=2021']");
    let finished = workspace.run(&["submissions/task/edition_2024.rs"]).expect_code(1);
    assert_eq!(finished.submissions()[0]["verdict"], "CE");
}
