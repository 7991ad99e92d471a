//! Reads `submissions/submissions.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

use super::RULES_FILE;
use super::folders::{meaning, usual_bound};
use crate::event::Remark;
use crate::problem::ProblemError;
use crate::settings::{SettingsFile, nearest};
use crate::verdict::{Bound, Glob, Requirement, Score, Verdict, Verdicts};

const KEYS: [&str; 9] = [
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
    "language",
    "entrypoint",
    "authors",
    "model_solution",
];

/// What the file says of the solutions that one pattern matches.
pub struct Entry {
    pub pattern: String,
    pub glob: Glob,
    pub language: Option<String>,
    pub entry: Option<String>,
    pub whole: Keys,
    /// Each for some of the cases.
    pub parts: Vec<Keys>,
}

/// The keys of one requirement, as far as they are given.
pub struct Keys {
    origin: String,
    pub scope: Option<Glob>,
    permitted: Option<Verdicts>,
    required: Option<Verdicts>,
    score: Option<Score>,
    message: Option<String>,
    /// `Some(None)` keeps it from bounding the time limit.
    bound: Option<Option<Bound>>,
}

pub fn read(path: &Path, remarks: &mut Vec<Remark>) -> Result<Vec<Entry>, ProblemError> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let file = SettingsFile::read(path)?;
    let patterns: Option<BTreeMap<String, Option<Map<String, Value>>>> =
        serde_saphyr::from_str(file.text()).map_err(|cause| ProblemError::in_file(path, cause))?;
    let entry = |(pattern, map): (String, Option<_>)| {
        Entry::read(&pattern, map.unwrap_or_default(), remarks)
            .map_err(|cause| ProblemError::in_file(path, format!("under `{pattern}`: {cause}")))
    };
    patterns.unwrap_or_default().into_iter().map(entry).collect()
}

impl Entry {
    fn read(pattern: &str, mut map: Map<String, Value>, remarks: &mut Vec<Remark>) -> Result<Self, String> {
        let origin = format!("`{pattern}` in {RULES_FILE}");
        let (language, entry) = (text(&mut map, "language")?, text(&mut map, "entrypoint")?);
        let (whole, mut parts) = (Keys::take(&mut map, &origin, None)?, Vec::new());
        let mut pass_over = |key: &str| {
            let hint = nearest(key, KEYS).filter(|near| *near != key).map(|near| format!("; did you mean `{near}`?"));
            remarks.push(Remark::warning(format!("{origin} has the unknown key `{key}`{}", hint.unwrap_or_default())));
        };
        for (key, value) in map.into_iter().filter(|(key, _)| !KEYS.contains(&key.as_str())) {
            let Value::Object(mut nested) = value else {
                pass_over(&key);
                continue;
            };
            parts.push(Keys::take(&mut nested, &origin, Some(Glob::new(&key)?))?);
            nested.keys().for_each(|key| pass_over(key));
        }
        Ok(Self { pattern: pattern.to_owned(), glob: Glob::new(pattern)?, language, entry, whole, parts })
    }
}

impl Keys {
    fn take(map: &mut Map<String, Value>, origin: &str, scope: Option<Glob>) -> Result<Self, String> {
        let bound = match taken(map, "use_for_time_limit") {
            None | Some(Value::Bool(true)) => None,
            Some(Value::Bool(false)) => Some(None),
            Some(side) if side == "lower" => Some(Some(Bound::Lower)),
            Some(side) if side == "upper" => Some(Some(Bound::Upper)),
            Some(other) => return Err(format!("`use_for_time_limit` is {other}; write false, lower or upper")),
        };
        Ok(Self {
            origin: origin.to_owned(),
            scope,
            permitted: verdicts(map, "permitted")?,
            required: verdicts(map, "required")?,
            score: taken(map, "score").as_ref().map(score).transpose()?,
            message: text(map, "message")?.filter(|message| !message.is_empty()),
            bound,
        })
    }

    /// `None` if no key is given.
    pub fn requirement(&self) -> Option<Requirement> {
        let Self { permitted, required, score, message, bound, .. } = self;
        let is_given = permitted.is_some() || required.is_some() || score.is_some() || message.is_some();
        (is_given || bound.is_some()).then(|| self.over(Requirement::new("")))
    }

    /// Keys that are not given come from `base`.
    pub fn over(&self, base: Requirement) -> Requirement {
        let mut requirement = Requirement {
            origin: self.origin.clone(),
            scope: self.scope.clone(),
            permitted: self.permitted.clone().unwrap_or(base.permitted),
            required: self.required.clone().or(base.required),
            score: self.score.or(base.score),
            message: self.message.clone().or(base.message),
            bound: None,
        };
        requirement.bound = self.bound.unwrap_or_else(|| usual_bound(&requirement));
        match requirement.bound {
            Some(Bound::Lower) => {
                requirement.permitted =
                    Verdicts::of(requirement.permitted.iter().filter(|verdict| *verdict != Verdict::TimeLimit));
            }
            Some(Bound::Upper) => requirement.required = Some(Verdicts::of([Verdict::TimeLimit])),
            None => {}
        }
        requirement
    }
}

fn taken(map: &mut Map<String, Value>, key: &str) -> Option<Value> {
    map.remove(key).filter(|value| !value.is_null())
}

fn text(map: &mut Map<String, Value>, key: &str) -> Result<Option<String>, String> {
    match taken(map, key) {
        Some(Value::String(text)) => Ok(Some(text)),
        Some(Value::Number(number)) => Ok(Some(number.to_string())),
        Some(other) => Err(format!("`{key}` is {other}; write it as text, in quotes")),
        None => Ok(None),
    }
}

fn verdicts(map: &mut Map<String, Value>, key: &str) -> Result<Option<Verdicts>, String> {
    let codes = match taken(map, key) {
        Some(Value::Array(codes)) if codes.is_empty() => return Err(format!("`{key}` is empty; list a verdict")),
        Some(Value::Array(codes)) => codes,
        Some(code) => vec![code],
        None => return Ok(None),
    };
    let ours = |code: &Value| {
        let known = code.as_str().and_then(|code| meaning(&code.to_ascii_uppercase()));
        known.ok_or_else(|| format!("`{key}` lists {code}; use AC, WA, TLE and RTE"))
    };
    let all = codes.iter().map(ours).collect::<Result<Vec<_>, _>>()?;
    Ok(Some(Verdicts::of(all.concat())))
}

fn score(value: &Value) -> Result<Score, String> {
    let ends = match value.as_array().map(Vec::as_slice) {
        Some([least, most]) => least.as_f64().zip(most.as_f64()),
        _ => value.as_f64().map(|score| (score, score)),
    };
    let range = ends.filter(|(least, most)| least <= most).map(|(least, most)| Score::Between(least, most));
    range.ok_or_else(|| format!("`score` is {value}; give a number, or the least and the most as in [20, 50]"))
}
