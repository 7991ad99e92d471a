//! Seeded random choices. The distributions are ours and use only integers, so a seed means the same everywhere.

use rand_core::Rng;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        // Neighbouring seeds must not give related streams, so the seed is mixed first.
        let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let high = mix(mix(mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15))));
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(high))))
    }

    /// A seed for something else.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Both ends are included. An empty range gives `low`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.max(low).abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.seed()) * count) >> 64) as i64)
    }

    /// An index into `count` things; 0 if there are none.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    /// From 0 to `most`, with each number of binary digits equally likely.
    pub fn magnitude(&mut self, most: i64) -> i64 {
        match self.between(0, (i64::BITS - most.max(0).leading_zeros()).into()) {
            0 => 0,
            digits => self.between(1 << (digits - 1), most.min(i64::MAX >> (63 - digits))),
        }
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
