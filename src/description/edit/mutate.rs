//! Small random changes to an input.

use crate::description::expression::Scope;
use crate::description::field::Form;
use crate::description::value::Value;
use crate::description::{Description, Input, Random};

const ATTEMPTS: usize = 20;

impl Description {
    /// A valid input that differs a little from `input`, which is valid; `None` if none was found.
    pub fn mutate(&self, input: &Input, seed: u64) -> Option<Input> {
        let mut random = Random::new(seed);
        (0..ATTEMPTS).find_map(|_| {
            let mut changed = input.clone();
            self.change(&mut changed, &mut random)?;
            self.finish_edit(changed).filter(|changed| changed != input)
        })
    }

    fn change(&self, input: &mut Input, random: &mut Random) -> Option<()> {
        let (first, records) = (self.fixed_records(), &mut input.records);
        if records.len() > first && random.one_in(3) {
            let [from, to] = [(); 2].map(|()| first + random.below(records.len() - first));
            match random.below(3) {
                0 => drop(records.remove(from)),
                1 => records.insert(to, records[from].clone()),
                _ => records.swap(from, to),
            }
            return Some(());
        }
        let number = random.below(records.len());
        let (earlier, rest) = records.split_at_mut(number);
        let record = rest.first_mut()?;
        let (form, values) = (&self.forms[record.form], &mut record.values);
        let axes = form.axes(values);
        if !axes.is_empty() && random.below(5) < 2 {
            let (axis, len) = random.pick(&axes);
            let from = random.below(len);
            match random.below(4) {
                0 | 1 if len > 0 => form.cut(values, axis, &(from..from + 1)),
                2 => form.copy(values, axis, from, from),
                _ => form.copy(values, axis, from, random.below(len + 1)),
            }
            return Some(());
        }
        change_field(form, values, earlier.first().map_or(&[], |first| &first.values), random)
    }
}

fn change_field(form: &Form, values: &mut [Value], constructor: &[Value], random: &mut Random) -> Option<()> {
    let index = random.below(values.len());
    let field = form.fields.get(index).filter(|field| !field.is_size)?;
    let ranges =
        field.leaf_ranges(&Scope { own: values, constructor, ..Scope::default() }, values[index].items().len());
    if field.depth() > 0 && random.one_in(5) {
        let level = if field.columns.is_empty() { random.below(field.depth()) } else { 0 };
        let mut lists = values[index].lists_mut(level);
        let chosen = random.below(lists.len());
        return rearrange(lists.get_mut(chosen)?, random);
    }
    let mut leaves = values[index].at_mut(field.depth());
    let [place, other] = [(); 2].map(|()| random.below(leaves.len()));
    let range = &ranges[place % ranges.len()];
    let domain = field.domain(range, &Scope { index: place / ranges.len(), ..Scope::default() });
    let own = domain.number(leaves.get(place)?);
    let number = match random.below(8) {
        0 | 1 => own.saturating_add(random.pick(&[-1, 1])),
        2 => own.saturating_add(random.magnitude(domain.count()) * random.pick(&[-1, 1])),
        3 => random.pick(&[domain.low, domain.high, domain.origin()]),
        4 => domain.number(leaves[other]),
        5 => domain.number(leaves[(place + 1) % leaves.len()]),
        _ => random.between(domain.low, domain.high),
    };
    leaves[place].set(domain.leaf(number));
    Some(())
}

fn rearrange(list: &mut [Value], random: &mut Random) -> Option<()> {
    let [a, b] = [(); 2].map(|()| random.below(list.len()));
    let stretch = list.get_mut(a.min(b)..=a.max(b))?;
    match random.below(3) {
        0 => stretch.reverse(),
        1 => stretch.rotate_left(1),
        _ => stretch.swap(0, stretch.len() - 1),
    }
    Some(())
}
