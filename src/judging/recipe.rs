//! Makes a case's input from its recipe and its answer from the reference, and so rebuilds cases left uncommitted.

use std::sync::Arc;

use super::{Fault, Judge, Ran, Run};
use crate::build::Program;
use crate::compare::dialogue;
use crate::description::signature::Signature;
use crate::problem::{
    Case, Fingerprint, Limits, OWN_LIMITS, Pipeline, Problem, ProblemError, Recipe, case_files, write_test_file,
};
use crate::store::Data;
use crate::text::excerpt::{shorten, text_of};
use crate::text::files::is_clutter;
use crate::verdict::{Ruling, Verdict};

/// What a case can expect of a program, as the reference did it.
pub struct Behaviour {
    /// The text of the `.ans` file, if that was asked for.
    pub answer: Option<Vec<u8>>,
    pub exit_code: u8,
    /// Those that it made or changed, by name.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Judge<'_> {
    /// `None` if the problem has no reference.
    pub fn build_reference(&self, problem: &Problem) -> Result<Option<Arc<Program>>, Fault> {
        problem.reference.as_ref().map(|path| self.build_solution(path, problem)).transpose()
    }

    /// A run of the reference on the text of an `.in` file. Its limits are wide: answers must not depend on load.
    pub fn reference_run(problem: &Problem, input: &[u8]) -> Result<Run<'static>, Fault> {
        let stdin = match &problem.signature {
            Some(signature) => {
                let values = signature.read_input(input).map_err(|cause| Fault::BadInput(cause.to_string()))?;
                Data::new(Signature::canonical_input(&values))
            }
            None => Data::new(input),
        };
        Ok(Run::new(stdin, Self::reference_limits(problem)))
    }

    pub fn reference_limits(problem: &Problem) -> Limits {
        let Limits { time, memory, output } = problem.limits;
        Limits { time: OWN_LIMITS.time.max(time * 4), memory: OWN_LIMITS.memory.max(memory), output }
    }

    /// The text of the `.ans` file for `input`, from a fresh process.
    pub fn answer(&self, problem: &Problem, reference: &Program, input: &[u8]) -> Result<Vec<u8>, Fault> {
        let on = || on_input(input);
        let run = Self::reference_run(problem, input)?;
        let ran = if problem.is_interactive() {
            self.rehearse(problem, reference, run)
        } else {
            self.run_solution(problem, reference, run)
        };
        self.answer_in(problem, reference, ran?, on)
    }

    /// What the reference does on a case that has parts. It may end with any exit code, but not crash.
    pub fn behaviour(
        &self,
        problem: &Problem,
        reference: &Program,
        case: &Case,
        input: &[u8],
        with_answer: bool,
    ) -> Result<Behaviour, Fault> {
        let run = Run { keep: Some(String::new()), ..Self::reference_run(problem, input)? };
        let run = self.with_settings(problem, run, &case.settings)?;
        let given = reference.working_files(run.files.clone());
        let mut ran = self.run_solution(problem, reference, run)?;
        let exit_code = ran
            .chosen_exit_code()
            .filter(|_| problem.signature.is_none())
            .inspect(|_| ran.ruling = Ruling::new(Verdict::Accepted, ""));
        let Pipeline { input_file, output_file, .. } = &problem.pipeline;
        let mut files = Vec::new();
        for (name, blob) in ran.outcome.files.take().unwrap_or_default().0 {
            let is_stream = [input_file, output_file].iter().any(|own| own.as_ref() == Some(&name));
            let before =
                given.iter().find(|(own, _)| *own == name).map(|(_, data)| self.store.read(data)).transpose()?;
            let bytes = self.store.read(&blob.into())?;
            if !is_stream && !name.split('/').any(is_clutter) && before.as_ref() != Some(&bytes) {
                files.push((name, bytes));
            }
        }
        let on = || format!("on the case {}: ", case.name);
        let answer = match with_answer {
            true => Some(self.answer_in(problem, reference, ran, on)?),
            false => self.output_of(reference, ran, on).map(|_| None)?,
        };
        Ok(Behaviour { answer, exit_code: exit_code.unwrap_or(0), files })
    }

    fn answer_in(
        &self,
        problem: &Problem,
        reference: &Program,
        ran: Ran,
        on: impl Fn() -> String,
    ) -> Result<Vec<u8>, Fault> {
        let output = self.output_of(reference, ran, &on)?;
        let unfit =
            |cause: String| Fault::ProgramFailed { path: reference.path.clone(), how: format!("{}{cause}", on()) };
        match &problem.signature {
            Some(signature) => {
                let value = signature.read_answer(&output).map_err(|cause| unfit(cause.to_string()))?;
                Ok(format!("{value}\n").into_bytes())
            }
            None if problem.rule.is_dialogue() => dialogue::answer_of(&output).map_err(unfit),
            None => Ok(output),
        }
    }

    /// What tells one input from another in an interaction, which has no answer: the tool's `judgemessage.txt`.
    pub fn summary(&self, problem: &Problem, reference: &Program, input: &[u8]) -> Result<Vec<u8>, Fault> {
        let mut ran = self.rehearse(problem, reference, Self::reference_run(problem, input)?)?;
        let summary = std::mem::take(&mut ran.judge_message);
        self.output_of(reference, ran, || on_input(input)).map(|_| summary.into_bytes())
    }

    /// What the problem's generator prints when given `arguments`.
    pub fn run_generator(&self, generator: &Program, arguments: &[String]) -> Result<Vec<u8>, Fault> {
        let run = Run { arguments: arguments.to_vec(), ..Run::new(Data::new(""), OWN_LIMITS) };
        self.output_of(generator, self.run(generator, run)?, || {
            format!("with the arguments `{}`: ", arguments.join(" "))
        })
    }

    fn output_of(&self, program: &Program, ran: Ran, when: impl Fn() -> String) -> Result<Vec<u8>, Fault> {
        if ran.ruling.is_accepted() {
            return Ok(self.store.read(&ran.outcome.output())?);
        }
        let how = format!("{}{}\n{}", when(), ran.ruling.message, shorten(&ran.outcome.stderr.to_string(), 1000));
        Err(Fault::ProgramFailed { path: program.path.clone(), how: how.trim_end().to_owned() })
    }

    /// Writes each uncommitted case that is missing, if it comes out as the manifest says.
    pub fn rebuild_cases(&self, problem: &Problem) -> Result<(), ProblemError> {
        for (name, entry) in &problem.manifest.0 {
            let Some(recipe) = &entry.recipe else { continue };
            let files = case_files(&problem.tests(), name);
            if files.iter().all(|file| file.exists()) {
                continue;
            }
            let failed = |cause: &dyn std::fmt::Display| {
                ProblemError::in_file(
                    &files[0],
                    format!("cannot rebuild this case: {cause}; run `judge gen {}`", problem.id),
                )
            };
            let texts = self.follow(problem, name, recipe).map_err(|fault| failed(&fault))?;
            if Some(Fingerprint::of(&texts[0])) != entry.input || Fingerprint::of(&texts[1]) != entry.answer {
                return Err(failed(&"it no longer comes out with its recorded hash"));
            }
            // The input goes first, since an answer alone is a mistake.
            let mut missing = files.iter().zip(&texts).filter(|(file, _)| !file.exists());
            missing.try_for_each(|(file, text)| write_test_file(file, text))?;
        }
        Ok(())
    }

    fn follow(&self, problem: &Problem, name: &str, recipe: &Recipe) -> Result<[Vec<u8>; 2], Fault> {
        let input = match recipe {
            Recipe::Draw { seed, strategy, size } => {
                let description = problem.description_of(name).ok_or(Fault::Lacks("description"))?;
                let input = description
                    .generate(*seed, *strategy, *size)
                    .map_err(|cause| Fault::BadInput(cause.to_string()))?;
                description.render(&input).into_bytes()
            }
            Recipe::Run(arguments) => {
                let generator = self.build_generator(problem.generator.as_ref().ok_or(Fault::Lacks("generator"))?)?;
                self.run_generator(&generator, arguments)?
            }
        };
        let reference = self.build_reference(problem)?.ok_or(Fault::Lacks("reference"))?;
        let answer = self.answer(problem, &reference, &input)?;
        Ok([input, answer])
    }
}

fn on_input(input: &[u8]) -> String {
    format!("on this input:\n{}\n", shorten(text_of(input).trim_end(), 500))
}
