//! What the site refuses: other origins and hosts, bad requests, and too much.

use serde_json::json;

use super::{RIGHT, on_input, program, with_sum};
use crate::server::{Server, accounts};

#[test]
fn other_origins_hosts_and_proxies_are_refused_on_every_kind_of_route() {
    let workspace = with_sum();
    let server = Server::start(&workspace, &["--jobs", "0"]);
    let link = [("sec-fetch-site", "cross-site"), ("sec-fetch-mode", "navigate")];
    let table: [(&[(&str, &str)], bool); 14] = [
        (&[], true),
        (&[("host", "localhost:9000"), ("origin", "http://localhost:9000")], true),
        (&[("origin", &server.url), ("sec-fetch-site", "same-origin")], true),
        (&[("host", "other.example")], false),
        (&[("host", "other.example"), ("origin", "http://other.example")], false),
        (&[("host", "localhost.other.example")], false),
        (&[("origin", "http://other.example")], false),
        (&[("origin", "http://127.0.0.1:1")], false),
        (&[("origin", "null")], false),
        (&[("sec-fetch-site", "cross-site")], false),
        (&[("sec-fetch-site", "same-site")], false),
        (&[("x-forwarded-for", "192.0.2.1")], false),
        (&[("forwarded", "for=192.0.2.1")], false),
        (&[("via", "1.1 proxy")], false),
    ];
    let with = |headers: &[(&str, &str)]| {
        headers.iter().fold(server.client(), |client, (name, value)| client.with(name, value))
    };
    for (headers, is_allowed) in table {
        let client = with(headers);
        let replies = [
            client.get("/"),
            client.get("/api/health"),
            client.get("/absent"),
            client.post("/api/runs", program("sum", RIGHT)),
        ];
        assert_eq!(
            replies.each_ref().map(|reply| reply.status),
            if is_allowed { [200, 200, 404, 201] } else { [403; 4] },
            "{headers:?}"
        );
        for reply in replies {
            assert!(reply.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
            assert_eq!([reply.header("x-content-type-options"), reply.header("x-frame-options")], ["nosniff", "DENY"]);
            assert_eq!(reply.header("access-control-allow-origin"), "");
        }
    }
    assert_eq!(["/", "/api/problems"].map(|path| with(&link).get(path).status), [200, 403]);

    // The first account puts the running server behind a login.
    accounts(&workspace, &["teacher", "prof"]);
    server.client().get("/api/problems").expect(401);
    with(&[("x-forwarded-for", "192.0.2.1")]).get("/api/health").expect(200);
}

#[test]
fn a_public_address_demands_accounts() {
    let workspace = with_sum();
    let url = ["--url", "https://judge.example/course", "--jobs", "0"];
    for flags in [&["--listen", "0.0.0.0:0"][..], &url] {
        let refused = workspace.judge(&[&["serve"], flags].concat()).expect_code(2);
        assert!(refused.stderr.contains("judge accounts teacher"), "{}", refused.stderr);
    }
    let (login, password) = accounts(&workspace, &["teacher", "prof"]).remove(0);
    let server = Server::start(&workspace, &url);
    let browser = server.client().with("host", "judge.example").with("origin", "https://judge.example");
    let reply = browser.post("/api/session", json!({ "login": login, "password": password }));
    let (cookie, attributes) = reply.header("set-cookie").split_once("; ").unwrap();
    assert_eq!(attributes, "Path=/course/; Max-Age=1209600; HttpOnly; SameSite=Strict; Secure");
    browser.with("cookie", &format!("other=1; {cookie}")).get("/api/class").expect(200);
    server.client().with("host", "other.example").with("cookie", cookie).get("/api/class").expect(403);
}

#[test]
fn a_bad_request_is_told_why() {
    let workspace = with_sum();
    let server = Server::start(&workspace, &["--jobs", "0"]);
    let me = server.client();
    let large = "x".repeat((256 << 10) + 1);
    for (path, body, status, reason) in [
        ("submissions", "{".into(), 400, "parse"),
        ("submissions", "[".repeat(100_000), 400, "deserialize"),
        ("submissions", json!({ "problem": "sum", "language": "c" }).to_string(), 400, "missing field `source`"),
        (
            "submissions",
            json!({ "problem": "sum", "language": "cobol", "source": "" }).to_string(),
            400,
            "use one of: ",
        ),
        ("submissions", program("../problems/sum", RIGHT).to_string(), 404, "no such problem"),
        ("submissions", program("sum\0", RIGHT).to_string(), 404, "no such problem"),
        ("submissions", on_input("sum", RIGHT, "1 2").to_string(), 400, "only a run"),
        ("submissions", program("sum", &large).to_string(), 413, "source is larger than the limit of 256"),
        ("runs", on_input("sum", RIGHT, &large).to_string(), 413, "input is larger than the limit of 256"),
        ("submissions", program("sum", &large.repeat(80)).to_string(), 413, "body is larger than the limit of 4"),
        ("session", json!({ "login": large, "password": "" }).to_string(), 413, "for a login"),
        ("accounts", json!({ "roster": "name\nAnn" }).to_string(), 409, "judge accounts teacher"),
        ("problems", "{}".into(), 405, "no such method"),
    ] {
        let error = me.try_send("POST", &format!("/api/{path}"), Some(&body)).unwrap().expect(status);
        assert!(error["error"].as_str().unwrap().contains(reason), "{error}");
    }
    me.with("content-type", "text/plain").post("/api/submissions", program("sum", RIGHT)).expect(415);
    me.get("/api/submissions?limit=many").expect(400);
    me.get("/api/submissions/99999999999999999999").expect(404);
    assert_eq!(me.get("/api/health").expect(200)["queued"], 0);
}

#[test]
fn a_flood_is_refused_and_others_are_still_served() {
    let workspace = with_sum();
    let class = accounts(workspace.write("class.csv", "name\nAnn\nBo\n"), &["import", "class.csv"]);
    let server =
        Server::start(&workspace, &["--jobs", "0", "--rate", "4", "--pending-limit", "2", "--queue-limit", "3"]);
    let [ann, bo] = [0, 1].map(|index| server.log_in(&class[index].0, &class[index].1));
    let statuses =
        [&ann, &ann, &ann, &bo, &bo].map(|student| student.post("/api/submissions", program("sum", RIGHT)).status);
    assert_eq!(statuses, [201, 201, 429, 201, 503]);
    let mut posts = (0..100).map(|_| ann.post("/api/runs", program("sum", RIGHT)).expect(429));
    assert!(posts.any(|refusal| refusal["error"] == "you are sending programs too fast; wait a moment"));

    let streams: Vec<_> = (0..16).map(|_| ann.events("/api/submissions/1")).collect();
    ann.get("/api/submissions/1/events").expect(429);
    drop(streams);

    let refused = (0..5000).map(|_| ann.get("/api/session")).find(|reply| reply.status != 200).unwrap();
    assert_eq!((refused.status, refused.header("retry-after")), (429, "1"));
    bo.get("/api/problems").expect(200);
}
