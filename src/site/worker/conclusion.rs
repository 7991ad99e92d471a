//! A result as it is stored: the JSON report's submission object, once whole and once redacted.

use std::path::PathBuf;

use serde_json::Value;

use crate::event::SubmissionResult;
use crate::report::json;
use crate::site::database::{Claim, Conclusion};
use crate::verdict::Verdict;

/// Each failed case may bring 40 KB, so only the first so many keep their input and output.
const MOST_EVIDENCE: usize = 16;

pub fn of(result: &SubmissionResult) -> Conclusion {
    let mut result = result.clone();
    let evidence = result.cases.iter_mut().map(|case| &mut case.evidence).filter(|evidence| evidence.is_some());
    evidence.skip(MOST_EVIDENCE).for_each(|evidence| *evidence = None);
    let mut conclusion = Conclusion {
        verdict: Some(result.verdict),
        score: (!result.is_undecided()).then_some(result.score),
        max_score: Some(result.max_score),
        whole: json::submission(&result),
        redacted: json::submission(&result.redacted()),
    };
    show(&mut conclusion, "case_count", result.case_count.into());
    if result.is_undecided() {
        show(&mut conclusion, "score", Value::Null);
    }
    conclusion
}

pub fn blank(claim: &Claim) -> SubmissionResult {
    SubmissionResult::blank(file_name(claim), &claim.problem, &claim.language)
}

/// JE, with nothing run. The problem's full score is not known.
pub fn undecided(claim: &Claim, cause: String) -> Conclusion {
    Conclusion { max_score: None, ..of(&blank(claim).failed(Verdict::JudgeError, cause)) }
}

/// What messages call the source, but for its extension.
pub fn file_name(claim: &Claim) -> PathBuf {
    claim.problem.as_str().into()
}

/// Sets a field that the student may see.
pub fn show(conclusion: &mut Conclusion, name: &str, value: Value) {
    conclusion.whole[name] = value.clone();
    conclusion.redacted[name] = value;
}

/// Changes every string.
pub fn rewrite(json: &mut Value, change: &dyn Fn(&str) -> String) {
    match json {
        Value::String(text) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rewrite(field, change)),
        _ => {}
    }
}
