//! What an assignment opens and withholds, and its gradebook.

use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::{RIGHT, SAMPLE_ONLY, add_sum, column, on_input, program, with_sum};
use crate::server::{Client, Server, accounts};
use crate::workspace::Workspace;

/// A server with `sum` and `free`, and the clients of Ann, Bo and their teacher.
pub fn class() -> (Workspace, Server, [Client; 3]) {
    let workspace = with_sum();
    add_sum(&workspace, "free");
    workspace.write("class.csv", "name,login\nAnn Lee,ann\nBo,bo\n");
    let people = [accounts(&workspace, &["import", "class.csv"]), accounts(&workspace, &["teacher", "prof"])].concat();
    let server = Server::start(&workspace, &[]);
    let clients = [0, 1, 2].map(|index| server.log_in(&people[index].0, &people[index].1));
    (workspace, server, clients)
}

/// An assignment of `sum`, whose deadline was this many hours ago.
pub fn due(hours: i64, more: &str) -> String {
    format!("problems = ['sum']\ndeadline = {:.0}\n{more}", Timestamp::now() - SignedDuration::from_hours(hours))
}

#[test]
fn problems_appear_when_it_opens_and_answers_when_it_closes() {
    let (workspace, _server, [ann, _, prof]) = class();
    let solved = format!("/api/submissions/{}", ann.judged("sum", "python", RIGHT)["id"]);
    workspace
        .write("assignments/more.csv", "student,extension,reason\nbo,2 days,illness\n")
        .write("assignments/typo.csv", "student,extension,reason\nnobody,1 hour,illness\n");
    // The status of the editorial tells the stage: 404 before it opens, 403 until it closes.
    for (text, status, free_status) in [
        (due(-48, "opens = 2999-01-01T00:00:00Z").replace("deadline", "#"), 404, 200),
        (due(-1, ""), 403, 200),
        ("problems = ['sum']".into(), 403, 200),
        (due(1, ""), 200, 200),
        (due(1, "adjustments = 'more.csv'"), 403, 200),
        (due(49, "adjustments = 'more.csv'"), 200, 200),
        (due(49, "adjustments = 'typo.csv'"), 403, 200),
        (due(23, "late_penalty = '50% per day'"), 403, 200),
        (due(25, "late_penalty = '50% per day'"), 200, 200),
        (due(9000, "late_penalty = '50%'"), 403, 200),
        (due(900_000, "late_penalty = '50%'\ncloses = 2000-01-01T00:00:00Z"), 200, 200),
        (due(1, "opns = 1"), 404, 404),
        (due(1, "overlay = '.'"), 404, 404),
        ("problems = ['sun']".into(), 404, 404),
    ] {
        workspace.write("assignments/week-1.toml", &text);
        let statuses = ["sum/editorial", "free"].map(|path| ann.get(&format!("/api/problems/{path}")).status);
        assert_eq!(statuses, [status, free_status], "{text}");
        assert_eq!(ann.get(&solved).status == 404, status == 404, "{text}");
        assert_eq!(ann.get("/api/problems").expect(200)["faults"], json!([]));
        let faults = prof.get("/api/problems").expect(200)["faults"].as_array().unwrap().len();
        assert_eq!(faults > 0, free_status == 404 || text.contains("typo"), "{text}");
        prof.get("/api/problems/sum/editorial").expect(200);
    }

    std::fs::remove_dir_all(workspace.path("assignments")).unwrap();
    workspace.write("week-2.toml", due(-1, "languages = ['python']")).write("rustfmt.toml", "max_width = 120");
    let page = ann.get("/api/problems/sum").expect(200);
    assert_eq!(page["can"], json!({ "own_input": true, "reference": false, "search": false, "editorial": false }));
    assert_eq!(json!([page["assignment"], column(&page["languages"], "id")]), json!(["week-2", ["python"]]));
    ann.post("/api/submissions", json!({ "problem": "sum", "language": "c", "source": "" })).expect(400);
    ann.post("/api/searches", program("sum", SAMPLE_ONLY)).expect(403);
    let run = ann.finished(&ann.start("runs", on_input("sum", SAMPLE_ONLY, "5 6")));
    assert_eq!(
        json!([run["verdict"], run["message"], run["trial"]["output"], run["trial"]["expected"]]),
        json!([null, "", "3\n", null])
    );
    workspace.write("week-3.toml", due(-1, "languages = ['c']"));
    assert_eq!(column(&ann.get("/api/problems/sum").expect(200)["languages"], "id"), json!(["c", "python"]));
    workspace.write("week-5.toml", "problems = ['free']\nopens = 2999-01-01T00:00:00Z").write("assignment-4.toml", "");
    ann.get("/api/problems/free").expect(404);
    assert!(prof.get("/api/problems").text.contains("so list this one's `problems`"));
}

#[test]
fn endless_programs_hold_up_nobody() {
    let (workspace, _server, [ann, bo, _]) = class();
    let cases: Vec<_> = (0..200).map(|number| (format!("{number} 0\n"), format!("{number}\n"))).collect();
    let cases: Vec<_> = cases.iter().map(|(input, answer)| (input.as_str(), answer.as_str())).collect();
    workspace.problem("long", "time_limit = '0.02s'\n[[groups]]\nname = 'secret'\npoints = 9\nper_case = true", &cases);
    let start = |source: String| ann.start("submissions", program("long", &source));
    let sleepers = [1, 2, 3].map(|number| start(format!("import time\ntime.sleep(100 * {number})")));
    assert_eq!(bo.judged("sum", "python", RIGHT)["verdict"], "AC");
    assert!(sleepers.iter().all(|task| ann.get(task).expect(200)["verdict"].is_null()));
}

#[test]
fn a_postponed_submission_gets_its_whole_score() {
    let (workspace, _server, [ann, ..]) = class();
    let cases = ["1 0\n", "2 0\n", "3 0\n", "4 0\n", "5 0\n", "6 0\n", "7 0\n"].map(|input| (input, "0\n"));
    workspace.problem("long", "time_limit = '0.05s'", &[&cases[..], &[("0 0\n", "0\n")]].concat());
    workspace.write("assignment.toml", "problems = ['long']");
    let source = format!("import time # {:?}\ntime.sleep(100 * int(input()[0]))\nprint(0)", getrandom::u64());
    let judged = ann.judged("long", "python", &source);
    assert_eq!(json!([judged["verdict"], judged["score"]]), json!(["TLE", 12.5]));
}

#[test]
fn the_gradebook_keeps_the_rules_of_the_assignment() {
    let (workspace, _server, [ann, bo, prof]) = class();
    workspace.write("assignments/week 1/assignment.toml", due(-1, ""));
    for (student, source) in [(&ann, RIGHT), (&ann, SAMPLE_ONLY), (&bo, SAMPLE_ONLY), (&bo, RIGHT), (&prof, RIGHT)] {
        student.judged("sum", "python", source);
    }
    workspace.write(
        "assignments/week 1/more.csv",
        "student,extension,mark,reason\nAnn Lee,,7.5,seen in class\nbo,3 days,,illness\n",
    );
    workspace.write("assignments/week 1/times.csv", "student,submitted\nbo,2001-01-01T00:00:00Z\n");
    for (text, marks) in [
        (due(-1, ""), "Ann Lee,50,50\r\nBo,100,100"),
        (due(-1, "attempts = 'first'\nweights = { sum = 10 }"), "Ann Lee,10,10\r\nBo,5,5"),
        (due(-1, "languages = ['c']"), "Ann Lee,0,0\r\nBo,0,0"),
        (due(25, "attempts = 'best'\nlate_penalty = '10% per day'"), "Ann Lee,80,80\r\nBo,80,80"),
        (due(25, ""), "Ann Lee,0,0\r\nBo,0,0"),
        (
            due(25, "adjustments = 'times.csv'\nlate_penalty = '100%'\ncloses = 2999-01-01T00:00:00Z"),
            "Ann Lee,0,0\r\nBo,100,100",
        ),
        (due(25, "adjustments = 'more.csv'"), "Ann Lee,7.5,7.5\r\nBo,100,100"),
    ] {
        workspace.write("assignments/week 1/assignment.toml", &text);
        let sheet = prof.get("/api/gradebook?assignment=week%201");
        assert_eq!(sheet.text, format!("\u{feff}student,sum,total\r\n{marks}\r\n"), "{text}");
        let own = ann.get("/api/problems/sum").expect(200)["mark"].take();
        assert!(marks.starts_with(&format!("Ann Lee,{},", own["score"])), "{text}: {own}");
        assert_eq!(ann.get("/api/problems").expect(200)["problems"][1]["mark"], own);
        assert_eq!(sheet.header("content-disposition"), "attachment; filename=\"gradebook-week-1.csv\"");
    }
    let deadline = |student: &Client| {
        student.get("/api/problems/sum").expect(200)["deadline"].as_str().unwrap().parse::<Timestamp>().unwrap()
    };
    assert_eq!(deadline(&bo).duration_since(deadline(&ann)), SignedDuration::from_hours(72));
    assert!(prof.get("/api/gradebook?assignment=week%201&format=canvas").text.ends_with("Bo,,,bo,,100\r\n"));
    assert_eq!(
        prof.get("/api/gradebook").text,
        "\u{feff}student,free,sum,total\r\nAnn Lee,0,100,100\r\nBo,0,100,100\r\n"
    );

    let mut grid = prof.get("/api/class?assignment=week%201&offset=1").expect(200);
    assert_eq!(grid["students"][0]["marks"].take()[0]["score"], 100);
    let row = json!({ "marks": null, "login": "bo", "name": "Bo", "solved": 1, "cells": [{ "status": "solved", "score": 100, "attempts": 2 }] });
    assert_eq!(json!([grid["total"], grid["students"]]), json!([2, [row]]));
    let history =
        |query: &str| column(&prof.get(&format!("/api/submissions?{query}")).expect(200)["submissions"], "student");
    assert_eq!(history("everyone=true"), json!(["prof", "bo", "bo", "ann", "ann"]));
    assert_eq!(history("student=ann&problem=sum"), json!(["ann", "ann"]));
}

#[test]
fn practice_neither_makes_a_mark_nor_takes_one_away() {
    let (workspace, _server, [ann, _, prof]) = class();
    let mark = |rules: &str| {
        workspace.write("assignment.toml", format!("problems = ['sum']\n{rules}"));
        let sheet = prof.get("/api/gradebook?assignment=assignment");
        sheet.text.lines().nth(1).map_or(sheet.status.to_string(), Into::into)
    };
    let early = ann.judged("sum", "python", SAMPLE_ONLY);
    assert_eq!(mark(""), "409");
    let between = Timestamp::now() + SignedDuration::from_millis(2);
    assert_eq!(mark(&format!("opens = {between}")), "Ann Lee,0,0");
    prof.post("/api/rejudge", json!({ "problem": "sum" })).expect(200);
    ann.finished(&format!("/api/submissions/{}", early["id"]));
    assert_eq!(mark(""), "Ann Lee,50,50");

    ann.judged("sum", "python", RIGHT);
    assert_eq!(mark(&format!("opens = {between}\nattempts = 'first'")), "Ann Lee,100,100");
    assert_eq!(
        mark(&format!("deadline = {between}\nlate_penalty = '100%'\ncloses = 2999-01-01T00:00:00Z")),
        "Ann Lee,50,50"
    );
    workspace.write("problems/sum/tests/secret/09.in", "1 1\n").write("problems/sum/tests/secret/09.ans", "2\n");
    ann.judged("sum", "python", RIGHT);
    assert_eq!(mark(""), "409");
}

#[test]
fn an_overlay_lies_beside_each_submission() {
    let (workspace, _server, [ann, _, prof]) = class();
    workspace
        .write("assignment.toml", "overlay = 'given'")
        .write("given/reading.py", "pair = lambda: map(int, input().split())");
    let verdict = |problem, source| ann.judged(problem, "python", source)["verdict"].take();
    assert_eq!(verdict("free", "import reading\nprint(sum(reading.pair()))"), "AC");
    let driver = "from reading import pair\nfrom solution import add\nprint(add(*pair()))";
    workspace.write("given/sum/main.py", driver);
    assert_eq!([verdict("sum", "add = int.__add__"), verdict("sum", "add = max")], ["AC", "WA"]);
    workspace.write("given/sum/main.py", driver.replace("solution", "mine"));
    assert_eq!(verdict("sum", "add = int.__add__"), "AC");
    workspace.write("given/sum/main.py", "print(3)");
    assert_eq!(verdict("sum", "add = int.__add__"), "JE");

    workspace.write("assignment.toml", "overlay = 'given'\nproblems = ['sum']");
    workspace.write("assignment-2.toml", "problems = ['sum']");
    assert!(prof.get("/api/problems").text.contains("with a different overlay"));
}
