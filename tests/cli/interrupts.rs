//! Signals to the judge leave nothing behind, and signals to its programs leave no verdict behind.

use std::collections::HashMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};

use crate::run::SUM;
use crate::workspace::Workspace;

/// The fields of `/proc/PID/stat` after the name: the state, the parent, and so on.
pub fn stat_of(process: u32) -> Option<Vec<String>> {
    let text = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    Some(text.rsplit_once(") ")?.1.split(' ').map(Into::into).collect())
}

fn descendants(ancestor: u32) -> Vec<u32> {
    let with_parent = |entry: fs::DirEntry| {
        let process = entry.file_name().to_str()?.parse().ok()?;
        Some((process, stat_of(process)?[1].parse().ok()?))
    };
    let parents: HashMap<u32, u32> = fs::read_dir("/proc").unwrap().flatten().filter_map(with_parent).collect();
    let ancestors = |process| std::iter::successors(parents.get(process), |above| parents.get(above));
    parents.keys().filter(|process| ancestors(*process).any(|above| *above == ancestor)).copied().collect()
}

/// The judge's process with this word in its command.
pub fn running(judge: &Child, word: &str) -> Option<u32> {
    let has_word =
        |process: &u32| fs::read_to_string(format!("/proc/{process}/cmdline")).is_ok_and(|words| words.contains(word));
    descendants(judge.id()).into_iter().find(has_word)
}

#[track_caller]
pub fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(40), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn send(process: u32, signal: Signal) {
    let _ = rustix::process::kill_process(Pid::from_raw(process as i32).unwrap(), signal);
}

/// In the command of a Python program that is being run.
pub const PROGRAM: &str = "launch.pyc";

/// With one submission, which waits for the test to release it.
pub fn waiting_workspace(time_limit: &str) -> Workspace {
    let wait =
        "import signal\nsignal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGURG])\nsignal.sigwait([signal.SIGURG])";
    let workspace = Workspace::new().with_own_cache();
    workspace.problem("sum", &format!("time_limit = '{time_limit}'"), &[("1 2", "3")]);
    workspace.write("sum.py", format!("{wait}\n{SUM}"));
    fs::create_dir(workspace.beside("scratch")).unwrap();
    workspace
}

pub fn start(workspace: &Workspace, file: &str) -> Child {
    workspace.command(&["run", file]).env("TMPDIR", workspace.beside("scratch")).stdout(Stdio::null()).spawn().unwrap()
}

/// Sends `signal` to each program that the judge runs, but for a `spared` one, and gives the judge's exit code.
pub fn finish(mut judge: Child, signal: Signal, spared: Option<u32>) -> Option<i32> {
    let status = wait_for(|| {
        if let Some(program) = running(&judge, PROGRAM).filter(|program| Some(*program) != spared) {
            send(program, signal);
        }
        judge.try_wait().unwrap()
    });
    status.code()
}

#[test]
fn nothing_outlives_an_interrupted_judge() {
    let workspace = waiting_workspace("10s");
    let slow = "[languages.slow]\nextensions = ['slow']\ncompile = ['sh', '{sources}']\nrun = ['{build}/program']";
    workspace.write("judge.toml", slow).write("sum.slow", "sleep 59.5 & wait");
    let folders = || fs::read_dir(workspace.beside("scratch")).unwrap().count();
    for (file, word) in [("sum.slow", "59.5"), ("sum.py", PROGRAM)] {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let mut judge = start(&workspace, file);
            wait_for(|| running(&judge, word));
            let family = descendants(judge.id());
            assert_eq!(folders(), 1);
            send(judge.id(), signal);
            assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
            let is_over = |process: &u32| stat_of(*process).is_none_or(|stat| stat[0] == "Z");
            wait_for(|| (family.iter().all(is_over) && folders() == 0).then_some(()));
        }
    }
    assert_eq!(finish(start(&workspace, "sum.py"), Signal::URG, None), Some(0));
}

#[test]
fn a_run_that_lost_the_wall_clock_once_is_repeated_and_does_not_stick() {
    let workspace = waiting_workspace("200ms");
    let judge = start(&workspace, "sum.py");
    let stalled = wait_for(|| running(&judge, PROGRAM));
    assert_eq!(finish(judge, Signal::URG, Some(stalled)), Some(0));
    workspace.run(&["sum.py"]).expect_code(0);
}

#[test]
fn a_failure_that_the_machine_caused_does_not_stick() {
    let workspace = waiting_workspace("10s");
    assert_ne!(finish(start(&workspace, "sum.py"), Signal::KILL, None), Some(0));
    assert_eq!(finish(start(&workspace, "sum.py"), Signal::URG, None), Some(0));
}
