//! A verified problem, for a person: a table of solutions by groups, and then what needs the setter's attention.

use super::human::time;
use super::page::{BAD, FAINT, GOOD, Lines, Page, STRONG, WARNING, counted, paint};
use super::terminal::{keep_start, visible};
use crate::event::{Level, MutantReport, SolutionRow, Verification};
use crate::excerpt::Excerpt;
use crate::verdict::Verdict;

/// Room for a verdict and a time.
const CELL: usize = 12;

pub fn draw(verification: &Verification, width: usize) -> String {
    let Verification { problem, cases, groups, solutions, time_limit, suggested_time_limit, remarks, mutants } =
        verification;
    let mut page = Page::new(width);
    if !solutions.is_empty() {
        let names = groups.iter().map(|group| {
            format!("{:CELL$} ", keep_start(&visible(if group.is_empty() { "tests" } else { group }), CELL))
        });
        page.line(&paint(FAINT, format_args!("{}solution", names.collect::<String>())));
    }
    solutions.iter().for_each(|solution| page.line(&row(solution)));
    if let Some(suggested) = suggested_time_limit {
        page.line(&format!("time limit {}; the right solutions suggest {}", time(*time_limit), time(*suggested)));
    }
    for remark in remarks {
        let label = match remark.level {
            Level::Error => paint(BAD.bold(), "error:"),
            Level::Warning => paint(WARNING.bold(), "warning:"),
            Level::Note => paint(FAINT, "note:"),
        };
        page.line(&format!("{label} {}", visible(&remark.message)));
    }
    mutants.iter().for_each(|report| list_mutants(&mut page, problem, report));
    let passes = verification.is_sound() && solutions.iter().all(|solution| solution.as_expected);
    let outcome = if passes { paint(GOOD.bold(), "ok  ") } else { paint(BAD.bold(), "FAIL") };
    format!("{outcome} {}, {}\n{}\n", paint(STRONG, visible(problem)), counted(*cases, "case"), page.text)
}

fn row(solution: &SolutionRow) -> String {
    let cells = solution.groups.iter().map(|group| match group {
        Some(group) => {
            let style = if group.verdict == Verdict::Accepted {
                GOOD
            } else if solution.as_expected {
                WARNING
            } else {
                BAD
            };
            format!("{} {:>7}  ", paint(style, format_args!("{:3}", group.verdict)), time(group.cpu))
        }
        None if solution.groups.iter().all(Option::is_none) => format!("{:CELL$} ", solution.verdict),
        None => format!("{:CELL$} ", "-"),
    });
    let note = if solution.as_expected { String::new() } else { paint(BAD, "  (not as expected)") };
    format!("{}{}{note}", cells.collect::<String>(), visible(&solution.path.to_string_lossy()))
}

fn list_mutants(page: &mut Page, problem: &str, MutantReport { killed, uncompilable, survivors }: &MutantReport) {
    let missed = survivors.iter().filter(|survivor| survivor.exposed_by.is_some()).count();
    let harmless = survivors.len() - missed;
    page.line(&format!("mutants: {killed} killed, {missed} missed, {harmless} with no exposing input found, {uncompilable} that do not compile"));
    for survivor in survivors {
        let change = visible(&survivor.change);
        let Some(exposure) = &survivor.exposed_by else {
            page.line(&paint(FAINT, format_args!("  no input found: {change}")));
            continue;
        };
        page.line(&format!("  {} {change}: {}", paint(BAD.bold(), "missed:"), visible(&exposure.message)));
        page.block("  input", &Excerpt::of(exposure.input.as_bytes()), Lines { first: 4, last: 1 });
    }
    if missed > 0 {
        page.line(&format!("`judge gen --harden {}` adds these inputs to the tests", visible(problem)));
    }
}
