//! Makes candidate inputs, and keeps those that are new and valid, each with the reference's answer.

use std::collections::HashSet;

use super::{GenerateError, Programs};
use crate::description::{Description, Input};
use crate::judging::{Fault, Judge, Run};
use crate::problem::{Fingerprint, ProblemError, Recipe};
use crate::store::Data;

/// How many inputs of a function problem go through one process of the reference.
const BATCH: usize = 100;

pub(super) enum Proposal {
    Made(Recipe),
    /// Of the candidate with this index, with a seed for each step.
    Mutation(usize, Vec<u64>),
}

pub(super) struct Candidate {
    pub text: Vec<u8>,
    /// Only if it may be mutated.
    pub input: Option<Input>,
    pub elements: u64,
    /// It may come from a process that has seen other inputs, so it serves only to select.
    pub answer: Vec<u8>,
    pub recipe: Option<Recipe>,
    /// The candidate that this is a mutation of.
    pub parent: Option<usize>,
}

/// The candidates for one part of one group.
pub(super) struct Pool<'a> {
    pub programs: &'a Programs<'a>,
    pub description: Option<&'a Description>,
    pub candidates: Vec<Candidate>,
    /// Why the last invalid input was invalid.
    pub objection: Option<String>,
    /// Whether candidates keep their structure, which takes several times the room of their text.
    pub keeps_inputs: bool,
    seen: HashSet<Fingerprint>,
}

impl<'a> Pool<'a> {
    /// No candidate repeats one of the inputs already `kept`.
    pub fn new(programs: &'a Programs<'a>, description: Option<&'a Description>, kept: HashSet<Fingerprint>) -> Self {
        Self { programs, description, candidates: Vec::new(), objection: None, keeps_inputs: true, seen: kept }
    }

    /// Gives how many of the proposals were new but invalid.
    pub fn add(&mut self, proposals: Vec<Proposal>) -> Result<usize, GenerateError> {
        let Programs { judge, validator, .. } = self.programs;
        let mut fresh = Vec::new();
        for made in judge.map(proposals, |proposal| self.make(proposal)) {
            fresh.extend(made?.filter(|candidate| self.seen.insert(Fingerprint::of(&candidate.text))));
        }
        // What was drawn is read back too, in case the layout cannot hold it.
        let objections = judge.map(&fresh, |candidate| validator.objection(self.description, &candidate.text));
        let (mut valid, tried) = (Vec::new(), fresh.len());
        for (candidate, objection) in fresh.into_iter().zip(objections) {
            match objection? {
                None => valid.push(candidate),
                objection => self.objection = objection,
            }
        }
        let batch = if self.programs.problem.signature.is_some() { BATCH } else { 1 };
        judge.map(valid.chunks_mut(batch), |batch| self.answer(batch)).into_iter().collect::<Result<(), Fault>>()?;
        let rejected = tried - valid.len();
        self.candidates.extend(valid);
        Ok(rejected)
    }

    fn make(&self, proposal: Proposal) -> Result<Option<Candidate>, GenerateError> {
        let problem = self.programs.problem;
        let (text, input, recipe, parent) = match (proposal, self.description) {
            (Proposal::Made(Recipe::Run(arguments)), description) => {
                let text = self.programs.run_generator(&arguments)?;
                let input =
                    description.filter(|_| problem.may_draw()).and_then(|description| description.read(&text).ok());
                (text, input, Some(Recipe::Run(arguments)), None)
            }
            (Proposal::Made(recipe @ Recipe::Draw { seed, strategy, size }), Some(description)) => {
                let input = description.generate(seed, strategy, size);
                let input = input.map_err(|cause| ProblemError::in_file(problem.settings_file(), cause))?;
                (description.render(&input).into_bytes(), Some(input), Some(recipe), None)
            }
            (Proposal::Mutation(parent, seeds), Some(description)) => {
                let start = self.candidates[parent].input.clone();
                let mutate = |input: Option<Input>, seed: &u64| description.mutate(&input?, *seed);
                let Some(input) = seeds.iter().fold(start, mutate) else { return Ok(None) };
                (description.render(&input).into_bytes(), Some(input), None, Some(parent))
            }
            (_, None) => return Ok(None),
        };
        let elements = input.as_ref().map_or(text.len() as u64, |input| input.measure().elements);
        let input = input.filter(|_| self.keeps_inputs);
        Ok(Some(Candidate { text, input, elements, answer: Vec::new(), recipe, parent }))
    }

    fn answer(&self, batch: &mut [Candidate]) -> Result<(), Fault> {
        let Programs { judge, problem, reference, .. } = self.programs;
        // Only a drawn input is sure to be in the form that a harness takes.
        if batch.len() > 1 && self.programs.generator.is_none() {
            let stdin = Data::new(batch.iter().map(|candidate| candidate.text.as_slice()).collect::<Vec<_>>().concat());
            let ran = judge.run(reference, Run::new(stdin, Judge::reference_limits(problem)))?;
            let output = judge.store.read(&ran.outcome.output())?;
            let lines = output.split_inclusive(|byte| *byte == b'\n');
            let answers: Option<Vec<_>> =
                lines.map(|line| problem.signature.as_ref()?.read_answer(line).ok()).collect();
            if let Some(answers) = answers.filter(|answers| ran.ruling.is_accepted() && answers.len() == batch.len()) {
                batch
                    .iter_mut()
                    .zip(answers)
                    .for_each(|(candidate, answer)| candidate.answer = format!("{answer}\n").into());
                return Ok(());
            }
        }
        let answer = if problem.is_dialogue() { Judge::summary } else { Judge::answer };
        for candidate in batch {
            candidate.answer = answer(judge, problem, reference, &candidate.text)?;
        }
        Ok(())
    }
}
