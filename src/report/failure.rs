//! What came of a submission and why, as the terminal and the documents both tell it.

use super::diff;
use super::page::{FAINT, Lines, Page, STRONG, paint};
use super::terminal::PLAIN_WIDTH;
use super::terminal::{keep_start, visible};
use super::words::counted;
use crate::event::{CaseResult, SubmissionResult};
use crate::verdict::{Expectation, Verdict};

const MOST_LISTED: usize = 10;

const DIALOGUE: &str = "dialogue (what was typed is in ‹ ›)";

pub fn needs_attention(result: &SubmissionResult) -> bool {
    !result.is_as_expected() || result.is_undecided()
}

/// Such as "wrong answer", or "accepted, but expected TLE".
pub fn finding(result: &SubmissionResult) -> String {
    let words = result.verdict.words();
    match result.is_as_expected() {
        _ if result.is_undecided() => Verdict::JudgeError.words().into(),
        true if result.verdict != Verdict::Accepted => format!("{words}, as expected"),
        true if result.samples_only => format!("{words} on the samples only"),
        false if result.expected.allows(result.verdict) => format!("{words}, but not as expected"),
        false if result.expected != Expectation::default() => format!("{words}, but expected {}", result.expected),
        _ => words.into(),
    }
}

/// Such as "7/12".
pub fn cases_passed(result: &SubmissionResult) -> String {
    format!("{}/{}", result.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count(), result.case_count)
}

/// Which of a package's rules makes the result a surprise.
pub fn broken_rule(result: &SubmissionResult) -> Option<String> {
    result.broken_requirement().filter(|_| !result.is_as_expected() && !result.is_undecided())
}

/// Why a submission failed, in one line.
pub fn reason(result: &SubmissionResult) -> String {
    result.first_failure().map(case_reason).unwrap_or_else(|| {
        // Diagnostics often open with a line that only says where.
        let error = result.message.lines().find(|line| line.contains("error") || line.contains("Error"));
        visible(error.or(result.message.lines().next()).unwrap_or(result.verdict.words()).trim())
    })
}

fn case_reason(case: &CaseResult) -> String {
    visible(&format!("{}: {}", case.name, case.message.lines().next().unwrap_or(case.verdict.words())))
}

/// What a terminal shows under a failure, as plain text.
pub fn explanation(result: &SubmissionResult) -> String {
    let mut page = Page::new(PLAIN_WIDTH);
    broken_rule(result).iter().for_each(|rule| page.message(rule));
    explain(&mut page, result);
    Some(page.plain()).filter(|text| !text.is_empty()).unwrap_or_else(|| finding(result))
}

pub fn explain(page: &mut Page, result: &SubmissionResult) {
    let mut failures = result.cases.iter().filter(|case| case.verdict != Verdict::Accepted);
    let Some(first) = failures.next() else { return page.message(&result.message) };
    page.line(&paint(STRONG, format_args!("{} on case {}", first.verdict.words(), visible(&first.name))));
    page.message(&first.message);
    if result.message != first.message {
        page.message(&result.message);
    }
    // What a program writes that is not UTF-8 is shown by its bytes, so this character came from its source.
    if first.message.contains(char::REPLACEMENT_CHARACTER) {
        page.message("\u{fffd} stands for a character of the source that is not in UTF-8; save the file as UTF-8");
    }
    show_evidence(page, first);
    let others = failures.clone().count();
    if others > 0 {
        page.heading(&format!("{} failed too", counted(others, "other case")));
    }
    for case in failures.take(MOST_LISTED) {
        page.line(&keep_start(&format!("  {:3}  {}", case.verdict, case_reason(case)), page.room));
    }
    if others > MOST_LISTED {
        page.line(&paint(FAINT, format_args!("  … and {} more", others - MOST_LISTED)));
    }
}

pub fn show_evidence(page: &mut Page, case: &CaseResult) {
    if let Some(evidence) = case.evidence() {
        if !evidence.title.is_empty() {
            page.message(&format!("the case: {}", evidence.title));
        }
        if let Some(difference) = evidence.difference.as_ref().filter(|found| !case.message.contains(&found.summary)) {
            page.message(&difference.summary);
        }
        page.block("command", &evidence.command, Lines { first: 4, last: 1 });
        for (name, text) in &evidence.files {
            page.block(&format!("{} at the start", visible(name)), text, Lines { first: 6, last: 2 });
        }
        if evidence.dialogue.is_empty() {
            page.block("input", &evidence.input, Lines { first: 8, last: 2 });
        }
        page.block(DIALOGUE, &evidence.dialogue, Lines { first: 12, last: 20 });
        page.block("input of that pass", &evidence.pass_input, Lines { first: 8, last: 2 });
        page.block("transcript (< interactor, > submission)", &evidence.transcript, Lines { first: 8, last: 12 });
        if let Some(difference) = &evidence.difference {
            diff::draw(page, difference);
        }
        page.block("stdout", &evidence.stdout, Lines { first: 8, last: 4 });
        page.block("stderr", &evidence.stderr, Lines { first: 12, last: 10 });
    }
}
