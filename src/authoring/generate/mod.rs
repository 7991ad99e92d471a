//! Makes a problem's tests: many candidate inputs, the few that differ most, and the reference's answers to those.

mod candidates;
mod cases;
mod files;
mod hand_made;
mod search;
mod select;

pub use files::{Changes, keep_found};

use std::path::PathBuf;
use std::sync::Arc;

use super::error::AuthoringError;
use super::inputs::{UNDESCRIBED, UNDRAWN};
use super::oracle::Oracle;
use super::validator::Validator;
use crate::judging::Judge;
use crate::problem::{Case, CaseKind, Problem, ProblemError, STAND_IN_SAMPLE};

/// A problem's tests as they should be. Nothing has been written yet.
#[derive(Debug)]
pub struct Generation {
    pub changes: Changes,
    pub generated: usize,
    pub hand_made: usize,
    /// Generated cases that someone has edited, and that count as hand-made from now on.
    pub edited: Vec<PathBuf>,
    /// Why there are only hand-made cases.
    pub obstacle: Option<String>,
}

/// Works out the problem's tests, checks the hand-made ones, and compares all with the files that are there.
pub fn generate(judge: &Judge<'_>, problem: &Arc<Problem>) -> Result<Generation, AuthoringError> {
    let obstacle = obstacle(problem)?;
    let (validator, reference) = (Validator::build(judge, problem)?, judge.build_reference(problem)?);
    // The plainly hand-made cases come first: if the reference fails on them, nothing else is worth doing.
    let known = |name: &String| problem.manifest.0.get(name).is_some_and(|entry| entry.input.is_some());
    let samples = problem.cases.iter().filter(|case| case.public && !known(&case.name)).collect();
    hand_made::check(judge, problem, &validator, reference.as_deref(), samples)?;
    let mut generated = match (&reference, &obstacle) {
        (Some(reference), None) => cases::generate(&Oracle::new(judge, problem, reference.clone())?)?,
        _ => Vec::new(),
    };
    let cases = files::hand_made(problem, &generated)?;
    if has_stand_in(problem)? {
        generated.extend(cases::stand_in_sample(problem, &generated));
    }
    let edited = cases.iter().filter(|case| known(&case.name)).map(|case| case.input.clone()).collect();
    let hand_made = hand_made::check(judge, problem, &validator, reference.as_deref(), cases)?;
    let hand_made_count = hand_made.len();
    let (changes, manifest) = Changes::plan(problem, generated, hand_made)?;
    let generated = manifest.0.values().filter(|entry| entry.input.is_some()).count();
    Ok(Generation { changes, generated, hand_made: hand_made_count, edited, obstacle })
}

/// Whether the problem still has a sample that nobody has made their own.
fn has_stand_in(problem: &Problem) -> Result<bool, ProblemError> {
    let is_named = |case: &Case| case.name == STAND_IN_SAMPLE;
    let is_listed = problem.manifest.0.contains_key(STAND_IN_SAMPLE) && problem.cases.iter().any(is_named);
    Ok(is_listed && !files::hand_made(problem, &[])?.into_iter().any(is_named))
}

/// What keeps cases from being generated. That is an error unless the problem is plainly content with hand-made ones.
fn obstacle(problem: &Problem) -> Result<Option<String>, ProblemError> {
    if let Some(doubt) = problem.doubt() {
        return Err(ProblemError::in_file(problem.settings_file(), doubt));
    }
    let descriptions = cases::groups(problem).into_iter().filter_map(|group| problem.description_of(group));
    let incomplete = descriptions.filter_map(|description| description.check_complete().err()).next();
    let has_bounds = problem.description.as_ref().is_some_and(|description| description.has_bounds());
    let (cause, is_meant) = match (&problem.description, incomplete) {
        _ if problem.reference.is_none() => {
            ("there is no reference to give the answers; add reference.rs".to_owned(), false)
        }
        _ if problem.generator.is_some() || !problem.plan.commands.is_empty() => return Ok(None),
        _ if problem.case_kind != CaseKind::Plain => {
            ("its cases are more than an input and an answer".to_owned(), false)
        }
        _ if !problem.may_draw() => (UNDRAWN.to_owned(), false),
        (None, _) => (UNDESCRIBED.to_owned(), false),
        (_, Some(incomplete)) => (incomplete.to_string(), has_bounds),
        (_, None) => return Ok(None),
    };
    let had_generated = problem.manifest.0.iter().any(|(name, entry)| entry.input.is_some() && name != STAND_IN_SAMPLE);
    let has_own = problem.cases.len() > usize::from(has_stand_in(problem)?);
    if is_meant || had_generated || !has_own {
        Err(ProblemError::in_file(problem.settings_file(), cause))
    } else {
        Ok(Some(cause))
    }
}
