//! Checks the cases that people wrote, and finds the answers, exit codes and files that they left out.

use std::path::PathBuf;
use std::sync::Arc;

use crate::authoring::error::AuthoringError;
use crate::authoring::validator::Validator;
use crate::build::Program;
use crate::judging::{Behaviour, Fault, Judge, Suite};
use crate::problem::{
    Case, CaseSettings, CaseTable, Entry, ExitCode, Expected, FileChange, Fingerprint, Problem, ProblemError,
};
use crate::store::Data;

pub(super) struct HandMade<'a> {
    pub case: &'a Case,
    /// Of the input as programs get it, to tell a generated case that repeats it.
    pub input: Fingerprint,
    /// What comes from the reference, which is whatever the case does not have of its own.
    pub files: Vec<FileChange>,
    /// The manifest's record of that.
    pub entry: Entry,
}

pub(super) fn check<'a>(
    judge: &Judge,
    problem: &Arc<Problem>,
    validator: &Validator,
    reference: Option<&Program>,
    cases: Vec<&'a Case>,
) -> Result<Vec<HandMade<'a>>, AuthoringError> {
    let suite = Suite::bare(problem.clone());
    let checked = judge.map(cases, |case| {
        let data = judge.case_input(problem, &case.input)?;
        let input = judge.store.read(&data).map_err(Fault::from)?;
        if Case::is_input_file(&case.input)
            && let Some(objection) = validator.objection(problem.description_of(&case.name), &input)?
        {
            let message = format!("{objection}; correct this case or the bounds");
            return Err(ProblemError::in_file(&case.input, message).into());
        }
        let own = if case.command_line().is_some() { case.fingerprint()? } else { None };
        let own = own.unwrap_or_else(|| Fingerprint::of(&input));
        let mut made = HandMade { case, input: own, files: Vec::new(), entry: Entry::default() };
        let has_answer = case.answer.as_ref().is_some_and(|path| path.exists());
        match reference {
            Some(reference) => made.complete(judge, &suite, reference, &input)?,
            None if has_answer || case.settings.skips_answer || problem.is_interactive() => {}
            None => {
                let message = "this case has no `.ans` file; write one, or add reference.rs";
                return Err(ProblemError::in_file(&case.input, message).into());
            }
        }
        Ok(made)
    });
    checked.into_iter().collect()
}

impl HandMade<'_> {
    /// Holds the reference to what the case has of its own, and takes the rest from it.
    fn complete(
        &mut self,
        judge: &Judge,
        suite: &Suite,
        reference: &Program,
        input: &[u8],
    ) -> Result<(), AuthoringError> {
        let (problem, case) = (&*suite.problem, self.case);
        let generated = problem.generated_parts(case)?;
        let own_answer = case.answer.as_ref().filter(|path| path.exists() && !generated.answer);
        let answer = own_answer.map(|path| judge.case_answer(problem, path)).transpose()?;
        if problem.rule.is_dialogue() {
            judge.check_dialogue(case, &Data::new(input), answer.as_ref())?;
        }
        let confirm = |settings: &CaseSettings, blamed: &PathBuf, its_own: Option<&Vec<u8>>| {
            let answer = answer.clone().unwrap_or_else(|| Data::new(its_own.map_or(&[][..], Vec::as_slice)));
            let run = Judge::reference_run(problem, input)?;
            let ran = judge.judge_with(suite, reference, run, &answer, settings)?;
            match ran.ruling.is_accepted() {
                true => Ok(()),
                false => Err(AuthoringError::Disagreement { answer: blamed.clone(), cause: ran.ruling.message }),
            }
        };
        match (&case.settings.expected, own_answer) {
            (Some(_), _) if problem.is_interactive() => confirm(&case.settings, &case.input, None)?,
            (None, Some(path)) => confirm(&case.settings, path, None)?,
            (None, None) => {
                let text = judge.answer(problem, reference, input)?;
                self.take_answer(Some(text).filter(|_| !problem.is_interactive()));
            }
            (Some(expected), _) => {
                let Behaviour { answer, exit_code, mut files } = judge.behaviour(
                    problem,
                    reference,
                    case,
                    input,
                    own_answer.is_none() && expected.takes_answer(),
                )?;
                let own_code = expected.exit_code.filter(|_| !generated.exit_code);
                let own_files = if generated.files { Vec::new() } else { expected.files.clone() };
                let own = Expected {
                    exit_code: own_code.or(Some(ExitCode::Exactly(exit_code))),
                    files: own_files,
                    ..expected.clone()
                };
                let has_own_files = !own.files.is_empty();
                let settings = CaseSettings {
                    expected: Some(own),
                    skips_answer: !expected.takes_answer(),
                    ..(*case.settings).clone()
                };
                let blamed = own_answer.or(case.settings.parts.table.as_ref()).unwrap_or(&case.input);
                confirm(&settings, blamed, answer.as_ref())?;
                self.files.extend(
                    case.answer.clone().filter(|_| generated.answer && answer.is_none()).map(|path| (path, None)),
                );
                self.take_answer(answer);
                if own_code.is_none() && (exit_code != 0 || generated.exit_code) {
                    self.take_exit_code(exit_code)?;
                }
                if !has_own_files {
                    files.retain(|(name, _)| !expected.creates.contains(name));
                    self.take_files(files, expected);
                }
            }
        }
        if self.entry != Entry::default() {
            self.entry.answered = case.fingerprint()?;
        }
        Ok(())
    }

    fn take_answer(&mut self, text: Option<Vec<u8>>) {
        let Some(text) = text else { return };
        self.entry.answer = Fingerprint::of(&text);
        self.files
            .push((self.case.answer.clone().unwrap_or_else(|| self.case.input.with_extension("ans")), Some(text)));
    }

    fn take_exit_code(&mut self, code: u8) -> Result<(), ProblemError> {
        let table = self.case.settings.parts.table.clone();
        let text = CaseTable::with_exit_code(table.as_deref(), code)?;
        self.entry.exit_code = Some(code);
        self.files.push((table.unwrap_or_else(|| self.case.input.with_extension("toml")), Some(text.into_bytes())));
        Ok(())
    }

    /// They replace the generated files that the case has `expected` so far.
    fn take_files(&mut self, files: Vec<(String, Vec<u8>)>, expected: &Expected) {
        let folder = self.case.settings.parts.after.clone().unwrap_or_else(|| self.case.input.with_extension("after"));
        let gone = expected.files.iter().filter(|(old, _)| files.iter().all(|(name, _)| name != old));
        self.files.extend(gone.map(|(_, path)| (path.clone(), None)));
        for (name, bytes) in files {
            self.entry.after.insert(name.clone(), Fingerprint::of(&bytes));
            self.files.push((folder.join(name), Some(bytes)));
        }
    }
}
