//! Reads the text of expressions, ranges and conditions.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::spec::is_in_name;
use crate::description::expression::{Expression, Number, Operator, Slot};
use crate::description::field::Field;
use crate::description::range::{Condition, Range};
use crate::text::names::nearest;

const MAX_LENGTH: usize = 500;
const MAX_DEPTH: usize = 32;

const COMPARISONS: [(&str, &[Ordering]); 6] = [
    ("<=", Condition::AT_MOST),
    (">=", Condition::AT_LEAST),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// What an expression may name.
#[derive(Clone, Copy, Default)]
pub(super) struct Names<'a> {
    pub own: &'a [Field],
    pub constructor: &'a [Field],
    pub columns: &'a [String],
    pub index: bool,
}

impl Names<'_> {
    pub fn expression(&self, text: &str) -> Result<Expression, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!("this is longer than {MAX_LENGTH} characters, the limit for an expression"));
        }
        let mut parser = Parser { rest: text, names: self, depth: 0 };
        let expression = parser.sum()?;
        match parser.rest.trim() {
            "" => Ok(expression),
            rest => Err(format!("cannot read `{rest}`; an expression is such as `2*10^5`, `n-1` or `len(nums)`")),
        }
    }

    /// `real` says whether the range is of doubles.
    pub fn range(&self, text: &str, real: bool) -> Result<Range, String> {
        let Some((low, high)) = text.split_once("..") else {
            return match self.expression(text)? {
                // Most likely `1-100`, meant as a range.
                Expression::Number(number) if number.real() < 0.0 && !text.trim_start().starts_with('-') => {
                    Err(format!("`{text}` is {number}; write a range as \"low..=high\""))
                }
                exact => Ok(Range::exactly(exact)),
            };
        };
        let end = |text: &str| (!text.trim().is_empty()).then(|| self.expression(text)).transpose();
        let below = if real { Operator::JustBelow } else { Operator::Subtract };
        let high = match high.strip_prefix('=') {
            Some(high) => Some(self.expression(high)?),
            None => end(high)?.map(|high| Expression::binary(below, high, Expression::whole(1))),
        };
        Ok(Range { low: end(low)?, high })
    }

    pub fn condition(&self, text: &str) -> Result<Condition, String> {
        let ((left, right), allowed) = COMPARISONS
            .into_iter()
            .find_map(|(sign, allowed)| Some((text.split_once(sign)?, allowed)))
            .ok_or("a condition compares two expressions with <, <=, ==, !=, >= or >")?;
        Ok(Condition { text: text.to_owned(), left: self.expression(left)?, allowed, right: self.expression(right)? })
    }

    fn find(&self, name: &str) -> Result<(Slot, &Field), String> {
        let own = self.own.iter().enumerate().map(|(index, field)| (Slot::Own(index), field));
        let outer = self.constructor.iter().enumerate().map(|(index, field)| (Slot::Constructor(index), field));
        own.chain(outer)
            .find(|(_, field)| field.name == name)
            .ok_or_else(|| unknown_value(name, self.own.iter().chain(self.constructor)))
    }
}

/// The value of an expression that names nothing.
pub fn constant(text: &str) -> Option<f64> {
    if let Ok(Expression::Number(number)) = Names::default().expression(text) { Some(number.real()) } else { None }
}

pub(in crate::description) fn unknown_value<'a>(name: &str, known: impl Iterator<Item = &'a Field>) -> String {
    match nearest(name, known.map(|field| field.name.as_str())) {
        Some(near) => format!("no value is called `{name}`; did you mean `{near}`?"),
        None => format!("no value that can be used here is called `{name}`"),
    }
}

struct Parser<'a> {
    rest: &'a str,
    names: &'a Names<'a>,
    depth: usize,
}

type Parsed = Result<Expression, String>;

impl<'a> Parser<'a> {
    fn eat(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.eat(sign) { Ok(()) } else { Err(format!("a `{sign}` is missing")) }
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let taken;
        (taken, self.rest) = text.split_at(text.find(|character| !belongs(character)).unwrap_or(text.len()));
        taken
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            left = Expression::binary(*operator, left, operand(self)?);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], |parser| {
            parser.chain(&[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)], Self::power)
        })
    }

    fn power(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("this is nested more than {MAX_DEPTH} deep, the limit for an expression"));
        }
        let power = if self.eat("-") {
            negated(self.power()?)
        } else {
            let base = self.atom()?;
            if self.eat("^") || self.eat("**") {
                Expression::binary(Operator::Power, base, self.power()?)
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(power)
    }

    fn atom(&mut self) -> Parsed {
        if self.eat("(") {
            let inner = self.sum()?;
            return self.expect(")").map(|()| inner);
        }
        if self.rest.trim_start().starts_with(|first: char| first.is_ascii_digit()) {
            return self.number().map(Expression::Number);
        }
        let name = self.take_while(is_in_name);
        if name.is_empty() {
            return Err("a number or a name is missing; a range is such as \"1..=10^5\"".into());
        }
        if self.eat("(") {
            let call = self.call(name)?;
            return self.expect(")").map(|()| call);
        }
        if let Some(column) = self.names.columns.iter().position(|column| column == name) {
            return Ok(Expression::Column(column));
        }
        match self.names.find(name) {
            Ok((slot, field)) if field.depth() == 0 && !field.is_text() => Ok(Expression::Value(slot)),
            Ok((_, field)) => Err(format!("`{name}` is `{}`, not a number; its length is `len({name})`", field.ty)),
            Err(_) if name == "i" && self.names.index => Ok(Expression::Index),
            Err(unknown) => Err(unknown),
        }
    }

    fn number(&mut self) -> Result<Number, String> {
        let mut text = self.take_while(|character| is_in_name(character) || character == '.').replace('_', "");
        text.make_ascii_lowercase();
        if text.ends_with('e') && self.eat("-") {
            text = format!("{text}-{}", self.take_while(|character| character.is_ascii_digit()));
        }
        // `2.5e17` is whole, and must not be rounded on the way.
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exact = || {
            let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
            format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros)?)
        };
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Number::Real);
        exact().map(Number::Whole).or_else(real).ok_or_else(|| format!("`{text}` is not a number"))
    }

    fn call(&mut self, function: &str) -> Parsed {
        let operator = match function {
            "len" => return self.len(),
            "abs" => return self.abs(),
            "sum" => Operator::Add,
            "min" => Operator::Min,
            "max" => Operator::Max,
            _ => return Err(format!("there is no function `{function}`; use len, min, max, sum or abs")),
        };
        let start = self.rest;
        if let Ok((slot, field)) = self.names.find(self.take_while(is_in_name))
            && field.depth() > 0
            && !field.is_text()
        {
            return Ok(Expression::Fold(operator, slot));
        }
        self.rest = start;
        self.chain(&[(",", operator)], Self::sum)
    }

    fn abs(&mut self) -> Parsed {
        let start = self.rest;
        let inner = self.sum()?;
        // Each level doubles the expression.
        if start[..start.len() - self.rest.len()].matches("abs").count() > 3 {
            return Err("`abs` may hold at most 3 more of itself".into());
        }
        Ok(Expression::binary(Operator::Max, negated(inner.clone()), inner))
    }

    fn len(&mut self) -> Parsed {
        let name = self.take_while(is_in_name);
        let (slot, field) = self.names.find(name)?;
        let level = std::iter::from_fn(|| self.eat("[0]").then_some(())).count();
        if level >= field.depth() {
            return Err(format!("`{name}{}` has no length: `{name}` is `{}`", "[0]".repeat(level), field.ty));
        }
        Ok(Expression::Len(slot, level))
    }
}

fn negated(expression: Expression) -> Expression {
    Expression::binary(Operator::Subtract, Expression::whole(0), expression)
}
