//! Checks an input against the bounds, and notes which of them it reaches.

use std::collections::BTreeSet;

use super::Description;
use super::expression::{Expression, Folds, Number, Operator, Scope};
use super::field::{Field, Order, Shape};
use super::range::Range;
use super::value::{Input, Value};
use crate::text::excerpt::shorten;

/// Why a case's text is not an input of the problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidInput(pub(super) String);

/// One end of one range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    /// Such as "the greatest length of `nums` (100000)".
    pub name: String,
    pub reached: bool,
}

const ENDS: [&str; 2] = ["least", "greatest"];

/// What a range bounds. A field is given by its form and its index there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Repeats,
    Total(usize),
    Len((usize, usize), usize),
    Cells((usize, usize)),
    Leaf((usize, usize), usize),
}

/// A fault, with the indices that lead to it, innermost first.
struct Fault(Vec<usize>, String);

#[derive(Default)]
struct Inspection {
    /// `None` when only validity matters.
    reached: Option<BTreeSet<(Subject, usize)>>,
}

impl Description {
    pub fn validate(&self, input: &Input) -> Result<(), InvalidInput> {
        Inspection::default().input(self, input)?;
        // Bounds cannot say what makes such a case well formed, and the signature can.
        let has_links = self.staging().is_some_and(|staging| !staging.links.is_empty());
        if has_links || self.forms[0].fields.iter().any(|field| field.ty.is_called_node()) {
            self.parse(self.render(input).as_bytes())?;
        }
        Ok(())
    }

    /// Every end of a range, and whether one of these valid inputs has a value right at it.
    pub fn bounds_reached<'a>(&self, inputs: impl IntoIterator<Item = &'a Input>) -> Vec<Bound> {
        let mut inspection = Inspection { reached: Some(BTreeSet::new()) };
        for input in inputs {
            let _ = inspection.input(self, input);
        }
        let reached = inspection.reached.unwrap_or_default();
        let mut bounds = Vec::new();
        for (subject, what, range) in self.ranges().into_iter().filter(|(.., range)| range.exact().is_none()) {
            for (end, expression) in [&range.low, &range.high].into_iter().enumerate() {
                let value = match expression {
                    Some(Expression::Number(number)) => format!(" ({number})"),
                    Some(_) => String::new(),
                    None => continue,
                };
                let name = format!("the {} {what}{value}", ENDS[end]);
                bounds.push(Bound { name, reached: reached.contains(&(subject, end)) });
            }
        }
        bounds
    }

    pub(super) fn ranges(&self) -> Vec<(Subject, String, &Range)> {
        let mut ranges = Vec::new();
        ranges
            .extend(self.repeats.iter().map(|range| (Subject::Repeats, format!("number of {}s", self.unit()), range)));
        for (index, total) in self.totals.iter().enumerate() {
            ranges.push((Subject::Total(index), format!("total of `{}`", total.text), &total.range));
        }
        for (form_index, form) in self.forms.iter().enumerate() {
            for (index, field) in form.fields.iter().enumerate() {
                let place = (form_index, index);
                let name = if form_index > 0 { format!("{}.{}", form.name, field.name) } else { field.name.clone() };
                for (level, range) in field.lens.iter().enumerate() {
                    ranges.push((
                        Subject::Len(place, level),
                        format!("length of `{name}{}`", "[]".repeat(level)),
                        range,
                    ));
                }
                ranges.push((Subject::Cells(place), format!("number of cells in `{name}`"), &field.cells));
                if field.columns.is_empty() && field.permutation.is_none() {
                    ranges.push((Subject::Leaf(place, 0), format!("value of `{name}`"), &field.range));
                }
                for (column, range) in field.columns.iter().enumerate() {
                    ranges.push((Subject::Leaf(place, column), format!("value of `{name}[][{column}]`"), range));
                }
            }
        }
        ranges
    }

    pub(super) fn unit(&self) -> &'static str {
        if self.is_class() { "call" } else { "case" }
    }
}

impl Inspection {
    fn input(&mut self, description: &Description, input: &Input) -> Result<(), InvalidInput> {
        if let Some(range) = &description.repeats {
            let count = Number::count(input.records.len() - description.fixed_records());
            self.within(Subject::Repeats, count, range, &Scope::default())
                .map_err(|fault| InvalidInput(format!("the number of {}s is {fault}", description.unit())))?;
        }
        let folds = Folds::default();
        for (number, record) in input.records.iter().enumerate() {
            let (form, scope) = (&description.forms[record.form], Scope { folds: Some(&folds), ..input.scope(record) });
            let invalid = |message: String| match description.repeats {
                Some(_) => InvalidInput(format!("{} {}: {message}", description.unit(), number + 1)),
                None => InvalidInput(message),
            };
            for &index in &form.order {
                let field = &form.fields[index];
                self.field((record.form, index), field, &record.values[index], &scope).map_err(
                    |Fault(path, fault)| {
                        let path: String = path.iter().rev().map(|index| format!("[{index}]")).collect();
                        invalid(format!("`{}{path}` {fault}", field.name))
                    },
                )?;
            }
            if let Some(broken) = form.conditions.iter().find(|condition| !condition.holds(&scope)) {
                let (left, right) = (broken.left.evaluate(&scope), broken.right.evaluate(&scope));
                return Err(invalid(format!("`{}` does not hold: its sides are {left} and {right}", broken.text)));
            }
        }
        for (index, total) in description.totals.iter().enumerate() {
            let terms = input.records.iter().map(|record| total.term.evaluate(&input.scope(record)));
            let sum = terms.fold(Number::Whole(0), |sum, term| Operator::Add.apply(sum, term));
            self.within(Subject::Total(index), sum, &total.range, &Scope::default())
                .map_err(|fault| InvalidInput(format!("the total of `{}` is {fault}", total.text)))?;
        }
        Ok(())
    }

    fn within(&mut self, subject: Subject, number: Number, range: &Range, scope: &Scope) -> Result<(), String> {
        for (end, limit) in range.evaluate(scope).into_iter().enumerate() {
            let Some(limit) = limit else { continue };
            let order = number.compare(limit);
            if [order.is_lt(), order.is_gt()][end] {
                let relation = if range.exact().is_some() { "" } else { ["at least ", "at most "][end] };
                return Err(format!("{number}, but must be {relation}{limit}"));
            }
            if let Some(reached) = self.reached.as_mut().filter(|_| order.is_eq()) {
                reached.insert((subject, end));
            }
        }
        Ok(())
    }

    fn field(&mut self, place: (usize, usize), field: &Field, value: &Value, scope: &Scope) -> Result<(), Fault> {
        let lens = field.lens.iter().map(|range| range.bind(scope)).collect();
        let mut leaves = field.leaf_ranges(scope, value.items().len());
        if field.permutation.is_some() {
            leaves[0].intersect(field.range.bind(scope));
        }
        let mut walk = Walk { inspection: self, place, field, whole: value, lens, leaves, cells: 0 };
        walk.value(value, 0, &Scope::default())?;
        let cells = Number::count(walk.cells);
        self.within(Subject::Cells(place), cells, &field.cells, scope)
            .map_err(|fault| Fault(Vec::new(), format!("has a cell count of {fault}")))?;
        let Some(graph) = &field.graph else { return Ok(()) };
        graph.check(value.items(), graph.node_count(scope)).map_err(|fault| Fault(Vec::new(), fault))
    }
}

/// A walk through the lists of one value.
struct Walk<'a> {
    inspection: &'a mut Inspection,
    place: (usize, usize),
    field: &'a Field,
    whole: &'a Value,
    lens: Vec<Range>,
    leaves: Vec<Range>,
    cells: usize,
}

impl Walk<'_> {
    fn value(&mut self, value: &Value, level: usize, position: &Scope) -> Result<(), Fault> {
        let here = |fault: String| Fault(Vec::new(), fault);
        if level == self.field.depth() {
            return self.leaf(value, 0, position).map_err(here);
        }
        let items = value.items();
        self.list(items.len(), level).map_err(here)?;
        let is_row = level > 0 && !self.field.columns.is_empty();
        for (index, item) in items.iter().enumerate() {
            let checked = match is_row {
                true => self.leaf(item, index, &Scope { row: items, ..*position }).map_err(here),
                false => self.value(item, level + 1, &Scope { index, ..*position }),
            };
            checked.map_err(|Fault(path, fault)| Fault([path, vec![index]].concat(), fault))?;
        }
        self.field.orders.get(level).map_or(Ok(()), |order| check_order(*order, items).map_err(here))
    }

    fn list(&mut self, len: usize, level: usize) -> Result<(), String> {
        self.inspection
            .within(Subject::Len(self.place, level), Number::count(len), &self.lens[level], &Scope::default())
            .map_err(|fault| format!("has length {fault}"))?;
        let (model, reason) = match self.field.shape {
            _ if level == 0 || self.field.is_ragged(level) => return Ok(()),
            Shape::Square => (self.whole.len_at(0), "to make a square"),
            _ => (self.whole.len_at(level), "like the first row"),
        };
        if len == model { Ok(()) } else { Err(format!("has length {len}, but must have {model} {reason}")) }
    }

    fn leaf(&mut self, leaf: &Value, column: usize, position: &Scope) -> Result<(), String> {
        self.cells += 1;
        if let Some(choices) = &self.field.choices
            && choices.binary_search_by(|choice| choice.compare(leaf)).is_err()
        {
            let show = |leaf: &Value| match leaf {
                Value::List(_) => format!("{:?}", shorten(&leaf.text(), 40)),
                _ if self.field.is_text() => format!("{:?}", leaf.character()),
                _ => Number::of(leaf).to_string(),
            };
            let choices: Vec<String> = choices.iter().map(show).collect();
            return Err(format!("is {}, but must be one of {}", show(leaf), shorten(&choices.join(", "), 160)));
        }
        self.inspection
            .within(Subject::Leaf(self.place, column), Number::of(leaf), &self.leaves[column], position)
            .map_err(|fault| format!("is {fault}"))
    }
}

fn check_order(order: Order, items: &[Value]) -> Result<(), String> {
    let misplaced =
        |pair: &[Value]| pair[usize::from(order.descending)].compare(&pair[usize::from(!order.descending)]).is_gt();
    if order.sorted
        && let Some(index) = items.windows(2).position(misplaced)
    {
        return Err(match items[0] {
            Value::Node { .. } => {
                format!("is not a search tree: {} lies left of {}", items[index].whole(), items[index + 1].whole())
            }
            _ => format!("must be sorted, but the elements at {index} and {} are out of order", index + 1),
        });
    }
    if !order.distinct {
        return Ok(());
    }
    match super::value::ranking(items).windows(2).find(|pair| items[pair[0]].compare(&items[pair[1]]).is_eq()) {
        Some(&[first, _]) if matches!(items[0], Value::Node { .. }) => {
            Err(format!("must have distinct values, but has {} twice", items[first].whole()))
        }
        Some(pair) => Err(format!("must have distinct elements, but those at {} and {} are equal", pair[0], pair[1])),
        None => Ok(()),
    }
}
