//! The expressions in bounds, and their values for one input.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(super) enum Number {
    Whole(i128),
    Real(f64),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(super) enum Expression {
    Number(Number),
    Value(Slot),
    /// The length of a value at a level: 0 for `len(a)`, 1 for `len(a[0])`.
    Len(Slot, usize),
    /// An operator applied across all the numbers in an array.
    Fold(Operator, Slot),
    /// `i`, the index of the number being bounded.
    Index,
    /// An earlier number in the same row.
    Column(usize),
    Binary(Operator, Box<[Expression; 2]>),
}

/// Where a named value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(super) enum Slot {
    Own(usize),
    Constructor(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// The greatest `double` below the left side, for the open end of a range.
    JustBelow,
}

/// The values that an expression can name.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    pub own: &'a [Value],
    pub constructor: &'a [Value],
    pub folds: Option<&'a Folds>,
    pub index: usize,
    pub row: &'a [Value],
    /// While an input is being drawn: the length at a level, or the value, to assume for what is still unset.
    pub guess: Option<&'a dyn Fn(usize, usize) -> i64>,
}

/// The folds over one constructor's arrays so far, which would otherwise be done again for each call.
pub(super) type Folds = RefCell<BTreeMap<(Operator, usize), Number>>;

impl Number {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Real(real) => Self::Real(*real),
            whole => Self::Whole(whole.whole().into()),
        }
    }

    pub fn count(count: usize) -> Self {
        Self::Whole(count as i128)
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub fn floor(self) -> i64 {
        match self {
            Self::Whole(whole) => whole.clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            Self::Real(real) => real.floor() as i64,
        }
    }

    pub fn ceil(self) -> i64 {
        match self {
            Self::Whole(_) => self.floor(),
            Self::Real(real) => real.ceil() as i64,
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => left.cmp(&right),
            _ => self.real().partial_cmp(&other.real()).unwrap_or(Ordering::Equal),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(out),
            Self::Real(real) => real.fmt(out),
        }
    }
}

impl Operator {
    /// Never fails: results saturate, and division by zero gives zero.
    pub fn apply(self, left: Number, right: Number) -> Number {
        use Number::{Real, Whole};
        match (self, left, right) {
            (Self::Min, ..) => std::cmp::min_by(left, right, |a, b| a.compare(*b)),
            (Self::Max, ..) => std::cmp::max_by(left, right, |a, b| a.compare(*b)),
            (Self::JustBelow, ..) => Real(left.real().next_down()),
            (Self::Divide | Self::Remainder, ..) if right.real() == 0.0 => Whole(0),
            (Self::Add, Whole(a), Whole(b)) => Whole(a.saturating_add(b)),
            (Self::Subtract, Whole(a), Whole(b)) => Whole(a.saturating_sub(b)),
            (Self::Multiply, Whole(a), Whole(b)) => Whole(a.saturating_mul(b)),
            (Self::Divide, Whole(a), Whole(b)) => Whole(a.checked_div_euclid(b).unwrap_or(i128::MAX)),
            (Self::Remainder, Whole(a), Whole(b)) => Whole(a.checked_rem_euclid(b).unwrap_or(0)),
            (Self::Power, Whole(a), Whole(b @ 0..)) => Whole(a.saturating_pow(b.try_into().unwrap_or(u32::MAX))),
            (Self::Add, ..) => Real(left.real() + right.real()),
            (Self::Subtract, ..) => Real(left.real() - right.real()),
            (Self::Multiply, ..) => Real(left.real() * right.real()),
            (Self::Divide, ..) => Real(left.real() / right.real()),
            (Self::Remainder, ..) => Real(left.real() % right.real()),
            (Self::Power, ..) => {
                // `powi` may round differently from one machine to the next.
                let power = (0..right.floor().unsigned_abs().min(1100)).fold(1.0, |power, _| power * left.real());
                Real(if right.floor() < 0 { 1.0 / power } else { power })
            }
        }
    }
}

impl Expression {
    pub fn whole(value: i128) -> Self {
        Self::Number(Number::Whole(value))
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Number(left), Self::Number(right)) => Self::Number(operator.apply(*left, *right)),
            _ => Self::Binary(operator, Box::new([left, right])),
        }
    }

    pub fn evaluate(&self, scope: &Scope) -> Number {
        let find = |slot: &Slot| match *slot {
            Slot::Own(index) => &scope.own[index],
            Slot::Constructor(index) => &scope.constructor[index],
        };
        let guess = |slot: &Slot, level| match (slot, find(slot), scope.guess) {
            (Slot::Own(index), Value::Unset, Some(guess)) => Some(Number::Whole(guess(*index, level).into())),
            _ => None,
        };
        match self {
            Self::Number(number) => *number,
            Self::Value(slot) => guess(slot, 0).unwrap_or_else(|| Number::of(find(slot))),
            Self::Len(slot, level) => guess(slot, *level).unwrap_or_else(|| Number::count(find(slot).len_at(*level))),
            Self::Fold(operator, slot) => {
                let folded = || fold(*operator, find(slot)).unwrap_or(Number::Whole(0));
                match (slot, scope.folds) {
                    (Slot::Constructor(index), Some(folds)) => {
                        *folds.borrow_mut().entry((*operator, *index)).or_insert_with(folded)
                    }
                    _ => folded(),
                }
            }
            Self::Index => Number::count(scope.index),
            Self::Column(column) => scope.row.get(*column).map_or(Number::Whole(0), Number::of),
            Self::Binary(operator, sides) => operator.apply(sides[0].evaluate(scope), sides[1].evaluate(scope)),
        }
    }

    /// Works out all that is the same for every element of an array, so that it is not done once for each.
    pub fn bind(&self, scope: &Scope) -> Self {
        match self {
            Self::Index | Self::Column(_) => self.clone(),
            Self::Binary(operator, sides) => Self::binary(*operator, sides[0].bind(scope), sides[1].bind(scope)),
            _ => Self::Number(self.evaluate(scope)),
        }
    }

    /// The values of its own record that it names.
    pub fn uses(&self) -> Vec<usize> {
        match self {
            Self::Value(Slot::Own(index)) | Self::Len(Slot::Own(index), _) | Self::Fold(_, Slot::Own(index)) => {
                vec![*index]
            }
            Self::Binary(_, sides) => sides.iter().flat_map(Self::uses).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it is only made of sums and products of lengths, and of the numbers that `is_size` picks.
    pub fn is_count(&self, is_size: &dyn Fn(usize) -> bool) -> bool {
        match self {
            Self::Len(..) | Self::Number(Number::Whole(0..)) => true,
            Self::Value(Slot::Own(index)) => is_size(*index),
            Self::Binary(Operator::Add | Operator::Multiply, sides) => sides.iter().all(|side| side.is_count(is_size)),
            _ => false,
        }
    }

    /// The expression as `factor * term + offset`, where `term` is a value or a length.
    pub fn linear(&self) -> Option<(&Self, i64, i64)> {
        let Self::Binary(operator, sides) = self else {
            return matches!(self, Self::Value(Slot::Own(_)) | Self::Len(Slot::Own(_), _)).then_some((self, 1, 0));
        };
        let (inner, constant) = match (&**sides, operator) {
            ([inner, Self::Number(Number::Whole(constant))], _)
            | ([Self::Number(Number::Whole(constant)), inner], Operator::Add | Operator::Multiply) => {
                (inner, i64::try_from(*constant).ok()?)
            }
            _ => return None,
        };
        let (term, factor, offset) = inner.linear()?;
        match operator {
            Operator::Add => Some((term, factor, offset.checked_add(constant)?)),
            Operator::Subtract => Some((term, factor, offset.checked_sub(constant)?)),
            Operator::Multiply if constant > 0 => {
                Some((term, factor.checked_mul(constant)?, offset.checked_mul(constant)?))
            }
            _ => None,
        }
    }
}

fn fold(operator: Operator, value: &Value) -> Option<Number> {
    match value {
        Value::List(items) => items.iter().filter_map(|item| fold(operator, item)).reduce(|a, b| operator.apply(a, b)),
        Value::Unset => None,
        leaf => Some(Number::of(leaf)),
    }
}
