//! Counts of the kinds of value in an input: what the answers to counting and parity problems turn on.

use super::value::Value;
use super::{Description, Input};

/// An alphabet of up to this many letters is counted letter by letter.
const FEW_CHOICES: usize = 5;

impl Description {
    /// For each list and each simple way to sort its values into classes (letter, sign, or remainder by a small
    /// number), how many fall in each class. Only the first call or case is counted.
    pub fn tallies(&self, input: &Input) -> Vec<Vec<usize>> {
        let Some(record) = input.records.first() else { return Vec::new() };
        let mut tallies = Vec::new();
        for (field, value) in self.forms[record.form].fields.iter().zip(&record.values) {
            let leaves = value.at(field.depth());
            let mut tally = |classes: usize, class_of: &dyn Fn(&Value) -> usize| {
                let counts = tallies.push_mut(vec![0; classes]);
                leaves.iter().for_each(|leaf| counts[class_of(leaf).min(classes - 1)] += 1);
            };
            match &field.choices {
                Some(choices) if choices.len() <= FEW_CHOICES => {
                    tally(choices.len(), &|leaf| choices.partition_point(|choice| choice.compare(leaf).is_lt()));
                }
                _ if field.is_text() => {}
                _ => {
                    tally(3, &|leaf| (leaf.whole().signum() + 1) as usize);
                    [2, 3].into_iter().for_each(|by| tally(by, &|leaf| leaf.whole().rem_euclid(by as i64) as usize));
                }
            }
        }
        tallies
    }
}
