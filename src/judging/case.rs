//! Judges one program on one case, in as many passes as its checker or interactor asks for.

use std::io;

use super::checker::{NEXT_PASS, Question, Reply, Tools};
use super::interaction::Meeting;
use super::observation::unreadable;
use super::{Fault, Judge, Ran, Run, Suite};
use crate::build::Program;
use crate::event::{CaseResult, Evidence, Exhibit};
use crate::executor::job::Output;
use crate::problem::statement::{shown_files, shown_input};
use crate::problem::{Case, CaseSettings, Pipeline, Problem, Protocol};
use crate::store::{Data, Form, digest_of};
use crate::text::excerpt::{Excerpt, Recorder};
use crate::verdict::Verdict;

/// A smaller input is quicker to read again than its excerpt is to look up.
const WORTH_REMEMBERING: u64 = 256 << 10;

impl Judge<'_> {
    /// Runs `program` as `run` says, and holds its output against `answer` by the problem's rule or its tools.
    ///
    /// This is for an input that is not one of the problem's cases, and so has no settings of its own.
    pub fn judge_run(&self, suite: &Suite, program: &Program, run: Run<'_>, answer: &Data) -> Result<Ran, Fault> {
        self.judge_passes(&suite.problem, suite.tools(self)?, program, run, answer, &CaseSettings::default())
    }

    /// As [`judge_run`](Self::judge_run), on the suite's case with this index. `run` has its input.
    pub fn judge_case(&self, suite: &Suite, program: &Program, run: Run<'_>, index: usize) -> Result<Ran, Fault> {
        self.judge_with(suite, program, run, &suite.cases[index].answer, &suite.problem.cases[index].settings)
    }

    /// As [`judge_run`](Self::judge_run), under a case's settings.
    pub fn judge_with(
        &self,
        suite: &Suite,
        program: &Program,
        run: Run<'_>,
        answer: &Data,
        settings: &CaseSettings,
    ) -> Result<Ran, Fault> {
        let run = self.with_settings(&suite.problem, run, settings)?;
        self.judge_passes(&suite.problem, suite.tools(self)?, program, run, answer, settings)
    }

    pub(super) fn with_settings<'r>(
        &self,
        problem: &Problem,
        mut run: Run<'r>,
        settings: &CaseSettings,
    ) -> Result<Run<'r>, Fault> {
        run.arguments.extend_from_slice(&settings.arguments);
        for (name, path) in &settings.files {
            let as_it_is = || self.store.file(path, Form::Raw).map_err(|cause| unreadable(path, &cause));
            let file = if problem.has_jury() { as_it_is() } else { self.case_part(path, problem.rule) };
            run.files.push((name.clone(), file?));
        }
        Ok(run)
    }

    /// The reference's run on a problem that [is interactive](Problem::is_interactive), before there is any answer.
    pub(super) fn rehearse(&self, problem: &Problem, reference: &Program, run: Run<'_>) -> Result<Ran, Fault> {
        let mut tools = self.build_tools(problem)?;
        let is_testlib = tools.interactor.as_ref().is_some_and(|tool| tool.protocol == Protocol::Testlib);
        // What a testlib interactor writes for the reference is the answer, which its checkers will need.
        tools.checkers.retain(|_| !is_testlib);
        let mut ran = self.judge_passes(problem, &tools, reference, run, &Data::new(""), &CaseSettings::default())?;
        ran.outcome.kept.take_if(|_| !is_testlib);
        Ok(ran)
    }

    fn judge_passes(
        &self,
        problem: &Problem,
        tools: &Tools,
        program: &Program,
        mut run: Run<'_>,
        answer: &Data,
        settings: &CaseSettings,
    ) -> Result<Ran, Fault> {
        let passes = problem.passes;
        run.scales_time = !problem.has_jury();
        run.output = if tools.checkers.is_empty() {
            Output::Compare { answer: answer.clone(), rule: settings.rule.unwrap_or(problem.rule) }
        } else {
            Output::Keep
        };
        let mut question =
            Question { arguments: &settings.checker_arguments, ..Question::new(run.stdin.clone(), answer.clone()) };
        let has_more =
            settings.expected.is_some() || problem.pipeline != Pipeline::default() || problem.rule.is_dialogue();
        let is_observed = has_more && !problem.has_jury() && !problem.is_interactive() && problem.signature.is_none();
        let mut before: Option<Ran> = None;
        for pass in 1..=passes {
            let (mut ran, reply) = if is_observed {
                (self.judge_observed(problem, tools, program, &run, &question, settings)?, None)
            } else if problem.pipeline == Pipeline::default() {
                self.judge_pass(tools, program, &run, &question)?
            } else {
                (self.judge_pipeline(problem, tools, program, &run, &question)?, None)
            };
            if let Some(before) = &before {
                ran.follow(before);
            }
            if let Some(mut reply) = reply {
                ran.outcome.cached &= reply.cached;
                ran.judge_message = std::mem::take(&mut reply.judge_message);
                if let Some(input) = reply.take_file(NEXT_PASS).filter(|_| ran.ruling.is_accepted()) {
                    (run.stdin, question.input, question.feedback) = (input.clone(), input, reply.files);
                    before = Some(ran);
                    continue;
                }
            }
            ran.ruling = ran.ruling.naming(ran.outcome.measurement.denied);
            if passes > 1 && !ran.ruling.is_accepted() {
                for message in [&mut ran.ruling.message].into_iter().chain(&mut ran.ruling.team_message) {
                    message.insert_str(0, &format!("in pass {pass}: "));
                }
                ran.later_input = (pass > 1).then_some(run.stdin);
            }
            // At a terminal, no reader of stdin can take another's input.
            if !problem.rule.is_dialogue() {
                program.add_hint(&mut ran.ruling);
            }
            if !problem.rule.is_dialogue() && problem.signature.is_none() {
                ran.ruling.note_prompt(ran.outcome.difference.as_ref());
            }
            self.hint_at_printing(problem, program, &mut ran, answer)?;
            // A runtime that cannot start looks like a program that crashes.
            if ran.ruling.verdict == Verdict::RuntimeError {
                self.check_toolchain(&program.language, program.debug)?;
            }
            return Ok(ran);
        }
        let role = if tools.interactor.is_some() { "interactor" } else { "checker" };
        Err(Fault::TooManyPasses { role, passes, settings: problem.settings_file() })
    }

    fn judge_pass(
        &self,
        tools: &Tools,
        program: &Program,
        run: &Run<'_>,
        question: &Question<'_>,
    ) -> Result<(Ran, Option<Reply>), Fault> {
        if let Some(interactor) = &tools.interactor {
            return Meeting { judge: self, tools, interactor, program, question }.judge(run);
        }
        let ran = self.run(program, run.clone())?;
        if tools.checkers.is_empty() || !ran.ruling.is_accepted() {
            return Ok((ran, None));
        }
        let reply = self.check(tools, question, &ran.outcome.output(), run.caching)?;
        Ok((Ran { ruling: reply.ruling.clone(), ..ran }, Some(reply)))
    }

    /// What a report shows of a judged run on `input`.
    pub fn case_result(&self, case: &Case, input: &Data, ran: Ran) -> io::Result<CaseResult> {
        let Ran { outcome, ruling, judge_message, transcript, later_input, dialogue, .. } = ran;
        let evidence = if ruling.is_accepted() {
            None
        } else {
            Some(Exhibit::from(Evidence {
                title: case.settings.title.clone(),
                command: Excerpt::of(case.command_line().unwrap_or_default().as_bytes()),
                files: shown_files(case)?,
                input: self.input_excerpt(input)?,
                pass_input: later_input.map(|input| self.excerpt(&input)).transpose()?.unwrap_or_default(),
                difference: outcome
                    .difference
                    .filter(|found| ruling.verdict == Verdict::WrongAnswer && found.has_passages()),
                transcript,
                stdout: if dialogue.is_some() { Excerpt::default() } else { outcome.stdout },
                dialogue: dialogue.unwrap_or_default(),
                stderr: outcome.stderr,
            }))
        };
        Ok(CaseResult {
            name: case.name.clone(),
            public: case.is_shown_after(ruling.verdict),
            verdict: ruling.verdict,
            cpu: outcome.measurement.cpu,
            wall: outcome.measurement.wall,
            memory: outcome.measurement.memory,
            cached: outcome.cached,
            points: ruling.points,
            message: ruling.message,
            judge_message,
            team_message: ruling.team_message,
            shown_input: evidence.as_ref().and_then(|_| shown_input(case)).transpose()?.map(Into::into),
            evidence,
        })
    }

    /// Many submissions may fail on one large input, and each would have it read through.
    fn input_excerpt(&self, input: &Data) -> io::Result<Excerpt> {
        if input.size() < WORTH_REMEMBERING {
            return self.excerpt(input);
        }
        let key = digest_of(&("excerpt", env!("JUDGE_FINGERPRINT"), input));
        let read = || self.excerpt(input).inspect(|excerpt| self.store.record(&key, &key, excerpt));
        self.store.recall(&key, &key).map_or_else(read, Ok)
    }

    pub(super) fn excerpt(&self, data: &Data) -> io::Result<Excerpt> {
        let mut recorder = Recorder::default();
        self.store.write_to(data, &mut recorder)?;
        Ok(recorder.finish())
    }
}

impl Ran {
    /// Takes in the passes before this one. Limits are for each pass, so the figures are the largest of any.
    pub(super) fn follow(&mut self, before: &Self) {
        let (now, then) = (&mut self.outcome.measurement, &before.outcome.measurement);
        (now.cpu, now.wall, now.memory) = (now.cpu.max(then.cpu), now.wall.max(then.wall), now.memory.max(then.memory));
        self.outcome.cached &= before.outcome.cached;
        self.judge_message.clone_from(&before.judge_message);
    }
}
