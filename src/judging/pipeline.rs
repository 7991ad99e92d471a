//! Takes a program through a problem's pipeline: runs that feed each other, or that use files in place of streams.

use super::checker::{BuiltTool, Question, Tools};
use super::interaction::Meeting;
use super::solution::no_output_file;
use super::{Fault, Judge, Ran, Run};
use crate::build::Program;
use crate::executor::job::Output;
use crate::problem::Problem;
use crate::store::Data;

impl Judge<'_> {
    /// Judges by the checkers, which are given the case's own input and what comes out of the last run.
    pub(super) fn judge_pipeline(
        &self,
        problem: &Problem,
        tools: &Tools,
        program: &Program,
        run: &Run<'_>,
        question: &Question<'_>,
    ) -> Result<Ran, Fault> {
        let (mut ran, output) =
            self.run_pipeline(problem, tools.interactor.as_ref(), program, run.clone(), &question.answer)?;
        if !ran.ruling.is_accepted() {
            return Ok(ran);
        }
        let (is_missing, output) = (output.is_none(), output.unwrap_or_else(|| Data::new("")));
        let reply = self.check(tools, question, &output, run.caching)?;
        (ran.ruling, ran.outcome.cached) = (reply.ruling, ran.outcome.cached && reply.cached);
        if let Some(name) = problem.pipeline.output_file.as_ref().filter(|_| is_missing && !ran.ruling.is_accepted()) {
            ran.ruling.message = no_output_file(name);
        }
        Ok(ran)
    }

    /// The runs up to the first that fails, as one, and what the last of them left for the checkers.
    pub(super) fn run_pipeline(
        &self,
        problem: &Problem,
        interactor: Option<&BuiltTool>,
        program: &Program,
        mut run: Run<'_>,
        answer: &Data,
    ) -> Result<(Ran, Option<Data>), Fault> {
        let pipeline = &problem.pipeline;
        let talks = if pipeline.interactive.is_empty() { &[true][..] } else { &pipeline.interactive };
        let mut last: Option<(Ran, Option<Data>)> = None;
        for (number, talks) in (1..).zip(talks) {
            if let Some((_, output)) = &last {
                run.stdin = output.clone().unwrap_or_else(|| Data::new(""));
            }
            let (mut ran, output) = match interactor.filter(|_| *talks) {
                Some(interactor) => {
                    let tools = &Tools { checkers: Vec::new(), interactor: None };
                    let question = &Question::new(run.stdin.clone(), answer.clone());
                    let (ran, _) = Meeting { judge: self, tools, interactor, program, question }.judge(&run)?;
                    let written = ran.outcome.output();
                    (ran, Some(written))
                }
                None => {
                    let ran = self.run_solution(problem, program, Run { output: Output::Keep, ..run.clone() })?;
                    let written = ran.outcome.kept.is_some().then(|| ran.outcome.output());
                    (ran, written)
                }
            };
            last.iter().for_each(|(before, _)| ran.follow(before));
            if !ran.ruling.is_accepted() {
                if pipeline.interactive.len() > 1 {
                    ran.ruling.message.insert_str(0, &format!("in run {number}: "));
                    ran.later_input = (number > 1).then_some(run.stdin);
                }
                return Ok((ran, None));
            }
            last = Some((ran, output));
        }
        Ok(last.expect("a pipeline has a run"))
    }
}
