//! Checks the cases that people wrote, and finds the answers that they left out.

use std::sync::Arc;

use crate::authoring::error::AuthoringError;
use crate::authoring::validator::Validator;
use crate::build::Program;
use crate::judging::{Fault, Judge, Run, Suite};
use crate::problem::{Case, Fingerprint, Problem, ProblemError};

pub(super) struct HandMade<'a> {
    pub case: &'a Case,
    /// Of the input as programs get it, to tell a generated case that repeats it.
    pub input: Fingerprint,
    /// The reference's answer, unless the case has one of its own.
    pub answer: Option<Vec<u8>>,
}

pub(super) fn check<'a>(
    judge: &Judge,
    problem: &Arc<Problem>,
    validator: &Validator,
    reference: Option<&Program>,
    cases: Vec<&'a Case>,
) -> Result<Vec<HandMade<'a>>, AuthoringError> {
    let suite = Suite::bare(problem.clone());
    let checked = judge.map(cases, |case| {
        let input = judge.store.read(&judge.case_input(problem, &case.input)?).map_err(Fault::from)?;
        if let Some(objection) = validator.objection(problem.description_of(&case.name), &input)? {
            return Err(
                ProblemError::in_file(&case.input, format!("{objection}; correct this case or the bounds")).into()
            );
        }
        let generated = problem.manifest.0.get(&case.name).map(|entry| &entry.answer);
        let stored = case.answer.as_deref().map(Fingerprint::of_file).transpose()?.flatten();
        let own_answer = case.answer.as_ref().filter(|_| stored.is_some() && stored.as_ref() != generated);
        let answer = match (reference, own_answer) {
            (Some(reference), None) => {
                Some(judge.answer(problem, reference, &input)?).filter(|_| !problem.is_interactive())
            }
            (Some(reference), Some(path)) => {
                let run: Run = Judge::reference_run(problem, &input)?;
                let ran = judge.judge_run(&suite, reference, run, &judge.case_answer(problem, path)?)?;
                if !ran.ruling.is_accepted() {
                    return Err(AuthoringError::Disagreement { answer: path.clone(), cause: ran.ruling.message });
                }
                None
            }
            (None, _) if stored.is_some() || problem.is_interactive() => None,
            (None, _) => {
                return Err(ProblemError::in_file(
                    &case.input,
                    "this case has no `.ans` file; write one, or add reference.rs",
                )
                .into());
            }
        };
        Ok(HandMade { case, input: Fingerprint::of(&input), answer })
    });
    checked.into_iter().collect()
}
