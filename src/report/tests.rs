//! Snapshots of the reports, from made-up events and real comparisons.

use std::time::Duration;

use bytesize::ByteSize;
use snapbox::{assert_data_eq, file};

use super::{Human, Json, Report};
use crate::compare::{Mode, compare};
use crate::event::{CaseResult, Event, Evidence, SubmissionResult};
use crate::text::excerpt::Excerpt;
use crate::verdict::Verdict::{Accepted, CompileError, JudgeError, RuntimeError, TimeLimit, WrongAnswer};
use crate::verdict::{Expectation, Verdict};

const TOKENS: Mode = Mode::Tokens { tolerance: None };

fn case(verdict: Verdict, message: &str) -> CaseResult {
    CaseResult {
        points: None,
        name: "sample/01".into(),
        public: true,
        verdict,
        cpu: Duration::from_micros(if verdict == TimeLimit { 1_204_000 } else { 12_340 }),
        wall: Duration::from_millis(14),
        memory: ByteSize::kib(9100),
        cached: verdict == Accepted,
        message: message.into(),
        judge_message: String::new(),
        team_message: None,
        shown_input: None,
        evidence: None,
    }
}

fn with_streams(case: CaseResult, streams: [&str; 3]) -> CaseResult {
    let [input, stdout, stderr] = streams.map(|text| Excerpt::of(text.as_bytes()));
    let difference = case.evidence().and_then(|evidence| evidence.difference.clone());
    CaseResult { evidence: Some(Evidence { input, difference, stdout, stderr, ..Evidence::default() }.into()), ..case }
}

fn wrong(rule: Mode, answer: &str, output: impl AsRef<[u8]>) -> CaseResult {
    let difference = compare(rule.into(), answer.as_bytes(), output.as_ref()).unwrap().unwrap();
    let case = case(WrongAnswer, &difference.summary);
    CaseResult { evidence: Some(Evidence { difference: Some(difference), ..Evidence::default() }.into()), ..case }
}

fn submission(path: &str, cases: Vec<CaseResult>) -> SubmissionResult {
    let failure = cases.iter().find(|case| case.verdict != Accepted);
    SubmissionResult {
        path: path.into(),
        problem: "sum".into(),
        language: "python".into(),
        verdict: failure.map_or(Accepted, |case| case.verdict),
        expected: Expectation::default(),
        score: if failure.is_some() { 12.5 } else { 100.0 },
        max_score: 100.0,
        message: failure.map(|case| case.message.clone()).unwrap_or_default(),
        case_count: cases.len().max(2),
        groups: Vec::new(),
        subtotals: Vec::new(),
        project: None,
        notes: Vec::new(),
        student: None,
        sources: Vec::new(),
        samples_only: false,
        cases,
    }
}

fn declared(verdict: Verdict, result: SubmissionResult) -> SubmissionResult {
    SubmissionResult { expected: Expectation::only(verdict), ..result }
}

fn play(report: &mut impl Report, sandboxed: bool, results: &[SubmissionResult]) {
    report.event(&Event::Started { submissions: results.len(), cases: 0, sandboxed }).unwrap();
    report.event(&Event::Notice("passed over notes.txt".into())).unwrap();
    for result in results {
        report.event(&Event::Judged(Box::new(result.clone()))).unwrap();
    }
    report.event(&Event::Finished { elapsed: Duration::from_millis(1500) }).unwrap();
}

fn styled(sandboxed: bool, results: &[SubmissionResult]) -> String {
    let mut out = Vec::new();
    play(&mut Human::new(&mut out, 80), sandboxed, results);
    String::from_utf8(out).unwrap()
}

fn plain(sandboxed: bool, results: &[SubmissionResult]) -> String {
    let text = anstream::adapter::strip_str(&styled(sandboxed, results)).to_string();
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn numbers(count: usize, separator: &str) -> String {
    (1..=count).map(|number| format!("{number}{separator}")).collect()
}

#[test]
fn every_kind_of_result_is_shown() {
    let passed = || vec![case(Accepted, ""); 2];
    let unbuilt = |path, verdict, message: &str| SubmissionResult {
        verdict,
        message: message.into(),
        ..submission(path, vec![])
    };
    let diagnostics = "a.c: In function 'main':\na.c:2:1: error: expected ';'\n    2 | }\n      | ^\n";
    let crash = with_streams(
        case(RuntimeError, "exit code 1"),
        [&numbers(9000, "\r\n"), &numbers(30, "\n"), "Oops\n\tat main\n"],
    );
    let results = [
        submission("right.py", passed()),
        declared(WrongAnswer, submission("declared.py", vec![case(Accepted, ""), wrong(TOKENS, "1", "2")])),
        declared(CompileError, unbuilt("declared.c", CompileError, diagnostics)),
        declared(WrongAnswer, submission("too-good.py", passed())),
        unbuilt("a.c", CompileError, diagnostics),
        unbuilt("A.java", JudgeError, "javac was not found; install a JDK"),
        submission("crash.py", vec![crash]),
        submission("slow.py", vec![case(TimeLimit, "used more than 1 s of CPU time"); 13]),
    ];
    assert_data_eq!(plain(true, &results), file!["snapshots/results.txt"].raw());
}

#[test]
fn a_lone_declared_failure_is_shown_in_full() {
    let failure = with_streams(wrong(TOKENS, "3\n", "-1\n"), ["1 2\n", "", "a = 1\n"]);
    let result = declared(WrongAnswer, submission("a.py", vec![failure]));
    assert_data_eq!(plain(false, &[result]), file!["snapshots/alone.txt"].raw());
}

#[test]
fn diffs_point_at_the_first_difference() {
    let (row, column) = (numbers(5000, " "), numbers(20, "\n"));
    let value = |unordered_depth| Mode::Value { unordered_depth, tolerance: None };
    let results = [
        ("changed", wrong(TOKENS, &column, column.replace("10\n", "01\n"))),
        ("dropped", wrong(TOKENS, &column, column.replace("10\n", ""))),
        ("cut-short", wrong(TOKENS, "1\n2\n3\n", "1\n")),
        ("long-line", wrong(TOKENS, &row, row.replace(" 4000 ", " 4 "))),
        ("wide", wrong(TOKENS, "日本語 1\n", "日本語 2\n")),
        ("crlf", wrong(Mode::Exact, "a\nb\n", "a \r\nb\r\n")),
        ("last-newline", wrong(Mode::Exact, "a\n", "a")),
        ("bom", wrong(TOKENS, "a\n", "\u{feff}a\n")),
        ("unordered", wrong(Mode::UnorderedLines, "a\nb\n", "c\na\n")),
        ("value", wrong(value(0), "[[1,2],[3,5]]", "[[1, 2], [3, 6]]")),
        ("short-value", wrong(value(0), "[1,2,3]", "[1,2]")),
        ("cycle", wrong(value(1), "[1,2]", "<list with a cycle>")),
    ];
    let results = results.map(|(path, case)| submission(path, vec![case]));
    assert_data_eq!(plain(true, &results), file!["snapshots/diffs.txt"].raw());
}

#[test]
fn json_follows_the_contract() {
    let failure = with_streams(wrong(TOKENS, "1\n3\n", "1\n4\n"), ["1 2\n", "", "oops\n"]);
    let mut out = Vec::new();
    let mut json = Json::new(&mut out);
    json.add_field("counterexample", serde_json::Value::Null);
    play(&mut json, true, &[submission("a.py", vec![case(Accepted, "")]), submission("b.py", vec![failure])]);
    drop(json);
    assert_data_eq!(out, file!["snapshots/document.json": Text].raw());
}

#[test]
fn users_text_cannot_drive_a_terminal() {
    let hostile = "\x1b]0;title\x07\x1b[2J\r\x08\0\x7f\u{9b}31m\u{202e}\u{2066}\u{e0041}";
    let mut failure = with_streams(wrong(Mode::Exact, hostile, Vec::from_iter(0..=255)), [hostile; 3]);
    (failure.name, failure.message) = (hostile.into(), hostile.into());
    let result = submission(hostile, vec![failure; 2]);
    let results = [declared(WrongAnswer, result.clone()), result];

    let mut json = Vec::new();
    play(&mut Json::new(&mut json), true, &results);
    let document: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(document["submissions"][0]["path"], hostile);

    let own_styles = ["0", "1", "2", "31", "32", "33"].map(|code| format!("\x1b[{code}m"));
    let human = own_styles.iter().fold(styled(true, &results), |text, style| text.replace(style, ""));
    for text in [human, String::from_utf8(json).unwrap()] {
        assert!(text.chars().all(|shown| matches!(shown, '\n' | ' '..='~' | '…')), "{text:?}");
    }
}
