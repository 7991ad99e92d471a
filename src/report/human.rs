//! The report for people: a line for each submission, and under it what a learner needs to mend a failure.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anstyle::Style;

use super::page::{BAD, FAINT, GOOD, Lines, Page, STRONG, WARNING, counted, paint};
use super::terminal::{keep_start, visible};
use super::{Report, diff, gradebook, verification};
use crate::event::{CaseResult, Event, Outputs, SubmissionResult};
use crate::verdict::{Expectation, Verdict};

pub(super) const NO_SANDBOX: &str = "the sandbox is off (--no-sandbox): submissions run with all of your rights";
const MOST_LISTED: usize = 10;
const OWN_OUTPUT: Lines = Lines { first: 60, last: 20 };

/// Always writes ANSI styles. Wrap `out` in a stream that strips them where they are not wanted.
pub struct Human<W> {
    out: W,
    width: usize,
    /// Whether there is just one submission, whose failure is then shown in full even if it was declared.
    alone: bool,
    sandboxed: bool,
    verdicts: BTreeMap<Verdict, usize>,
    unexpected: usize,
    /// Only results that are not as expected get a line, since a table of them all follows.
    terse: bool,
    unsound_problems: usize,
    /// How many files match no problem, and whether that is allowed.
    unmatched: (usize, bool),
    /// How a class came out, once it is graded.
    class: Option<String>,
    /// The faults that have been shown while grading, where one may strike every student.
    faults: BTreeSet<String>,
    /// If a failure is to name the command that repeats its case, the flags that this needs.
    repeat_flags: Option<Vec<String>>,
    /// The submission whose line came last, and whether its failure was explained.
    latest: Option<(PathBuf, bool)>,
    /// Whether the last thing written was a blank line, or there was none.
    spaced: bool,
}

impl<W: Write> Human<W> {
    /// `width` is the terminal's, in columns.
    pub fn new(out: W, width: usize) -> Self {
        Self {
            out,
            width,
            alone: false,
            sandboxed: true,
            verdicts: BTreeMap::new(),
            unexpected: 0,
            terse: false,
            unsound_problems: 0,
            unmatched: (0, true),
            class: None,
            faults: BTreeSet::new(),
            repeat_flags: None,
            latest: None,
            spaced: true,
        }
    }

    pub fn terse(self, terse: bool) -> Self {
        Self { terse, ..self }
    }

    pub fn repeating(self, repeat_flags: Option<Vec<String>>) -> Self {
        Self { repeat_flags, ..self }
    }

    fn submission(&mut self, result: &SubmissionResult) -> String {
        self.latest = Some((result.path.clone(), result.verdict != Verdict::Accepted));
        *self.verdicts.entry(result.verdict).or_default() += 1;
        self.unexpected += usize::from(!result.is_as_expected() && result.verdict != Verdict::JudgeError);
        if result.student.is_some() {
            return gradebook::fault(result).filter(|fault| self.faults.insert(fault.clone())).unwrap_or_default();
        }
        if self.terse && result.is_as_expected() {
            return String::new();
        }
        let mut page = Page::new(self.width);
        gradebook::score_line(result).iter().for_each(|line| page.line(line));
        broken_rule(result).iter().for_each(|rule| page.message(rule));
        match result.verdict {
            Verdict::Accepted => {}
            _ if result.is_as_expected() && !self.alone => {
                let reason = keep_start(&reason(result), page.room.max(100));
                page.line(&paint(FAINT, reason));
            }
            _ => {
                explain(&mut page, result);
                if let Some(command) = self.repeat_flags.as_ref().and_then(|flags| repeat_command(result, flags)) {
                    page.line(&format!("{} {}", paint(STRONG, "repeat it:"), visible(&command)));
                }
                page.text.push('\n');
            }
        }
        headline(result) + &page.text
    }

    fn outputs(&self, Outputs { path, output, stderr, expected }: &Outputs) -> String {
        let mut page = Page::new(self.width);
        let explained = self.latest.as_ref().filter(|(latest, _)| latest == path).map(|(_, explained)| *explained);
        if explained.is_none() {
            page.text += &format!("{}\n", visible(&path.to_string_lossy()));
        }
        page.block("output", output, OWN_OUTPUT);
        expected.iter().for_each(|expected| page.block("the reference's output", expected, OWN_OUTPUT));
        if explained != Some(true) {
            page.block("prints and stderr", stderr, OWN_OUTPUT);
        }
        page.text + "\n"
    }

    fn summary(&self, elapsed: Duration) -> String {
        let counts: Vec<String> = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let undecided = self.verdicts.get(&Verdict::JudgeError);
        let outcome = match (self.unexpected, undecided) {
            (0, None) if self.unsound_problems > 0 => {
                paint(BAD.bold(), format_args!("{} failed the checks.", counted(self.unsound_problems, "problem")))
            }
            (0, None) if matches!(self.unmatched, (1.., false)) => paint(BAD.bold(), "Not all files were judged."),
            (0, None) => paint(GOOD.bold(), "All as expected."),
            (0, Some(count)) => paint(WARNING.bold(), format_args!("{count} could not be judged.")),
            (wrong, None) => paint(BAD.bold(), format_args!("{wrong} not as expected.")),
            (wrong, Some(count)) => paint(BAD.bold(), format_args!("{wrong} not as expected, {count} not judged.")),
        };
        let outcome = self.class.clone().unwrap_or(outcome);
        let judged = counted(self.verdicts.values().sum(), "submission");
        let unmatched = match self.unmatched {
            (0, _) => String::new(),
            (count, _) => format!("; {} unmatched", counted(count, "file")),
        };
        let summary = match counts.is_empty() {
            true => "Nothing was judged.".into(),
            false => format!("{judged} in {}: {}{unmatched}. {outcome}", time(elapsed), counts.join(", ")),
        };
        format!("{}{summary}\n{}", if self.spaced { "" } else { "\n" }, self.sandbox_warning())
    }

    fn sandbox_warning(&self) -> String {
        if self.sandboxed { String::new() } else { format!("{} {NO_SANDBOX}\n", paint(WARNING.bold(), "warning:")) }
    }
}

impl<W: Write> Report for Human<W> {
    fn event(&mut self, event: &Event) -> io::Result<()> {
        let text = match event {
            Event::Started { submissions, sandboxed, .. } => {
                (self.alone, self.sandboxed) = (*submissions == 1, *sandboxed);
                self.sandbox_warning()
            }
            Event::Notice(notice) => format!("{} {}\n", paint(WARNING, "note:"), visible(notice)),
            Event::Building { .. } | Event::Advanced { .. } => return Ok(()),
            Event::Graded(book) => {
                self.class = Some(gradebook::outcome(book));
                gradebook::draw(book)
            }
            Event::Judged(result) => self.submission(result),
            Event::Tried(outputs) => self.outputs(outputs),
            Event::Verified(problem) => {
                self.unsound_problems += usize::from(!problem.is_sound());
                verification::draw(problem, self.width)
            }
            Event::Unmatched { paths, ignored } => {
                self.unmatched = (paths.len(), *ignored);
                if *ignored || paths.is_empty() { String::new() } else { unmatched(paths, self.spaced) }
            }
            Event::Finished { elapsed } => self.summary(*elapsed),
        };
        if !text.is_empty() {
            self.spaced = text.ends_with("\n\n");
        }
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}

/// A file in a zip cannot be named.
fn repeat_command(result: &SubmissionResult, flags: &[String]) -> Option<String> {
    let case = result.cases.iter().find(|case| case.verdict != Verdict::Accepted).filter(|_| result.path.exists())?;
    let path = result.path.to_str()?;
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    let case = if case.name.starts_with('-') { format!("./{}", case.name) } else { case.name.clone() };
    let words = ["judge", "run", &path].into_iter().chain(flags.iter().map(String::as_str));
    shlex::try_join(words.chain(["--case", &case])).ok()
}

fn unmatched(paths: &[PathBuf], spaced: bool) -> String {
    let listed: String = paths.iter().map(|path| format!("  {}\n", visible(&path.to_string_lossy()))).collect();
    let heading = paint(BAD.bold(), format_args!("No problem matches {}:", counted(paths.len(), "file")));
    let advice = "In judge.toml, map them with `patterns` or leave them out with `ignore`.\n\
                  To judge only the solutions whose problem is here, set `unmatched = \"ignore\"`.";
    format!("{}{heading}\n{listed}{advice}\n", if spaced { "" } else { "\n" })
}

/// The path comes last, so that the columns line up before the longest path is known.
fn headline(result: &SubmissionResult) -> String {
    let cases = &result.cases;
    let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let cpu = cases.iter().map(|case| case.cpu).max().map_or("-".into(), time);
    let memory = cases.iter().map(|case| case.memory).max();
    let memory = memory.map_or("-".into(), |memory| memory.display().iec().to_string());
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

pub(super) fn time(time: Duration) -> String {
    if time.as_secs() == 0 { format!("{} ms", time.as_millis()) } else { format!("{:.2} s", time.as_secs_f64()) }
}

/// Which of a package's rules makes the result a surprise.
pub(super) fn broken_rule(result: &SubmissionResult) -> Option<String> {
    result.broken_requirement().filter(|_| !result.is_as_expected() && !result.is_undecided())
}

/// Why a submission failed, in one line.
pub(super) fn reason(result: &SubmissionResult) -> String {
    result.first_failure().map(case_reason).unwrap_or_else(|| {
        // Diagnostics often open with a line that only says where.
        let error = result.message.lines().find(|line| line.contains("error") || line.contains("Error"));
        visible(error.or(result.message.lines().next()).unwrap_or(result.verdict.words()).trim())
    })
}

fn case_reason(case: &CaseResult) -> String {
    visible(&format!("{}: {}", case.name, case.message.lines().next().unwrap_or(case.verdict.words())))
}

pub(super) fn explain(page: &mut Page, result: &SubmissionResult) {
    let mut failures = result.cases.iter().filter(|case| case.verdict != Verdict::Accepted);
    let Some(first) = failures.next() else { return page.message(&result.message) };
    page.line(&paint(STRONG, format_args!("{} on case {}", first.verdict.words(), visible(&first.name))));
    page.message(&first.message);
    if result.message != first.message {
        page.message(&result.message);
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

pub(super) fn show_evidence(page: &mut Page, case: &CaseResult) {
    if let Some(evidence) = case.evidence() {
        if let Some(difference) = evidence.difference.as_ref().filter(|found| !case.message.contains(&found.summary)) {
            page.message(&difference.summary);
        }
        page.block("input", &evidence.input, Lines { first: 8, last: 2 });
        page.block("input of that pass", &evidence.pass_input, Lines { first: 8, last: 2 });
        page.block("transcript (< interactor, > submission)", &evidence.transcript, Lines { first: 8, last: 12 });
        if let Some(difference) = &evidence.difference {
            diff::draw(page, difference);
        }
        page.block("stdout", &evidence.stdout, Lines { first: 8, last: 4 });
        page.block("stderr", &evidence.stderr, Lines { first: 12, last: 10 });
    }
}
