//! Brings values back within their bounds, changing as little as it can.

use crate::description::MAX_VALUES;
use crate::description::expression::{Number, Scope};
use crate::description::field::{Domain, Field, Form};
use crate::description::range::Range;
use crate::description::value::{Value, ranking};

impl Form {
    /// `outer` has the constructor's values.
    pub(super) fn repair(&self, values: &mut [Value], outer: &Scope) {
        for &index in &self.order {
            let field = &self.fields[index];
            let mut value = std::mem::replace(&mut values[index], Value::Unset);
            let scope = Scope { own: values, ..*outer };
            let len = value.items().len();
            if let (Some(graph), Value::List(edges)) = (&field.graph, &mut value)
                && graph.node_count(&scope) <= MAX_VALUES
            {
                graph.repair(edges, graph.node_count(&scope), &Value::List(vec![Value::Whole(0); field.columns.len()]));
            }
            let restated = len != value.items().len();
            for (level, range) in field.lens.iter().enumerate().filter(|_| field.graph.is_none()) {
                let most = range.counts(&scope).1.max(0) as usize;
                value.lists_mut(level).into_iter().for_each(|list| list.truncate(most));
            }
            if field.permutation.is_none() {
                let own_len = |_, level| value.len_at(level) as i64;
                let ranges = field.leaf_ranges(&Scope { guess: Some(&own_len), ..scope }, 0);
                clamp(field, &mut value, &ranges);
            }
            let nodes = field.candidates(values).iter().map(Value::whole);
            values[index] = nodes.min_by_key(|node| node.abs_diff(value.whole())).map_or(value, Value::Whole);
            if restated {
                self.restate_len(index, values);
            }
            self.repair_order(index, values, outer);
        }
    }

    /// Makes the lists of one field distinct and sorted where they must be.
    pub(in crate::description) fn repair_order(&self, index: usize, values: &mut [Value], outer: &Scope) {
        let field = &self.fields[index];
        if field.orders.iter().all(|order| !order.sorted && !order.distinct) {
            return;
        }
        let len = values[index].items().len();
        let ranges = field.leaf_ranges(&Scope { own: values, ..*outer }, len);
        for (level, order) in field.orders.iter().enumerate().take(field.depth()).rev() {
            for list in values[index].lists_mut(level) {
                if order.distinct && level + 1 < field.depth() {
                    drop_repeats(list);
                } else if order.distinct {
                    let position = Scope { index: list.len(), ..Scope::default() };
                    spread(list, &field.domain(&ranges[0], &position), field.permutation.is_some());
                }
                if order.sorted {
                    let mut sorted = list.clone();
                    sorted.sort_by(|a, b| if order.descending { b.compare(a) } else { a.compare(b) });
                    list.iter_mut().zip(sorted).for_each(|(item, sorted)| item.set(sorted));
                }
            }
        }
        if len != values[index].items().len() {
            self.restate_len(index, values);
        }
    }
}

fn clamp(field: &Field, value: &mut Value, ranges: &[Range]) {
    let nearest = |leaf: &Value, range: &Range, position: &Scope| {
        let [low, high] = range.evaluate(position);
        let number = Number::of(leaf);
        let outside =
            low.is_some_and(|low| number.compare(low).is_lt()) || high.is_some_and(|high| number.compare(high).is_gt());
        outside.then(|| field.domain(range, position)).map(|domain| domain.leaf(domain.number(leaf)))
    };
    let Some(last) = field.depth().checked_sub(1) else {
        return nearest(value, &ranges[0], &Scope::default()).into_iter().for_each(|leaf| value.set(leaf));
    };
    for (row_index, row) in value.lists_mut(last).into_iter().enumerate() {
        for place in 0..row.len() {
            let (index, range) =
                if field.columns.is_empty() { (place, ranges.first()) } else { (row_index, ranges.get(place)) };
            if let Some(leaf) =
                range.and_then(|range| nearest(&row[place], range, &Scope { index, row, ..Scope::default() }))
            {
                row[place].set(leaf);
            }
        }
    }
}

fn drop_repeats(rows: &mut Vec<Value>) {
    let mut repeats = vec![false; rows.len()];
    ranking(rows).windows(2).for_each(|pair| repeats[pair[1]] = rows[pair[0]] == rows[pair[1]]);
    let mut repeats = repeats.into_iter();
    rows.retain(|_| repeats.next() == Some(false));
}

/// Pushes equal leaves apart, keeping the order of all. `packed` leaves no gaps between them.
fn spread(leaves: &mut [Value], domain: &Domain, packed: bool) {
    let mut least = domain.low;
    for (rank, place) in ranking(leaves).into_iter().enumerate() {
        let most = domain.high.saturating_sub((leaves.len() - 1 - rank) as i64);
        let own = domain.number(&leaves[place]);
        let number = if packed { least } else { own.min(most).max(least) };
        if packed || number != own {
            leaves[place].set(domain.leaf(number));
        }
        least = number.saturating_add(1);
    }
}
