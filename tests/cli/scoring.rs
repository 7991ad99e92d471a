//! Groups with points, and what a problem without them is worth.

use serde_json::json;

use crate::workspace::Workspace;

const GROUPS: &str = r#"
[[groups]]
name = "small"
points = 20
depends_on = ["sample"]

[[groups]]
name = "middle"
points = 30
per_case = true

[[groups]]
name = "large"
points = 50
depends_on = ["small"]
"#;

/// Echoes its input, unless that is one of `wrong`.
fn echo(wrong: &str) -> String {
    format!("n = int(input())\nprint(-1 if n in [{wrong}] else n)\n")
}

fn workspace(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/echo/problem.toml", settings);
    for (number, group) in
        ["sample", "small", "small", "middle", "middle", "middle", "large", "large"].iter().enumerate()
    {
        for extension in ["in", "ans"] {
            workspace.write(format!("problems/echo/tests/{group}/{number}.{extension}"), format!("{number}\n"));
        }
    }
    workspace
}

#[test]
fn run_and_grade_give_groups_the_same_points() {
    let workspace = workspace(GROUPS);
    let planted =
        [("a", "", 100), ("b", "7", 50), ("c", "3", 90), ("d", "1", 30), ("e", "0", 30), ("f", "3, 5, 6", 30)];
    for (student, wrong, _) in planted {
        workspace.write(format!("submissions/{student}/echo.py"), echo(wrong));
    }
    let run = workspace.run(&[]).expect_code(1);
    let graded = workspace.judge(&["grade", "submissions", "--format", "json"]).expect_code(0);
    for (student, _, points) in planted {
        let path = format!("{student}/echo.py");
        assert_eq!([&run.submission(&path)["score"], &graded.submission(&path)["score"]], [points; 2], "{student}");
    }
    let large = json!({ "name": "large", "score": 0, "max_score": 50, "blocked_by": "small" });
    assert_eq!(run.submission("d/echo.py")["groups"][3], large);
    let shown = workspace.judge(&["run", "submissions/d"]).stdout;
    assert_eq!(
        shown.lines().nth(1).unwrap().trim(),
        "30/100 points: small 0/20, middle 30/30, large 0/50 (needs small)"
    );
    let tests = workspace.path("problems/echo/tests");
    std::fs::rename(tests.join("sample"), tests.join("Samples")).unwrap();
    assert_eq!(workspace.run(&["submissions/e"]).submission("e/echo.py")["score"], 30);
}

#[test]
fn without_points_the_cases_share_100_once_all_are_run() {
    let workspace = workspace("");
    workspace.write("submissions/a/echo.py", echo("3, 4"));
    let score = |arguments: &[&str]| {
        workspace.judge(&[arguments, &["--format", "json"]].concat()).submissions()[0]["score"].clone()
    };
    assert_eq!([score(&["run"]), score(&["run", "--all"]), score(&["grade", "submissions"])], [0, 75, 75]);
}

#[test]
fn points_that_cannot_be_right_are_refused() {
    for (from, to, cause) in [
        ("points = 30", "", "give this one `points` too"),
        ("points = 30", "points = -1", "points are a number from 0"),
        (r#"["sample"]"#, r#"["large"]"#, "a group depends on earlier ones"),
        (r#""middle""#, r#""medium""#, "this case is in none of the [[groups]]"),
        ("per_case = true", "[[groups]]\nname = \"huge\"\npoints = 1", "`huge` has points but no cases"),
    ] {
        let workspace = workspace(&GROUPS.replace(from, to));
        let refusal = workspace.write("submissions/a/echo.py", echo("")).run(&[]).expect_code(2).stderr;
        assert!(refusal.contains(cause), "{refusal}");
    }
}
