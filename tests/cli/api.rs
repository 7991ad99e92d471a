//! The practice site's API, as the one person of a site with no accounts uses it.

mod accounts;
pub mod assignments;
mod guards;
mod health;
mod jury_material;
mod marks;
mod privacy;
mod rosters;

use serde_json::{Value, json};

use crate::server::Server;
use crate::workspace::Workspace;

const RIGHT: &str = "print(sum(map(int, input().split())))";
const SAMPLE_ONLY: &str = "print(3)";

const SUM: &str = r#"title = "A + B"
[input]
layout = ["a b"]
values = [{ name = "a", type = "int", range = "0..=1000" }, { name = "b", type = "int", range = "0..=1000" }]
"#;

fn add_sum(workspace: &Workspace, id: &str) {
    workspace
        .problem(id, SUM, &[("1 2\n", "3\n"), ("400 500\n", "900\n")])
        .write(format!("problems/{id}/reference.py"), RIGHT)
        .write(format!("problems/{id}/statement.md"), "Add $a$ and *b*.")
        .write(format!("problems/{id}/editorial.md"), "Use `+`.");
}

fn with_sum() -> Workspace {
    let workspace = Workspace::new();
    add_sum(&workspace, "sum");
    workspace
}

fn program(problem: &str, source: &str) -> Value {
    json!({ "problem": problem, "language": "python", "source": source })
}

fn on_input(problem: &str, source: &str, input: &str) -> Value {
    json!({ "problem": problem, "language": "python", "source": source, "input": input })
}

/// This field of each item in a list.
fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn a_problem_is_read_failed_and_solved() {
    let workspace = with_sum();
    let server = Server::start(&workspace, &[]);
    let me = server.client();
    let mut page = me.get("/api/problems/sum").expect(200);
    let languages = page["languages"].take();
    assert!(column(&languages, "id").as_array().unwrap().contains(&json!("python")));
    let expected = json!({
        "id": "sum", "title": "A + B", "assignment": null, "open": true, "deadline": null,
        "status": "new", "score": null, "max_score": 100, "attempts": 0,
        "statement_html": "<p>Add <math><mi>a</mi></math> and <em>b</em>.</p>\n", "statement_pdf": null,
        "kind": "stdio", "parameters": [], "time_limit_ms": 2000, "memory_limit_kib": 262144, "languages": null,
        "samples": [{ "name": "sample/01", "input": "1 2\n", "answer": "3\n" }],
        "can": { "own_input": true, "reference": true, "search": true, "editorial": false }, "has_editorial": true,
        "mark": null, "marks": [], "rules": [],
    });
    assert_eq!(page, expected);

    let wrong = me.judged("sum", "python", "print(4)");
    let rows = json!([
        { "side": "expected", "line": 1, "before": "", "after": "3" },
        { "side": "output", "line": 1, "before": "", "after": "4" },
    ]);
    assert_eq!((&wrong["verdict"], &wrong["cases"][0]["difference"]["rows"]), (&json!("WA"), &rows));
    assert_eq!(me.get("/api/submissions/1").expect(200), wrong);
    me.get("/api/problems/sum/editorial").expect(403);

    let run = me.finished(&me.start("runs", on_input("sum", "print(4)", "5 6")));
    assert_eq!(json!([run["verdict"], run["trial"]["output"], run["trial"]["expected"]]), json!(["WA", "4\n", "11\n"]));
    let invalid = me.finished(&me.start("runs", on_input("sum", RIGHT, "5 6000")));
    assert_eq!(json!([invalid["verdict"], invalid["trial"]["valid"]]), json!([null, false]));
    let samples = me.finished(&me.start("runs", program("sum", SAMPLE_ONLY)));
    assert_eq!(json!([samples["verdict"], column(&samples["cases"], "name")]), json!(["AC", ["sample/01"]]));
    let search = me.finished(&me.start("searches", program("sum", SAMPLE_ONLY)));
    assert_eq!(search["counterexample"]["input"], "0 0\n");
    me.get(&format!("/api/submissions/{}", search["id"])).expect(404);

    // It has every field of the object that `judge run` prints.
    let right = me.judged("sum", "python", RIGHT);
    let printed = workspace.write("sum.py", RIGHT).run(&["sum.py"]).submission("sum.py");
    for (name, value) in printed.as_object().unwrap().iter().filter(|(name, _)| *name != "cases") {
        assert_eq!(&right[name], value, "{name}");
    }
    assert_eq!(me.get("/api/problems/sum/editorial").expect(200)["editorial_html"], "<p>Use <code>+</code>.</p>\n");
    let entry = &me.get("/api/problems").expect(200)["problems"][0];
    assert_eq!(json!([entry["status"], entry["score"], entry["attempts"]]), json!(["solved", 100, 2]));
    let first = me.get("/api/submissions?problem=sum&limit=1").expect(200);
    let second = me.get(&format!("/api/submissions?limit=1&before={}", first["next"])).expect(200);
    let verdicts = [&first, &second].map(|page| column(&page["submissions"], "verdict"));
    assert_eq!(json!([verdicts, second["next"]]), json!([[["AC"], ["WA"]], null]));
}

#[test]
fn cases_arrive_live_and_an_edited_problem_is_rejudged() {
    let workspace = with_sum();
    let server = Server::start(&workspace, &[]);
    let me = server.client();
    let slow = "import time\na, b = map(int, input().split())\ntime.sleep(a // 400)\nprint(a + b)";
    // The comment keeps it from the cache.
    let task = me.start("submissions", program("sum", &format!("{slow} # {}", workspace.path("").display())));
    let seen: Vec<Value> =
        me.events(&task).map(|event| json!([event["verdict"], column(&event["cases"], "verdict")])).collect();
    assert!(seen.contains(&json!([null, ["AC"]])), "{seen:?}");
    assert_eq!(seen.last(), Some(&json!(["AC", ["AC", "AC"]])));

    workspace.write("problems/sum/tests/sample/01.ans", "4\n");
    add_sum(&workspace, "later");
    assert_eq!(column(&me.get("/api/problems").expect(200)["problems"], "id"), json!(["later", "sum"]));
    assert_eq!(me.post("/api/rejudge", json!({ "problem": "sum" })).expect(200)["queued"], 1);
    assert_eq!(me.finished(&task)["verdict"], "WA");
    let cells = json!([null, { "status": "tried", "score": 0, "attempts": 1 }]);
    assert_eq!(me.get("/api/class").expect(200)["students"][0]["cells"], cells);
}

#[test]
fn a_stop_is_clean_and_what_was_acknowledged_is_judged_after_it() {
    let workspace = with_sum();
    let server = Server::start(&workspace, &["--jobs", "0"]);
    let keyed = server.client().with("idempotency-key", "one");
    let task = keyed.start("submissions", program("sum", RIGHT));
    assert_eq!(keyed.start("submissions", program("sum", RIGHT)), task);
    keyed.post("/api/submissions", program("sum", SAMPLE_ONLY)).expect(409);
    assert_eq!(keyed.get("/api/health").expect(200)["queued"], 1);
    let mut events = keyed.events(&task);
    assert_eq!(events.next().map(|event| json!([event["state"], event["verdict"]])), Some(json!(["queued", null])));
    let second = workspace.judge(&["serve", "--listen", "0"]).expect_code(2);
    assert!(second.stderr.contains("another `judge serve`"), "{}", second.stderr);

    assert_eq!(server.stop().code(), Some(0));
    assert_eq!(events.next(), None);
    assert_eq!(Server::start(&workspace, &[]).client().finished(&task)["verdict"], "AC");
}

#[test]
fn packages_are_served_with_their_statements() {
    let workspace = Workspace::new();
    workspace
        .write("problems/kattis/problem.yaml", "name: Double\n")
        .write("problems/kattis/data/sample/1.in", "\u{feff}1\r\n")
        .write("problems/kattis/data/sample/1.ans", "2\n")
        .write("problems/kattis/data/secret/1.in", "2\n")
        .write("problems/kattis/data/secret/1.ans", "4\n")
        .write("problems/kattis/problem_statement/problem.de.tex", "Verdopple.")
        .write(
            "problems/kattis/problem_statement/problem.en.tex",
            "\\emph{Double} it. % shift\n\\includegraphics{plot}",
        )
        .write("problems/kattis/problem_statement/plot.png", "picture")
        .write("problems/kattis/problem.pdf", "%PDF")
        .write("problems/broken/problem.toml", "titel = 1");
    let server = Server::start(&workspace, &["--jobs", "0"]);
    let me = server.client();
    let page = me.get("/api/problems/kattis").expect(200);
    let html = "<p><em>Double</em> it.</p>\n<p><img src=\"api/problems/kattis/files/plot.png\" alt=\"Picture\"></p>\n";
    assert_eq!(page["statement_html"].as_str().unwrap().replace("&#x2f;", "/"), html);
    assert_eq!(page["samples"][0]["input"], "1\n");
    assert_eq!(me.get("/api/problems/kattis/files/plot.png").text, "picture");
    assert_eq!(
        me.get(&format!("/{}", page["statement_pdf"].as_str().unwrap())).header("content-type"),
        "application/pdf"
    );
    let list = me.get("/api/problems").expect(200);
    assert_eq!(column(&list["problems"], "id"), json!(["kattis"]));
    assert!(list["faults"][0].as_str().unwrap().contains("did you mean `title`?"), "{list}");
}
