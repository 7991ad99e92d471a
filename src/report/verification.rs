//! A verified problem, for a person: a table of solutions by groups, and then what needs the setter's attention.

use anstyle::Style;

use super::page::{BAD, FAINT, GOOD, Lines, Page, STRONG, WARNING, paint};
use super::terminal::{keep_start, visible};
use super::words::{counted, time};
use crate::event::{GroupResult, MutantReport, Skip, SolutionRow, Verification, hundredths};
use crate::problem::Level;
use crate::text::excerpt::Excerpt;
use crate::verdict::Verdict;

/// Room for a verdict and a time.
const CELL: usize = 12;

/// Room for a score.
const SCORE: usize = 8;

/// What a table leaves at least for the solutions' paths.
const PATH: usize = 25;

pub fn draw(verification: &Verification, width: usize) -> String {
    let Verification { problem, cases, groups, solutions, time_limit, remarks, mutants, skipped, .. } = verification;
    let mut page = Page::new(width);
    if !solutions.is_empty() {
        table(&mut page, groups, solutions);
    }
    for Skip { path, reason } in skipped {
        page.line(&format!("{} {}: {}", paint(WARNING, "skipped:"), visible(path), visible(reason)));
    }
    if let Some(suggested) = verification.suggested_time_limit {
        page.line(&format!("time limit {}; the right solutions suggest {}", time(*time_limit), time(suggested)));
    } else if verification.time_limit_inferred {
        page.line(&format!("time limit {}, inferred", time(*time_limit)));
    }
    for remark in remarks {
        let label = match remark.level {
            Level::Error => paint(BAD.bold(), "error:"),
            Level::Warning => paint(WARNING.bold(), "warning:"),
            Level::Note => paint(FAINT, "note:"),
        };
        let (first, rest) = remark.message.split_once('\n').unwrap_or((&remark.message, ""));
        page.line(&format!("{label} {}", visible(first)));
        page.message(rest);
    }
    mutants.iter().for_each(|report| list_mutants(&mut page, problem, report));
    let passes = verification.is_sound() && solutions.iter().all(|solution| solution.as_expected);
    let outcome = if passes { paint(GOOD.bold(), "ok  ") } else { paint(BAD.bold(), "FAIL") };
    format!("{outcome} {}, {}\n{}\n", paint(STRONG, visible(problem)), counted(*cases, "case"), page.text)
}

/// A cell for each group if there is room, and otherwise a letter.
fn table(page: &mut Page, groups: &[String], solutions: &[SolutionRow]) {
    let scored = solutions.iter().any(|solution| solution.score.is_some());
    let score_heading = if scored { format!("{:>SCORE$}  ", "score") } else { String::new() };
    let is_roomy = groups.len() <= 3 || groups.len() * (CELL + 1) + score_heading.len() + PATH <= page.room;
    let name = |group: &String| visible(if group.is_empty() { "tests" } else { group });
    let strip = groups.len().max("groups".len());
    let heading = if is_roomy {
        let last_part = |group| keep_start(name(group).rsplit('/').next().unwrap_or_default(), CELL);
        groups.iter().map(|group| format!("{:CELL$} ", last_part(group))).collect()
    } else {
        format!("{:CELL$} {:strip$}  ", "overall", "groups")
    };
    page.line(&paint(FAINT, format_args!("{heading}{score_heading}solution")));
    for solution in solutions {
        let cells = if is_roomy { cells(solution) } else { letters(solution) + &" ".repeat(strip - groups.len() + 2) };
        let score = solution.score.map(|score| format!("{:>SCORE$}  ", hundredths(score))).unwrap_or_default();
        let note = if solution.as_expected { String::new() } else { paint(BAD, "  (not as expected)") };
        page.line(&format!("{cells}{score}{}{note}", visible(&solution.path.to_string_lossy())));
    }
    if !is_roomy {
        let names: Vec<String> = groups.iter().map(name).collect();
        let legend = format!("`.` is AC, `-` not run, and a letter starts a verdict, for {}", names.join(", "));
        textwrap::wrap(&legend, page.room).iter().for_each(|line| page.line(&paint(FAINT, line)));
    }
}

fn cells(solution: &SolutionRow) -> String {
    let cells = solution.groups.iter().map(|group| match group {
        Some(group) => cell(solution, *group),
        None if solution.groups.iter().all(Option::is_none) => format!("{:CELL$} ", solution.verdict),
        None => format!("{:CELL$} ", "-"),
    });
    cells.collect()
}

fn letters(solution: &SolutionRow) -> String {
    let cpu = solution.groups.iter().flatten().map(|group| group.cpu).max().unwrap_or_default();
    let letters = solution.groups.iter().map(|group| match group.map(|group| group.verdict) {
        Some(Verdict::Accepted) => paint(GOOD, "."),
        Some(verdict) => paint(style(solution, verdict), &verdict.code()[..1]),
        None => "-".into(),
    });
    cell(solution, GroupResult { verdict: solution.verdict, cpu }) + &letters.collect::<String>()
}

fn cell(solution: &SolutionRow, GroupResult { verdict, cpu }: GroupResult) -> String {
    format!("{} {:>7}  ", paint(style(solution, verdict), format_args!("{verdict:3}")), time(cpu))
}

fn style(solution: &SolutionRow, verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        _ if solution.as_expected => WARNING,
        _ => BAD,
    }
}

fn list_mutants(page: &mut Page, problem: &str, report: &MutantReport) {
    let MutantReport { killed, uncompilable, survivors, searched } = report;
    if !searched {
        let passing = survivors.len();
        page.line(&format!(
            "mutants: {killed} killed, {passing} that pass every test, {uncompilable} that do not compile"
        ));
        return survivors
            .iter()
            .for_each(|one| page.line(&format!("  {} {}", paint(WARNING, "passes:"), visible(&one.change))));
    }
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
