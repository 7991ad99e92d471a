//! Holds a package's validators to its data: they must accept what is valid, and reject what is there to be rejected.

use std::collections::HashMap;
use std::path::Path;

use crate::authoring::error::AuthoringError;
use crate::authoring::validator::Validator;
use crate::compare::compare;
use crate::executor::job::Caching;
use crate::judging::{Fault, Judge, Question, Suite};
use crate::problem::{Case, Claim, Level, Remark, SelfTest};
use crate::store::Data;

/// How many failures of one kind are named.
const NAMED: usize = 5;

pub struct Validators<'a> {
    pub judge: &'a Judge<'a>,
    pub suite: &'a Suite,
    /// `None` if no input validator can be run.
    pub inputs: Option<Validator<'a>>,
    /// The inputs of the suite's cases, by their paths. One that a generator made is in no file.
    pub known: HashMap<&'a Path, &'a Data>,
}

impl Validators<'_> {
    /// What to say if the test fails.
    pub fn failure(&self, test: &SelfTest) -> Option<Remark> {
        let failure = self.refutation(test).unwrap_or_else(|fault| Some(format!("{}: {fault}", test.case.name)))?;
        Some(Remark { level: test.level, message: failure })
    }

    fn refutation(&self, SelfTest { case, claim, .. }: &SelfTest) -> Result<Option<String>, AuthoringError> {
        let input = case.input.display();
        Ok(match claim {
            Claim::ValidInput => self.input_objection(case)?.map(|cause| format!("{input} is not valid: {cause}")),
            Claim::InvalidInput => {
                // One that was skipped may be the one to reject it.
                let all_ran = self.inputs.as_ref().is_some_and(|validator| validator.skipped.is_empty());
                (all_ran && self.input_objection(case)?.is_none())
                    .then(|| format!("{input} should be rejected, but every input validator accepts it"))
            }
            Claim::ValidOutput(output) => self
                .output_objection(case, output)?
                .map(|cause| format!("{} should be accepted as an output, but is not: {cause}", output.display())),
            Claim::InvalidOutput(output) => self
                .output_objection(case, output)?
                .is_none()
                .then(|| format!("{} should be rejected as an output, but is accepted", output.display())),
            Claim::InvalidAnswer(answer) => matches!(self.output_objection(case, answer), Ok(None))
                .then(|| format!("{} should be rejected, but the output validator accepts it", answer.display())),
        })
    }

    fn input_objection(&self, case: &Case) -> Result<Option<String>, AuthoringError> {
        let Some(validator) = &self.inputs else { return Ok(None) };
        let known = self.known.get(case.input.as_path()).copied().cloned();
        let input = known.map_or_else(|| self.judge.case_input(&self.suite.problem, &case.input), Ok)?;
        Ok(validator.case_objection(&input, &case.settings)?)
    }

    fn output_objection(&self, case: &Case, output: &Path) -> Result<Option<String>, AuthoringError> {
        let (judge, problem) = (self.judge, &self.suite.problem);
        let answer = judge.case_answer(problem, case.answer.as_deref().unwrap_or(output))?;
        let output = judge.case_answer(problem, output)?;
        if problem.checkers.is_empty() {
            let (rule, output) =
                (case.settings.rule.unwrap_or(problem.rule), judge.store.read(&output).map_err(Fault::from)?);
            let difference = judge.store.with_reader(&answer, |answer| compare(rule, answer, &mut output.as_slice()));
            return Ok(difference.map_err(Fault::from)?.map(|difference| difference.summary));
        }
        let input = judge.case_input(problem, &case.input)?;
        let question = Question { arguments: &case.settings.checker_arguments, ..Question::new(input, answer) };
        let ruling = judge.check(self.suite.tools(judge)?, &question, &output, Caching::Reuse)?.ruling;
        Ok((!ruling.is_accepted()).then_some(ruling.message))
    }
}

/// The first few errors and warnings, and a count of the others.
pub fn abridged(failures: Vec<Remark>, kind: &str) -> Vec<Remark> {
    let of_level = |level: Level| {
        let mut own = failures.iter().filter(|failure| failure.level == level);
        let mut named: Vec<Remark> = own.by_ref().take(NAMED).cloned().collect();
        let others = Some(own.count()).filter(|count| *count > 0);
        named.extend(others.map(|count| Remark { level, message: format!("{count} more {kind}") }));
        named
    };
    [Level::Error, Level::Warning, Level::Note].into_iter().flat_map(of_level).collect()
}
