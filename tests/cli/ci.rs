//! Continuous integration: annotations, `--changed`, `--shard`, and the script behind the action and the GitLab job.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::libraries::{JAR_SETTINGS, make_jar};
use crate::workspace::{Finished, REPOSITORY, Workspace};

const RIGHT: &str = "print(sum(map(int, input().split())))\n";
const ALL: [&str; 5] = ["echo/c.py", "sum/a.py", "sum/b.py", "sum/r.rs", "sum/user.py"];

fn git(folder: &Path, arguments: &str) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments.split(' '));
    // A hook that runs these tests points such variables at its own repository.
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
    Finished::from(command.current_dir(folder).output().unwrap()).expect_code(0);
}

fn commit(workspace: &Workspace) {
    git(&workspace.path(""), "add -A");
    git(&workspace.path(""), "commit -qm change");
}

fn repository() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .problem("sum", "", &[("1 2\n", "3\n"), ("5 6\n", "11\n")])
        .problem("echo", "", &[("hi\n", "hi\n")])
        .write("submissions/echo/c.py", "print(input())\n")
        .write("submissions/sum/a.py", RIGHT)
        .write("submissions/sum/b.py", format!("a = 0\n{RIGHT}"))
        .write("submissions/sum/r.rs", "// judge: expect WA\nfn main() {}\n")
        .write("submissions/sum/user.py", "from adding import add\nprint(add(*map(int, input().split())))\n")
        .write("submissions/sum/adding.py", "def add(a, b):\n    return a + b\n");
    git(&workspace.path(""), "init -qb main");
    commit(&workspace);
    workspace
}

fn judged(finished: &Finished) -> Vec<String> {
    let path = |entry: &serde_json::Value| entry["path"].as_str().unwrap().replace("submissions/", "");
    finished.submissions().iter().map(path).collect()
}

fn on_github(workspace: &Workspace, folder: &str, arguments: &[&str]) -> Finished {
    let mut command = workspace.command(arguments);
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.beside("summary.md"));
    command.current_dir(workspace.path(folder)).output().unwrap().into()
}

/// The lines that the runner would obey, without their messages.
fn commands(log: &str) -> Vec<&str> {
    assert!(!log.contains("##["), "{log}");
    let commands = log.split(['\n', '\r']).filter_map(|line| line.trim_start().strip_prefix("::"));
    commands.map(|command| command.split("::").next().unwrap()).collect()
}

#[test]
fn a_commit_that_breaks_one_solution_is_annotated_there_and_nothing_else_is_judged() {
    let workspace = repository();
    workspace.write("submissions/sum/b.py", "def add():\n    return 1 / 0\n\nprint(add())\n");
    commit(&workspace);
    fs::write(workspace.beside("summary.md"), "An earlier command\n").unwrap();
    let annotation = ["error file=submissions/sum/b.py,line=2,title=sum%3A runtime error"];

    let finished = on_github(&workspace, "", &["run", "--changed", "HEAD~1", "--format", "json"]).expect_code(1);
    assert_eq!(judged(&finished), ["sum/b.py"]);
    assert_eq!(commands(&finished.stderr), annotation);
    let summary = fs::read_to_string(workspace.beside("summary.md")).unwrap();
    let opening =
        "An earlier command\n## ❌ Failed: 1 not as expected.\n\n1 submission judged: 1 RE; 0 files unmatched.";
    assert!(summary.starts_with(opening) && summary.contains("ZeroDivisionError"), "{summary}");

    let below = on_github(&workspace, "submissions/sum", &["run", ".", "--changed", "HEAD~1"]).expect_code(1);
    assert_eq!(commands(&below.stdout), annotation);
}

#[test]
fn annotations_find_the_line_and_submissions_cannot_command_the_runner() {
    let workspace = Workspace::new();
    let forged = r"\n::error::forged\r::add-mask::x\n \u00a0 ::stop-commands::x\n##[error]forged %0A::notice::x";
    workspace
        .problem("sum", "", &[("1 2\n", "3\n")])
        .write("sum/a,b::c ##[error].py", format!("print('{forged}')\n"))
        .write("sum/b.c", "#warning first\n#error ##[error]forged\n")
        .write("sum/c.js", format!("\n\nconsole.error('{forged}'); throw new Error('{forged}');\n"))
        .write("sum/d.py", "import sys\nsys.exit('::error::forged')\n")
        .write("sum/e.rs", "fn main() {\n    let x: u8 = \"\";\n}\n");
    let annotations = [
        r"error file=sum/a%2Cb%3A%3Ac ##\u005berror].py,title=sum%3A wrong answer",
        "error file=sum/b.c,line=2,title=sum%3A compile error",
        "error file=sum/c.js,line=3,title=sum%3A runtime error",
        "error file=sum/d.py,title=sum%3A runtime error",
        "error file=sum/e.rs,line=2,title=sum%3A compile error",
    ];
    let human = on_github(&workspace, "", &["run", "sum", "--report", "markdown=/dev/stderr"]).expect_code(1);
    assert_eq!((commands(&human.stdout), commands(&human.stderr)), (annotations.into(), vec![]));
    let json = on_github(&workspace, "", &["run", "sum", "--format", "json"]).expect_code(1);
    assert_eq!((commands(&json.stdout), commands(&json.stderr)), (vec![], annotations.into()));
    assert_eq!(judged(&json)[0], "sum/a,b::c ##[error].py");
}

#[test]
fn a_notice_counts_the_annotations_that_github_does_not_show() {
    let workspace = Workspace::new();
    workspace.problem("sum", "", &[("1 2\n", "3\n")]);
    for (files, notices) in [(10, vec![]), (13, vec!["notice title=3 more errors"])] {
        (0..files).for_each(|number| _ = workspace.write(format!("sum/wrong{number}.py"), "print(0)"));
        let finished = on_github(&workspace, "", &["run", "sum"]).expect_code(1);
        assert_eq!(commands(&finished.stdout)[files..], notices);
    }
}

#[test]
fn changed_judges_what_a_diff_can_affect() {
    let workspace = repository();
    let root = workspace.path("");
    let check = |change: &str, wanted: &[&str]| {
        assert!(Command::new("sh").args(["-ec", change]).current_dir(&root).status().unwrap().success());
        let finished = workspace.run(&["--changed", "HEAD"]);
        assert_eq!(judged(&finished), wanted, "after `{change}`");
        git(&root, "reset -q --hard");
        git(&root, "clean -qfd");
        finished
    };
    let nothing = check("echo >README.md; echo >problems/sum/statement.md", &[]).expect_code(0);
    assert_eq!(nothing.json()["notices"][0], "the changes since HEAD affect 0 of 5 submission(s)");
    check("echo >>submissions/sum/a.py", &["sum/a.py"]);
    check("cp submissions/sum/a.py 'submissions/sum/é \"new\".py'", &["sum/é \"new\".py"]);
    check("mv submissions/sum/a.py submissions/sum/z.py", &["sum/z.py"]);
    check("echo >>submissions/sum/adding.py", &["sum/user.py"]);
    check("rm submissions/sum/adding.py", &["sum/user.py"]).expect_code(1);
    check("echo ho >problems/echo/tests/sample/01.ans", &["echo/c.py"]).expect_code(1);
    check("rm problems/sum/tests/secret/*", &ALL[1..]);
    check("echo >Cargo.lock", &["sum/r.rs"]);
    check("echo >>judge.toml", &ALL);

    workspace.write("shared/01.ans", "hi\n").write("shared/linked.py", RIGHT);
    fs::remove_file(root.join("problems/echo/tests/sample/01.ans")).unwrap();
    std::os::unix::fs::symlink("../../../../shared/01.ans", root.join("problems/echo/tests/sample/01.ans")).unwrap();
    std::os::unix::fs::symlink("../../shared/linked.py", root.join("submissions/sum/link.py")).unwrap();
    commit(&workspace);
    check("echo >>shared/01.ans; echo >>shared/linked.py", &["echo/c.py", "sum/link.py"]);

    // What the other branch has gained since is no change of ours.
    git(&root, "checkout -qb other");
    workspace.write("submissions/sum/a.py", "");
    commit(&workspace);
    git(&root, "checkout -q main");
    assert!(judged(&workspace.run(&["--changed", "other"]).expect_code(0)).is_empty());
}

#[test]
fn a_shallow_clone_is_refused_by_the_judge_and_deepened_by_the_script() {
    let workspace = repository();
    git(&workspace.path(""), "branch base");
    workspace.write("submissions/sum/a.py", format!("{RIGHT}\n"));
    commit(&workspace);
    let refusal = |folder: &Path, reference: &str| {
        let output = workspace.command(&["run", &format!("--changed={reference}")]).current_dir(folder).output();
        Finished::from(output.unwrap()).expect_code(2).stderr
    };
    for unknown in ["nowhere", "--output=x"] {
        assert!(refusal(&workspace.path(""), unknown).contains(&format!("git knows no commit `{unknown}`")));
    }

    let bin = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    for (index, (base, wanted)) in
        [("HEAD~1", &ALL[1..2]), ("origin/base", &ALL[1..2]), ("gone", &ALL)].iter().enumerate()
    {
        let clone = workspace.beside(format!("clone{index}"));
        git(&workspace.beside(""), &format!("clone -q --depth 1 --no-local workspace clone{index}"));
        assert!(refusal(&clone, base).contains("this clone is shallow"));
        let mut script = Command::new("bash");
        script.arg(Path::new(REPOSITORY).join("integrations/run.sh")).current_dir(&clone).env_remove("GITHUB_ACTIONS");
        script.env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()));
        script.env("JUDGE_CACHE_DIR", workspace.cache()).env("JUDGE_CHANGED", base);
        let finished = Finished::from(script.env("JUDGE_ARGUMENTS", "--format\njson\n").output().unwrap());
        assert_eq!(judged(&finished.expect_code(0)), *wanted, "since {base}");
    }

    fs::remove_dir_all(workspace.path(".git")).unwrap();
    assert!(refusal(&workspace.path(""), "HEAD").contains("needs a git repository"));
    git(&workspace.path(""), "init -q");
    git(&workspace.path(""), "add -A");
    assert_eq!(judged(&workspace.run(&["--changed", "HEAD"])), ALL, "before the first commit");
}

#[test]
fn shards_split_the_work_evenly_and_leave_nothing_out() {
    let workspace = repository();
    let shard = |shard: &str| judged(&workspace.run(&["--shard", shard]).expect_code(0));
    assert_eq!(shard("1/3"), ["sum/a.py", "sum/user.py"]);
    assert_eq!(shard("2/3"), ["echo/c.py", "sum/b.py"]);
    assert_eq!(shard("3/3"), ["sum/r.rs"]);
    assert!(shard("6/4000000000").is_empty());
    for bad in ["0/3", "4/3", "1/0", "2"] {
        assert!(workspace.run(&["--shard", bad]).expect_code(2).stderr.contains("K from 1 to N"));
    }
}

#[test]
fn a_new_file_that_matches_no_problem_fails_the_check_and_an_old_one_does_not() {
    let workspace = repository();
    workspace.write("submissions/stray.py", RIGHT);
    let finished = on_github(&workspace, "", &["run", "--changed", "HEAD"]).expect_code(1);
    assert_eq!(commands(&finished.stdout), ["error file=submissions/stray.py,title=No problem matches"]);
    commit(&workspace);
    workspace.run(&["--changed", "HEAD"]).expect_code(0);
}

#[test]
fn changed_follows_the_modules_of_a_cargo_project() {
    let workspace = Workspace::new();
    let program = |body: &str| format!("fn main() {{ println!(\"{{}}\", {body}); }}\n");
    workspace
        .problem("one", "", &[("", "1\n")])
        .problem("two", "", &[("", "2\n")])
        .write("judge.toml", "patterns = ['src/bin/{problem}.rs']\n")
        .write("Cargo.toml", "[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2021'\n")
        .write("src/lib.rs", "pub fn unit() -> u8 { 1 }\n")
        .write("src/bin/one.rs", program("mine::unit()"))
        .write("src/bin/two.rs", program("2"));
    git(&workspace.path(""), "init -q");
    commit(&workspace);
    workspace.write("src/bin/two.rs", program("1 + 1"));
    assert_eq!(judged(&workspace.run(&["--changed", "HEAD"]).expect_code(0)), ["src/bin/two.rs"]);
    commit(&workspace);
    workspace.write("src/lib.rs", "");
    assert_eq!(workspace.run(&["--changed", "HEAD"]).expect_code(1).submission("one.rs")["verdict"], "CE");
}

#[test]
fn a_changed_jar_selects_the_programs_that_get_it() {
    let workspace = repository();
    let main = "class Main { public static void main(String[] words) { System.out.println(lucky.Numbers.get()); } }";
    workspace
        .write("judge.toml", JAR_SETTINGS)
        .problem("seven", "", &[("", "7")])
        .write("submissions/seven/a.java", main);
    for number in [6, 7] {
        make_jar(&workspace, number);
        commit(&workspace);
    }
    assert_eq!(judged(&workspace.run(&["--changed", "HEAD~1"]).expect_code(0)), ["seven/a.java"]);
}
