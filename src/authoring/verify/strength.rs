//! Measures how strong a problem's tests are, by the wrong programs that pass them, and finds the cases that they lack.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::mutation::mutations;
use super::subject::Subject;
use crate::authoring::error::AuthoringError;
use crate::authoring::generate::keep_found;
use crate::authoring::oracle::Oracle;
use crate::authoring::stress::{Budget, Counterexample, Search};
use crate::build::{Built, Program};
use crate::event::{Exposure, MutantReport, Survivor};
use crate::judging::{Fault, Judge, Run, Suite};
use crate::language::Source;
use crate::problem::{Problem, ProblemError};
use crate::store::Data;
use crate::text::excerpt::text_of;
use crate::verdict::{Expectation, Verdict};
use crate::workspace::Submission;

/// Inputs tried on each program that passes the tests. A count, not a time, so that every machine finds the same.
const FUNCTION_INPUTS: u64 = 20_000;
/// Fewer, since each takes a process.
const PROGRAM_INPUTS: u64 = 2_000;
/// A mutant that has lost a pruning can take many minutes over that count.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// A program that ought to fail, and passes.
struct Suspect {
    label: String,
    program: Arc<Program>,
    exposed_by: Option<Counterexample>,
}

/// What `judge gen --harden` did for one problem.
#[derive(Debug, Default)]
pub struct Hardened {
    /// Each new case, and the program that it was found for.
    pub added: Vec<(PathBuf, String)>,
    /// Known wrong solutions that still pass.
    pub unexposed: Vec<String>,
}

pub fn try_mutants(judge: &Judge<'_>, problem: &Arc<Problem>) -> Result<MutantReport, AuthoringError> {
    let mutants = mutants(judge, problem)?;
    let (verdicts, suspects) = hunt(judge, problem, &mutants)?;
    let count = |wanted: Verdict| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    let survivor = |suspect: Suspect| Survivor {
        change: suspect.label,
        exposed_by: suspect
            .exposed_by
            .map(|found| Exposure { input: text_of(&found.input), message: found.ran.ruling.message }),
    };
    Ok(MutantReport {
        uncompilable: count(Verdict::CompileError),
        killed: verdicts.len() - count(Verdict::CompileError) - count(Verdict::Accepted),
        survivors: suspects.into_iter().map(survivor).collect(),
        searched: true,
    })
}

/// Stores a case for each mutant, and each known wrong solution, that passes the tests and can be shown to be wrong.
pub fn harden(judge: &Judge<'_>, Subject { problem, solutions }: &Subject) -> Result<Hardened, AuthoringError> {
    let wrong = solutions.iter().filter(|solution| !solution.expected.allows(Verdict::Accepted));
    let wrong: Vec<(String, Source)> =
        wrong.map(|solution| (solution.source.path.display().to_string(), solution.source.clone())).collect();
    let (_, suspects) = hunt(judge, problem, &[wrong.clone(), mutants(judge, problem)?].concat())?;
    let (suite, mut hardened, mut kept) =
        (Suite::bare(problem.clone()), Hardened::default(), Vec::<Counterexample>::new());
    'suspects: for Suspect { label, program, exposed_by } in suspects {
        // One new case often exposes several.
        for case in &kept {
            let run = Run::new(Data::new(&case.input), problem.limits);
            if !judge.judge_run(&suite, &program, run, &Data::new(&case.expected))?.ruling.is_accepted() {
                continue 'suspects;
            }
        }
        match exposed_by {
            Some(found) => {
                hardened.added.push((keep_found(problem, &found.input, &found.expected, true)?, label));
                kept.push(found);
            }
            None if wrong.iter().any(|(name, _)| *name == label) => hardened.unexposed.push(label),
            None => {}
        }
    }
    Ok(hardened)
}

fn mutants(judge: &Judge<'_>, problem: &Problem) -> Result<Vec<(String, Source)>, AuthoringError> {
    let path = reference_of(problem)?;
    let source = judge.workspace.solution(path, problem).map_err(Fault::from)?;
    let name = path.file_name().unwrap_or_default().display();
    let mutant = |change: &super::mutation::Mutation| {
        (format!("{name}:{}:{}: {}", change.line, change.column, change.describe(&source)), change.apply(&source))
    };
    Ok(mutations(&source).iter().map(mutant).collect())
}

fn reference_of(problem: &Problem) -> Result<&PathBuf, ProblemError> {
    problem
        .reference
        .as_ref()
        .ok_or_else(|| ProblemError::in_file(&problem.folder, "mutants are made from the reference; add reference.rs"))
}

/// Judges the programs, and searches for an input that exposes each one that passes.
fn hunt(
    judge: &Judge<'_>,
    problem: &Arc<Problem>,
    programs: &[(String, Source)],
) -> Result<(Vec<Verdict>, Vec<Suspect>), AuthoringError> {
    let submission = |(_, source): &(_, Source)| Submission {
        source: source.clone(),
        problem: problem.clone(),
        expected: Expectation::default(),
    };
    let results = judge.results(&programs.iter().map(submission).collect::<Vec<_>>())?;
    if let Some(undecided) = results.iter().find(|result| result.verdict == Verdict::JudgeError) {
        return Err(Fault::Undecided(undecided.message.clone()).into());
    }
    let passing = programs.iter().zip(&results).filter(|(_, result)| result.verdict == Verdict::Accepted);
    let signature = problem.signature.as_ref();
    let reference = judge.build_solution(reference_of(problem)?, problem)?;
    let oracle = Oracle::new(judge, problem, reference)?;
    oracle.suite.tools(judge)?;
    let inputs = if signature.is_some() { FUNCTION_INPUTS } else { PROGRAM_INPUTS };
    let budget = Budget { inputs, time: Some(SEARCH_TIME) };
    let suspects = judge.map(passing, |((label, source), _)| -> Result<Option<Suspect>, Fault> {
        let Built::Program(program) = judge.build_for(source, problem)? else { return Ok(None) };
        let mut search = Search::new(&oracle, &program, problem.plan.seed);
        search.jobs = 1;
        let exposed_by = search.find(budget)?.counterexample.map(|found| search.shrink(found, budget)).transpose()?;
        Ok(Some(Suspect { label: label.clone(), program, exposed_by }))
    });
    let suspects = suspects.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    Ok((results.iter().map(|result| result.verdict).collect(), suspects))
}
