//! `judge bench`: where it stops, and what it says. The fitting is tested on made-up series, in `src/authoring/growth`.

use serde_json::{Value, json};

use crate::stress::total;
use crate::workspace::Workspace;

const SETTINGS: &str = r#"
title = "Total"
time_limit = "200ms"

[function]
name = "total"
returns = "int"
params = [{ name = "nums", type = "int[]", len = "3..=12", range = "0..=100" }]
"#;

#[test]
fn measures_each_size_until_a_solution_stops() {
    let workspace = Workspace::new();
    workspace.problem("p", SETTINGS, &[]).write("problems/p/reference.c", total(""));
    workspace.write("p/right.c", total("")).write("p/wrong.c", total("if (n > 3) sum++; if (n > 9) abort();"));
    workspace.write("p/slow.c", total("for (volatile int spin = n > 5; spin;) {}")).write("p/broken.c", "int total(");
    let document = workspace.judge(&["bench", "p", "--format", "json"]).expect_code(1).json();
    let outline = |solution: &Value| {
        let each = |list: &str, key: &str| -> Value {
            solution[list].as_array().unwrap().iter().map(|item| item[key].clone()).collect()
        };
        json!([solution["path"], each("points", "n"), each("failures", "n"), each("failures", "verdict")])
    };
    let all: Vec<u32> = (3..=12).collect();
    let expected = json!([
        ["problems/p/reference.c", all, [], []],
        ["p/broken.c", [], [0], ["CE"]],
        ["p/right.c", all, [], []],
        ["p/slow.c", [3, 4, 5], [6], ["TLE"]],
        ["p/wrong.c", all[..7], [4, 10], ["WA", "RE"]],
    ]);
    assert_eq!(document["solutions"].as_array().unwrap().iter().map(outline).collect::<Value>(), expected);
    let shown = workspace.judge(&["bench", "p/right.c", "--all", "--report", "human=plot.txt"]).expect_code(0).stdout;
    assert!(shown.contains("CPU time") && workspace.read("plot.txt") == shown);

    workspace.write("problems/p/problem.toml", SETTINGS.replace(r#"len = "3..=12", "#, ""));
    assert!(workspace.judge(&["bench", "p/right.c"]).expect_code(2).stderr.contains("a `len` with an upper bound"));
}
