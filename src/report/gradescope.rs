//! Gradescope's `results.json`. The student reads it, so it is made of redacted results.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::failure::{cases_passed, explanation, show_evidence};
use super::page::Page;
use super::record::Record;
use super::terminal::{PLAIN_WIDTH, visible, visible_text};
use super::words::{NO_SANDBOX, counted, mark_notes};
use crate::event::{CaseResult, Gradebook, Standing, SubmissionResult, hundredths};
use crate::verdict::Verdict;

/// One problem's share of the score.
struct Part<'a> {
    problem: &'a str,
    /// `None` where the judge could not decide.
    score: Option<f64>,
    max_score: f64,
    result: Option<&'a SubmissionResult>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Document<'a> {
    execution_time: u64,
    output: String,
    output_format: &'static str,
    score: f64,
    stdout_visibility: &'static str,
    test_name_format: &'static str,
    test_output_format: &'static str,
    #[serde(serialize_with = "one_at_a_time")]
    tests: &'a [Part<'a>],
    visibility: &'static str,
}

pub fn write(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let (parts, mut notes) = match &record.gradebook {
        Some(gradebook) => graded(record, gradebook)?,
        None => (best_of_each_problem(record), Vec::new()),
    };
    if let Some(Part { problem, .. }) = parts.iter().find(|part| part.score.is_none()) {
        let message = format!("`{problem}` could not be graded, and Gradescope would take any score as the mark");
        return Err(io::Error::other(format!("{message}; mend the fault and run again")));
    }
    notes.extend(unmatched(&record.unmatched));
    notes.extend((!record.sandboxed).then(|| format!("Warning: {NO_SANDBOX}.")));
    let document = Document {
        score: hundredths(parts.iter().filter_map(|part| part.score).sum()),
        execution_time: record.elapsed.as_secs(),
        output: visible_text(&notes.join("\n")),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        visibility: "visible",
        // What the judge prints there shows hidden cases.
        stdout_visibility: "hidden",
        tests: &parts,
    };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

fn one_at_a_time<S: Serializer>(parts: &&[Part<'_>], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(parts.iter().flat_map(tests))
}

fn graded<'a>(record: &'a Record, gradebook: &'a Gradebook) -> io::Result<(Vec<Part<'a>>, Vec<String>)> {
    let [student] = gradebook.students.as_slice() else {
        let found = counted(gradebook.students.len(), "student");
        return Err(io::Error::other(format!(
            "Gradescope takes one student's results, but this run has {found}; grade one hand-in"
        )));
    };
    let parts = gradebook.problems.iter().zip(&student.marks).map(|(problem, mark)| Part {
        problem: &problem.id,
        // The student reads why at once, and can hand in again.
        score: mark.points().or((mark.standing == Standing::Undecided).then(|| hundredths(mark.raw - mark.penalty))),
        max_score: problem.weight,
        result: record.result_of(mark),
        notes: mark_notes(mark),
    });
    Ok((parts.collect(), student.notes.iter().cloned().chain(unmatched(&student.unmatched)).collect()))
}

fn unmatched(paths: &[PathBuf]) -> impl Iterator<Item = String> {
    paths.iter().filter_map(|path| Some(format!("{} matches no problem.", path.file_name()?.display())))
}

/// Two files for one problem must not earn its points twice.
fn best_of_each_problem(record: &Record) -> Vec<Part<'_>> {
    let mut attempts = BTreeMap::<&str, Vec<&SubmissionResult>>::new();
    record.results.iter().for_each(|result| attempts.entry(&result.problem).or_default().push(result));
    let parts = attempts.into_iter().filter_map(|(problem, results)| {
        let best = *results.iter().min_by(|one, other| other.score.total_cmp(&one.score))?;
        let choice = format!("Of {} files, {} counts.", results.len(), best.path.file_name()?.display());
        Some(Part {
            problem,
            score: (!results.iter().any(|result| result.is_undecided())).then_some(best.score),
            max_score: best.max_score,
            result: Some(best),
            notes: Vec::from_iter((results.len() > 1).then_some(choice)),
        })
    });
    parts.collect()
}

/// One test carries the problem's points, and each case follows with only a status.
fn tests(Part { problem, score, max_score, result, notes }: &Part<'_>) -> impl Iterator<Item = Value> {
    let result = result.map(SubmissionResult::redacted);
    let cases = result.as_ref().map_or(&[][..], |result| &result.cases);
    let outcome = match &result {
        None => "Nothing was judged for this problem.".to_owned(),
        Some(result) if cases.is_empty() => format!("{}\n{}", result.verdict.words(), explanation(result)),
        Some(result) => format!("{} cases passed.", cases_passed(result)),
    };
    let output = visible_text(&[&[outcome], notes.as_slice()].concat().join("\n"));
    let mut total =
        test(problem, score.is_some_and(|score| score >= *max_score), cases.iter().all(|case| case.public), output);
    (total["score"], total["max_score"]) = (score.map(hundredths).into(), hundredths(*max_score).into());
    let case = move |case: CaseResult| {
        let mut page = Page::new(PLAIN_WIDTH);
        page.line(case.verdict.words());
        page.message(&case.message);
        show_evidence(&mut page, &case);
        test(&format!("{problem}: {}", case.name), case.verdict == Verdict::Accepted, case.public, page.plain())
    };
    [total].into_iter().chain(result.into_iter().flat_map(|result| result.cases).map(case))
}

fn test(name: &str, passed: bool, public: bool, output: String) -> Value {
    json!({
        "name": visible(name),
        "status": if passed { "passed" } else { "failed" },
        "visibility": if public { "visible" } else { "after_published" },
        "output": output,
    })
}
