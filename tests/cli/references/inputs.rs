//! Small inputs: all of them, or seeded random ones.

use std::ops::RangeInclusive;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Every sequence of `values` with one of these lengths.
pub fn sequences<T: Clone>(lengths: RangeInclusive<usize>, values: &[T]) -> Vec<Vec<T>> {
    let base = values.len();
    let nth = |length: u32, n: usize| (0..length).map(|place| values[n / base.pow(place) % base].clone()).collect();
    lengths.flat_map(|length| (0..base.pow(length as u32)).map(move |n| nth(length as u32, n))).collect()
}

/// Every grid of `values` with up to this many rows and columns.
pub fn grids<T: Clone>(rows: usize, columns: usize, values: &[T]) -> Vec<Vec<Vec<T>>> {
    (1..=columns).flat_map(|width| sequences(1..=rows, &sequences(width..=width, values))).collect()
}

pub struct Dice(Pcg32);

impl Dice {
    /// `count` inputs, the same on every run.
    pub fn draw<T>(count: u64, input: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|seed| input(&mut Self(Pcg32::seed_from_u64(seed)))).collect()
    }

    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + (self.0.next_u32() % (range.end().abs_diff(*range.start()) + 1)) as i32
    }

    pub fn row(&mut self, lengths: RangeInclusive<i32>, values: RangeInclusive<i32>) -> Vec<i32> {
        (0..self.roll(lengths)).map(|_| self.roll(values.clone())).collect()
    }

    pub fn grid(&mut self, [rows, columns]: [RangeInclusive<i32>; 2], values: RangeInclusive<i32>) -> Vec<Vec<i32>> {
        let width = self.roll(columns);
        (0..self.roll(rows)).map(|_| self.row(width..=width, values.clone())).collect()
    }
}

/// Fails, showing the input, unless `reference` and `search` agree on all of `inputs`.
pub fn assert_agree<T: Clone + std::fmt::Debug, R: PartialEq + std::fmt::Debug>(
    inputs: [Vec<T>; 2],
    reference: impl Fn(T) -> R,
    search: impl Fn(&T) -> R,
) {
    for input in inputs.iter().flatten() {
        assert_eq!(reference(input.clone()), search(input), "on {input:?}");
    }
}
