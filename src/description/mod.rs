//! One description of a problem's input, and all that follows from it: reading and writing a case, validating it,
//! drawing a new one, and changing or shrinking one. Nothing here does I/O, and results depend on the seed alone.

mod draw;
mod edit;
mod expression;
mod field;
mod graph;
mod language;
mod random;
mod range;
pub mod signature;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod validate;
mod value;

pub use draw::{Extent, MAX_VALUES, Palette, Pattern, Strategy};
pub use language::{GroupSpec, InputSpec, Text, ValueSpec, constant, identifier};
pub use random::Random;
pub use validate::InvalidInput;
pub use value::{Input, Measure};

use crate::description::signature::{Signature, Staging};
use expression::{Expression, Scope};
use field::Form;
use range::Range;
use text::Layout;
use value::Record;

/// The shape and bounds of a problem's input, or of one group's. An exported validator reads it as JSON.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Description {
    format: Format,
    /// One form or, for a class, the constructor's and then each method's.
    forms: Vec<Form>,
    /// How many cases a file holds, or how many calls follow the constructor. `None` for a single record.
    repeats: Option<Range>,
    totals: Vec<Total>,
}

#[derive(Clone, Debug, serde::Serialize)]
enum Format {
    Json(Signature),
    Lines(Layout),
}

/// A bound on a sum over the cases of a file.
#[derive(Clone, Debug, serde::Serialize)]
struct Total {
    text: String,
    term: Expression,
    range: Range,
}

impl Description {
    fn is_class(&self) -> bool {
        matches!(self.format, Format::Json(Signature::Class { .. }))
    }

    fn staging(&self) -> Option<&Staging> {
        if let Format::Json(signature) = &self.format { signature.staging() } else { None }
    }

    /// How many records come before those that `repeats` counts.
    fn fixed_records(&self) -> usize {
        usize::from(self.is_class() || self.repeats.is_none())
    }
}

impl Input {
    fn scope<'a>(&'a self, record: &'a Record) -> Scope<'a> {
        Scope { own: &record.values, constructor: &self.records[0].values, ..Scope::default() }
    }
}
