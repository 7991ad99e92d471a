//! A palette made concrete for one range: a few classes of numbers.

use super::Palette;
use crate::description::Random;

/// The numbers `first`, `first + step`, and so on up to `last`.
#[derive(Clone, Copy)]
struct Class {
    first: i64,
    last: i64,
    step: i64,
}

pub(super) struct Pool(Vec<Class>);

impl Pool {
    /// `size` sets what counts as small or narrow.
    pub fn new(palette: Palette, (low, high): (i64, i64), size: i64, random: &mut Random) -> Self {
        let span =
            |first: i64, last: i64| Class { first: first.clamp(low, high), last: last.clamp(low, high), step: 1 };
        let single = |value| span(value, value);
        let origin = 0.clamp(low, high);
        let reach = 1 + random.magnitude(size.clamp(3, 1 << 20).saturating_mul(2)).max(random.between(1, 3));
        let mut classes = match palette {
            Palette::Uniform => bands(low, high, random),
            Palette::Leaning => {
                let width = (high.abs_diff(low) / 2) as i64;
                let cut = random.between(width / 4, width);
                if random.one_in(2) { bands(low + cut, high, random) } else { bands(low, high - cut, random) }
            }
            Palette::Lowest => vec![single(low)],
            Palette::Highest => vec![single(high)],
            Palette::Zero => vec![single(origin)],
            Palette::Pair => vec![single(origin.saturating_sub(1)), single(origin.saturating_add(1))],
            Palette::Extremes if origin != low && origin != high && random.one_in(2) => {
                [low, origin, high].map(single).into()
            }
            Palette::Extremes => vec![single(low), single(high)],
            Palette::NearEnds => {
                let ends = [span(high.saturating_sub(reach), high), span(low, low.saturating_add(reach))];
                ends[..random.pick(&[1, 2, 2])].to_vec()
            }
            Palette::Few => {
                let mut values: Vec<i64> = (0..12).map(|_| random.between(low, high)).collect();
                values.sort_unstable();
                values.dedup();
                random.shuffle(&mut values);
                values.into_iter().take(random.pick(&[2, 2, 3, 3, 3, 4, 4, 5, 6])).map(single).collect()
            }
            Palette::Small | Palette::Window => {
                let centre = if palette == Palette::Small { origin } else { random.between(low, high) };
                bands(centre.saturating_sub(reach).max(low), centre.saturating_add(reach).min(high), random)
            }
            Palette::Residues => {
                let step = random.pick(&[2, 2, 3, 3, 3, 4, 5, 7, 10]);
                let start = if random.one_in(2) { low } else { origin };
                let last = if start == low { high } else { high.min(origin.saturating_add(step * reach)) };
                let firsts = (0..step).filter_map(|offset| start.checked_add(offset)).filter(|first| *first <= last);
                firsts.map(|first| Class { first, last, step }).collect()
            }
            Palette::Magnitudes => (0..63)
                .flat_map(|digits| {
                    [(1_i64 << digits, i64::MAX >> (62 - digits)), (i64::MIN >> (62 - digits), -1 << digits)]
                })
                .map(|(first, last)| (origin.saturating_add(first), origin.saturating_add(last)))
                .filter(|(first, last)| *first <= high && *last >= low)
                .map(|(first, last)| span(first, last))
                .chain([single(origin)])
                .collect(),
            Palette::Signs => {
                let signs = [span(low, origin.saturating_sub(1)), single(origin), span(origin.saturating_add(1), high)];
                random
                    .pick(&[&[0, 1, 2][..], &[0, 2], &[0, 1], &[1, 2], &[0], &[2]])
                    .iter()
                    .map(|sign| signs[*sign])
                    .collect()
            }
        };
        // Patterns give the first class a special part, and any class should get it.
        random.shuffle(&mut classes);
        Self(classes)
    }

    pub fn classes(&self) -> usize {
        self.0.len()
    }

    pub fn of_class(&self, class: usize, random: &mut Random) -> i64 {
        let Class { first, last, step } = self.0[class % self.0.len()];
        match step {
            1 => random.between(first, last),
            _ => first.wrapping_add(step.wrapping_mul(random.between(0, (last.abs_diff(first) / step as u64) as i64))),
        }
    }

    pub fn any(&self, random: &mut Random) -> i64 {
        self.of_class(random.below(self.classes()), random)
    }

    /// A class other than `class`, if there is one.
    pub fn other_class(&self, class: usize, random: &mut Random) -> usize {
        (class + 1 + random.below(self.classes() - 1)) % self.classes()
    }
}

/// The range cut into equal parts. A short range has a part for each number.
fn bands(low: i64, high: i64, random: &mut Random) -> Vec<Class> {
    let count = i128::from(high) - i128::from(low) + 1;
    let parts = if count <= 8 { count } else { random.between(2, 5).into() };
    let edge = |part: i128| i128::from(low) + count * part / parts;
    (0..parts).map(|part| Class { first: edge(part) as i64, last: (edge(part + 1) - 1) as i64, step: 1 }).collect()
}
