//! Workers that die, stop or cannot do a task.

use judge::internals::{Kind, State, View};
use rustix::process::{Pid, Signal, kill_process};

use super::{Desk, Worker, count, program, wait_for};
use crate::postgres::Postgres;
use crate::workspace::Workspace;

#[test]
fn only_a_task_that_keeps_killing_workers_or_that_none_can_do_is_je() {
    let (postgres, workspace) = (Postgres::start(), Workspace::new());
    workspace.problem("sum", "time_limit = '100s'", &[("1 2\n", "3\n"), ("5 6\n", "11\n")]);
    for scenario in [poison, clean_stop, missing_toolchain] {
        scenario(&Desk::new(postgres.fresh(), &workspace), &postgres.url());
    }
}

/// No real program can get out of the sandbox, so the test kills each worker that starts on this one.
fn poison(desk: &Desk<'_>, url: &str) {
    // A salt keeps the cache from answering before the worker is killed.
    let neighbour = |answer| program(&format!("if (a == 1) usleep(400000); /* {:?} */", getrandom::u64()), answer);
    let sources = [neighbour("a + b"), program("sleep(100)", "a + b"), neighbour("a - b")];
    let [right, poison, wrong] = sources.map(|source| desk.ask(Kind::Submission, "sum", &source, ""));
    let started =
        format!("SELECT COUNT(*) FROM queue WHERE task = {poison} AND progress IS NOT NULL AND lost_leases = ");
    let mut deaths = 0;
    let _survivor = loop {
        let worker = Worker::start(desk.workspace, url, &["--jobs", "3", "--lease", "200ms"]);
        let is_judged = || desk.database.task(poison, View::Whole).unwrap().unwrap().result.is_some();
        wait_for(|| (is_judged() || count(&desk.database, &format!("{started}{deaths}")) == 1).then_some(()));
        if is_judged() {
            break worker;
        }
        deaths += 1;
    };
    assert_eq!([right, poison, wrong].map(|id| desk.result(id, View::Redacted)["verdict"].clone()), ["AC", "JE", "WA"]);
    assert_eq!(deaths, 8);
    let cause = "8 workers died while they judged this; see their logs, and rejudge";
    assert_eq!(desk.result(poison, View::Whole)["message"], cause);
}

fn clean_stop(desk: &Desk<'_>, url: &str) {
    let id = desk.ask(Kind::Submission, "sum", &program("if (a == 5) sleep(100)", "a + b"), "");
    let mut worker = Worker::start(desk.workspace, url, &["--lease", "1h"]);
    let task = || desk.database.task(id, View::Redacted).unwrap().unwrap();
    let progress = wait_for(|| Some(task().progress).filter(|progress| !progress.cases.is_empty()));
    let live = serde_json::json!({ "case_count": 2, "cases": [{ "name": "sample/01", "verdict": "AC" }] });
    assert_eq!(serde_json::json!(progress), live);
    kill_process(Pid::from_child(&worker.0), Signal::TERM).unwrap();
    assert!(worker.0.wait().unwrap().success());
    assert_eq!((task().summary.state, desk.database.queue_state().unwrap().workers), (State::Queued, 0));
    assert_eq!(super::claim(&desk.database, 1).unwrap().lost_leases, 0);
}

fn missing_toolchain(desk: &Desk<'_>, url: &str) {
    let ask = || desk.ask(Kind::Submission, "sum", &program("", "a + b"), "");
    let lacking = |lease| {
        let mut command = Worker::command(desk.workspace, url, &["--lease", lease]);
        Worker(command.env("PATH", "/absent").stderr(std::process::Stdio::null()).spawn().unwrap())
    };
    let (id, worker) = (ask(), lacking("100ms"));
    let alone = desk.result(id, View::Whole);
    assert_eq!((&alone["verdict"], &alone["score"]), (&"JE".into(), &serde_json::Value::Null));
    assert!(alone["message"].as_str().unwrap().contains("`gcc` was not found"), "{alone}");
    assert_eq!(desk.result(id, View::Redacted)["message"], "");
    drop(worker);

    let (id, _lacking) = (ask(), lacking("1h"));
    wait_for(|| (count(&desk.database, "SELECT COUNT(*) FROM declines") == 1).then_some(()));
    let _able = Worker::start(desk.workspace, url, &[]);
    assert_eq!(desk.result(id, View::Redacted)["verdict"], "AC");
}
