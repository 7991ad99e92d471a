//! One submission's entry in the JSON report, which the site's API gives too.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde::ser::SerializeSeq;
use serde_json::{Number, Value};

use crate::compare::{self, Passage};
use crate::event::{CaseResult, Evidence, GroupScore, Outputs, SubmissionResult};
use crate::report::diff;
use crate::report::failure::broken_rule;
use crate::report::words::milliseconds;
use crate::verdict::Verdict;

const PAGE_COLUMNS: usize = 200;

/// One entry of `submissions`, in which each difference also has the rows that a page draws.
pub fn submission(result: &SubmissionResult) -> Value {
    let mut entry = serde_json::json!(Submission::of(result));
    for (index, case) in result.cases.iter().enumerate() {
        if let Some(found) = case.evidence().as_ref().and_then(|evidence| evidence.difference.as_ref()) {
            entry["cases"][index]["difference"] = difference(found);
        }
    }
    entry
}

/// As in the document, and with the `title` and the `rows` of its diff.
pub fn difference(difference: &compare::Difference) -> Value {
    let row = |row: &diff::Row| {
        let (before, after) = row.split();
        let side = if row.label.is_empty() { "both" } else { row.label };
        serde_json::json!({ "side": side, "line": row.number, "before": before, "after": row.caret.map(|_| after) })
    };
    let mut drawn = serde_json::json!(Difference::of(difference));
    drawn["title"] = diff::title(difference).into();
    drawn["rows"] = diff::rows(difference, PAGE_COLUMNS).iter().map(row).collect();
    drawn
}

/// One judged source file.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Submission<'a> {
    path: Cow<'a, str>,
    /// The folder that was judged as one project, with `path` as its main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<Cow<'a, str>>,
    /// How its folder was taken and how it was built, where that could have been otherwise.
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    notes: &'a [String],
    /// Only from `judge grade`.
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a str>,
    /// Its id.
    problem: &'a str,
    /// Its id, such as `python`.
    language: &'a str,
    verdict: Verdict,
    /// The verdicts that it declares, or else AC.
    expected: Vec<Verdict>,
    as_expected: bool,
    /// A rule of its package that it breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    unmet: Option<String>,
    /// A student has none where the judge could not decide.
    score: Option<Number>,
    max_score: Option<Number>,
    /// Only where groups carry points.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Group<'a>>,
    message: &'a str,
    /// The problem has no cases but its samples.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    samples_only: bool,
    /// Without `--all`, they end at the first failure.
    #[serde(serialize_with = "one_at_a_time")]
    #[schemars(with = "Vec<Case>")]
    cases: &'a [CaseResult],
}

impl<'a> Submission<'a> {
    pub fn of(result: &'a SubmissionResult) -> Self {
        let group = |group: &'a GroupScore| Group {
            name: &group.name,
            score: number(group.score),
            max_score: number(group.max_score),
            blocked_by: group.blocked_by.as_deref(),
        };
        Self {
            path: result.path.to_string_lossy(),
            project: result.project.as_deref().map(std::path::Path::to_string_lossy),
            notes: &result.notes,
            student: result.student.as_deref(),
            problem: &result.problem,
            language: &result.language,
            verdict: result.verdict,
            expected: Verdict::ALL.into_iter().filter(|verdict| result.expected.allows(*verdict)).collect(),
            as_expected: result.is_as_expected(),
            unmet: broken_rule(result),
            // A student's score is never 0 for a fault of the judge's.
            score: number(result.score).filter(|_| result.student.is_none() || !result.is_undecided()),
            max_score: number(result.max_score),
            groups: result.scored_groups().iter().map(group).collect(),
            message: &result.message,
            samples_only: result.samples_only,
            cases: &result.cases,
        }
    }
}

/// The evidence of all the cases may not fit in memory.
fn one_at_a_time<S: serde::Serializer>(cases: &&[CaseResult], out: S) -> Result<S::Ok, S::Error> {
    let mut list = out.serialize_seq(Some(cases.len()))?;
    for case in *cases {
        list.serialize_element(&Case::of(case, case.evidence().as_deref()))?;
    }
    list.end()
}

/// A whole number of points has no decimals.
pub fn number(points: f64) -> Option<Number> {
    if points.fract() == 0.0 { Some((points as i64).into()) } else { Number::from_f64(points) }
}

/// What a program did with the input of `judge run --input`.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Trial<'a> {
    path: Cow<'a, str>,
    output: String,
    stderr: String,
    /// The reference's output, if there is a reference.
    expected: Option<String>,
}

impl<'a> Trial<'a> {
    pub fn of(Outputs { path, output, stderr, expected }: &'a Outputs) -> Self {
        let (output, stderr) = (output.to_string(), stderr.to_string());
        Self { path: path.to_string_lossy(), output, stderr, expected: expected.as_ref().map(ToString::to_string) }
    }
}

#[derive(Serialize, schemars::JsonSchema)]
struct Group<'a> {
    name: &'a str,
    score: Option<Number>,
    max_score: Option<Number>,
    /// The failed group on which this one depends.
    blocked_by: Option<&'a str>,
}

/// Only a failing case has `input`, `stdout`, `stderr` and `difference`.
#[derive(Serialize, schemars::JsonSchema)]
struct Case<'a> {
    /// Such as `sample/01`.
    name: &'a str,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    /// Peak resident size.
    memory_kib: u64,
    /// The result is from an earlier run.
    cached: bool,
    message: &'a str,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

impl<'a> Case<'a> {
    fn of(case: &'a CaseResult, evidence: Option<&'a Evidence>) -> Self {
        Self {
            name: &case.name,
            verdict: case.verdict,
            cpu_ms: milliseconds(case.cpu),
            wall_ms: milliseconds(case.wall),
            memory_kib: case.memory.as_u64().div_ceil(1024),
            cached: case.cached,
            message: &case.message,
            failure: evidence.map(Failure::of),
        }
    }
}

#[derive(Serialize, schemars::JsonSchema)]
struct Failure<'a> {
    /// From the case's `.toml`.
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    /// The command line, if the case has arguments or files.
    #[serde(skip_serializing_if = "String::is_empty")]
    command: String,
    /// The first five files that the program started with, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<&'a str, String>,
    input: String,
    /// A dialogue as a terminal would show it, with what was typed between `‹` and `›`.
    #[serde(skip_serializing_if = "String::is_empty")]
    dialogue: String,
    /// The input of the pass that failed, where there are several.
    #[serde(skip_serializing_if = "String::is_empty")]
    pass_input: String,
    /// Of the talk with an interactor.
    #[serde(skip_serializing_if = "String::is_empty")]
    transcript: String,
    difference: Option<Difference<'a>>,
    stdout: String,
    stderr: String,
}

impl<'a> Failure<'a> {
    fn of(evidence: &'a Evidence) -> Self {
        Self {
            title: &evidence.title,
            command: evidence.command.to_string(),
            files: evidence.files.iter().map(|(name, text)| (name.as_str(), text.to_string())).collect(),
            input: evidence.input.to_string(),
            dialogue: evidence.dialogue.to_string(),
            pass_input: evidence.pass_input.to_string(),
            transcript: evidence.transcript.to_string(),
            difference: evidence.difference.as_ref().map(Difference::of),
            stdout: evidence.stdout.to_string(),
            stderr: evidence.stderr.to_string(),
        }
    }
}

/// Where the output first departs from the answer.
#[derive(Serialize, schemars::JsonSchema)]
struct Difference<'a> {
    summary: &'a str,
    expected: Side,
    actual: Side,
}

impl<'a> Difference<'a> {
    fn of(compare::Difference { summary, expected, actual, located }: &'a compare::Difference) -> Self {
        Self { summary, expected: Side::of(expected, *located), actual: Side::of(actual, *located) }
    }
}

#[derive(Serialize, schemars::JsonSchema)]
struct Side {
    line: Option<u64>,
    column: Option<u64>,
    /// The number of the line with which `text` starts.
    first_line: u64,
    text: String,
}

impl Side {
    fn of(passage: &Passage, located: bool) -> Self {
        let Passage { line, column, above, before, after, below } = passage;
        Self {
            line: located.then_some(*line),
            column: located.then_some(*column),
            first_line: passage.first_line(),
            text: format!("{}{before}{after}{}", above.concat(), below.concat()),
        }
    }
}
