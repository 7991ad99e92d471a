//! Makes candidate inputs, and keeps those that are new and valid, each with the reference's answer.

use std::collections::HashSet;

use crate::authoring::error::AuthoringError;
use crate::authoring::inputs::{InputSource, Probe};
use crate::authoring::oracle::Oracle;
use crate::description::Input;
use crate::problem::{Fingerprint, Recipe};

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
    oracle: &'a Oracle<'a>,
    inputs: &'a InputSource<'a>,
    pub candidates: Vec<Candidate>,
    /// Why the last invalid input was invalid.
    pub objection: Option<String>,
    /// Whether candidates keep their structure, which takes several times the room of their text.
    pub keeps_inputs: bool,
    seen: HashSet<Fingerprint>,
}

impl<'a> Pool<'a> {
    /// No candidate repeats one of the inputs already `kept`.
    pub fn new(oracle: &'a Oracle<'a>, inputs: &'a InputSource<'a>, kept: HashSet<Fingerprint>) -> Self {
        Self { oracle, inputs, candidates: Vec::new(), objection: None, keeps_inputs: true, seen: kept }
    }

    /// Gives how many of the proposals were new but invalid.
    pub fn add(&mut self, proposals: Vec<Proposal>) -> Result<usize, AuthoringError> {
        let Oracle { judge, validator, .. } = self.oracle;
        let mut fresh = Vec::new();
        for made in judge.map(proposals, |proposal| self.make(proposal)) {
            fresh.extend(made?.filter(|candidate| self.seen.insert(Fingerprint::of(&candidate.text))));
        }
        // What was drawn is read back too, in case the layout cannot hold it.
        let objections = judge.map(&fresh, |candidate| validator.objection(self.inputs.bounds, &candidate.text));
        let (mut valid, tried) = (Vec::new(), fresh.len());
        for (candidate, objection) in fresh.into_iter().zip(objections) {
            match objection? {
                None => valid.push(candidate),
                objection => self.objection = objection,
            }
        }
        let batch = if self.oracle.problem().signature.is_some() { BATCH } else { 1 };
        let texts: Vec<&[u8]> = valid.iter().map(|candidate| candidate.text.as_slice()).collect();
        let answers = judge.map(texts.chunks(batch), |texts| self.oracle.rough_answers(texts));
        let answers = answers.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        valid.iter_mut().zip(answers).for_each(|(candidate, answer)| candidate.answer = answer);
        let rejected = tried - valid.len();
        self.candidates.extend(valid);
        Ok(rejected)
    }

    fn make(&self, proposal: Proposal) -> Result<Option<Candidate>, AuthoringError> {
        let inputs = self.inputs;
        let (probe, recipe, parent) = match proposal {
            Proposal::Made(Recipe::Run(arguments)) => {
                // Bounds that are too loose to draw from still allow a change.
                let bounds = inputs.bounds.filter(|_| self.oracle.problem().may_draw());
                let probe = inputs.run_generator(&arguments)?.map(|text| Probe::read(bounds, text));
                (probe, Some(Recipe::Run(arguments)), None)
            }
            Proposal::Made(recipe @ Recipe::Draw { seed, strategy, size }) => {
                (inputs.draw(seed, strategy, size)?, Some(recipe), None)
            }
            Proposal::Mutation(parent, seeds) => {
                let start = self.candidates[parent].input.clone();
                (start.and_then(|input| inputs.change(input, seeds.into_iter())), None, Some(parent))
            }
        };
        let Some(Probe { text, input, elements, .. }) = probe else { return Ok(None) };
        let elements = if input.is_some() { elements } else { text.len() as u64 };
        let input = input.filter(|_| self.keeps_inputs);
        Ok(Some(Candidate { text, input, elements, answer: Vec::new(), recipe, parent }))
    }
}
