//! A submission's line, and the command that repeats its failure.

use anstyle::Style;

use crate::event::SubmissionResult;
use crate::report::page::{BAD, FAINT, GOOD, WARNING, paint};
use crate::report::terminal::visible;
use crate::report::words::{size, time};
use crate::verdict::{Expectation, Verdict};

/// The path comes last, so that the columns line up before the longest path is known.
pub fn headline(result: &SubmissionResult) -> String {
    let cases = &result.cases;
    let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let cpu = cases.iter().map(|case| case.cpu).max().map_or("-".into(), time);
    let memory = cases.iter().map(|case| case.memory).max().map_or("-".into(), size);
    let cached = if !cases.is_empty() && cases.iter().all(|case| case.cached) { "cached" } else { "" };
    let note = match result.is_as_expected() {
        true if result.verdict != Verdict::Accepted => paint(FAINT, "  (as expected)"),
        false if result.expected.allows(result.verdict) => paint(BAD, "  (not as expected)"),
        false if result.expected != Expectation::default() => paint(BAD, format!("  (expected {})", result.expected)),
        true if result.samples_only => paint(WARNING, "  (samples only)"),
        _ => String::new(),
    };
    format!(
        "{} {passed:>4}/{:<4} {cpu:>7} {memory:>10}  {}  {}{note}\n",
        paint(style_of(result).bold(), format_args!("{:3}", result.verdict)),
        result.case_count,
        paint(FAINT, format_args!("{cached:6}")),
        visible(&result.path.to_string_lossy()),
    )
}

fn style_of(result: &SubmissionResult) -> Style {
    match result.verdict {
        Verdict::JudgeError => WARNING,
        _ if result.is_as_expected() => GOOD,
        _ => BAD,
    }
}

/// A file in a zip cannot be named.
pub fn repeat_command(result: &SubmissionResult, flags: &[String]) -> Option<String> {
    let case = result.cases.iter().find(|case| case.verdict != Verdict::Accepted).filter(|_| result.path.exists())?;
    let path = result.project.as_ref().unwrap_or(&result.path).to_str()?;
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    let case = if case.name.starts_with('-') { format!("./{}", case.name) } else { case.name.clone() };
    let words = ["judge", "run", &path].into_iter().chain(flags.iter().map(String::as_str));
    shlex::try_join(words.chain(["--case", &case])).ok()
}
