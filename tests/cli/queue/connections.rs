//! Reaching PostgreSQL: passwords, restarts and TLS.

use std::path::Path;
use std::time::Duration;

use judge::internals::{Address, Change, Database};

use super::{Worker, submit, wait_for};
use crate::postgres::Postgres;
use crate::workspace::{Finished, Workspace};

#[test]
fn connections_outlive_a_restart_and_keep_their_secrets() {
    let (mut postgres, workspace) = (Postgres::start(), Workspace::new());
    let (database, url, password) = (postgres.fresh(), postgres.url(), postgres.password.clone());
    let unfit = [
        (url.replace(&password, &format!("{password}x")), 3),
        (url.replace(&password, &format!("a@{password}")), 2),
        (format!("{url}?{password}=1"), 2),
        (url.replace("postgres://", "mysql://"), 2),
        (format!("{url}?sslmode=require"), 3),
    ];
    for (url, code) in unfit {
        let said = Finished::from(Worker::command(&workspace, &url, &[]).output().unwrap()).expect_code(code).stderr;
        assert!(!said.contains(&password), "{said}");
    }
    let mut command = workspace.command(&["worker"]);
    command.env("JUDGE_DATABASE_URL", url.replace(&format!(":{password}"), "")).env("PGPASSWORD", &password);
    let worker = Worker(command.stdout(std::process::Stdio::null()).spawn().unwrap());
    wait_for(|| (database.queue_state().unwrap().workers == 1).then_some(()));
    drop(worker);

    let (heard, changes) = std::sync::mpsc::channel();
    database.watch(move |change| _ = heard.send(change));
    let next = || changes.recv_timeout(Duration::from_secs(60)).unwrap();
    assert_eq!(next(), Change::Unknown);
    let certificate = postgres.demand_tls();
    assert_eq!(next(), Change::Unknown);
    submit(&database, 1);
    assert_eq!(next(), Change::Queued);

    let trusting = format!("sslmode=verify-full&sslrootcert={}", certificate.display());
    let opens = |url: &str, options: &str| {
        Address::choose(Some(&format!("{url}?{options}")), Path::new("")).and_then(Database::open).is_ok()
    };
    let modes = ["sslmode=disable", "sslmode=prefer", "sslmode=require", "sslmode=verify-full", &trusting];
    assert_eq!(modes.map(|options| opens(&url, options)), [false, true, true, false, true]);
    assert!(!opens(&url.replace("127.0.0.1", "localhost"), &trusting), "the certificate is for another name");
}

#[test]
fn a_worker_needs_postgresql() {
    let workspace = Workspace::new();
    let refusal = Finished::from(workspace.command(&["worker"]).env_remove("JUDGE_DATABASE_URL").output().unwrap());
    assert!(refusal.expect_code(2).stderr.contains("a worker needs PostgreSQL"));
    assert!(!workspace.path(".judge").exists());
}
