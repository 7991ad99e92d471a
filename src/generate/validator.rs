//! Whether a text is a valid input: by the description's bounds, and then by the problem's validator program.

use std::sync::Arc;

use crate::description::Description;
use crate::excerpt::shorten;
use crate::executor::Fault;
use crate::job::Output;
use crate::judging::{Judge, OWN_LIMITS, Program, Run};
use crate::problem::Problem;
use crate::sandbox::Exit;
use crate::store::Data;
use crate::verdict::Verdict;

/// Besides 0, the exit code with which validators written for other judges accept.
const ACCEPT: Exit = Exit::Code(42);

pub struct Validator<'a> {
    judge: &'a Judge<'a>,
    program: Option<Arc<Program>>,
}

impl<'a> Validator<'a> {
    pub fn build(judge: &'a Judge<'a>, problem: &Problem) -> Result<Self, Fault> {
        Ok(Self {
            judge,
            program: problem.validators.first().map(|tool| judge.build_listed(&tool.listing)).transpose()?,
        })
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
        let Some(program) = &self.program else { return Ok(None) };
        let ran = self.judge.run(program, Run { output: Output::Ignore, ..Run::new(Data::new(text), OWN_LIMITS) })?;
        let path = program.path.display();
        match ran.ruling.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::RuntimeError if ran.outcome.measurement.exit == ACCEPT => Ok(None),
            Verdict::RuntimeError => {
                let said = format!("{}{}", ran.outcome.stderr, ran.outcome.stdout);
                let cause = if said.trim().is_empty() { ran.ruling.message } else { shorten(said.trim(), 500) };
                Ok(Some(format!("{path} rejects it: {cause}")))
            }
            _ => Err(Fault::Program(format!("the validator {path} failed: {}", ran.ruling.message))),
        }
    }
}
