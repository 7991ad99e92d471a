//! Takes a program through a problem's pipeline: runs that feed each other, or that use files in place of streams.

use super::checker::{BuiltTool, Question, Tools};
use super::interaction::Meeting;
use super::{Fault, Judge, Ran, Run};
use crate::build::Program;
use crate::executor::job::Output;
use crate::problem::Pipeline;
use crate::store::Data;

impl Judge<'_> {
    /// Judges by the checkers, which are given the case's own input and what comes out of the last run.
    pub(super) fn judge_pipeline(
        &self,
        pipeline: &Pipeline,
        tools: &Tools,
        program: &Program,
        run: &Run<'_>,
        question: &Question<'_>,
    ) -> Result<Ran, Fault> {
        let (mut ran, output) =
            self.run_pipeline(pipeline, tools.interactor.as_ref(), program, run.clone(), &question.answer)?;
        if !ran.ruling.is_accepted() {
            return Ok(ran);
        }
        let (is_missing, output) = (output.is_none(), output.unwrap_or_else(|| Data::new("")));
        let reply = self.check(tools, question, &output, run.caching)?;
        (ran.ruling, ran.outcome.cached) = (reply.ruling, ran.outcome.cached && reply.cached);
        if let Some(name) = pipeline.output_file.as_ref().filter(|_| is_missing && !ran.ruling.is_accepted()) {
            ran.ruling.message = format!("wrote no {name}; this problem takes the output from that file");
        }
        Ok(ran)
    }

    /// The runs up to the first that fails, as one, and what the last of them left for the checkers.
    pub(super) fn run_pipeline(
        &self,
        pipeline: &Pipeline,
        interactor: Option<&BuiltTool>,
        program: &Program,
        mut run: Run<'_>,
        answer: &Data,
    ) -> Result<(Ran, Option<Data>), Fault> {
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
                None => self.run_alone(pipeline, program, run.clone())?,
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

    fn run_alone(
        &self,
        pipeline: &Pipeline,
        program: &Program,
        mut run: Run<'_>,
    ) -> Result<(Ran, Option<Data>), Fault> {
        if let Some(name) = &pipeline.input_file {
            run.files.push((name.clone(), std::mem::replace(&mut run.stdin, Data::new(""))));
        }
        let output = if pipeline.output_file.is_some() { Output::Ignore } else { Output::Keep };
        let ran = self.run(program, Run { output, keep: pipeline.output_file.clone(), ..run })?;
        let output = match &pipeline.output_file {
            Some(wanted) => ran.outcome.files.as_ref().and_then(|files| files.get(wanted)).map(Data::from),
            None => Some(ran.outcome.output()),
        };
        Ok((ran, output))
    }
}
