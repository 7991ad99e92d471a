//! Which sizes are measured, and the inputs of each.

use crate::authoring::inputs::{InputSource, Probe};
use crate::authoring::validator::Validator;
use crate::description::{Extent, Palette, Pattern, Random, Strategy};
use crate::judging::Fault;

/// A size's cost is the median over this many inputs.
const INPUTS: usize = 3;

/// A strict validator gets this many inputs to choose from.
const ATTEMPTS: usize = 60;

const STEPS: u32 = 13;

const PLAIN: Strategy =
    Strategy { extent: Extent::Full, palette: Some(Palette::Uniform), pattern: Some(Pattern::Random) };

/// Sizes in even ratio, from the least to the greatest at which the bounds let an input grow.
pub(super) fn ladder(source: &InputSource) -> Result<Vec<usize>, Fault> {
    let elements =
        |size| Ok::<_, Fault>(source.make(&mut Random::new(0), PLAIN, size)?.map_or(0, |made| made.elements));
    let first_reaching = |wanted: u64, mut high: usize| {
        let mut low = 1;
        while low < high {
            let middle = low.midpoint(high);
            if elements(middle)? >= wanted { high = middle } else { low = middle + 1 }
        }
        Ok::<_, Fault>(low)
    };
    let greatest = first_reaching(elements(source.greatest_size())?, source.greatest_size())?;
    let least = (first_reaching(elements(1)? + 1, greatest)? - 1).max(1) as f64;
    let size =
        |step: u32| (least * (greatest as f64 / least).powf(f64::from(step) / f64::from(STEPS))).round() as usize;
    let mut sizes: Vec<usize> = (0..=STEPS).map(size).collect();
    sizes.dedup();
    Ok(sizes)
}

/// Valid inputs of one size: evenly random ones where the validator allows.
pub(super) fn inputs(source: &InputSource, validator: &Validator, seed: u64, size: usize) -> Result<Vec<Probe>, Fault> {
    let (mut random, mut inputs) = (Random::new(Random::new(seed).seed() ^ size as u64), Vec::new());
    for attempt in 0..ATTEMPTS {
        let strategy = if attempt < ATTEMPTS / 3 { PLAIN } else { Strategy { palette: None, pattern: None, ..PLAIN } };
        let Some(probe) = source.make(&mut random, strategy, size)? else { continue };
        if validator.program_objection(&probe.text)?.is_none() {
            inputs.push(probe);
        }
        if inputs.len() == INPUTS {
            break;
        }
    }
    Ok(inputs)
}
