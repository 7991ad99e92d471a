//! All that a run told, kept once for the reports that cannot be written until it ends.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::human::{broken_rule, explain};
use super::kinds::PLAIN_WIDTH;
use super::page::{Page, counted};
use crate::event::{Event, Gradebook, Mark, Remark, SubmissionResult, Verification, hundredths};
use crate::verdict::{Expectation, Verdict};

#[derive(Debug, Default)]
pub struct Record {
    pub sandboxed: bool,
    pub notices: Vec<String>,
    pub results: Vec<SubmissionResult>,
    pub problems: Vec<Verification>,
    pub gradebook: Option<Gradebook>,
    /// Source files that match no problem, and whether they fail the run.
    pub unmatched: Vec<PathBuf>,
    pub unmatched_fails: bool,
    pub elapsed: Duration,
}

impl Record {
    pub fn take(&mut self, event: &Event) {
        match event {
            Event::Started { sandboxed, .. } => self.sandboxed = *sandboxed,
            Event::Notice(notice) => self.notices.push(notice.clone()),
            Event::Building { .. } | Event::Advanced { .. } | Event::Tried(_) => {}
            Event::Judged(result) => self.results.push((**result).clone()),
            Event::Verified(problem) => self.problems.push((**problem).clone()),
            Event::Graded(gradebook) => self.gradebook = Some((**gradebook).clone()),
            Event::Unmatched { paths, ignored } => (self.unmatched, self.unmatched_fails) = (paths.clone(), !ignored),
            Event::Finished { elapsed } => self.elapsed = *elapsed,
        }
    }

    pub(super) fn title(&self) -> &str {
        match &self.gradebook {
            Some(gradebook) if !gradebook.title.is_empty() => &gradebook.title,
            Some(_) => "Gradebook",
            None if !self.problems.is_empty() => "Verified problems",
            None => "Judged submissions",
        }
    }

    pub(super) fn result_of(&self, mark: &Mark) -> Option<&SubmissionResult> {
        self.results.get(mark.counted?)
    }

    /// Every result with its place, but of a student's several attempts only the one that counts.
    pub(super) fn counted(&self) -> Vec<(usize, &SubmissionResult)> {
        let Some(gradebook) = &self.gradebook else { return self.results.iter().enumerate().collect() };
        let marks = gradebook.students.iter().flat_map(|student| &student.marks);
        marks.filter_map(|mark| mark.counted.zip(self.result_of(mark))).collect()
    }

    /// Such as "3 submissions judged: 2 AC, 1 WA; 0 files unmatched."
    pub(super) fn tally(&self) -> String {
        let (results, mut verdicts) = (self.counted(), BTreeMap::<Verdict, usize>::new());
        results.iter().for_each(|(_, result)| *verdicts.entry(result.verdict).or_default() += 1);
        let verdicts: Vec<String> = verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let colon = if verdicts.is_empty() { "" } else { ": " };
        let students = self.gradebook.iter().flat_map(|gradebook| &gradebook.students);
        let unmatched = self.strays().len() + students.map(|student| student.unmatched.len()).sum::<usize>();
        let (judged, unmatched) = (counted(results.len(), "submission"), counted(unmatched, "file"));
        format!("{judged} judged{colon}{}; {unmatched} unmatched.", verdicts.join(", "))
    }

    /// The unmatched files that are no student's.
    pub(super) fn strays(&self) -> &[PathBuf] {
        self.gradebook.as_ref().map_or(&self.unmatched, |gradebook| &gradebook.unmatched)
    }

    /// Whether all went well, and a sentence that says so or says why not.
    pub(super) fn outcome(&self) -> (bool, String) {
        if let Some(Gradebook { students, .. }) = &self.gradebook {
            let all = counted(students.len(), "student");
            return match students.iter().filter(|student| student.total().is_none()).count() {
                0 => (true, format!("{all} graded.")),
                open => (false, format!("{open} of {all} not fully graded.")),
            };
        }
        let undecided = self.results.iter().filter(|result| result.is_undecided()).count();
        let unexpected =
            self.results.iter().filter(|result| !result.is_as_expected() && !result.is_undecided()).count();
        let unsound = self.problems.iter().filter(|problem| !problem.is_sound()).count();
        let unmatched = if self.unmatched_fails { self.unmatched.len() } else { 0 };
        let faults = [
            (unexpected, format!("{unexpected} not as expected")),
            (undecided, format!("{undecided} could not be judged")),
            (unsound, format!("{} failed the checks", counted(unsound, "problem"))),
            (unmatched, format!("no problem matches {}", counted(unmatched, "file"))),
        ];
        let faults: Vec<String> = faults.into_iter().filter(|(count, _)| *count > 0).map(|(_, fault)| fault).collect();
        match (faults.is_empty(), self.results.is_empty() && self.problems.is_empty()) {
            (true, true) => (true, "Nothing to judge.".into()),
            (true, false) => (true, "All as expected.".into()),
            (false, _) => (false, format!("Failed: {}.", faults.join(", "))),
        }
    }
}

pub(super) fn needs_attention(result: &SubmissionResult) -> bool {
    !result.is_as_expected() || result.is_undecided()
}

/// Such as "wrong answer", or "accepted, but expected TLE".
pub(super) fn finding(result: &SubmissionResult) -> String {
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

/// What a terminal shows under a failure, as plain text.
pub(super) fn explanation(result: &SubmissionResult) -> String {
    let mut page = Page::new(PLAIN_WIDTH);
    broken_rule(result).iter().for_each(|rule| page.message(rule));
    explain(&mut page, result);
    Some(page.plain()).filter(|text| !text.is_empty()).unwrap_or_else(|| finding(result))
}

/// Such as "7/12".
pub(super) fn cases_passed(result: &SubmissionResult) -> String {
    format!("{}/{}", result.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count(), result.case_count)
}

/// A mark, which is never shown as 0 where there is none.
pub(super) fn points(points: Option<f64>) -> String {
    points.map_or("ungraded".into(), |points| hundredths(points).to_string())
}

/// What a student may know of how a mark came about. The reason for an override is for the teacher alone.
pub(super) fn mark_notes(mark: &Mark) -> Vec<String> {
    let late = format!("Earned {}, less {} for lateness.", hundredths(mark.raw), hundredths(mark.penalty));
    let change = match mark.overridden {
        Some(_) => Some("The teacher set this mark.".to_owned()),
        None => (mark.penalty > 0.0).then_some(late),
    };
    change.into_iter().chain(mark.notes.iter().cloned()).collect()
}

/// A problem's remarks, a warning for each solution that was skipped, and an error for each mutant that its tests miss.
pub(super) fn remarks(problem: &Verification) -> Vec<Remark> {
    let survivors = problem.mutants.iter().flat_map(|report| &report.survivors);
    let missed = survivors.filter(|survivor| survivor.exposed_by.is_some());
    let missed = missed.map(|survivor| Remark::error(format!("the tests miss a mutant: {}", survivor.change)));
    let skipped =
        problem.skipped.iter().map(|skip| Remark::warning(format!("{} is skipped: {}", skip.path, skip.reason)));
    problem.remarks.iter().cloned().chain(skipped).chain(missed).collect()
}
