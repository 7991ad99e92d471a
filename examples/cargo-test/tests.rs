//! Judges submissions from `cargo test`. Run it with `cargo test --example cargo-test`.
//!
//! In a project of your own, this is a file under `tests/`, and `judge` is a development dependency.
#![cfg(test)]

use judge::{Error, Verdict, Workspace};

fn workspace() -> Result<Workspace, Error> {
    Ok(Workspace::open("examples/cargo-test")?.with_cache("target/tmp/cache"))
}

#[test]
fn the_solution_is_accepted() -> Result<(), Error> {
    let judged = workspace()?.judge_file("examples/cargo-test/submissions/sum.c", "sum")?;
    assert_eq!(judged.verdict, Verdict::Accepted, "\n{judged}");
    Ok(())
}

#[test]
fn the_cases_catch_a_lost_sign() -> Result<(), Error> {
    let source = "print(sum(abs(int(word)) for word in input().split()))";
    let judged = workspace()?.judge_text(source, "python", "sum")?;
    assert_eq!(judged.verdict, Verdict::WrongAnswer, "\n{judged}");
    assert_eq!(judged.cases.last().unwrap().name, "secret/negative");
    Ok(())
}
