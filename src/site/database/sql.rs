//! The seam between the queries and the two databases.
//!
//! A statement has `$1`, `$2` and so on for its parameters, and `{now}` for the database's time in milliseconds. Every
//! whole number, time and flag is a `BIGINT`. In PostgreSQL, `SUM` of those needs a `CAST` to `BIGINT`.

use std::borrow::Cow;

use jiff::Timestamp;

use super::Change;
use super::error::{DatabaseError, Result};
use crate::store::Digest;
use crate::verdict::Verdict;

pub trait Sql {
    fn query(&mut self, statement: &str, params: &[&dyn Param]) -> Result<Vec<Row>>;

    /// Gives the number of rows that were changed.
    fn execute(&mut self, statement: &str, params: &[&dyn Param]) -> Result<u64>;

    /// Runs several statements, with no parameters.
    fn script(&mut self, statements: &str) -> Result<()>;

    /// Until this transaction ends, any other that locks the same name waits.
    fn lock(&mut self, name: &str) -> Result<()>;

    /// Tells every process's watchers, if this transaction commits.
    fn announce(&mut self, change: Change);
}

impl dyn Sql + '_ {
    pub fn first(&mut self, statement: &str, params: &[&dyn Param]) -> Result<Option<Row>> {
        Ok(self.query(statement, params)?.into_iter().next())
    }

    /// For a statement that always gives a row.
    pub fn one(&mut self, statement: &str, params: &[&dyn Param]) -> Result<Row> {
        self.first(statement, params)?.ok_or_else(|| DatabaseError::Failed(format!("no row came of {statement}")))
    }
}

pub(super) trait Connection: Sql + Send {
    fn begin(&mut self, durability: Durability) -> Result<()>;

    /// Gives the changes that this process must tell its watchers of by itself.
    fn commit(&mut self) -> Result<Vec<Change>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Durability {
    Synced,
    /// A power cut may undo it. That does no harm to a lease or to progress.
    Relaxed,
}

/// What stands for each of the words that the two databases spell differently.
pub(super) struct Dialect {
    pub now: &'static str,
    pub skip_locked: &'static str,
    pub id: &'static str,
    pub bytes: &'static str,
}

impl Dialect {
    pub fn spell(&self, statement: &str) -> String {
        let words =
            [("{now}", self.now), ("{skip_locked}", self.skip_locked), ("{id}", self.id), ("{bytes}", self.bytes)];
        words.into_iter().fold(statement.to_owned(), |text, (word, spelling)| text.replace(word, spelling))
    }
}

/// `$first, $first + 1, ...`, for `IN (...)`. With none it is `NULL`, which equals nothing.
pub fn placeholders(first: usize, count: usize) -> String {
    let list: Vec<String> = (first..first + count).map(|place| format!("${place}")).collect();
    if list.is_empty() { "NULL".into() } else { list.join(", ") }
}

/// The condition that `column` has one of these values, which join the `params`. With `None`, it holds for every row.
pub fn among<'a>(column: &str, values: Option<&'a [impl Param]>, params: &mut Vec<&'a dyn Param>) -> String {
    let Some(values) = values else { return "TRUE".into() };
    let condition = format!("{column} IN ({})", placeholders(params.len() + 1, values.len()));
    params.extend(values.iter().map(|value| value as &dyn Param));
    condition
}

/// PostgreSQL needs a type even for NULL.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<Cow<'a, str>>),
    Bytes(Option<Cow<'a, [u8]>>),
}

pub trait Param {
    fn value(&self) -> Value<'_>;
}

impl<T: Param + ?Sized> Param for &T {
    fn value(&self) -> Value<'_> {
        (**self).value()
    }
}

impl Param for Value<'_> {
    fn value(&self) -> Value<'_> {
        self.clone()
    }
}

/// PostgreSQL's text cannot hold NUL, so neither database gets one.
fn text(text: Option<&str>) -> Value<'_> {
    Value::Text(text.map(|text| if text.contains('\0') { text.replace('\0', "\u{fffd}").into() } else { text.into() }))
}

macro_rules! params {
    ($($type:ty => |$own:ident| $value:expr;)*) => {$(
        impl Param for $type {
            fn value(&self) -> Value<'_> {
                let $own = self;
                $value
            }
        }
    )*};
}

params! {
    i64 => |own| Value::Integer(Some(*own));
    Option<i64> => |own| Value::Integer(*own);
    bool => |own| Value::Integer(Some(i64::from(*own)));
    Option<bool> => |own| Value::Integer(own.map(i64::from));
    Timestamp => |own| Value::Integer(Some(own.as_millisecond()));
    std::time::Duration => |own| Value::Integer(Some(own.as_millis() as i64));
    Option<f64> => |own| Value::Real(*own);
    str => |own| text(Some(own));
    String => |own| text(Some(own));
    Option<&str> => |own| text(*own);
    Digest => |own| Value::Text(Some(own.to_string().into()));
    [u8] => |own| Value::Bytes(Some(own.into()));
}

#[derive(Debug)]
pub struct Row(pub(super) Vec<Option<Value<'static>>>);

impl Row {
    /// Takes the value out of the column with this index. A NULL needs an `Option`.
    pub fn take<T: Column>(&mut self, index: usize) -> Result<T> {
        let value = self.0.get_mut(index).and_then(Option::take).and_then(T::of);
        value.ok_or_else(|| DatabaseError::Failed(format!("column {index} holds no {}", std::any::type_name::<T>())))
    }
}

pub trait Column: Sized {
    fn of(value: Value<'static>) -> Option<Self>;
}

impl<T: Column> Column for Option<T> {
    fn of(value: Value<'static>) -> Option<Self> {
        match value {
            Value::Integer(None) | Value::Real(None) | Value::Text(None) | Value::Bytes(None) => Some(None),
            value => T::of(value).map(Some),
        }
    }
}

macro_rules! columns {
    ($($type:ty => $variant:ident($own:ident) $value:expr;)*) => {$(
        impl Column for $type {
            fn of(value: Value<'static>) -> Option<Self> {
                if let Value::$variant(Some($own)) = value { $value } else { None }
            }
        }
    )*};
}

columns! {
    i64 => Integer(own) Some(own);
    u64 => Integer(own) own.try_into().ok();
    bool => Integer(own) Some(own != 0);
    Timestamp => Integer(own) Timestamp::from_millisecond(own).ok();
    f64 => Real(own) Some(own);
    String => Text(own) Some(own.into_owned());
    Digest => Text(own) own.parse().ok();
    Verdict => Text(own) Verdict::ALL.into_iter().find(|verdict| verdict.code() == own);
    Vec<u8> => Bytes(own) Some(own.into_owned());
}
