//! A submission's result, as `submission.html` draws it on every page.

use serde::Serialize;

use crate::compare::Difference;
use crate::event::{CaseResult, SubmissionResult};
use crate::report::diff;
use crate::report::page::{Cut, Lines};
use crate::text::excerpt::Excerpt;
use crate::verdict::Verdict;

pub const TEMPLATES: [(&str, &str); 2] =
    [("submission.html", include_str!("submission.html")), ("submission.css", include_str!("submission.css"))];

/// The columns kept of a long line.
const ROOM: usize = 200;

/// Why a submission failed.
#[derive(Serialize)]
pub struct Explanation<'a> {
    /// What no case tells, such as the compiler's diagnostics.
    message: Option<Cut>,
    cases: Vec<FailedCase<'a>>,
    /// The failed cases that are only named.
    others: Vec<Badge<'a>>,
    unnamed: usize,
}

#[derive(Serialize)]
pub struct Badge<'a> {
    name: &'a str,
    verdict: Verdict,
    tone: &'static str,
}

#[derive(Serialize)]
struct FailedCase<'a> {
    badge: Badge<'a>,
    public: bool,
    message: Cut,
    title: String,
    command: Option<Cut>,
    files: Vec<(String, Option<Cut>)>,
    input: Option<Cut>,
    dialogue: Option<Cut>,
    pass_input: Option<Cut>,
    transcript: Option<Cut>,
    diff: Option<Diff>,
    stdout: Option<Cut>,
    stderr: Option<Cut>,
}

#[derive(Serialize)]
struct Diff {
    title: &'static str,
    rows: Vec<DiffRow>,
}

#[derive(Serialize)]
struct DiffRow {
    side: &'static str,
    number: u64,
    before: String,
    /// From the first difference to the end of its word.
    marked: String,
    after: String,
}

impl<'a> Explanation<'a> {
    /// Shows the first `shown` failed cases that have something to tell, and names up to `named` others.
    pub fn of(result: &'a SubmissionResult, shown: usize, named: usize) -> Self {
        let (mut cases, mut others) = (Vec::new(), Vec::new());
        for case in result.cases.iter().filter(|case| case.verdict != Verdict::Accepted) {
            if cases.len() < shown && (case.evidence.is_some() || !case.message.is_empty()) {
                cases.push(FailedCase::of(case));
            } else {
                others.push(Badge::of(case));
            }
        }
        let is_own = !result.message.is_empty() && result.cases.iter().all(|case| case.message != result.message);
        let unnamed = others.drain(named.min(others.len())..).len();
        Self { message: is_own.then(|| Cut::of_message(&result.message)), cases, others, unnamed }
    }
}

impl<'a> Badge<'a> {
    pub fn of(case: &'a CaseResult) -> Self {
        Self { name: &case.name, verdict: case.verdict, tone: tone(case.verdict) }
    }
}

impl<'a> FailedCase<'a> {
    fn of(case: &'a CaseResult) -> Self {
        let evidence = case.evidence();
        let evidence = evidence.as_deref();
        let cut = |text: &Excerpt, first, last| (!text.is_empty()).then(|| Cut::of(text, Lines { first, last }, ROOM));
        Self {
            badge: Badge::of(case),
            public: case.public,
            message: Cut::of_message(&case.message),
            title: evidence.map(|evidence| evidence.title.clone()).unwrap_or_default(),
            command: evidence.and_then(|evidence| cut(&evidence.command, 4, 1)),
            files: evidence
                .iter()
                .flat_map(|evidence| &evidence.files)
                .map(|(name, text)| (name.clone(), cut(text, 6, 2)))
                .collect(),
            input: evidence.and_then(|evidence| cut(&evidence.input, 8, 2)),
            dialogue: evidence.and_then(|evidence| cut(&evidence.dialogue, 20, 20)),
            pass_input: evidence.and_then(|evidence| cut(&evidence.pass_input, 8, 2)),
            transcript: evidence.and_then(|evidence| cut(&evidence.transcript, 20, 20)),
            diff: evidence.and_then(|evidence| evidence.difference.as_ref()).map(Diff::of),
            stdout: evidence.and_then(|evidence| cut(&evidence.stdout, 8, 4)),
            stderr: evidence.and_then(|evidence| cut(&evidence.stderr, 12, 10)),
        }
    }
}

impl Diff {
    fn of(difference: &Difference) -> Self {
        let row = |row @ diff::Row { label, number, .. }| {
            let (before, rest) = row.split();
            let end = rest.char_indices().skip(1).find(|(_, sign)| " ,]".contains(*sign));
            let (marked, after) = rest.split_at(end.map_or(rest.len(), |(end, _)| end));
            DiffRow { side: label, number, before: before.into(), marked: marked.into(), after: after.into() }
        };
        Self { title: diff::title(difference), rows: diff::rows(difference, ROOM).into_iter().map(row).collect() }
    }
}

/// The class in `shell.css` that colours a verdict.
pub fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::JudgeError => "warn",
        _ => "bad",
    }
}
