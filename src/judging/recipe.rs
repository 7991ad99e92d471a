//! Makes a case's input from its recipe and its answer from the reference, and so rebuilds cases left uncommitted.

use std::sync::Arc;

use super::{Fault, Judge, Ran, Run};
use crate::build::Program;
use crate::description::signature::Signature;
use crate::problem::{Fingerprint, Limits, OWN_LIMITS, Problem, ProblemError, Recipe, case_files, write_test_file};
use crate::store::Data;
use crate::text::excerpt::{shorten, text_of};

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
        let ran =
            if problem.is_interactive() { self.rehearse(problem, reference, run) } else { self.run(reference, run) };
        let output = self.output_of(reference, ran?, on)?;
        let Some(signature) = &problem.signature else { return Ok(output) };
        let unfit = |cause| Fault::ProgramFailed { path: reference.path.clone(), how: format!("{}{cause}", on()) };
        Ok(format!("{}\n", signature.read_answer(&output).map_err(unfit)?).into_bytes())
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
