//! Each kind of task, on a worker that shares no disk with the server.

use judge::internals::{Kind, View};
use serde_json::{Value, json};

use super::{Desk, Worker, count, program};
use crate::postgres::Postgres;
use crate::workspace::Workspace;

const DESCRIBED: &str = "[input]\nvalues = [{ name = 'a', type = 'int', range = '0..=9' }, \
                         { name = 'b', type = 'int', range = '0..=9' }]\nlayout = ['a b']\n";

#[test]
fn a_worker_with_no_shared_disk_does_every_kind_of_task() {
    let (postgres, workspace) = (Postgres::start(), Workspace::new().with_own_cache());
    let right = program("", "a + b");
    workspace.write("judge.toml", "[languages.c]\nflags = ['-DPLUS=+']\n").write("shared/reference.c", &right);
    workspace.problem("sum", DESCRIBED, &[("1 2\n", "3\n"), ("7  8\r\n", "15\n")]);
    std::os::unix::fs::symlink("../../shared/reference.c", workspace.path("problems/sum/reference.c")).unwrap();
    workspace.problem("broken", "", &[("1 2\n", "3\n")]).write("problems/broken/checker.c", "no C");
    // Its generator can make only the hidden case.
    workspace
        .problem("fixed", "", &[("1 2\n", "3\n"), ("7  8\r\n", "15\n")])
        .write("problems/fixed/reference.c", &right);
    workspace.write("problems/fixed/generator.c", "#include <stdio.h>\nint main(void) { puts(\"7 8\"); }");
    let desk = Desk::new(postgres.fresh(), &workspace);

    let leaky = program("if (a == 7) fprintf(stderr, \"leak %ld\", b)", "a == 7 ? 0 : a + b");
    let noisy = program("fwrite(\"\\0\\xff\", 1, 2, stdout)", "a");
    let tasks = [
        (Kind::Submission, "sum", format!("// judge: expect WA\n{}", program("", "a PLUS b")), ""),
        (Kind::Submission, "sum", leaky.clone(), ""),
        (Kind::Submission, "sum", noisy, ""),
        (Kind::Submission, "sum", "#include \"reference.c\"".into(), ""),
        (Kind::Samples, "sum", leaky.clone(), ""),
        (Kind::Comparison, "sum", leaky.clone(), "\u{feff}7 1"),
        (Kind::Run, "sum", leaky.clone(), "7 1\r\n"),
        (Kind::Comparison, "sum", leaky.clone(), "7 10"),
        (Kind::Search, "sum", leaky.clone(), ""),
        (Kind::Search, "fixed", leaky, ""),
        (Kind::Submission, "broken", right.clone(), ""),
    ];
    let ids = tasks.map(|(kind, problem, source, input)| desk.ask(kind, problem, &source, input));

    let chunks = || count(&desk.database, "SELECT COUNT(*) FROM chunks");
    let (snapshot, before) = (desk.publish("sum"), chunks());
    workspace.write("problems/sum/statement.md", "Add them.");
    assert_eq!(desk.publish("sum"), snapshot);
    workspace.write("problems/sum/tests/secret/01.ans", "16\n");
    let edited = desk.ask(Kind::Submission, "sum", &right, "");
    assert_eq!(chunks(), before + 2, "more than the changed file and the list was sent");

    std::fs::remove_dir_all(workspace.path("")).unwrap();
    let mut command = Worker::command(&workspace, &postgres.url(), &["--lease", "1s"]);
    let _worker = Worker(command.stderr(std::process::Stdio::null()).spawn().unwrap());
    let results = ids.map(|id| desk.result(id, View::Redacted));
    let verdicts = json!(["AC", "WA", "WA", "CE", "AC", "WA", null, null, "WA", null, "JE"]);
    assert_eq!(Value::from_iter(results.iter().map(|result| result["verdict"].clone())), verdicts, "{results:#?}");
    assert_eq!(desk.result(edited, View::Redacted)["verdict"], "WA");

    let [declared, hidden, _, unbuilt, samples, compared, alone, invalid, found, withheld, _] = &results;
    assert_eq!((&declared["path"], &declared["as_expected"]), (&json!("sum.c"), &json!(true)));
    assert!(!hidden.to_string().contains("leak") && desk.result(ids[1], View::Whole).to_string().contains("leak 8"));
    assert!(unbuilt["message"].as_str().unwrap().starts_with("sum.c:1"), "{unbuilt}");
    assert_eq!(samples["case_count"], 1);
    let shown = |result: &Value| ["valid", "output", "stderr", "expected"].map(|field| result["trial"][field].clone());
    assert_eq!(json!(shown(compared)), json!([true, "0\n", "leak 1", "8\n"]));
    assert_eq!(json!(shown(alone)), json!([true, "0\n", "leak 1", null]));
    assert_eq!(json!(shown(invalid)), json!([false, "", "", null]));
    assert_eq!((&found["counterexample"]["input"], &withheld["counterexample"]), (&json!("7 0\n"), &Value::Null));
    let wholes = ids.map(|id| desk.result(id, View::Whole));
    assert!(wholes[10]["message"].as_str().unwrap().starts_with("broken/checker.c does not compile"), "{}", wholes[10]);
    assert!(!json!(wholes).to_string().contains(workspace.beside("").to_str().unwrap()));

    // The snapshot is laid out now, and its answer is as good a program text as any.
    let mut laid_out = walkdir::WalkDir::new(workspace.cache()).into_iter().flatten();
    let answer = laid_out.find(|entry| entry.path().ends_with("sum/tests/sample/01.ans")).unwrap();
    let peek = program(&format!("if (fopen({:?}, \"r\")) return 1", answer.path()), "a + b");
    let sneak = program("", &format!("\n#include {:?}\n", answer.path()));
    let judged = [peek, sneak].map(|source| {
        let task = judge::internals::NewTask { snapshot, ..super::new_task(1, source.as_bytes()) };
        desk.result(desk.database.submit(&task, super::ROOMY).unwrap().unwrap(), View::Redacted)["verdict"].clone()
    });
    assert_eq!(judged, ["AC", "CE"]);
}
