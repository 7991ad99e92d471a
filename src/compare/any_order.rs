//! Pairs off the items of two JSON arrays whose order is free.
//!
//! With a tolerance, closeness is not transitive and sorting can part items that belong together, so this is a
//! bipartite matching. To keep it near linear, each item is reduced to a number, its mark, and an item of the answer
//! is tried only against those whose marks lie in its span.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use serde_json::Value;

use super::number::Tolerance;
use super::value::mismatch;

pub enum Unpaired {
    /// An index into the answer.
    Missing(usize),
    /// An index into the output.
    Extra(usize),
}

/// An item that is left without a partner. `unordered` levels inside the items are in any order too.
pub fn unpaired(
    expected: &[Value],
    actual: &[Value],
    unordered: usize,
    tolerance: Option<Tolerance>,
) -> Option<Unpaired> {
    let marker = Marker { tolerance: tolerance.filter(|_| expected.iter().any(has_real)) };
    let sorted = |items: &[Value], lean: f64| {
        let mut marks: Vec<_> = items.iter().map(|item| marker.mark(item, unordered, 0, lean)).zip(0..).collect();
        marks.sort_unstable();
        marks
    };
    let marks: Vec<(i128, usize)> = sorted(actual, 0.0);
    let mut pairing = Pairing {
        spans: vec![0..0; expected.len()],
        fits: |item: usize, slot: usize| {
            mismatch(&expected[item], &actual[marks[slot].1], unordered, tolerance).is_none()
        },
        free: (0..actual.len()).collect(),
        taken: BTreeSet::new(),
        owners: vec![0; actual.len()],
    };
    for (lowest, item) in sorted(expected, -1.0) {
        let highest = marker.mark(&expected[item], unordered, 0, 1.0);
        pairing.spans[item] =
            marks.partition_point(|(mark, _)| *mark < lowest)..marks.partition_point(|(mark, _)| *mark <= highest);
        if !pairing.place(item) {
            return Some(Unpaired::Missing(item));
        }
    }
    pairing.free.iter().map(|slot| marks[*slot].1).min().map(Unpaired::Extra)
}

fn has_real(value: &Value) -> bool {
    value.is_f64() || value.as_array().is_some_and(|items| items.iter().any(has_real))
}

struct Marker {
    tolerance: Option<Tolerance>,
}

impl Marker {
    /// A sum over the value's leaves, in which `place` stands for the indices that are not free.
    ///
    /// A `lean` of -1 or 1 gives the lowest or the highest mark of any value that would be accepted for this one.
    fn mark(&self, value: &Value, unordered: usize, place: u64, lean: f64) -> i128 {
        match (value, value.as_f64(), self.tolerance) {
            (Value::Array(items), ..) => {
                let inner = |(index, item)| {
                    let place = hash((place, if unordered > 0 { 0 } else { index }));
                    self.mark(item, unordered.saturating_sub(1), place, lean)
                };
                items.iter().enumerate().map(inner).sum::<i128>() + i128::from(hash((place, items.len())))
            }
            (_, Some(number), Some(tolerance)) => {
                // On this scale, absolute and relative errors are alike in size, and no sum overflows.
                let scaled = (number + lean * tolerance.margin(number)).clamp(-1e300, 1e300).asinh();
                ((scaled * 1e12) as i128 + 2 * lean as i128) * i128::from(place % 4096 + 1)
            }
            // Adding zero turns -0.0 into 0.0.
            (_, Some(number), None) => hash((place, (number + 0.0).to_bits())).into(),
            _ => hash((place, value)).into(),
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Gives each item of the answer a slot, which is an item of the output by the rank of its mark.
struct Pairing<F> {
    /// The slots that each item might fit.
    spans: Vec<Range<usize>>,
    fits: F,
    free: BTreeSet<usize>,
    taken: BTreeSet<usize>,
    /// The item in each taken slot.
    owners: Vec<usize>,
}

impl<F: Fn(usize, usize) -> bool> Pairing<F> {
    /// Finds `item` a slot, moving other items along if need be: a breadth-first search for an augmenting path.
    /// After a failure, the pairing is of no further use.
    fn place(&mut self, item: usize) -> bool {
        // For each slot reached, the item that would move in and the slot that this item would leave.
        let mut moves = HashMap::new();
        let mut waiting = VecDeque::new();
        let mut mover = (item, None);
        loop {
            let span = self.spans[mover.0].clone();
            let fits = |slot: &usize| (self.fits)(mover.0, *slot);
            if let Some(mut slot) = self.free.range(span.clone()).copied().find(fits) {
                self.free.remove(&slot);
                self.taken.insert(slot);
                self.taken.extend(moves.keys());
                loop {
                    self.owners[slot] = mover.0;
                    let Some(left) = mover.1 else { return true };
                    (slot, mover) = (left, moves[&left]);
                }
            }
            for slot in self.taken.extract_if(span, fits) {
                moves.insert(slot, mover);
                waiting.push_back((self.owners[slot], Some(slot)));
            }
            let Some(next) = waiting.pop_front() else { return false };
            mover = next;
        }
    }
}
