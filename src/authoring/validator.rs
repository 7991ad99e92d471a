//! Whether a text is a valid input: by the description's bounds, and then by each of the problem's validators.

use std::path::PathBuf;
use std::sync::Arc;

use crate::build::Program;
use crate::description::Description;
use crate::executor::job::Output;
use crate::judging::{Fault, Judge, Run};
use crate::problem::{CaseSettings, Limits, Problem, Protocol};
use crate::sandbox::Exit;
use crate::store::{Data, Form};
use crate::text::excerpt::shorten;
use crate::verdict::Verdict;

const KATTIS_VALID: Exit = Exit::Code(42);

pub struct Validator<'a> {
    judge: &'a Judge<'a>,
    /// Each with its place among the problem's validators.
    programs: Vec<(usize, Arc<Program>, Protocol)>,
    limits: Limits,
    /// A package's validators that cannot be run here, each with the reason.
    pub skipped: Vec<(PathBuf, String)>,
}

impl<'a> Validator<'a> {
    pub fn build(judge: &'a Judge<'a>, problem: &Problem) -> Result<Self, Fault> {
        let mut validator = Self { judge, programs: Vec::new(), limits: problem.tool_limits(), skipped: Vec::new() };
        let builds = judge.map(&problem.validators, |tool| judge.build_listed(&tool.listing));
        for (place, (tool, built)) in problem.validators.iter().zip(builds).enumerate() {
            match built {
                Err(fault) if fault.is_unsupported() && problem.package.is_some() => {
                    validator.skipped.push((tool.listing.path.clone(), fault.cause()));
                }
                built => validator.programs.push((place, built?, tool.protocol)),
            }
        }
        Ok(validator)
    }

    /// Why `text` is not valid, if it is not.
    pub fn objection(&self, description: Option<&Description>, text: &[u8]) -> Result<Option<String>, Fault> {
        match description.map(|description| description.read(text)) {
            Some(Err(invalid)) => Ok(Some(invalid.to_string())),
            _ => self.program_objection(text),
        }
    }

    /// The same, for a text that is known to keep the description's bounds.
    pub fn program_objection(&self, text: &[u8]) -> Result<Option<String>, Fault> {
        if self.programs.is_empty() {
            Ok(None)
        } else {
            self.case_objection(&Data::new(text), &CaseSettings::default())
        }
    }

    /// The same, for the input of a case with these settings. It is not read into memory.
    pub fn case_objection(&self, input: &Data, settings: &CaseSettings) -> Result<Option<String>, Fault> {
        let file = |(name, path): &(String, PathBuf)| Ok((name.clone(), self.judge.store.file(path, Form::Raw)?));
        let files: Vec<_> = settings.files.iter().map(file).collect::<Result<_, Fault>>()?;
        for (place, program, protocol) in &self.programs {
            let is_grammar = program.language.is_grammar();
            let arguments =
                settings.validator_arguments.get(*place).filter(|_| !is_grammar).cloned().unwrap_or_default();
            let run =
                Run { output: Output::Ignore, arguments, files: files.clone(), ..Run::new(input.clone(), self.limits) };
            let (ran, path) = (self.judge.run(program, run)?, program.path.display());
            if !matches!(ran.ruling.verdict, Verdict::Accepted | Verdict::RuntimeError) {
                return Err(Fault::ToolFailed {
                    role: "validator",
                    path: program.path.clone(),
                    cause: ran.ruling.message,
                });
            }
            let exit = ran.outcome.measurement.exit;
            let cause = match (if is_grammar { Protocol::Testlib } else { *protocol }, exit) {
                (Protocol::Native | Protocol::Testlib, Exit::SUCCESS) => continue,
                (Protocol::Native | Protocol::Kattis, KATTIS_VALID) => continue,
                (Protocol::Kattis, Exit::Code(code)) => format!("it exits with {code}, and only 42 means valid"),
                _ => ran.ruling.message,
            };
            let said = format!("{}{}", ran.outcome.stderr, ran.outcome.stdout);
            let cause = if said.trim().is_empty() { cause } else { shorten(said.trim(), 500) };
            return Ok(Some(format!("{path} rejects it: {cause}")));
        }
        Ok(None)
    }
}
