//! A workspace, a class, and a term's worth of stored submissions.

use std::path::{Path, PathBuf};
use std::process::Command;

use judge::internals::{Address, Catalogue, Database, Publisher, Workspace as Settings};
use serde_json::{Value, json};

use crate::class::enrol;
use crate::postgres::Postgres;
use crate::server::{Client, Server};
use crate::workspace::{Finished, Workspace};

pub const PROBLEMS: usize = 50;
const ASSIGNED: usize = 10;
const CASES: usize = 20;

pub struct Course {
    judge: PathBuf,
    pub workspace: Workspace,
    pub database: Database,
    postgres: Option<Postgres>,
    /// Of the student whose id is one more than the index.
    pub tokens: Vec<String>,
    pub teacher_password: String,
    pub stored: usize,
    /// A real one, of which the stored results are copies.
    pub result: Value,
}

impl Course {
    pub fn new(judge: &Path, postgres: Option<Postgres>, stored: usize) -> Self {
        let workspace = Workspace::new().with_own_cache();
        let texts = Vec::from_iter((0..CASES).map(|case| (format!("{case} 1000\n"), format!("{}\n", case + 1000))));
        let cases = Vec::from_iter(texts.iter().map(|(input, answer)| (input.as_str(), answer.as_str())));
        let statement = "Print $a + b$, where $0 \\le a, b \\le 10^9$.\n\n".repeat(20);
        let values = "[input]\nlayout = ['a b']\nvalues = [{ name = 'a', type = 'int', range = '0..=1000' }, \
                      { name = 'b', type = 'int', range = '0..=1000' }]";
        for id in (0..PROBLEMS).map(|number| format!("p{number}")) {
            workspace.problem(&id, values, &cases).write(format!("problems/{id}/reference.c"), solution("c", 0));
            workspace.write(format!("problems/{id}/statement.md"), format!("{statement}![A sum](sum.svg)\n"));
            workspace.write(format!("problems/{id}/sum.svg"), "<svg xmlns='http://www.w3.org/2000/svg'/>");
            workspace.write(format!("problems/{id}/editorial.md"), &statement);
        }
        let address =
            postgres.as_ref().map_or(Address::Sqlite(workspace.path(".judge/site.sqlite3")), Postgres::address);
        let database = Database::open(address).unwrap();
        let tokens = enrol(&database, stored.div_ceil(100).max(1));
        let (teacher_password, result) = Default::default();
        let mut course =
            Self { judge: judge.into(), workspace, database, postgres, tokens, teacher_password, stored, result };
        let sheet = course.finish(course.on_database(&["accounts", "teacher", "teacher"]));
        course.teacher_password = sheet.trim().rsplit(',').next().unwrap().to_owned();
        course.workspace.write("p0.c", solution("c", 0));
        let report = course.finish(course.command(&["run", "--format", "json", "p0.c"]));
        course.result = serde_json::from_str::<Value>(&report).unwrap()["submissions"][0].take();
        course.store_submissions();
        course
    }

    /// Submission N is by student (N - 1) % students + 1, and each student tries every problem twice.
    fn store_submissions(&self) {
        let (stored, students) = (self.stored as i64, self.tokens.len() as i64);
        let (source, result) = (solution("c", 0).repeat(8), self.result.to_string());
        let store = |sql: &mut dyn judge::internals::Sql| {
            sql.execute(
                "WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < $1)
                 INSERT INTO tasks (kind, owner, problem, language, submitted, verdict, score, max_score)
                 SELECT 'submission', n % $2 + 1, 'p' || (n / $2 % $3), 'c', {now}, 'AC', 100, 100 FROM numbers",
                &[&stored, &students, &(PROBLEMS as i64)],
            )?;
            sql.execute("INSERT INTO sources SELECT id, $1, $2 FROM tasks", &[&source.as_bytes(), &&b""[..]])?;
            sql.execute("INSERT INTO results SELECT id, $1, $1 FROM tasks", &[&result])?;
            sql.script("INSERT INTO standings SELECT owner, problem, COUNT(*), COUNT(*), 100, 100 FROM tasks GROUP BY owner, problem")
        };
        self.database.write(store).unwrap();
        if self.postgres.is_some() {
            // Autovacuum would have done both over a term.
            self.database.read(|sql| sql.script("VACUUM ANALYZE").and_then(|()| sql.script("CHECKPOINT"))).unwrap();
        }
    }

    /// Puts the first problems in an assignment, and has every stored score come from its problem as it is now.
    pub fn assign(&self) {
        let ids = Vec::from_iter((0..PROBLEMS).map(|number| format!("p{number}")));
        self.workspace.write("assignments/week.toml", format!("problems = {:?}", &ids[..ASSIGNED]));
        let root = self.workspace.path("");
        let (settings, publisher) = (Settings::find(&root).unwrap(), Publisher::new(self.database.clone(), &root));
        for (number, id) in ids.iter().enumerate() {
            let (problem, overlay) = (Catalogue::new(&settings).named(id).unwrap(), Default::default());
            let snapshot = publisher.publish(&problem, &settings, (number < ASSIGNED).then_some(&overlay)).unwrap();
            let update = "UPDATE tasks SET snapshot = $2 WHERE problem = $1";
            self.database.write(|sql| sql.execute(update, &[id, &snapshot])).unwrap();
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.judge);
        command.args(arguments).current_dir(self.workspace.path("")).env("JUDGE_CACHE_DIR", self.workspace.cache());
        command.env_remove("GITHUB_ACTIONS").env_remove("JUDGE_DATABASE_URL");
        command
    }

    fn on_database(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(arguments);
        command.args(self.postgres.iter().flat_map(|postgres| ["--database".into(), postgres.url()]));
        command
    }

    /// Gives its stdout.
    pub fn finish(&self, mut command: Command) -> String {
        Finished::from(command.output().unwrap()).expect_code(0).stdout
    }

    /// With no limit that a benchmark would meet.
    pub fn serve(&self, flags: &[&str]) -> Server {
        let roomy = ["serve", "--listen", "127.0.0.1:0", "--rate", "1000000", "--pending-limit", "1000000"];
        Server::of(self.on_database(&[&roomy, flags].concat()))
    }

    pub fn student(&self, server: &Server, index: usize) -> Client {
        server.client().with("authorization", &format!("Bearer {}", self.tokens[index % self.tokens.len()]))
    }
}

/// A right one. Another salt gives another program.
pub fn solution(language: &str, salt: u64) -> String {
    match language {
        "c" => format!(
            "#include <stdio.h>\nunsigned long salt = {salt}u;\n\
             int main(void) {{ long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }}\n"
        ),
        _ => format!("salt = {salt}\nprint(sum(map(int, input().split())))\n"),
    }
}

pub fn request(language: &str, salt: u64) -> Value {
    json!({ "problem": "p0", "language": language, "source": solution(language, salt) })
}
