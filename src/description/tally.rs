//! Coarse facts about an input, by which varied ones are told from alike ones.

use super::field::Field;
use super::value::Value;
use super::{Description, Input};

/// An alphabet of up to this many letters is counted letter by letter.
const FEW_CHOICES: usize = 5;

impl Description {
    /// Whether each length is 0, 1, 2 or more, as the digits of one number. Only the first call or case counts.
    pub fn outline(&self, input: &Input) -> u64 {
        let lens =
            self.first_values(input).flat_map(|(field, value)| (0..field.depth()).map(|level| value.len_at(level)));
        lens.fold(0, |outline, len| outline.rotate_left(2) ^ len.min(3) as u64)
    }

    /// Whether it has lists, and each holds one value over and over.
    pub fn is_monotonous(&self, input: &Input) -> bool {
        let lists = self.first_values(input).filter(|(field, _)| field.depth() > 0);
        let constant = lists.map(|(field, value)| value.at(field.depth()).windows(2).all(|pair| pair[0] == pair[1]));
        constant.reduce(|all, one| all && one).unwrap_or(false)
    }

    fn first_values<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = (&'a Field, &'a Value)> {
        input.records.iter().take(1).flat_map(|record| self.forms[record.form].fields.iter().zip(&record.values))
    }

    /// For each list and each simple way to sort its values into classes (letter, sign, or remainder by a small
    /// number), how many fall in each class. Only the first call or case is counted.
    pub fn tallies(&self, input: &Input) -> Vec<Vec<usize>> {
        let mut tallies = Vec::new();
        for (field, value) in self.first_values(input) {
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
