//! JUnit XML for CI systems: a suite for each problem, and a test for each submission.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::failure::{explanation, finding, needs_attention, reason};
use super::record::{Record, remarks};
use super::terminal::{visible, visible_text};
use super::words::NO_SANDBOX;
use crate::event::{SubmissionResult, Verification};

pub fn write(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let mut tests = BTreeMap::<String, Vec<TestCase>>::new();
    let mut add = |suite: &str, test| tests.entry(visible(suite)).or_default().push(test);
    record.counted().into_iter().for_each(|(_, result)| add(&result.problem, submission(result)));
    record.problems.iter().for_each(|problem| add(&problem.problem, checks(problem)));
    for path in record.strays() {
        let mut status = match record.unmatched_fails {
            true => TestCaseStatus::non_success(NonSuccessKind::Failure),
            false => TestCaseStatus::skipped(),
        };
        status.set_message("no problem matches this file");
        add("unmatched files", TestCase::new(visible(&path.to_string_lossy()), status));
    }

    let mut report = Report::new(if record.sandboxed { "judge" } else { "judge (the sandbox is off)" });
    report.set_time(record.elapsed);
    for (name, mut tests) in tests {
        let mut suite = TestSuite::new(&name);
        tests.iter_mut().for_each(|test| _ = test.set_classname(&name));
        suite.set_time(tests.iter().filter_map(|test| test.time).sum());
        suite.add_property(("sandbox", if record.sandboxed { "on" } else { "off" })).add_test_cases(tests);
        if !record.sandboxed {
            suite.set_system_err(NO_SANDBOX);
        }
        report.add_test_suite(suite);
    }
    // The schema has no `skipped` on the root, where quick-junit puts one. The root's is the first.
    let xml = report.to_string().map_err(io::Error::other)?;
    out.write_all(xml.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1).as_bytes())
}

fn submission(result: &SubmissionResult) -> TestCase {
    let mut status = TestCaseStatus::success();
    if needs_attention(result) {
        let kind = if result.is_undecided() { NonSuccessKind::Error } else { NonSuccessKind::Failure };
        status = TestCaseStatus::non_success(kind);
        status.set_type(result.verdict.code()).set_description(explanation(result));
        status.set_message(format!("{} ({})", finding(result), reason(result)));
    }
    let student = result.student.as_ref().map(|student| format!("{student}: ")).unwrap_or_default();
    let mut test = TestCase::new(visible(&format!("{student}{}", result.path.display())), status);
    test.set_time(result.cases.iter().map(|case| case.wall).sum());
    test
}

fn checks(problem: &Verification) -> TestCase {
    let lines: Vec<String> = remarks(problem).iter().map(|remark| visible_text(&remark.message)).collect();
    let mut status = TestCaseStatus::success();
    if !problem.is_sound() {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message("the problem fails its checks").set_description(lines.join("\n"));
    }
    TestCase::new("inputs, answers and limits", status)
}
