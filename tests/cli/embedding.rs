//! The public library, used from this test binary as from anybody's.

#[path = "../../examples/cargo-test/tests.rs"]
mod example;

use std::process::{Command, Stdio};

use judge::{Error, Verdict};
use snapbox::{assert_data_eq, str};

use crate::workspace::Workspace;

const SUM: &str = "print(sum(map(int, input().split())))";

fn sums() -> (Workspace, judge::Workspace) {
    let files = Workspace::new().with_own_cache();
    files.problem("sum", "time_limit = \"200ms\"\nmemory_limit = \"32MiB\"", &[("1 2", "3"), ("2 2", "4")]);
    let opened = judge::Workspace::open(files.path("")).unwrap().with_cache(files.cache());
    (files, opened)
}

#[test]
fn threads_judge_at_once_and_leave_the_hosts_children_alone() {
    let (files, workspace) = sums();
    let prying = format!("print(open({:?}).read())", files.path("problems/sum/tests/sample/01.ans"));
    let rows = [
        (SUM, Verdict::Accepted),
        ("print(3)", Verdict::WrongAnswer),
        ("while True: pass", Verdict::TimeLimit),
        ("hoard = b'x' * (200 << 20)", Verdict::MemoryLimit),
        (&prying, Verdict::RuntimeError),
        ("print(", Verdict::CompileError),
    ];
    let mut ended = Command::new("sh").args(["-c", "exit 7"]).spawn().unwrap();
    let mut waiting = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    // More than the memory limit, which a program must not inherit from its host.
    let ballast = std::hint::black_box(vec![1_u8; 64 << 20]);
    std::thread::scope(|scope| {
        for (source, verdict) in rows {
            let workspace = &workspace;
            scope.spawn(move || {
                let judged = workspace.judge_text(source, "python", "sum").unwrap();
                assert_eq!(judged.verdict, verdict, "\n{judged}");
            });
        }
    });
    drop(ballast);
    assert_eq!(ended.wait().unwrap().code(), Some(7));
    assert_eq!(waiting.try_wait().unwrap(), None);
    assert!(waiting.wait().unwrap().success());
}

#[test]
fn a_judgement_scores_and_explains() {
    let (files, workspace) = sums();
    files.write("guess.py", "# judge: expect WA\nprint(4)");
    let judged = workspace.with_all_cases().judge_file(files.path("guess.py"), files.path("problems/sum")).unwrap();
    let cases: Vec<_> = judged.cases.iter().map(|case| (case.name.as_str(), case.verdict)).collect();
    assert_eq!(cases, [("sample/01", Verdict::WrongAnswer), ("secret/01", Verdict::Accepted)]);
    assert_eq!((judged.as_expected, judged.score, judged.max_score), (true, 50.0, 100.0));
    assert_data_eq!(
        judged.to_string(),
        str![[r#"
WA     1/2 [..]/guess.py  (as expected)
     wrong answer on case sample/01
     line 1, column 1: expected `3`, got `4`
     input:
       | 1 2
     first difference:
       expected 1 | 3
       output   1 | 4
                  | ^
     stdout:
       | 4
"#]]
    );
}

#[test]
fn what_is_not_the_submissions_fault_is_an_error() {
    let (files, workspace) = sums();
    let slip = workspace.judge_text(SUM, "python", "sun").unwrap_err();
    assert!(matches!(&slip, Error::BadInput(message) if message.ends_with("did you mean `sum`?")), "{slip}");
    assert!(matches!(workspace.judge_text(SUM, "cobol", "sum"), Err(Error::BadInput(_))));
    assert!(matches!(workspace.judge_file(files.path("absent.py"), "sum"), Err(Error::BadInput(_))));
    files.write("problems/sum/checker.py", "raise ValueError('out of order')");
    let fault = workspace.judge_text(SUM, "python", "sum").unwrap_err();
    assert!(matches!(&fault, Error::Undecided(message) if message.contains("out of order")), "{fault}");
}
