//! No route gives a student what is not theirs, and what people and programs write stays text.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{column, on_input, program};
use crate::server::{Client, Reply, Server, accounts};
use crate::workspace::{REPOSITORY, Workspace};

/// It is in everything that Bo must not see.
const SECRET: &str = "CLASSIFIED";

const SOLUTION: &str = "print(len(input()))";

const PICTURES: [&str; 13] = [
    "tests/secret/01.in",
    "tests/secret/01.png",
    "reference.py",
    "editorial.md",
    "editorial.png",
    "solutions/accepted/a.py",
    "input.png",
    "linked/01.png",
    "outside.png",
    "../exam/plot.png",
    "..%2fexam%2fplot.png",
    "../../.judge/site.sqlite3",
    "statement.pdf",
];

/// `free` is for practice, `homework` is open, and `exam` is not.
fn course() -> Workspace {
    let workspace = Workspace::new();
    for id in ["free", "homework", "exam"] {
        let own = |name: &str| format!("problems/{id}/{name}");
        let public = if id == "exam" { SECRET } else { "plain" };
        let statement: String = PICTURES.map(|name| format!("![]({name})")).concat().replace("![](editorial.png)", "");
        workspace
            .problem(id, &format!("title = '{public}' # {SECRET}"), &[(public, "5"), (SECRET, "10"), ("other", SECRET)])
            .write(own("statement.md"), format!("{public} ![](plot.png) {statement}"))
            .write(own("plot.png"), public)
            .write(own("editorial.md"), format!("{SECRET} ![](editorial.png)"))
            .write(own("reference.py"), format!("print('{SECRET}')"))
            .write(own("generator.py"), "print('drawn')");
        for name in ["editorial.png", "tests/secret/01.png", "solutions/accepted/a.py"] {
            workspace.write(own(name), SECRET);
        }
        let links = [
            ("input.png", "tests/secret/01.in"),
            ("statement.pdf", "editorial.md"),
            ("linked", "tests/secret"),
            ("outside.png", "../../outside.png"),
        ];
        links.into_iter().for_each(|(name, target)| symlink(target, workspace.path(own(name))).unwrap());
    }
    workspace
        .write("problems/free/reference.py", format!("{SOLUTION} # {SECRET}"))
        .write("problems/free/generator.py", "print('ab')")
        .write("outside.png", SECRET)
        .write("assignments/homework.toml", "problems = ['homework']\ndeadline = 2999-01-01T00:00:00Z")
        .write(
            "assignments/exam.toml",
            format!("title = '{SECRET}'\nproblems = ['exam']\nopens = 2999-01-01T00:00:00Z"),
        )
        .write("class.csv", format!("name,login\n{SECRET},ann\nBo,bo\n"));
    workspace
}

/// Every path in the router's source, so that a new route is walked too.
fn routes() -> BTreeSet<String> {
    let source = std::fs::read_to_string(format!("{REPOSITORY}/src/site/serve/api/mod.rs")).unwrap();
    let source: String = source.split_whitespace().collect();
    let after = |call| source.split(call).skip(1).map(|rest| rest.split('"').next().unwrap().trim_end_matches('/'));
    let nested = after(".nest(\"").flat_map(|shelf| after(".route(\"").map(move |path| format!("{shelf}{path}")));
    let nested = nested.filter(|path| path.matches('/').count() == 1 || path.split('/').nth(2) == Some("{id}"));
    let plain = after(".route(\"").filter(|path| !path.is_empty() && !path.starts_with("/{")).map(String::from);
    plain.chain(nested).map(|path| format!("/api{path}")).collect()
}

#[track_caller]
fn assert_discreet(what: &str, text: &str, workspace: &Workspace) {
    assert!(!text.contains(SECRET), "{what} gave away {text}");
    for folder in [workspace.beside(""), workspace.cache().to_owned()] {
        assert!(!text.contains(folder.to_str().unwrap()), "{what} named a path: {text}");
    }
}

#[test]
fn no_route_gives_away_hidden_cases_answers_or_the_work_of_others() {
    let workspace = course();
    let people = [accounts(&workspace, &["import", "class.csv"]), accounts(&workspace, &["teacher", "prof"])].concat();
    let server = Server::start(&workspace, &["--rate", "10000"]);
    let [ann, bo, prof] = [0, 1, 2].map(|index| server.log_in(&people[index].0, &people[index].1));
    let private = format!("print('{SECRET}')");
    let theirs = ["submissions", "runs", "searches"].map(|shelf| ann.start(shelf, program("free", &private)));
    for task in &theirs {
        assert_eq!([&ann.finished(task)["source"], &prof.get(task).expect(200)["source"]], [&json!(private); 2]);
    }

    // Each passes the sample, and then tries to carry a hidden input out.
    let past_sample =
        |act: &str| format!("import sys\nline = input()\nif line == 'plain':\n    print(5)\nelse:\n    {act}");
    let mut tasks = Vec::new();
    for (act, verdict) in [
        ("print(line); print(line, file=sys.stderr)", "WA"),
        ("raise ValueError(line)", "RE"),
        ("sys.exit(line)", "RE"),
        ("sys.exit(ord(line[0]))", "RE"),
        ("print(len(line))", "WA"),
    ] {
        for problem in ["free", "homework"] {
            let task = bo.start("submissions", program(problem, &past_sample(act)));
            let events: Vec<Value> = bo.events(&task).collect();
            assert_discreet(act, &json!(events).to_string(), &workspace);
            let result = bo.get(&task).expect(200);
            assert_eq!(json!([result["verdict"], result["message"]]), json!([verdict, ""]), "{result}");
            for case in &result["cases"].as_array().unwrap()[1..] {
                let bare = json!({ "name": case["name"], "verdict": case["verdict"], "cpu_ms": 0.0, "wall_ms": 0.0, "memory_kib": 0, "cached": false, "message": "" });
                assert_eq!(case, &bare);
            }
            tasks.push(task);
        }
    }
    let hidden = workspace.path("problems/free/tests/secret/01.in");
    let includes = "#include \"problems/free/tests/secret/01.in\"";
    let echo = past_sample("print(line)");
    let others = [
        bo.start("submissions", json!({ "problem": "free", "language": "c", "source": includes })),
        bo.start("runs", program("free", "import reference")),
        bo.start("runs", program("homework", &echo)),
        bo.start("runs", on_input("homework", &echo, "mine")),
        bo.start("searches", program("free", &echo)),
    ];
    let verdicts = others.each_ref().map(|task| bo.finished(task)["verdict"].clone());
    assert_eq!(json!(verdicts), json!(["CE", "RE", "AC", null, "WA"]));
    let opened = prof.finished(&prof.start("runs", program("free", &format!("print(open({hidden:?}).read())"))));
    assert!(opened["verdict"] == "RE" && !opened.to_string().contains(SECRET), "{opened}");

    let newest = opened["id"].as_u64().unwrap();
    let ids: Vec<String> = (1..=newest).map(|id| id.to_string()).collect();
    let problems = ["free", "homework", "exam", "..%2fproblems%2fexam"].map(String::from);
    let mut paths = BTreeSet::new();
    for route in routes() {
        let fillers = if route.starts_with("/api/problems") { &problems[..] } else { &ids };
        let names = || PICTURES.into_iter().chain(["plot.png"]);
        paths.extend(
            fillers.iter().flat_map(|id| names().map(|name| route.replace("{id}", id).replace("{*name}", name))),
        );
    }
    assert!(paths.contains("/api/searches/3/events") && paths.contains("/api/accounts/reset"));
    let queries = ["student=ann", "everyone=true", "student=bo&everyone=true", "problem=exam", "before=2"];
    paths.extend(queries.map(|query| format!("/api/submissions?{query}")));
    paths.extend(["/.judge/site.sqlite3", "/problems/free/reference.py", "/../class.csv"].map(String::from));
    let body = json!({ "problem": "exam", "language": "python", "source": "", "login": "ann", "roster": "name\nCy" })
        .to_string();
    let (stranger, mut open_to_all) = (server.client(), Vec::new());
    for path in &paths {
        let ask = |client: &Client| {
            [None, Some(&*body)]
                .map(|body| client.try_send(if body.is_some() { "POST" } else { "GET" }, path, body).unwrap())
        };
        let ([read, written], [anonymous, posted]) = (ask(&bo), ask(&stranger));
        assert!(written.status >= 400 && posted.status >= 400, "{path} took a write");
        open_to_all.extend((anonymous.status == 200).then_some(path));
        for Reply { headers, text, .. } in [read, written, anonymous, posted] {
            assert_discreet(path, &format!("{headers:?} {text}"), &workspace);
        }
    }
    assert_eq!(open_to_all, ["/api/health", "/api/session"]);
    assert_eq!(bo.get("/api/problems/free/files/plot.png").text, "plain");
    assert_eq!(prof.get("/api/problems/free/files/editorial.png").text, SECRET);
    assert_eq!(
        column(&bo.get("/api/submissions").expect(200)["submissions"], "student"),
        json!(vec!["bo"; tasks.len() + 1])
    );

    let answer = |path: &str| bo.get(path).expect(404);
    assert_eq!(answer(&theirs[0]), answer("/api/submissions/999"));
    assert_eq!(answer(&format!("{}/events", theirs[1])), answer("/api/runs/999/events"));
    for part in ["", "/editorial", "/files/plot.png"] {
        assert_eq!(answer(&format!("/api/problems/exam{part}")), answer(&format!("/api/problems/absent{part}")));
    }
    let submit = |problem| bo.post("/api/submissions", program(problem, "")).expect(404);
    assert_eq!(submit("exam"), submit("absent"));
}

#[test]
fn a_broken_checker_is_explained_only_to_the_teacher() {
    let workspace = course();
    workspace.write("problems/free/checker.py", format!("raise ValueError('{SECRET}')"));
    let people = [accounts(&workspace, &["import", "class.csv"]), accounts(&workspace, &["teacher", "prof"])].concat();
    let server = Server::start(&workspace, &[]);
    let [bo, prof] = [1, 2].map(|index| server.log_in(&people[index].0, &people[index].1));
    for (shelf, body) in [("submissions", program("free", "print(1)")), ("runs", on_input("free", "print(1)", "ab"))] {
        let task = bo.start(shelf, body);
        let result = bo.finished(&task);
        assert_eq!(result["verdict"], "JE");
        assert_discreet(shelf, &result.to_string(), &workspace);
        assert!(prof.get(&task).expect(200)["message"].as_str().unwrap().contains(SECRET));
    }
}

#[test]
fn markup_stays_text() {
    const MARKUP: &str = "</textarea><script>alert(1)</script><img src=x onerror=alert(1)>";
    let workspace = Workspace::new();
    let markdown = format!("{MARKUP}\n\n[a](javascript:alert(1)) ![](plot.svg) $\\text{{{MARKUP}}}$");
    workspace
        .problem("sum", &format!("title = '{MARKUP}'"), &[(MARKUP, "3")])
        .write("problems/sum/statement.md", &markdown)
        .write("problems/sum/editorial.md", &markdown)
        .write("problems/sum/plot.svg", "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>")
        .write("class.csv", format!("name,login\n={MARKUP},ann\n"));
    let people = [accounts(&workspace, &["import", "class.csv"]), accounts(&workspace, &["teacher", "prof"])].concat();
    let server = Server::start(&workspace, &[]);
    let [ann, prof] = [0, 1].map(|index| server.log_in(&people[index].0, &people[index].1));

    // A line feed in a result must not start a field of the event stream, either.
    let source = format!("import sys\nsys.stdout.buffer.write(b'{MARKUP}\\0\\xff\\n\\ndata: 1\\n')\n");
    let result = ann.judged("sum", "python", &source);
    assert_eq!(json!([result["source"], result["name"]]), json!([source, format!("={MARKUP}")]));
    assert!(result["cases"][0]["difference"]["actual"]["text"].as_str().unwrap().starts_with(MARKUP), "{result}");
    assert_eq!(ann.judged("sum", "python", "#\0")["source"], "#\0");
    for path in ["problems", "problems/sum", "submissions?student=ann", "submissions/1", "class", "accounts"] {
        let reply = prof.get(&format!("/api/{path}"));
        assert!(reply.text.contains(MARKUP), "{path}");
        assert_eq!(
            [reply.header("content-type"), reply.header("x-content-type-options")],
            ["application/json", "nosniff"]
        );
    }
    for (path, field) in [("sum", "statement_html"), ("sum/editorial", "editorial_html")] {
        let html = prof.get(&format!("/api/problems/{path}")).expect(200)[field].take();
        let page = scraper::Html::parse_fragment(html.as_str().unwrap());
        for element in page.tree.values().filter_map(|node| node.as_element()) {
            let is_active =
                element.attrs().any(|(name, value)| name.starts_with("on") || value.starts_with("javascript:"));
            assert!(element.name() != "script" && !is_active, "{html}");
        }
    }
    let picture = ann.get("/api/problems/sum/files/plot.svg");
    assert!(picture.status == 200 && picture.header("content-security-policy").ends_with("; sandbox"));
    assert!(prof.get("/api/gradebook").text.contains(&format!("\r\n'={MARKUP},0,0\r\n")));
}
