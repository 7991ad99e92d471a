//! Runs a submission on an input of the user's own, beside the reference.

use std::io::{self, Read};
use std::sync::Arc;

use crate::authoring::validator::Validator;
use crate::build::{Built, Program};
use crate::compare::{Mode, compare};
use crate::description::signature::Signature;
use crate::event::{Outputs, SubmissionResult};
use crate::import::as_case;
use crate::judging::{Fault, Judge, Ran, Run, Suite, check_typable};
use crate::problem::{Case, CaseKind, Pipeline, Problem};
use crate::store::{Data, text_reader};
use crate::text::excerpt::Excerpt;
use crate::verdict::{Ruling, Verdict};
use crate::workspace::Submission;

pub enum Trial {
    /// Why the input breaks the problem's rules. The submission has not seen it.
    Invalid(String),
    /// CE.
    Unbuilt(SubmissionResult),
    Ran(Shown),
}

pub struct Shown {
    /// Its one case is called `input`.
    pub result: SubmissionResult,
    /// Whether the output was examined. If not, AC says only that the program ended well.
    pub examined: bool,
    pub outputs: Outputs,
}

/// Unless it is `beside_reference`, the reference is not run, and nothing that comes from it is given away.
pub fn trial(judge: &Judge<'_>, submission: &Submission, input: &[u8], beside_reference: bool) -> Result<Trial, Fault> {
    let Submission { source, problem, .. } = submission;
    let text = as_saved(problem, input)?;
    let unfit = match &problem.signature {
        Some(signature) => signature.read_input(&text).err().map(|cause| cause.to_string()),
        None if problem.case_kind == CaseKind::CommandLine => problem.case_kind.obstacle().map(Into::into),
        None => check_typable(&text).err().filter(|_| problem.rule.is_dialogue()),
    };
    let objection = match unfit {
        Some(cause) => Some(cause),
        None => Validator::build(judge, problem)?.objection(problem.description.as_ref(), &text)?,
    };
    if let Some(objection) = objection {
        return Ok(Trial::Invalid(objection));
    }
    let blank = SubmissionResult::blank(source.path.clone(), &problem.id, &source.language.id);
    let program = match judge.build_for(source, problem)? {
        Built::Program(program) => program,
        Built::Rejected(message) => return Ok(Trial::Unbuilt(blank.failed(Verdict::CompileError, message))),
    };
    let reference = if beside_reference { judge.build_reference(problem)? } else { None };
    let answer = match reference.map(|reference| judge.answer(problem, &reference, &text)).transpose() {
        // Its own words could quote its code.
        Err(fault) if !fault.is_environmental() => {
            return Ok(Trial::Invalid("the reference fails on this input; check it against the statement".into()));
        }
        answer => answer?,
    };
    let stdin = Judge::reference_run(problem, &text)?.stdin;
    let standard =
        answer.as_deref().filter(|_| problem.lacks_checker().is_none() && problem.case_kind == CaseKind::Plain);
    let ran = run(judge, problem, &program, Run::new(stdin.clone(), problem.limits), standard)?;
    let output = Excerpt::of(&judge.shown_output(&ran)?);
    let prints = problem.signature.as_ref().map(|_| ran.outcome.stdout.to_string()).unwrap_or_default();
    let stderr = Excerpt::of(format!("{prints}{}", ran.outcome.stderr).as_bytes());
    let case = Case { public: true, ..Case::new("input".into(), Default::default(), None) };
    let case = judge.case_result(&case, &stdin, ran)?;
    let result = match case.verdict {
        Verdict::Accepted => blank,
        verdict => blank.failed(verdict, case.message.clone()),
    };
    let expected = answer.as_deref().filter(|_| !problem.is_interactive()).map(Excerpt::of);
    Ok(Trial::Ran(Shown {
        result: SubmissionResult { cases: vec![case], case_count: 1, ..result },
        examined: standard.is_some() || problem.is_interactive(),
        outputs: Outputs { path: source.path.clone(), output, stderr, expected },
    }))
}

/// What is typed in a box has any kind of line end, and often lacks the last.
fn as_saved(problem: &Problem, input: &[u8]) -> io::Result<Vec<u8>> {
    if problem.rule.mode == Mode::Exact && problem.signature.is_none() && str::from_utf8(input).is_err() {
        return Ok(input.to_vec());
    }
    let mut text = Vec::new();
    text_reader(input).read_to_end(&mut text)?;
    text.extend(text.last().is_some_and(|last| *last != b'\n').then_some(b'\n'));
    let Some(Signature::Function { function, .. }) = &problem.signature else { return Ok(text) };
    Ok(as_case(&String::from_utf8_lossy(&text), &function.params).unwrap_or(text))
}

/// Judging compares output as it comes and keeps none, so where a rule decides, the comparing is done here.
fn run(
    judge: &Judge<'_>,
    problem: &Problem,
    program: &Program,
    run: Run<'_>,
    answer: Option<&[u8]>,
) -> Result<Ran, Fault> {
    let is_checked = problem.is_interactive() || answer.is_some() && !problem.checkers.is_empty();
    let is_dialogue = problem.rule.is_dialogue() && answer.is_some();
    if is_checked || is_dialogue || problem.pipeline != Pipeline::default() {
        let checkers = if is_checked { problem.checkers.clone() } else { Vec::new() };
        let suite = Suite::bare(Arc::new(Problem { checkers, ..problem.clone() }));
        let mut ran = judge.judge_run(&suite, program, run, &Data::new(answer.unwrap_or_default()))?;
        if !is_checked && answer.is_none() && ran.ruling.verdict == Verdict::WrongAnswer {
            ran.ruling = Ruling::new(Verdict::Accepted, "");
        }
        return Ok(ran);
    }
    let mut ran = judge.run_solution(problem, program, Run { scales_time: !problem.has_jury(), ..run })?;
    if ran.ruling.verdict == Verdict::RuntimeError {
        judge.check_toolchain(&program.language, judge.options.debug)?;
    } else if let Some(answer) = answer.filter(|_| ran.ruling.is_accepted()) {
        ran.outcome.difference = compare(problem.rule, answer, judge.store.read(&ran.outcome.output())?.as_slice())?;
        if let Some(difference) = &ran.outcome.difference {
            ran.ruling = Ruling::new(Verdict::WrongAnswer, &difference.summary);
        }
    }
    if problem.signature.is_none() {
        ran.ruling.note_prompt(ran.outcome.difference.as_ref());
    }
    Ok(ran)
}
