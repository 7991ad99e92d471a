//! Follows one problem to every place where it is judged.

use std::fs;

use serde_json::Value;

use crate::export::gradescope::{hand_in, run_autograder};
use crate::server::Server;
use crate::workspace::Workspace;

/// Takes a problem through grading, the site, the kit and the bundle. In each, the wrong program's failure on the sample
/// `shows` a text, and nothing shows the `secret` of the hidden cases. Gives the samples as the site has them.
pub fn travels(
    workspace: &Workspace,
    id: &str,
    (language, file): (&str, &str),
    [right, wrong]: [&str; 2],
    shows: &str,
    secret: &str,
) -> Value {
    let check = |report: &str| {
        assert!(report.contains(shows) && !report.to_lowercase().contains(secret), "{report}");
    };
    workspace.write("assignment.toml", format!("problems = ['{id}']\nlanguages = ['{language}']"));
    workspace.write(format!("class/ann/{file}"), right).write(format!("class/bob/{file}"), wrong);
    let graded = workspace.judge(&["grade", "class", "--report", "feedback=marks", "--format", "json"]).expect_code(0);
    let score = |student: &str| graded.submission(&format!("{student}/{file}"))["score"].as_f64();
    assert!(score("ann") == Some(100.0) && score("bob") < Some(100.0), "{}", graded.stdout);
    let mut pages = walkdir::WalkDir::new(workspace.path("marks")).into_iter().flatten();
    check(&fs::read_to_string(pages.find(|page| page.file_name() == "bob.html").unwrap().path()).unwrap());

    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    let results = |source: &str| {
        hand_in(workspace, &[(file, source)]);
        run_autograder(workspace).expect_code(0);
        serde_json::from_str::<Value>(&workspace.read("../root/results/results.json")).unwrap()
    };
    assert_eq!(results(right)["score"].as_f64(), Some(100.0));
    check(&results(wrong).to_string());

    workspace.judge(&["export", "--to", "student", "--out", "../kit"]).expect_code(0);
    let in_kit = |source: &str| {
        workspace.write(format!("../kit/{file}"), source);
        workspace.command(&["run", file, "--problem", id]).current_dir(workspace.beside("kit")).output().unwrap()
    };
    assert!(in_kit(right).status.success());
    check(&String::from_utf8(in_kit(wrong).stdout).unwrap());
    for entry in walkdir::WalkDir::new(workspace.beside("kit/problems")).into_iter().flatten() {
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        assert!(!text.contains(secret) && !text.contains("# private"), "{entry:?}");
    }
    let refusal = workspace.judge(&["export", "--to", "kattis", "--out", "../package"]).expect_code(2).stderr;
    assert!(refusal.contains("Kattis package"), "{refusal}");

    let server = Server::start(workspace, &[]);
    let me = server.client();
    assert_eq!(me.judged(id, language, right)["verdict"], "AC");
    check(&me.judged(id, language, wrong).to_string());
    me.get(&format!("/api/problems/{id}")).expect(200)["samples"].take()
}
