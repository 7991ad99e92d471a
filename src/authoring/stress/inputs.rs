//! Where inputs come from: the description, the problem's generator program, and changes to other inputs.

use std::sync::Arc;

use crate::authoring::generate::{drawable, generator_seed};
use crate::build::Program;
use crate::description::signature::Signature;
use crate::description::{Description, Extent, Input, Random, Strategy};
use crate::judging::{Fault, Judge};
use crate::problem::Problem;

/// What the generator program is asked for at most, where nothing states a length.
const DEFAULT_SIZE: usize = 100;

/// An input that keeps the description's bounds. The validator program may not have seen it yet.
#[derive(Clone, Debug)]
pub struct Probe {
    /// As a program gets it.
    pub text: Vec<u8>,
    /// Only if it may be changed.
    pub(super) input: Option<Input>,
    pub elements: u64,
    pub(super) key: u128,
}

pub struct Supply<'a> {
    judge: &'a Judge<'a>,
    problem: Arc<Problem>,
    generator: Option<Arc<Program>>,
    draws: bool,
}

impl Probe {
    fn new(text: Vec<u8>, input: Option<Input>) -> Self {
        let words = || text.split(|byte| byte.is_ascii_whitespace() || *byte == b',').count() as u64;
        let elements = input.as_ref().map_or_else(words, |input| input.measure().elements);
        let key = blake3::hash(&text).as_bytes()[..16].iter().fold(0, |key, byte| key << 8 | u128::from(*byte));
        Self { text, input, elements, key }
    }
}

impl<'a> Supply<'a> {
    pub fn new(judge: &'a Judge<'a>, problem: &Arc<Problem>) -> Result<Self, Fault> {
        let is_sure = problem.doubt().is_none();
        let generator = problem.generator.as_ref().filter(|_| is_sure);
        let generator = generator.map(|path| judge.build_own(path, None)).transpose()?;
        let draws = is_sure && drawable(problem, problem.description.as_ref()).is_some();
        Ok(Self { judge, problem: problem.clone(), generator, draws })
    }

    /// Listed generator commands take no size.
    pub fn heeds_size(&self) -> bool {
        self.draws || self.problem.plan.commands.is_empty()
    }

    /// The description, if inputs may be drawn from it and changed by it.
    pub(super) fn description(&self) -> Option<&Description> {
        self.problem.description.as_ref().filter(|_| self.draws)
    }

    /// The size at which inputs stop growing, as far as the problem states it.
    pub fn greatest_size(&self) -> usize {
        let stated = || self.problem.description.as_ref()?.greatest_len();
        self.problem.plan.max_size.filter(|_| !self.draws).or_else(stated).unwrap_or(DEFAULT_SIZE).max(1)
    }

    pub(super) fn probe(&self, description: &Description, input: Input) -> Probe {
        Probe::new(description.render(&input).into_bytes(), Some(input))
    }

    /// For a text that is as a program gets it.
    pub(super) fn read(&self, text: Vec<u8>) -> Probe {
        let input = self.description().and_then(|description| description.read(&text).ok());
        Probe::new(text, input)
    }

    /// An input of about this size: drawn as `strategy` says or, if nothing may be drawn, from the generator program.
    pub fn make(&self, random: &mut Random, strategy: Strategy, size: usize) -> Result<Option<Probe>, Fault> {
        let Some(description) = self.description() else { return self.generate(random, size) };
        let drawn = description.generate(random.seed(), strategy, size);
        let failed =
            |cause| Fault::ProblemFile { path: self.problem.settings_file().into(), cause: format!("{cause}") };
        Ok(Some(self.probe(description, drawn.map_err(failed)?)))
    }

    /// The same, with a strategy of its own choosing.
    pub(super) fn vary(&self, random: &mut Random, extent: Extent, size: usize) -> Result<Option<Probe>, Fault> {
        let chosen = self.description().filter(|_| random.one_in(2)).map(|found| Strategy::pick(found, random));
        self.make(random, Strategy { extent, ..chosen.unwrap_or_default() }, size)
    }

    /// What the generator program prints, if there is one and that keeps the description's bounds.
    pub(super) fn generate(&self, random: &mut Random, size: usize) -> Result<Option<Probe>, Fault> {
        let Some(generator) = &self.generator else { return Ok(None) };
        let commands = &self.problem.plan.commands;
        let mut arguments = vec![generator_seed(random)];
        match commands.get(random.below(commands.len())) {
            Some(command) => arguments.extend_from_slice(&command.args.0),
            None => arguments.push(size.min(self.problem.plan.max_size.unwrap_or(self.greatest_size())).to_string()),
        }
        let mut text = self.judge.run_generator(generator, &arguments)?;
        if self.problem.description.as_ref().is_some_and(|description| description.read(&text).is_err()) {
            return Ok(None);
        }
        if let Some(signature) = &self.problem.signature {
            let Ok(values) = signature.read_input(&text) else { return Ok(None) };
            text = Signature::canonical_input(&values);
        }
        Ok(Some(self.read(text)))
    }

    /// An input a few small changes away from `parent`.
    pub(super) fn mutate(&self, random: &mut Random, parent: &Probe) -> Option<Probe> {
        let description = self.description()?;
        let mut input = description.mutate(parent.input.as_ref()?, random.seed())?;
        for _ in 0..random.pick(&[0, 0, 1, 1, 2, 3]) {
            input = description.mutate(&input, random.seed())?;
        }
        Some(self.probe(description, input))
    }
}
