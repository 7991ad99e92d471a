//! The queue's rules, on both databases alike.

mod connections;
mod failures;
mod tasks;

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use judge::internals::{
    Address, Change, Claim, Conclusion, Database, DatabaseError, Digest, Filter, Kind, Lane, NewTask, Owner, Problem,
    Progress, Publisher, QueueError, QueueLimits, Roll, State, TaskId, Verdict, View,
};
use serde_json::{Value, json};

use crate::postgres::Postgres;
use crate::workspace::Workspace;

const ROOMY: QueueLimits = QueueLimits { total: 1000, per_owner: 1000 };
const LONG: Duration = Duration::from_secs(600);

#[test]
fn the_queue_keeps_its_rules_in_sqlite() {
    for rule in RULES {
        let folder = tempfile::tempdir().unwrap();
        rule(&Database::open(Address::Sqlite(folder.path().join("site.sqlite3"))).unwrap());
    }
}

#[test]
fn the_queue_keeps_its_rules_in_postgresql() {
    let postgres = Postgres::start();
    RULES.iter().for_each(|rule| rule(&postgres.fresh()));
}

const RULES: [fn(&Database); 10] = [
    a_lease_returns_a_task_and_its_stale_holder_cannot_write,
    a_flood_starves_nobody_and_nobody_starves_the_flood,
    limits_refuse_but_a_repeat_is_answered,
    rejudging_yields_and_can_take_a_score_away,
    a_declined_task_goes_to_the_others_first,
    racing_workers_take_each_task_once,
    any_bytes_are_kept_and_old_runs_are_not,
    a_submission_is_dated_by_its_arrival,
    slow_tasks_wait_apart_and_take_turns,
    migrations_run_once_and_a_newer_schema_is_refused,
];

fn slow_tasks_wait_apart_and_take_turns(database: &Database) {
    let postponed = |owner| {
        let id = submit(database, owner);
        let progress = Progress { case_count: 9, cases: Vec::new() };
        database.postpone(claim(database, 1).unwrap().lease, Duration::from_secs(3), &progress).unwrap();
        assert_eq!(database.task(id, View::Redacted).unwrap().unwrap().progress, progress);
        id
    };
    let slow = || database.claim(&roll(1), Lane::Slow, &[]).unwrap().unwrap().lease;
    let (endless, lease) = (postponed(1), slow());
    assert!(lease.task == endless && !database.is_overtaken(lease, LONG).unwrap());
    let newcomer = postponed(2);
    assert!(claim(database, 1).is_none());
    assert_eq!(
        [Duration::from_secs(5), LONG].map(|worked| database.is_overtaken(lease, worked).unwrap()),
        [false, true]
    );
    database.postpone(lease, LONG, &Progress::default()).unwrap();
    let lease = slow();
    assert_eq!(lease.task, newcomer);
    database.submit(&new_task(1, b""), QueueLimits { per_owner: 1, ..ROOMY }).unwrap().unwrap();
    database.rejudge("sum", blake3::hash(b"edited")).unwrap();
    assert!(database.is_overtaken(lease, Duration::ZERO).unwrap());
}

fn a_submission_is_dated_by_its_arrival(database: &Database) {
    let task = NewTask { received: Instant::now() - Duration::from_secs(5), ..new_task(1, b"") };
    database.submit(&task, ROOMY).unwrap().unwrap();
    assert_eq!(
        count(database, "SELECT COUNT(*) FROM tasks JOIN queue ON task = id WHERE queued - submitted >= 5000"),
        1
    );
}

fn a_lease_returns_a_task_and_its_stale_holder_cannot_write(database: &Database) {
    let id = submit(database, 1);
    let brief = Roll { term: Duration::ZERO, ..roll(1) };
    let stale = database.claim(&brief, Lane::Usual, &[]).unwrap().unwrap();
    assert!(
        database.claim(&brief, Lane::Usual, &[stale.lease]).unwrap().is_none(),
        "a slow worker took its own task again"
    );
    database.renew(&roll(1), &[stale.lease]).unwrap();
    assert!(claim(database, 2).is_none());
    database.renew(&brief, &[stale.lease]).unwrap();
    let fresh = claim(database, 2).unwrap();
    assert_eq!((fresh.lease.task, stale.lost_leases, fresh.lost_leases), (id, 0, 1));

    database.report_progress(stale.lease, &Progress { case_count: 9, cases: Vec::new() }).unwrap();
    database.release(stale.lease).unwrap();
    assert!(!database.finish(stale.lease, &conclusion(Verdict::WrongAnswer)).unwrap());
    let task = database.task(id, View::Whole).unwrap().unwrap();
    assert_eq!((task.summary.state, task.progress, task.result), (State::Running, Progress::default(), None));

    database.release(fresh.lease).unwrap();
    let last = claim(database, 3).unwrap();
    assert_eq!(last.lost_leases, 1);
    assert!(database.finish(last.lease, &conclusion(Verdict::Accepted)).unwrap());
    assert!(!database.finish(last.lease, &conclusion(Verdict::WrongAnswer)).unwrap());
    let result = |view| database.task(id, view).unwrap().unwrap().result.unwrap();
    assert_eq!((result(View::Whole), result(View::Redacted)), (json!("whole AC"), json!("redacted AC")));
}

fn a_flood_starves_nobody_and_nobody_starves_the_flood(database: &Database) {
    let flood: Vec<TaskId> = (0..12).map(|_| submit(database, 1)).collect();
    let (first, second) = (submit(database, 2), submit(database, 2));
    let order: Vec<TaskId> = (0..5).map(|_| judge_next(database, Verdict::Accepted)).collect();
    assert_eq!(order, [flood[0], flood[1], first, flood[2], second]);
    let amid_newcomers = (10..16).map(|owner| (submit(database, owner), judge_next(database, Verdict::Accepted)).1);
    assert!(amid_newcomers.filter(|id| flood.contains(id)).count() >= 3);
}

fn limits_refuse_but_a_repeat_is_answered(database: &Database) {
    let post = |owner, key: &str, source: &str| {
        let task = NewTask { idempotency_key: Some(key.as_bytes()), ..new_task(owner, source.as_bytes()) };
        database.submit(&task, QueueLimits { total: 3, per_owner: 2 }).unwrap()
    };
    let ids =
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(|| post(1, "a", "x"))).map(|one| one.join().unwrap()));
    assert!(ids[0].is_ok() && ids == [ids[0]; 4]);
    assert_eq!(post(1, "a", "y"), Err(QueueError::KeyReused));
    post(1, "b", "x").unwrap();
    assert_eq!((post(1, "c", "x"), post(1, "a", "x")), (Err(QueueError::TooManyOwn(2)), ids[0]));
    assert_ne!(post(2, "a", "x").unwrap(), ids[0].unwrap());
    assert_eq!(post(3, "a", "x"), Err(QueueError::QueueFull(3)));
}

fn rejudging_yields_and_can_take_a_score_away(database: &Database) {
    let standing = || {
        let own = database.standings(Some(&[1])).unwrap().remove(0);
        (own.attempts, own.solved, own.score)
    };
    let (old, running) = (submit(database, 1), submit(database, 1));
    judge_next(database, Verdict::Accepted);
    let overtaken = claim(database, 1).unwrap();
    let edited = blake3::hash(b"edited");
    assert_eq!(database.rejudge("sum", edited).unwrap(), 2);
    assert!(!database.finish(overtaken.lease, &conclusion(Verdict::Accepted)).unwrap());
    assert_eq!(standing(), (1, true, Some(100.0)));
    let fresh = submit(database, 2);
    assert_eq!([(); 2].map(|()| judge_next(database, Verdict::WrongAnswer)), [running, fresh]);
    let again = claim(database, 1).unwrap();
    assert_eq!((again.lease.task, again.snapshot), (old, edited));
    database.finish(again.lease, &conclusion(Verdict::WrongAnswer)).unwrap();
    assert_eq!(standing(), (2, false, Some(0.0)));
    let ids = |filter| database.submissions(&filter).unwrap().iter().map(|one| one.id).collect::<Vec<_>>();
    assert_eq!(ids(Filter { limit: Some(2), ..Filter::default() }), [fresh, running]);
    assert_eq!(ids(Filter { owner: Some(1), problem: Some("sum"), before: Some(running), limit: None }), [old]);
}

fn a_declined_task_goes_to_the_others_first(database: &Database) {
    let hasty = |worker| database.claim(&Roll { term: Duration::ZERO, ..roll(worker) }, Lane::Usual, &[]).unwrap();
    [1, 2].into_iter().for_each(|worker| database.renew(&roll(worker), &[]).unwrap());
    submit(database, 1);
    database.decline(&roll(1), claim(database, 1).unwrap().lease).unwrap();
    assert!(hasty(1).is_none());
    let second = claim(database, 2).unwrap();
    assert!(!second.is_last_try);
    database.decline(&roll(2), second.lease).unwrap();
    let last = hasty(1).unwrap();
    assert_eq!((last.is_last_try, last.lost_leases), (true, 0));
    database.leave(&roll(1), &[last.lease]).unwrap();
    let state = database.queue_state().unwrap();
    assert_eq!((state.queued, state.running, state.workers), (1, 0, 1));
}

fn racing_workers_take_each_task_once(database: &Database) {
    let ids: Vec<TaskId> = (0..40).map(|index| submit(database, index % 2)).collect();
    let work = |worker| {
        let finish = |claim: &Claim| assert!(database.finish(claim.lease, &conclusion(Verdict::Accepted)).unwrap());
        std::iter::from_fn(|| claim(database, worker)).inspect(finish).map(|claim| claim.lease.task).collect::<Vec<_>>()
    };
    let race = std::thread::scope(|scope| {
        [1, 2, 3, 4].map(|one| scope.spawn(move || work(one))).map(|one| one.join().unwrap())
    });
    let mut taken = race.concat();
    taken.sort();
    assert_eq!(taken, ids);
    assert_eq!(database.standings(None).unwrap().iter().map(|own| own.attempts).collect::<Vec<_>>(), [20, 20]);
}

fn any_bytes_are_kept_and_old_runs_are_not(database: &Database) {
    let bytes: Vec<u8> = (0..=255).collect();
    let run = NewTask { kind: Kind::Run, problem: "a\0'b", input: &bytes, ..new_task(1, &bytes) };
    let (run, kept) = (database.submit(&run, ROOMY).unwrap().unwrap(), submit(database, 1));
    let nul = Conclusion { whole: json!("\0"), ..conclusion(Verdict::Accepted) };
    let claimed = claim(database, 1).unwrap();
    database.finish(claimed.lease, &nul).unwrap();
    database.sweep().unwrap();
    let task = database.task(run, View::Whole).unwrap().unwrap();
    assert_eq!((&task.source, &claimed.input, task.result), (&bytes, &bytes, Some(nul.whole)));
    assert!(database.standings(None).unwrap().is_empty());
    database.write(|sql| sql.script("UPDATE tasks SET submitted = 0")).unwrap();
    database.sweep().unwrap();
    assert_eq!([run, kept].map(|id| database.task(id, View::Whole).unwrap().is_some()), [false, true]);
}

fn migrations_run_once_and_a_newer_schema_is_refused(database: &Database) {
    let id = submit(database, 1);
    let back_to_first = "DROP TABLE dismissals; DROP TABLE revisions; DROP INDEX tasks_unexamined;
                         ALTER TABLE tasks DROP COLUMN is_starter;
                         DROP TABLE sessions; DROP TABLE accounts; DELETE FROM migrations WHERE number > 1";
    database.write(|sql| sql.script(back_to_first)).unwrap();
    let open = || Database::open(database.address().clone());
    std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| open().unwrap().task(id, View::Whole).unwrap().unwrap())).map(drop)
    });
    assert_eq!(count(database, "SELECT COUNT(*) FROM sessions"), 0);
    let is_starter = || database.attempts(&["sum"], Some(&[1])).unwrap()[0].is_starter;
    assert!(!is_starter());
    database.find_starters("sum", |_, _| true).unwrap();
    assert!(is_starter());
    database.write(|sql| sql.script("INSERT INTO migrations VALUES (999, 0)")).unwrap();
    assert!(matches!(open(), Err(DatabaseError::Newer { found: 999, .. })));
}

#[test]
fn an_sqlite_file_has_one_server_which_resumes_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Database::open_to_serve(Address::Sqlite(folder.path().join(".judge/site.sqlite3")));
    let database = open().unwrap();
    let (heard, changes) = std::sync::mpsc::channel();
    database.watch(move |change| _ = heard.send(change));
    let id = submit(&database, 1);
    claim(&database, 1).unwrap();
    assert_eq!(changes.try_iter().collect::<Vec<_>>(), [Change::Queued, Change::Task(id)]);
    assert!(matches!(open(), Err(DatabaseError::InUse(_))));
    drop(database);
    // Another test's child may hold the lock between its fork and its exec.
    assert_eq!(claim(&wait_for(|| open().ok()), 2).unwrap().lease.task, id);
}

fn roll(worker: i64) -> Roll {
    Roll { worker, jobs: 1, term: LONG }
}

fn new_task(owner: Owner, source: &[u8]) -> NewTask<'_> {
    let (kind, snapshot) = (Kind::Submission, blake3::hash(b""));
    NewTask {
        kind,
        owner,
        problem: "sum",
        language: "c",
        snapshot,
        source,
        input: b"",
        received: Instant::now(),
        idempotency_key: None,
        is_starter: None,
    }
}

fn submit(database: &Database, owner: Owner) -> TaskId {
    database.submit(&new_task(owner, b""), ROOMY).unwrap().unwrap()
}

fn claim(database: &Database, worker: i64) -> Option<Claim> {
    database.claim(&roll(worker), Lane::Usual, &[]).unwrap()
}

fn conclusion(verdict: Verdict) -> Conclusion {
    let (whole, redacted) = (json!(format!("whole {verdict}")), json!(format!("redacted {verdict}")));
    let score = Some(if verdict == Verdict::Accepted { 100.0 } else { 0.0 });
    Conclusion { verdict: Some(verdict), score, max_score: Some(100.0), whole, redacted }
}

fn judge_next(database: &Database, verdict: Verdict) -> TaskId {
    let lease = claim(database, 1).unwrap().lease;
    assert!(database.finish(lease, &conclusion(verdict)).unwrap());
    lease.task
}

pub fn count(database: &Database, statement: &str) -> u64 {
    database.read(|sql| sql.one(statement, &[])?.take(0)).unwrap()
}

#[track_caller]
pub fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A `judge worker`, which is killed when it is dropped.
pub struct Worker(pub Child);

impl Worker {
    /// It starts in an empty folder beside the workspace.
    pub fn command(workspace: &Workspace, url: &str, flags: &[&str]) -> Command {
        let mut command = workspace.command(&[&["worker", "--database", url], flags].concat());
        std::fs::create_dir_all(workspace.beside("elsewhere")).unwrap();
        command.current_dir(workspace.beside("elsewhere")).stdout(Stdio::null());
        command
    }

    pub fn start(workspace: &Workspace, url: &str, flags: &[&str]) -> Self {
        Self(Self::command(workspace, url, flags).spawn().unwrap())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Plays the server's part.
struct Desk<'a> {
    database: Database,
    publisher: Publisher,
    workspace: &'a Workspace,
}

impl<'a> Desk<'a> {
    fn new(database: Database, workspace: &'a Workspace) -> Self {
        Self { publisher: Publisher::new(database.clone(), &workspace.path("")), database, workspace }
    }

    fn publish(&self, id: &str) -> Digest {
        let settings = judge::internals::Workspace::find(&self.workspace.path("")).unwrap();
        let problem = Problem::load(&self.workspace.path("problems").join(id), settings.limits, &settings.languages);
        self.publisher.publish(&problem.unwrap(), &settings, None).unwrap()
    }

    fn ask(&self, kind: Kind, problem: &str, source: &str, input: &str) -> TaskId {
        let (snapshot, input) = (self.publish(problem), input.as_bytes());
        self.database
            .submit(&NewTask { kind, problem, snapshot, input, ..new_task(1, source.as_bytes()) }, ROOMY)
            .unwrap()
            .unwrap()
    }

    fn result(&self, id: TaskId, view: View) -> Value {
        wait_for(|| self.database.task(id, view).unwrap().unwrap().result)
    }
}

/// Reads `a` and `b`, does `first`, and prints `answer`.
pub fn program(first: &str, answer: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <unistd.h>\n\
         int main(void) {{ long a, b; scanf(\"%ld %ld\", &a, &b); {first}; printf(\"%ld\\n\", (long)({answer})); }}\n"
    )
}
