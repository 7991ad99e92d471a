//! Clients submit while servers, workers and PostgreSQL are killed. Each submission must get one verdict, its own.
//!
//! `CHAOS_SEED` chooses other programs and other victims. The moments depend on the machine too.

use std::collections::HashSet;
use std::process::Stdio;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use judge::internals::{Address, Database, Random};
use serde_json::{Value, json};

use crate::class::enrol;
use crate::postgres::Postgres;
use crate::queue::{Worker, count, program};
use crate::server::{Client, Server};
use crate::workspace::Workspace;

const LEASE: [&str; 4] = ["--lease", "1s", "--jobs", "2"];

/// For one request to get through, however often its server is killed.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
struct Size {
    clients: usize,
    submissions: usize,
    /// On average, something is killed each time this many more verdicts are in.
    calm: usize,
}

const SMALL: Size = Size { clients: 5, submissions: 20, calm: 3 };
const FULL: Size = Size { clients: 100, submissions: 1000, calm: 10 };

#[test]
fn postgresql_loses_nothing() {
    storm(Some(Postgres::start()), SMALL);
}

#[test]
fn sqlite_loses_nothing() {
    storm(None, SMALL);
}

#[test]
#[ignore = "it takes minutes"]
fn postgresql_loses_nothing_at_full_size() {
    storm(Some(Postgres::start()), FULL);
}

#[test]
#[ignore = "it takes minutes"]
fn sqlite_loses_nothing_at_full_size() {
    storm(None, FULL);
}

fn storm(postgres: Option<Postgres>, size: Size) {
    let seed = std::env::var("CHAOS_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut random, workspace) = (Random::new(seed), Workspace::new());
    workspace.problem("sum", "time_limit = '10s'", &[("1 2\n", "3\n"), ("5 6\n", "11\n"), ("7 8\n", "15\n")]);
    let address = postgres.as_ref().map_or(Address::Sqlite(workspace.path(".judge/site.sqlite3")), Postgres::address);
    let open = || Database::open(address.clone()).unwrap();
    let tokens = enrol(&open(), size.clients);
    open().write(|sql| sql.script(if postgres.is_some() { POSTGRESQL_AUDIT } else { SQLITE_AUDIT })).unwrap();

    let (urls, judged) = (Mutex::default(), AtomicUsize::new(0));
    let mut site = Site::start(&workspace, postgres, &urls);
    let seen: Vec<(String, Value)> = std::thread::scope(|scope| {
        let start = |token: &String| {
            let mut student = Student { urls: &urls, token: token.clone(), random: Random::new(random.seed()) };
            let submit = |student: &mut Student<'_>| (student.submit(), judged.fetch_add(1, SeqCst)).0;
            scope.spawn(move || Vec::from_iter((0..size.submissions / size.clients).map(|_| submit(&mut student))))
        };
        let clients: Vec<_> = tokens.iter().map(start).collect();
        let mut next = 1;
        while clients.iter().any(|client| !client.is_finished()) {
            std::thread::sleep(Duration::from_millis(random.between(1, 40) as u64));
            if judged.load(SeqCst) >= next {
                site.strike(&mut random);
                next = judged.load(SeqCst) + 1 + random.below(2 * size.calm - 1);
            }
        }
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });

    let (database, total) = (open(), size.submissions as u64);
    let counts = [
        "COUNT(*) FROM tasks",
        "COUNT(*) FROM verdicts_written",
        "COUNT(DISTINCT task) FROM verdicts_written",
        "CAST(SUM(attempts) AS BIGINT) FROM standings",
        "COUNT(*) FROM queue",
    ];
    assert_eq!(counts.map(|what| count(&database, &format!("SELECT {what}"))), [total, total, total, total, 0]);
    assert_eq!(HashSet::<&Value>::from_iter(seen.iter().map(|(_, result)| &result["id"])).len(), size.submissions);
    for (token, result) in &seen {
        let client = Client::of(&site.servers[0].url).with("authorization", &format!("Bearer {token}"));
        assert_eq!(client.get(&format!("/api/submissions/{}", result["id"])).expect(200), *result);
    }
    let retried = count(&database, "SELECT COUNT(*) FROM verdicts_written WHERE lost_leases > 0");
    let worst = count(&database, "SELECT MAX(lost_leases) FROM verdicts_written");
    let [servers, workers, restarts] = site.strikes;
    println!(
        "seed {seed}: {total} right verdicts, with {servers} servers and {workers} workers killed and {restarts} \
         restarts of PostgreSQL; {retried} submissions lost a lease, and none more than {worst}"
    );
    assert!(servers + workers + restarts > 0);
}

/// A task leaves the queue in the transaction that writes its verdict.
const SQLITE_AUDIT: &str = "CREATE TABLE verdicts_written (task BIGINT, lost_leases BIGINT);
    CREATE TRIGGER audit AFTER DELETE ON queue BEGIN INSERT INTO verdicts_written VALUES (OLD.task, OLD.lost_leases); END";
const POSTGRESQL_AUDIT: &str = "CREATE TABLE verdicts_written (task BIGINT, lost_leases BIGINT);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO verdicts_written VALUES (OLD.task, OLD.lost_leases); RETURN NULL; END';
    CREATE TRIGGER audit AFTER DELETE ON queue FOR EACH ROW EXECUTE FUNCTION audit()";

struct Site<'a> {
    workspace: &'a Workspace,
    /// Of the servers that are up.
    urls: &'a Mutex<Vec<String>>,
    servers: Vec<Server>,
    workers: Vec<Worker>,
    postgres: Option<Postgres>,
    /// The kinds of victim that are still to come in this round: server, worker, PostgreSQL.
    round: Vec<usize>,
    strikes: [usize; 3],
}

impl<'a> Site<'a> {
    fn start(workspace: &'a Workspace, postgres: Option<Postgres>, urls: &'a Mutex<Vec<String>>) -> Self {
        let (servers, workers, round, strikes) = Default::default();
        let mut site = Self { workspace, urls, servers, workers, postgres, round, strikes };
        site.add_server();
        if site.postgres.is_some() {
            site.add_server();
            (0..2).for_each(|_| site.add_worker());
        }
        site
    }

    fn add_server(&mut self) {
        let mut command = self.workspace.command(&["serve", "--listen", "127.0.0.1:0"]);
        command.args(LEASE).args(self.postgres.iter().flat_map(|postgres| ["--database".into(), postgres.url()]));
        command.stderr(self.log());
        self.servers.push(Server::of(command));
        self.urls.lock().unwrap().extend(self.servers.last().map(|server| server.url.clone()));
    }

    /// It returns once the worker has connected, since one that starts while the database is down gives up.
    fn add_worker(&mut self) {
        let mut command = Worker::command(self.workspace, &self.postgres.as_ref().unwrap().url(), &LEASE);
        let mut worker = Worker(command.stdout(Stdio::piped()).stderr(self.log()).spawn().unwrap());
        std::io::Read::read_exact(worker.0.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        self.workers.push(worker);
    }

    fn log(&self) -> std::fs::File {
        std::fs::File::options().create(true).append(true).open(self.workspace.beside("log")).unwrap()
    }

    fn strike(&mut self, random: &mut Random) {
        if self.round.is_empty() {
            self.round = if self.postgres.is_some() { vec![0, 1, 2] } else { vec![0] };
            random.shuffle(&mut self.round);
        }
        let kind = self.round.remove(0);
        self.strikes[kind] += 1;
        match kind {
            0 => {
                let victim = self.servers.remove(random.below(self.servers.len()));
                self.urls.lock().unwrap().retain(|url| *url != victim.url);
                drop(victim);
                self.add_server();
            }
            1 => {
                self.workers.remove(random.below(self.workers.len()));
                self.add_worker();
            }
            _ => self.postgres.as_mut().unwrap().restart(!random.one_in(3)),
        }
    }
}

impl Drop for Site<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", std::fs::read_to_string(self.workspace.beside("log")).unwrap_or_default());
        }
    }
}

struct Student<'a> {
    urls: &'a Mutex<Vec<String>>,
    token: String,
    random: Random,
}

impl Student<'_> {
    /// Gives the token and the first verdict that was seen.
    fn submit(&mut self) -> (String, Value) {
        // It shows in the messages, which ties the result to the source, and it keeps the cache from answering.
        let mark = 1_000_000 + getrandom::u32().unwrap() as u64;
        let pause = format!("usleep({}); /* {mark} */", self.random.between(0, 20_000));
        let (language, source, verdict, is_marked) = match self.random.below(6) {
            0 => ("c", program(&pause, &mark.to_string()), "WA", true),
            1 => ("c", program(&pause, &format!("a == 7 ? {mark} : a + b")), "WA", false),
            2 => ("c", program(&pause, &format!("unknown{mark}")), "CE", true),
            3 => ("python", format!("raise ValueError({mark})"), "RE", true),
            4 => ("python", format!("print(sum(map(int, input().split())), {mark} * '')"), "AC", false),
            _ => ("c", program(&pause, &format!("a + b + {mark} * (a < 0)")), "AC", false),
        };
        let body = json!({ "problem": "sum", "language": language, "source": source }).to_string();
        let id = self.persist(|client| {
            let reply = client
                .with("idempotency-key", &mark.to_string())
                .try_send("POST", "/api/submissions", Some(&body))
                .ok()?;
            (reply.status != 503 && reply.status != 429).then(|| reply.expect(201)["id"].clone())
        });
        let result = self.persist(|client| {
            let reply = client.try_send("GET", &format!("/api/submissions/{id}/events"), None).ok()?;
            assert!([200, 429, 503].contains(&reply.status), "{id} was acknowledged, and then: {reply:?}");
            let last = reply.text.lines().rev().find_map(|line| line.strip_prefix("data: "))?;
            serde_json::from_str::<Value>(last).ok().filter(|result| !result["verdict"].is_null())
        });
        assert_eq!((&result["verdict"], &result["source"]), (&json!(verdict), &json!(source)), "{result}");
        assert_eq!(result["message"].as_str().unwrap().contains(&mark.to_string()), is_marked, "{result}");
        (self.token.clone(), result)
    }

    /// Asks one server after another.
    fn persist<T>(&mut self, ask: impl Fn(Client) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            let urls = self.urls.lock().unwrap().clone();
            let client = urls.get(self.random.below(urls.len())).map(|url| Client::of(url));
            if let Some(answer) =
                client.and_then(|client| ask(client.with("authorization", &format!("Bearer {}", self.token))))
            {
                return answer;
            }
            assert!(started.elapsed() < PATIENCE, "no server gave an answer");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
