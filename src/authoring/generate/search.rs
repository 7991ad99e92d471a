//! Finds the inputs of one group: boundary ones, varied small ones, medium ones, and the largest.

use std::collections::HashSet;

use bytesize::ByteSize;

use super::candidates::{Candidate, Pool, Proposal};
use super::select::Selection;
use crate::authoring::error::AuthoringError;
use crate::authoring::inputs::{EXTENTS, InputSource, SMALL_ELEMENTS, generator_seed};
use crate::authoring::oracle::Oracle;
use crate::description::{Extent, MAX_VALUES, Palette, Pattern, Random, Strategy};
use crate::problem::{Fingerprint, ProblemError, Recipe};

/// The lengths of the small cases. Short inputs show most mistakes, and show them most plainly.
const SIZES: &[usize] =
    &[2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 10, 12, 14, 16, 16, 20, 24, 32, 48, 64, 100, 150, 400];

/// How often the best candidates so far are mutated to give more.
const ROUNDS: usize = 8;

const SMALL: usize = 124;

/// Counts overflow and long structures appear at sizes that are too dear to store many of at the largest.
const MEDIUM: usize = 14;
const MEDIUM_SIZES: &[usize] = &[40, 50, 70, 100, 140, 300, 1_500, 2_500, 4_000, 7_000];
const MEDIUM_ELEMENTS: u64 = 7_000;

const LARGEST: usize = 17;

/// The largest cases stop at this total, though the first three are always kept.
const LARGEST_BUDGET: ByteSize = ByteSize::mb(2);

pub(super) struct Search<'a> {
    pub oracle: &'a Oracle<'a>,
    /// Within the group's bounds.
    pub inputs: &'a InputSource<'a>,
    pub random: Random,
    /// How many groups share the default budgets.
    pub groups: usize,
}

impl Search<'_> {
    /// Smallest first. They repeat nothing in `kept`, and are added to it.
    pub fn run(mut self, kept: &mut HashSet<Fingerprint>) -> Result<Vec<Candidate>, AuthoringError> {
        let mut cases = Vec::new();
        let mut objection = None;
        for part in [Self::small, Self::medium, Self::largest] {
            let mut pool = Pool::new(self.oracle, self.inputs, kept.clone());
            let chosen: HashSet<usize> = part(&mut self, &mut pool)?.into_iter().collect();
            objection = objection.or(pool.objection);
            let chosen = pool.candidates.into_iter().enumerate().filter(|(index, _)| chosen.contains(index));
            cases.extend(chosen.map(|(_, candidate)| candidate));
            kept.extend(cases.iter().map(|case| Fingerprint::of(&case.text)));
        }
        if let (Some(objection), true) = (objection, cases.is_empty()) {
            let message = format!(
                "no generated input is valid (of the last, {objection}); tighten the bounds, or mend or add a generator"
            );
            return Err(ProblemError::in_file(&self.oracle.problem().folder, message).into());
        }
        cases.sort_by_key(|case| (case.elements, case.text.len()));
        Ok(cases)
    }

    fn small(&mut self, pool: &mut Pool) -> Result<Vec<usize>, AuthoringError> {
        let problem = self.oracle.problem();
        if problem.plan.cases() == Some(0) {
            return Ok(Vec::new());
        }
        let is_cheap = problem.signature.is_some() && problem.validators.is_empty() && problem.generator.is_none();
        let budget = problem.plan.candidates().unwrap_or((if is_cheap { 3_000 } else { 1_500 } / self.groups).max(400));
        let budget = budget.max(problem.plan.cases().unwrap_or(0) * 2);
        let edges = [(Extent::Least, 1), (Extent::Full, 1), (Extent::Full, 2), (Extent::Full, 6)].into_iter();
        let edges =
            edges.flat_map(|(extent, size)| [Palette::Lowest, Palette::Highest].map(|palette| (extent, palette, size)));
        let thin = [(Extent::Least, 1), (Extent::Full, 2), (Extent::Tall, 9), (Extent::Wide, 9)];
        let mut given =
            self.add_kinds(pool, edges.chain(thin.map(|(extent, size)| (extent, Palette::Uniform, size))))?;

        let most = self.small_size();
        let sizes = &SIZES[..SIZES.partition_point(|size| *size <= most)];
        let wanted = problem.plan.cases().unwrap_or((SMALL / self.groups).max(24));
        given.extend(self.plain(pool, &sizes[sizes.len() / 2..], wanted * 2 / 5)?);
        let may_mutate = self.inputs.bounds.is_some() && problem.may_draw();
        self.fill(pool, if may_mutate { budget / 2 } else { budget }, |random| {
            (random.pick(EXTENTS), random.pick(sizes))
        })?;
        for _ in (0..ROUNDS).filter(|_| may_mutate) {
            let selection = Selection::new(&pool.candidates, self.inputs.bounds);
            let parents: Vec<usize> = selection.ranked(&[]).take(wanted).collect();
            let children = parents.iter().cycle().take(budget / 2 / ROUNDS).map(|parent| {
                Proposal::Mutation(*parent, (0..self.random.between(1, 3)).map(|_| self.random.seed()).collect())
            });
            pool.add(children.collect())?;
        }
        let selection = Selection::new(&pool.candidates, self.inputs.bounds);
        Ok(selection.ranked(&given).take(wanted).collect())
    }

    /// Adds inputs with no pattern, and gives up to `count` that have different answers. Novelty would pass over them,
    /// but they are where a greedy or a nearly right algorithm most often goes astray.
    fn plain(&mut self, pool: &mut Pool, sizes: &[usize], count: usize) -> Result<Vec<usize>, AuthoringError> {
        use Palette::{Few, Leaning, Uniform};
        let mut random = Random::new(self.random.seed());
        let kinds = (0..count * 3).map(|_| {
            (
                random.pick(&[Extent::Any, Extent::Full]),
                random.pick(&[Uniform, Leaning, Leaning, Few]),
                random.pick(sizes),
            )
        });
        let (added, mut answers) = (self.add_kinds(pool, kinds)?, HashSet::new());
        Ok(added.into_iter().filter(|index| answers.insert(&pool.candidates[*index].answer)).take(count).collect())
    }

    /// The greatest size at which a full input is still small.
    fn small_size(&self) -> usize {
        let fits = |size: &usize| self.elements_at(*size).is_none_or(|count| count <= SMALL_ELEMENTS);
        SIZES.iter().copied().take_while(fits).last().unwrap_or(0).max(4)
    }

    /// Of a full input of this size, if inputs are drawn.
    fn elements_at(&self, size: usize) -> Option<u64> {
        let full = Strategy { extent: Extent::Full, ..Strategy::default() };
        Some(self.inputs.drawable?.generate(0, full, size).ok()?.measure().elements)
    }

    /// None if the plan counts the cases itself, or if the bounds leave nothing between small and largest.
    fn medium(&mut self, pool: &mut Pool) -> Result<Vec<usize>, AuthoringError> {
        let counted = MEDIUM_SIZES.iter().map_while(|size| Some((*size, self.elements_at(*size)?)));
        let fitting = counted.take_while(|(_, elements)| *elements <= MEDIUM_ELEMENTS);
        let sizes: Vec<usize> =
            fitting.filter(|(_, elements)| *elements > SMALL_ELEMENTS).map(|(size, _)| size).collect();
        if sizes.is_empty() || self.oracle.problem().plan.cases().is_some() {
            return Ok(Vec::new());
        }
        let wanted = MEDIUM.div_ceil(self.groups);
        let given = self.plain(pool, &sizes, wanted / 3)?;
        self.fill(pool, wanted * 8, |random| (random.pick(&[Extent::Any, Extent::Full]), random.pick(&sizes)))?;
        Ok(Selection::new(&pool.candidates, self.inputs.bounds).ranked(&given).take(wanted).collect())
    }

    fn largest(&mut self, pool: &mut Pool) -> Result<Vec<usize>, AuthoringError> {
        let plan = &self.oracle.problem().plan;
        let wanted = plan.largest().unwrap_or((LARGEST / self.groups).max(3));
        if wanted == 0 {
            return Ok(Vec::new());
        }
        pool.keeps_inputs = false;
        let full = [Palette::Uniform, Palette::Highest, Palette::Lowest, Palette::Pair, Palette::Leaning];
        let thin = [Extent::Tall, Extent::Wide].map(|extent| (extent, Palette::Leaning));
        let corners = full.map(|palette| (Extent::Full, palette)).into_iter().chain(thin);
        let mut corners = self.add_kinds(pool, corners.map(|(extent, palette)| (extent, palette, MAX_VALUES)))?;
        self.fill(pool, pool.candidates.len() + 1, |_| (Extent::Full, MAX_VALUES))?;
        let elements = pool.candidates.iter().map(|candidate| candidate.elements).max().unwrap_or(1);
        let count = (1_500_000 / elements.max(1)).clamp(9, 40) as usize;
        let extents = [Extent::Full, Extent::Full, Extent::Full, Extent::Full, Extent::Tall, Extent::Wide];
        self.fill(pool, count.max(wanted), |random| (random.pick(&extents), MAX_VALUES))?;
        // Along one row or column nothing can be avoided, so totals there outgrow a too small "infinity".
        let thin = [Extent::Tall, Extent::Wide].map(|extent| [(extent, Palette::Lowest), (extent, Palette::Highest)]);
        let flat = [(Extent::Full, Palette::Zero)].into_iter().chain(thin.into_iter().flatten());
        corners.extend(self.add_kinds(pool, flat.map(|(extent, palette)| (extent, palette, MAX_VALUES)))?);
        let mut room = LARGEST_BUDGET.as_u64() as usize / self.groups;
        let selection = Selection::new(&pool.candidates, None);
        let affordable = selection.ranked(&corners).enumerate().filter(|(rank, index)| {
            let size = pool.candidates[*index].text.len();
            let is_kept = *rank < 3 || size <= room || plan.largest().is_some();
            room = room.saturating_sub(if is_kept { size } else { 0 });
            is_kept
        });
        Ok(affordable.map(|(_, index)| index).take(wanted).collect())
    }

    /// Adds an input with no pattern for each kind, and gives the indices of the valid ones.
    fn add_kinds(
        &mut self,
        pool: &mut Pool,
        kinds: impl Iterator<Item = (Extent, Palette, usize)>,
    ) -> Result<Vec<usize>, AuthoringError> {
        let first = pool.candidates.len();
        if self.inputs.drawable.is_some() {
            let proposals = kinds.map(|(extent, palette, size)| {
                let strategy = Strategy { extent, palette: Some(palette), pattern: Some(Pattern::Random) };
                Proposal::Made(Recipe::Draw { seed: self.random.seed(), strategy, size })
            });
            pool.add(proposals.collect())?;
        }
        Ok((first..pool.candidates.len()).collect())
    }

    /// Adds inputs until there are `count`, or until more trying seems useless.
    fn fill(
        &mut self,
        pool: &mut Pool,
        count: usize,
        scale: impl Fn(&mut Random) -> (Extent, usize),
    ) -> Result<(), AuthoringError> {
        let mut proven: Vec<Strategy> = Vec::new();
        for _ in 0..10 {
            let proposals = (pool.candidates.len()..count).filter_map(|_| {
                let (extent, size) = scale(&mut self.random);
                self.propose(extent, size, &proven).map(Proposal::Made)
            });
            if pool.add(proposals.collect())? == 0 {
                break;
            }
            // The validator is strict, so lean on the strategies that have got past it.
            let recipes = pool.candidates.iter().filter_map(|candidate| candidate.recipe.as_ref());
            proven = recipes
                .filter_map(|recipe| if let Recipe::Draw { strategy, .. } = recipe { Some(*strategy) } else { None })
                .collect();
        }
        Ok(())
    }

    fn propose(&mut self, extent: Extent, size: usize, proven: &[Strategy]) -> Option<Recipe> {
        let problem = self.oracle.problem();
        let mut random = Random::new(self.random.seed());
        let runs_generator = problem.generator.is_some() && problem.plan.commands.is_empty();
        let Some(description) = self.inputs.drawable.filter(|_| !runs_generator || random.one_in(2)) else {
            let most = self.inputs.generator_size();
            let size = if size > SIZES[0] || random.one_in(2) { size.min(most) } else { 1 };
            return runs_generator.then(|| Recipe::Run(vec![generator_seed(&mut random), size.to_string()]));
        };
        let strategy = match random.below(4) {
            0 => Strategy::default(),
            1 | 2 if !proven.is_empty() => random.pick(proven),
            _ => Strategy::pick(description, &mut random),
        };
        Some(Recipe::Draw { seed: random.seed(), strategy: Strategy { extent, ..strategy }, size })
    }
}
