//! Draws valid inputs from a seed.

mod ceilings;
mod lengths;
mod missing;
mod patterns;
mod pool;
mod shapes;
mod strategy;
mod values;

pub use strategy::{Extent, Palette, Pattern, Strategy};

use super::expression::{Expression, Folds, Scope};
use super::range::Condition;
use super::value::{Record, Value};
use super::{Description, Input, InvalidInput, Random};
use ceilings::{at_most, ceilings};
use patterns::Painter;
use pool::Pool;

/// The most numbers and characters in one generated input.
pub const MAX_VALUES: usize = 5_000_000;

const ATTEMPTS: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotGenerate {
    #[error("inputs cannot be generated until problem.toml gives {}", .0.join(", and "))]
    Missing(Vec<String>),
    #[error("inputs with {0} cannot be generated from bounds; write a generator program")]
    Unsupported(String),
    #[error(
        "`{0}` may hold more than {MAX_VALUES} elements, the limit for a generated input; write a generator program"
    )]
    TooLarge(String),
    #[error(
        "no valid input came of {ATTEMPTS} attempts (in the last, {0}); check that the bounds can all hold, or write a \
         generator program"
    )]
    NoneValid(InvalidInput),
}

/// One attempt at an input.
struct Drawing<'a> {
    description: &'a Description,
    random: Random,
    strategy: Strategy,
    size: i64,
    /// How far a length may stray from what the strategy asks. It grows as attempts fail.
    slack: i64,
    /// Whether a length has been chosen yet.
    has_length: bool,
    ceilings: Vec<Condition>,
    shared_seed: Option<u64>,
    /// The numbers of the last list drawn.
    previous: Vec<i64>,
}

impl Description {
    /// A valid input in which no list is longer than `size`, unless the bounds leave no choice.
    pub fn generate(&self, seed: u64, strategy: Strategy, size: usize) -> Result<Input, CannotGenerate> {
        self.check_complete()?;
        let mut random = Random::new(seed);
        let mut attempt = 0_u32;
        loop {
            // The strategy may be what breaks a condition, so in time it is given up.
            let strategy = match attempt {
                0..4 => strategy,
                4..40 => Strategy { extent: strategy.extent, ..Strategy::default() },
                _ => Strategy::default(),
            };
            let size = size.min(MAX_VALUES) as i64;
            let drawn = Drawing {
                description: self,
                shared_seed: (self.is_class() || !random.one_in(3)).then(|| random.seed()),
                random: Random::new(random.seed()),
                strategy,
                size: if attempt < 40 { size } else { random.magnitude(size.max(attempt.into())) },
                slack: (1 << (attempt % 40).div_ceil(3)) - 1,
                has_length: false,
                ceilings: Vec::new(),
                previous: Vec::new(),
            }
            .input();
            attempt += 1;
            match drawn.and_then(|input| self.validate(&input).map(|()| input)) {
                Ok(input) => return Ok(input),
                Err(fault) if attempt == ATTEMPTS => return Err(CannotGenerate::NoneValid(fault)),
                Err(_) => {}
            }
        }
    }
}

impl Drawing<'_> {
    fn input(mut self) -> Result<Input, InvalidInput> {
        let (description, folds) = (self.description, Folds::default());
        let too_large = || InvalidInput(format!("a value has more than {MAX_VALUES} elements"));
        let is_size = |index: usize| {
            let field = &description.forms[0].fields[index];
            field.is_size && field.choices.is_none()
        };
        let forms = self.forms().ok_or_else(too_large)?;
        let room = (MAX_VALUES / forms.len().max(1)) as i64;
        let ceilings: Vec<_> = description.forms.iter().map(|form| ceilings(form, room)).collect();
        let mut left: Vec<i64> =
            description.totals.iter().map(|total| total.range.counts(&Scope::default()).1).collect();
        let mut records: Vec<Record> = Vec::with_capacity(forms.len());
        for (number, &form) in forms.iter().enumerate() {
            self.ceilings.clone_from(&ceilings[form]);
            for (total, left) in description.totals.iter().zip(&left) {
                let share = Expression::whole((left / (forms.len() - number) as i64).into());
                self.ceilings.push(at_most(total.term.clone(), share));
            }
            let constructor = records.first().map_or(&[][..], |first| &first.values);
            let outer = Scope { constructor, folds: Some(&folds), ..Scope::default() };
            let values = self.record(form, &outer).ok_or_else(too_large)?;
            for (total, left) in description.totals.iter().zip(&mut left) {
                *left = left.saturating_sub(total.term.evaluate(&Scope { own: &values, ..Scope::default() }).ceil());
                // No later case can make up for it, and all of them together may be many times the total.
                if *left < 0 && total.term.is_count(&is_size) {
                    return Err(InvalidInput(format!("the total of `{}` is too large", total.text)));
                }
            }
            records.push(Record { form, values });
        }
        Ok(Input { records })
    }

    /// The form of each record.
    fn forms(&mut self) -> Option<Vec<usize>> {
        let description = self.description;
        let Some(repeats) = &description.repeats else { return Some(vec![0]) };
        let (low, high) = repeats.counts(&Scope::default());
        let mut high = high.min(self.size).max(low);
        let methods = description.forms.len() as i64 - 1;
        if description.is_class() && methods == 0 {
            return Some(vec![0]);
        } else if self.strategy.extent == Extent::Full && !description.totals.is_empty() {
            high = high.min(low.max(1));
        }
        let count = Some(self.choose_len((low, high))).filter(|count| *count <= MAX_VALUES)?;
        if !description.is_class() {
            return Some(vec![0; count]);
        }
        let pool = Pool::new(Palette::Uniform, (1, methods), 0, &mut self.random);
        let pattern =
            self.random.pick(&[Pattern::Random, Pattern::Random, Pattern::Runs, Pattern::Skewed, Pattern::Peak]);
        let calls =
            Painter { pool: &pool, random: &mut self.random, previous: &[] }.paint(pattern, count, count.max(1));
        Some([0].into_iter().chain(calls).map(|form| form as usize).collect())
    }

    fn record(&mut self, form: usize, outer: &Scope) -> Option<Vec<Value>> {
        let form = &self.description.forms[form];
        let mut values = vec![Value::Unset; form.fields.len()];
        for &index in &form.order {
            values[index] = self.value(form, index, &Scope { own: &values, ..*outer })?;
            if form.fields[index].graph.is_some() {
                form.restate_len(index, &mut values);
            }
            form.repair_order(index, &mut values, outer);
        }
        Some(values)
    }
}
