//! Ranges and conditions: the two kinds of bound.

use std::cmp::Ordering;

use super::expression::{Expression, Number, Operator, Scope};

/// Both ends are included. The default has neither, and holds every number.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(super) struct Range {
    pub low: Option<Expression>,
    pub high: Option<Expression>,
}

/// One entry of `require`.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Condition {
    pub text: String,
    pub left: Expression,
    /// How the left side may compare with the right.
    #[serde(serialize_with = "signs")]
    pub allowed: &'static [Ordering],
    pub right: Expression,
}

fn signs<S: serde::Serializer>(orders: &[Ordering], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(orders.iter().map(|order| *order as i8))
}

impl Range {
    pub fn exactly(value: Expression) -> Self {
        Self { low: Some(value.clone()), high: Some(value) }
    }

    pub fn exact(&self) -> Option<&Expression> {
        self.low.as_ref().filter(|_| self.low == self.high)
    }

    pub fn ends(&self) -> impl Iterator<Item = &Expression> {
        self.low.iter().chain(&self.high)
    }

    pub fn is_closed(&self) -> bool {
        self.low.is_some() && self.high.is_some()
    }

    pub fn is_constant(&self) -> bool {
        self.ends().all(|end| matches!(end, Expression::Number(_)))
    }

    pub fn bind(&self, scope: &Scope) -> Self {
        let bind = |end: &Option<Expression>| end.as_ref().map(|end| end.bind(scope));
        Self { low: bind(&self.low), high: bind(&self.high) }
    }

    pub fn evaluate(&self, scope: &Scope) -> [Option<Number>; 2] {
        [&self.low, &self.high].map(|end| end.as_ref().map(|end| end.evaluate(scope)))
    }

    /// The least and greatest count that the range holds.
    pub fn counts(&self, scope: &Scope) -> (i64, i64) {
        let [low, high] = self.evaluate(scope);
        (low.map_or(0, Number::ceil).max(0), high.map_or(i64::MAX, Number::floor))
    }

    pub fn intersect(&mut self, other: Self) {
        let join = |operator, ours: Option<Expression>, theirs: Option<Expression>| {
            ours.into_iter().chain(theirs).reduce(|a, b| if a == b { a } else { Expression::binary(operator, a, b) })
        };
        self.low = join(Operator::Max, self.low.take(), other.low);
        self.high = join(Operator::Min, self.high.take(), other.high);
    }

    /// The conditions under which it holds `value`.
    pub fn conditions_on(self, value: Expression, text: String) -> impl Iterator<Item = Condition> {
        [(self.low, Condition::AT_LEAST), (self.high, Condition::AT_MOST)].into_iter().filter_map(
            move |(end, allowed)| Some(Condition { text: text.clone(), left: value.clone(), allowed, right: end? }),
        )
    }

    /// Whether it is plain, with no input at hand, that the range holds no number.
    pub fn is_empty(&self) -> bool {
        matches!((&self.low, &self.high), (Some(Expression::Number(low)), Some(Expression::Number(high)))
            if low.compare(*high).is_gt())
    }
}

impl Condition {
    pub const AT_MOST: &[Ordering] = &[Ordering::Less, Ordering::Equal];
    pub const AT_LEAST: &[Ordering] = &[Ordering::Greater, Ordering::Equal];

    pub fn holds(&self, scope: &Scope) -> bool {
        self.allowed.contains(&self.left.evaluate(scope).compare(self.right.evaluate(scope)))
    }

    /// Whether it limits something from above by a constant, as `n*m <= 1e6` does.
    pub fn is_ceiling(&self) -> bool {
        matches!(self.right, Expression::Number(_))
            && self.allowed.contains(&Ordering::Less)
            && !self.allowed.contains(&Ordering::Greater)
    }
}
