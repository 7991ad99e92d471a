//! Chooses lengths that keep every bound on sizes, those that several lengths share included.

use super::{Drawing, Extent};
use crate::description::expression::Scope;
use crate::description::field::{Field, Form, Shape};
use crate::description::range::Range;

/// The range of a field's length at a level, or of the field itself if it is a number.
fn size_range(field: &Field, level: usize) -> &Range {
    field.lens.get(level).unwrap_or(&field.range)
}

impl Drawing<'_> {
    /// The least and greatest length for the next level of field `index`, whose `outer` levels are chosen.
    pub(super) fn len_limits(&self, form: &Form, index: usize, outer: &[usize], scope: &Scope) -> (i64, i64) {
        let (field, level) = (&form.fields[index], outer.len());
        let (mut low, mut high) = size_range(field, level).counts(scope);
        if field.shape == Shape::Square && !field.is_ragged(level) && level < field.depth() {
            let sides = field.lens[..field.ty.dimensions()].iter().map(|range| range.counts(scope));
            (low, high) = sides.fold((low, high), |(low, high), side| (low.max(side.0), high.min(side.1)));
            if let Some(side) = outer.first() {
                return (*side as i64, *side as i64);
            }
        }
        if low >= high {
            return (low, low);
        }
        let is_distinct = field.orders.get(level).is_some_and(|order| order.distinct) && field.permutation.is_none();
        if is_distinct && level + 1 == field.depth() && field.range.is_constant() {
            high = high.min(field.domain(&field.range, scope).count());
        }
        high = high.min(self.size.max(low.saturating_add(self.slack))).max(low);
        let fits = |len: i64, shared: bool| {
            let guess = |other: usize, at: usize| match outer.get(at) {
                Some(chosen) if other == index => *chosen as i64,
                None if other == index && at == level => len,
                _ => {
                    let range = size_range(&form.fields[other], at);
                    let (low, high) = if range.is_constant() { range.counts(&Scope::default()) } else { (1, len) };
                    if shared { len.min(high).max(low) } else { low.max(1) }
                }
            };
            self.ceilings.iter().all(|ceiling| ceiling.holds(&Scope { guess: Some(&guess), ..*scope }))
        };
        let shared = self.strategy.extent == Extent::Full;
        if !fits(high, shared) {
            let mut fitting = low;
            while fitting + 1 < high {
                let middle = fitting + (high - fitting) / 2;
                *(if fits(middle, shared) { &mut fitting } else { &mut high }) = middle;
            }
            high = fitting;
        }
        (low, high)
    }

    pub(super) fn choose_len(&mut self, (low, high): (i64, i64)) -> usize {
        if low >= high {
            return low as usize;
        }
        let is_first = !std::mem::replace(&mut self.has_length, true);
        let slack = self.random.between(0, self.slack.min(high - low));
        let len = match (self.strategy.extent, is_first) {
            (Extent::Least, _) => low + slack,
            (Extent::Full, _) | (Extent::Tall, true) | (Extent::Wide, false) => high - slack,
            (Extent::Tall | Extent::Wide, _) => (low.max(1) + self.random.pick(&[0, 0, 1, 2]) + slack).min(high),
            (Extent::Any, _) if self.random.one_in(4) => high,
            (Extent::Any, _) => self.random.between(low, high).max(self.random.between(low, high)),
        };
        len as usize
    }
}
