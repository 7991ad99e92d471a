//! The cache: nothing is done twice, nothing stale is used, and damage never changes a verdict.

use std::collections::BTreeMap;
use std::fs::{self, File, FileTimes};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use serde_json::json;

use crate::interrupts::{self, PROGRAM, stat_of};
use crate::run::{SUM, of_cases, sum_workspace, verdicts};
use crate::workspace::{Finished, Workspace};

fn stored(workspace: &Workspace) -> BTreeMap<PathBuf, fs::Metadata> {
    let files = walkdir::WalkDir::new(workspace.cache()).into_iter().flatten().filter(|entry| entry.path().is_file());
    files.map(|entry| (entry.path().to_owned(), entry.path().metadata().unwrap())).collect()
}

/// What tells each stored file from a rewritten one.
fn versions(workspace: &Workspace, ending: &str) -> Vec<(PathBuf, u64, SystemTime)> {
    let files = stored(workspace).into_iter().filter(|(path, _)| path.to_string_lossy().ends_with(ending));
    files.map(|(path, facts)| (path, facts.ino(), facts.modified().unwrap())).collect()
}

/// Whether the judge started any process, by the page faults that the kernel counts for its children.
fn starts_a_process(workspace: &Workspace, arguments: &[&str]) -> bool {
    let mut judge = workspace.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    let unreaped = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    rustix::process::waitid(WaitId::Pid(Pid::from_child(&judge)), unreaped).unwrap();
    let faults_of_children = stat_of(judge.id()).unwrap()[8].clone();
    assert!(judge.wait().unwrap().success());
    faults_of_children != "0"
}

fn with_mixed_submissions() -> Workspace {
    let workspace = sum_workspace().with_own_cache();
    workspace
        .write("problems/sum/problem.toml", "time_limit = '100ms'")
        .write("submissions/sum/right.py", SUM)
        .write("submissions/sum/wrong.c", "// judge: expect WA\n#include <stdio.h>\nint main() { puts(\"3\"); }");
    workspace
}

#[test]
fn a_second_run_starts_nothing_and_writes_nothing() {
    let workspace = with_mixed_submissions();
    workspace
        .write("submissions/sum/spins.c", "int main() { for (;;); } // judge: expect TLE")
        .write("submissions/sum/unfinished.c", "int main() { // judge: expect CE")
        .write("submissions/sum/raises.py", "1 / 0  # judge: expect RE")
        .write("submissions/sum/silent.js", "// judge: expect WA")
        .write("submissions/sum/silent.rs", "fn main() {} // judge: expect WA");
    assert!(starts_a_process(&workspace, &["run"]));
    let (files, builds) = (versions(&workspace, ""), versions(&workspace, ".blob"));
    assert!(!starts_a_process(&workspace, &["run", "--jobs", "8"]));
    assert_eq!(of_cases(&workspace.run(&[]).submission("wrong.c"), "cached"), json!([true, true]));
    assert_eq!(versions(&workspace, ""), files);

    let again = workspace.run(&["--rerun"]).expect_code(0);
    assert_eq!(of_cases(&again.submission("wrong.c"), "cached"), json!([false, false]));
    assert!(!builds.is_empty() && versions(&workspace, ".blob") == builds);
}

/// Edits a file so that its size and its time of modification stay the same.
fn edit_unnoticed(path: &Path, from: &str, to: &str) {
    let (text, modified) = (fs::read_to_string(path).unwrap(), path.metadata().unwrap().modified().unwrap());
    assert!(text.contains(from) && from.len() == to.len());
    fs::write(path, text.replace(from, to)).unwrap();
    File::open(path).unwrap().set_modified(modified).unwrap();
}

#[test]
fn any_change_gives_a_fresh_result() {
    // The hash of a large file is remembered, so these are large.
    let padding = " ".repeat(20_000);
    let settings = "[languages.c]\nflags = ['-DFLAG=0']
        [languages.say]\nextensions = ['say']\ncompile = ['tools/saycc']\nrun = ['sh', '{build}/program']";
    let workspace = Workspace::new();
    workspace
        .write("judge.toml", settings)
        .write("tools/saycc", format!("#!/bin/sh\necho echo 70 > program\n{padding}"))
        .problem("plain", "output_limit = '9MB'", &[(&format!("70{padding}"), &format!("70{padding}"))])
        .problem("checked", "", &[("", "")])
        .write("problems/checked/checker.py", "exit(42)")
        .write("checked/a.py", "")
        .write("plain/a.c", "#include <stdio.h>\n#include \"a.h\"\nint main() { printf(\"%d\", N + FLAG); }")
        .write("plain/a.h", "#define N 70")
        .write("plain/a.py", "import b\nprint(int(input()) + b.N + 0, end=' ' * 9)")
        .write("plain/b.py", "N = 0")
        .write("plain/a.say", "");
    fs::set_permissions(workspace.path("tools/saycc"), fs::Permissions::from_mode(0o755)).unwrap();
    for (file, from, to, submission, verdict) in [
        ("plain/a.py", "+ 0", "+ 1", "plain/a.py", "WA"),
        ("plain/b.py", "0", "1", "plain/a.py", "WA"),
        ("plain/a.h", "70", "71", "plain/a.c", "WA"),
        ("judge.toml", "FLAG=0", "FLAG=1", "plain/a.c", "WA"),
        ("tools/saycc", "70", "71", "plain/a.say", "WA"),
        ("problems/checked/checker.py", "42", "43", "checked/a.py", "WA"),
        ("problems/plain/tests/sample/01.in", "70", "71", "plain/a.py", "WA"),
        ("problems/plain/tests/sample/01.ans", "70", "71", "plain/a.py", "WA"),
        ("problems/plain/problem.toml", "9MB", "9 B", "plain/a.py", "OLE"),
    ] {
        workspace.run(&[submission]).expect_code(0);
        edit_unnoticed(&workspace.path(file), from, to);
        assert_eq!(workspace.run(&[submission]).submission(submission)["verdict"], verdict, "{file}");
        edit_unnoticed(&workspace.path(file), to, from);
    }
}

#[test]
fn judges_share_a_cache_and_get_over_damage_to_it() {
    let workspace = with_mixed_submissions();
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| workspace.run(&[]).expect_code(0))));
    for ending in [".blob", ".journal", ""] {
        for (path, ..) in versions(&workspace, ending) {
            File::options().write(true).open(&path).unwrap().set_len(path.metadata().unwrap().len() / 2).unwrap();
        }
        workspace.run(&["--rerun"]).expect_code(0);
    }
    // Damage that keeps a file's size shows only when the file is used, and then the file is dropped.
    for (path, ..) in versions(&workspace, ".blob") {
        fs::write(&path, vec![0; path.metadata().unwrap().len() as usize]).unwrap();
    }
    let damaged = workspace.run(&["--rerun"]).expect_code(3);
    assert_eq!(verdicts(&damaged), ["right.py JE", "wrong.c JE"]);
    assert!(damaged.stdout.contains("run the command again"), "{}", damaged.stdout);
    workspace.run(&["--rerun"]).expect_code(0);
}

#[test]
fn with_no_room_to_write_there_is_an_error_and_no_wrong_verdict() {
    let workspace = with_mixed_submissions();
    for blocks in [0, 1, 64] {
        let script = format!("ulimit -f {blocks}; exec \"$0\" run --format json");
        let mut limited = Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_judge")]).current_dir(workspace.path(""));
        let finished =
            Finished::from(limited.env("JUDGE_CACHE_DIR", workspace.cache()).output().unwrap()).expect_code(3);
        for entry in finished.submissions() {
            assert!(entry["verdict"] == "JE" || entry["verdict"] == entry["expected"][0], "{entry:#}");
        }
    }
    workspace.run(&[]).expect_code(0);
}

#[test]
fn an_unwritable_cache_is_a_clear_error() {
    let workspace = with_mixed_submissions();
    fs::write(workspace.cache(), "a file is in the way").unwrap();
    snapbox::assert_data_eq!(
        workspace.run(&[]).expect_code(3).stderr,
        "error: cannot write to the cache in [..]: [..], or set JUDGE_CACHE_DIR to another folder\n"
    );
}

#[test]
fn the_cache_keeps_to_its_size_by_dropping_the_oldest() {
    let workspace = sum_workspace().with_own_cache();
    let size = || stored(&workspace).values().map(|facts| facts.blocks() * 512).sum::<u64>();
    let language = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{build}/{entry}']";
    workspace.write("judge.toml", format!("cache_size = '256KiB'\n{language}"));
    let is_cached = |index: u64| {
        workspace.write("sum.sh", format!("read a b; echo $((a + b)) # {index}"));
        workspace.run(&["sum.sh"]).expect_code(0).submission("sum.sh")["cases"][0]["cached"] == true
    };
    for index in 0..50 {
        assert!(!is_cached(index) && size() <= 256 << 10, "{index}: {}", size());
        // Time passes, and the first submission stays in use.
        for (path, facts) in stored(&workspace) {
            let earlier = facts.accessed().unwrap().max(facts.modified().unwrap()) - Duration::from_mins(10);
            File::open(path).unwrap().set_times(FileTimes::new().set_accessed(earlier).set_modified(earlier)).unwrap();
        }
        assert!(index % 10 != 0 || is_cached(0));
    }
    assert_eq!([0, 49, 1].map(is_cached), [true, true, false]);
    workspace.write("judge.toml", format!("cache_size = '64KiB'\n{language}"));
    assert!(is_cached(1) && size() <= 64 << 10);
}

#[test]
fn a_judge_that_ends_leaves_the_files_that_a_running_one_needs() {
    let workspace = interrupts::waiting_workspace("20s");
    let size = || stored(&workspace).values().map(|facts| facts.blocks() * 512).sum::<u64>();
    workspace.write("judge.toml", "cache_size = '16KiB'").write("problems/sum/checker.py", "exit(42)");
    workspace.problem("other", "", &[("1 2", "3")]).write("other.py", SUM);

    // This judge has built the checker, and first reads it from the cache when its program is released.
    let waiting = interrupts::start(&workspace, "sum.py");
    interrupts::wait_for(|| interrupts::running(&waiting, PROGRAM));
    workspace.run(&["other.py"]).expect_code(0);
    assert_eq!(interrupts::finish(waiting, Signal::URG, None), Some(0));
    assert!(size() <= 16 << 10, "the last judge to end keeps to the limit, but left {}", size());
}

#[test]
fn clean_removes_only_our_files() {
    let workspace = with_mixed_submissions();
    workspace.run(&["submissions/sum/right.py"]).expect_code(0);
    let foreign = workspace.cache().join("thesis.blob");
    fs::write(&foreign, "years of work").unwrap();
    for _ in 0..2 {
        workspace.judge(&["clean"]).expect_code(0);
        assert_eq!(stored(&workspace).keys().collect::<Vec<_>>(), [&foreign]);
    }
}
