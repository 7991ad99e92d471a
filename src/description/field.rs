//! What a description knows of one named value, and of the values that make up a call or a case.

use super::expression::{Expression, Number, Scope, Slot};
use super::range::{Condition, Range};
use super::value::Value;
use crate::description::signature::Type;

/// The values of a function, a constructor, a method, or one case of standard input.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Form {
    pub name: String,
    pub fields: Vec<Field>,
    /// The fields' indices, each after those that its bounds name.
    pub order: Vec<usize>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Field {
    pub name: String,
    pub ty: Type,
    /// A range for each level of lists, outermost first. A string is a level, unless it is `one_of` a few.
    pub lens: Vec<Range>,
    pub shape: Shape,
    pub cells: Range,
    /// Bounds every number, except in a field with `columns`.
    pub range: Range,
    pub columns: Vec<Range>,
    /// The only leaves allowed, in order: an alphabet, or `one_of`.
    pub choices: Option<Vec<Value>>,
    pub decimals: u32,
    /// For the outermost list, and for each list inside it.
    pub orders: [Order; 2],
    /// The least number of a permutation.
    pub permutation: Option<i64>,
    pub graph: Option<Graph>,
    /// For a number that stands for a node: the field that holds it, and whether its last node is ruled out.
    pub node_of: Option<(usize, bool)>,
    /// Whether this is a number that other values' lengths depend on.
    pub is_size: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shape {
    Rectangular,
    Square,
    Ragged,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(super) struct Order {
    pub sorted: bool,
    pub descending: bool,
    pub distinct: bool,
}

/// Its weights are the third of the field's `columns`.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Graph {
    pub nodes: Expression,
    pub base: i64,
    pub directed: bool,
    pub simple: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub tree: bool,
}

/// The leaves allowed in one place, numbered in order so that every kind of leaf is drawn and changed as an integer.
#[derive(Clone, Copy)]
pub(super) struct Domain<'a> {
    pub low: i64,
    pub high: i64,
    field: &'a Field,
}

impl Shape {
    pub fn stricter(self, other: Self) -> Self {
        if self == Self::Square || other == Self::Ragged { self } else { other }
    }
}

impl Field {
    pub fn depth(&self) -> usize {
        self.lens.len()
    }

    pub fn is_real(&self) -> bool {
        *self.ty.innermost() == Type::Double
    }

    pub fn is_text(&self) -> bool {
        matches!(self.ty.innermost(), Type::Char | Type::String)
    }

    /// Whether each list at this level has a length of its own.
    pub fn is_ragged(&self, level: usize) -> bool {
        level > 0 && (self.shape == Shape::Ragged || level >= self.ty.dimensions().max(2))
    }

    /// The range of the leaves at `index` in their list.
    pub fn range_at(&self, index: usize) -> &Range {
        self.columns.get(index).unwrap_or(&self.range)
    }

    /// The field with all that its leaves' ranges take from other values worked out, for a list of `len` leaves.
    pub fn leaf_ranges(&self, scope: &Scope, len: usize) -> Vec<Range> {
        match (self.permutation, self.columns.as_slice()) {
            (Some(base), _) => {
                let end = |offset: i128| Some(Expression::whole(i128::from(base) + offset));
                vec![Range { low: end(0), high: end(len as i128 - 1) }]
            }
            (None, []) => vec![self.range.bind(scope)],
            (None, columns) => columns.iter().map(|column| column.bind(scope)).collect(),
        }
    }

    pub fn domain(&self, range: &Range, scope: &Scope) -> Domain<'_> {
        let [low, high] = range.evaluate(scope);
        let (low, high) = match (&self.choices, self.ty.innermost()) {
            (Some(choices), _) => (0, choices.len() as i64 - 1),
            (None, Type::Char | Type::String) => (' ' as i64, '~' as i64),
            (None, Type::Double) => {
                // The product may be off by a rounding error, so the nearest step is checked against the bound itself.
                let step = |end: Number| (end.real() * self.scale()).round().clamp(-9e18, 9e18) as i64;
                let real = |step: i64| step as f64 / self.scale();
                let low = low.map_or(i64::MIN, |end| step(end) + i64::from(real(step(end)) < end.real()));
                (low, high.map_or(i64::MAX, |end| step(end) - i64::from(real(step(end)) > end.real())))
            }
            (None, ty) => {
                let (least, most) =
                    if *ty == Type::Long { (i64::MIN, i64::MAX) } else { (i32::MIN.into(), i32::MAX.into()) };
                (low.map_or(least, Number::ceil).max(least), high.map_or(most, Number::floor).min(most))
            }
        };
        Domain { low, high: high.max(low), field: self }
    }

    fn scale(&self) -> f64 {
        10_u64.pow(self.decimals) as f64
    }

    /// The expressions that decide how large the value is.
    pub fn size_bounds(&self) -> impl Iterator<Item = &Expression> {
        self.lens.iter().chain([&self.cells]).flat_map(Range::ends).chain(self.graph.iter().map(|graph| &graph.nodes))
    }

    /// The fields that must be drawn before this one, which is field `own`. Its lengths are drawn before its leaves.
    pub fn uses(&self, own: usize) -> Vec<usize> {
        let ranges = self.columns.iter().chain([&self.range]).flat_map(Range::ends);
        let of_leaves = ranges.flat_map(Expression::uses).filter(|used| *used != own || self.depth() == 0);
        self.size_bounds().flat_map(Expression::uses).chain(of_leaves).chain(self.node_of.map(|(of, _)| of)).collect()
    }

    /// The nodes that this number may stand for.
    pub fn candidates<'a>(&self, values: &'a [Value]) -> &'a [Value] {
        let Some((within, excludes_last)) = self.node_of else { return &[] };
        let nodes = values[within].items();
        &nodes[..nodes.len().saturating_sub(excludes_last.into())]
    }
}

impl Form {
    /// After the list in field `index` has changed its length, sets the number that states that length.
    pub fn restate_len(&self, index: usize, values: &mut [Value]) {
        let stated = self.fields[index].lens.first().and_then(Range::exact).and_then(Expression::linear);
        if let Some((Expression::Value(Slot::Own(size)), factor, offset)) = stated {
            values[*size] = Value::Whole((values[index].items().len() as i64).saturating_sub(offset) / factor);
        }
    }
}

impl Domain<'_> {
    /// The leaf with this number, or the nearest one.
    pub fn leaf(&self, number: i64) -> Value {
        let number = number.clamp(self.low, self.high);
        match &self.field.choices {
            Some(choices) => choices[number as usize].clone(),
            None if self.field.is_real() => Value::Real(number as f64 / self.field.scale()),
            None => Value::Whole(number),
        }
    }

    /// The number of the nearest leaf.
    pub fn number(&self, leaf: &Value) -> i64 {
        let number = match (&self.field.choices, leaf) {
            (Some(choices), _) => choices.partition_point(|choice| choice.compare(leaf).is_lt()) as i64,
            (None, Value::Real(real)) => (real * self.field.scale()).round() as i64,
            (None, whole) => whole.whole(),
        };
        number.clamp(self.low, self.high)
    }

    /// The number of the simplest leaf.
    pub fn origin(&self) -> i64 {
        0.clamp(self.low, self.high)
    }

    pub fn count(&self) -> i64 {
        self.high.saturating_sub(self.low).saturating_add(1)
    }
}
