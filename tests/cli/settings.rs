//! `judge.toml` and `problem.toml`: what they change, how a mistake is shown, and the stated limits.

use snapbox::assert_data_eq;

use crate::run::{SUM, sum_workspace, verdicts};

/// What the judge says when `file` holds each text in turn.
fn refusals(file: &str, texts: &[&str]) -> String {
    let workspace = sum_workspace();
    workspace.write("submissions/sum.py", SUM);
    texts.iter().map(|text| workspace.write(file, text).run(&[]).expect_code(2).stderr + "\n").collect()
}

#[test]
fn a_mistake_in_judge_toml_is_shown_at_its_line() {
    let texts = [
        "jobs = 2\ntime_limt = \"1s\"",
        "\u{feff}jobs = 2\r\ncolour = true\r\n",
        "jobs = 0",
        "memory_limit = 256",
        "cache_size = \"lots\"",
        "problems = \"open",
        "[build]\ntimelimit = \"1s\"",
        "[languages.pyton]\ntime_factor = 2",
        "[languages.python]\ntime_factor = 0",
        "[languages.c]\ncompile = [\"cc\", \"{source}\"]",
        "[languages.ruby]\nextensions = [\"rb\"]\nrun = [\"ruby\", \"{entry}\"]",
    ];
    assert_data_eq!(refusals("judge.toml", &texts), snapbox::file!["snapshots/judge_toml.txt"].raw());
}

#[test]
fn a_mistake_in_problem_toml_is_shown_at_its_line() {
    let texts = [
        "title = \"Sum\"\nmemory = \"1GiB\"",
        "time_limit = 1",
        "[compare]\nmode = \"token\"",
        "[compare]\ntolerance = 1e6",
        "[compare]\nmode = \"exact\"\ntolerance = 1e-6",
        "[function]\nname = \"f\"\nreturns = \"integer\"\nparams = [{ name = \"a\", type = \"int\" }]",
    ];
    assert_data_eq!(refusals("problems/sum/problem.toml", &texts), snapbox::file!["snapshots/problem_toml.txt"].raw());
}

#[test]
fn a_new_language_and_other_folders_need_only_judge_toml() {
    let settings = r#"
problems = "tasks"
submissions = "work"
output_limit = "1KiB"

[languages.shell]
extensions = ["sh"]
compile = ["sh", "-n", "{sources}"]
run = ["sh", "{build}/{entry}"]
"#;
    let workspace = sum_workspace();
    std::fs::rename(workspace.path("problems"), workspace.path("tasks")).unwrap();
    workspace
        .write("judge.toml", settings)
        .write("work/sum/right.sh", "read a b; echo $((a + b))")
        .write("work/sum/long.sh", "printf '%2000d' 3")
        .write("work/sum/unfinished.sh", "if true");
    let finished = workspace.run(&[]);
    assert_eq!(verdicts(&finished), ["long.sh OLE", "right.sh AC", "unfinished.sh CE"]);
    assert_eq!(finished.submission("right.sh")["language"], "shell");
}

#[test]
fn input_past_a_stated_limit_is_refused() {
    let long_comment = "#".repeat((1 << 20) + 1);
    for file in ["judge.toml", "problems/sum/problem.toml"] {
        let refusal = format!("error: {file} is larger than 1.0 MiB, the limit for a settings file; [..]\n\n");
        assert_data_eq!(refusals(file, &[&long_comment]), refusal);
        assert!(refusals(file, &[&format!("a = {}", "[".repeat(100_000))]).len() < 1000);
    }

    let workspace = sum_workspace();
    let entry = workspace.write("submissions/sum.py", long_comment).run(&[]).submission("sum.py");
    assert_eq!(entry["verdict"], "CE");
    assert_eq!(entry["message"], "submissions/sum.py is larger than 1.0 MiB, the limit for a source file");

    let function = "[function]\nname = 'f'\nreturns = 'int'\nparams = [{ name = 'a', type = 'int[]' }]";
    let refusal = workspace.problem("sum", function, &[(&"[".repeat(100_000), "1")]).run(&[]).expect_code(2).stderr;
    assert_data_eq!(refusal, "error: problems/sum/tests/sample/01.in: [..]nest[..]\n");

    // Links to one folder make many cases of few files.
    for index in 0..320 {
        workspace.write(format!("many/{index}.in"), "");
        std::os::unix::fs::symlink(workspace.path("many"), workspace.path(format!("problems/sum/tests/{index}")))
            .unwrap();
    }
    let refusal = workspace.run(&[]).expect_code(2).stderr;
    assert_data_eq!(refusal, "error: problems/sum/tests: a problem may have at most 100000 cases; [..]\n");
}
