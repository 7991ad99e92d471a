//! What a description must state before inputs can be drawn from it.

use super::{CannotGenerate, MAX_VALUES};
use crate::description::Description;
use crate::description::expression::{Expression, Slot};
use crate::description::field::{Field, Shape};
use crate::description::range::Range;
use crate::description::signature::Link;

impl Description {
    /// Whether the description has all the bounds that generating needs.
    pub fn check_complete(&self) -> Result<(), CannotGenerate> {
        if let Some(field) = self.forms[0].fields.iter().find(|field| field.ty.is_called_node()) {
            return Err(CannotGenerate::Unsupported(format!("a `{}`", field.ty)));
        }
        let mut missing = Vec::new();
        for link in self.staging().iter().flat_map(|staging| &staging.links) {
            match *link {
                Link::Join { .. } => return Err(CannotGenerate::Unsupported("a shared tail".into())),
                Link::Find { within, .. } if !self.forms[0].fields[within].orders[0].distinct => {
                    missing.push(format!("`distinct = true` for `{}`", self.forms[0].fields[within].name));
                }
                _ => {}
            }
        }
        missing.dedup();
        if self.repeats.as_ref().is_some_and(|range| range.high.is_none()) {
            missing.push(format!("an upper bound for `{}s`", self.unit()));
        }
        for form in &self.forms {
            for field in &form.fields {
                let owner = || if self.is_class() { format!(" of `{}`", form.name) } else { String::new() };
                missing.extend(missing_keys(field).map(|key| format!("{key} for `{}`{}", field.name, owner())));
                if field.lens.iter().any(|range| is_too_large(range, &form.fields)) {
                    return Err(CannotGenerate::TooLarge(field.name.clone()));
                }
            }
        }
        if missing.is_empty() { Ok(()) } else { Err(CannotGenerate::Missing(missing)) }
    }

    /// Whether it states any bound at all, beyond the types.
    pub fn has_bounds(&self) -> bool {
        let mut fields = self.forms.iter().flat_map(|form| &form.fields);
        self.ranges().iter().any(|(.., range)| range.ends().next().is_some())
            || fields.any(|field| field.is_text() && field.choices.is_some())
    }

    /// The greatest length that a bound states as a number.
    pub fn greatest_len(&self) -> Option<usize> {
        let fields = self.forms.iter().flat_map(|form| &form.fields);
        let sizes = fields.flat_map(|field| field.lens.iter().chain(field.is_size.then_some(&field.range)));
        sizes.chain(&self.repeats).filter_map(stated_high).max().map(|len| len.max(0) as usize)
    }
}

fn missing_keys(field: &Field) -> impl Iterator<Item = &'static str> {
    let is_bounded = |level: usize| {
        field.lens[level].high.is_some()
            || field.cells.high.is_some()
            || (level > 0 && field.shape == Shape::Square && !field.is_ragged(level))
            || field.graph.as_ref().is_some_and(|graph| graph.is_forest())
    };
    let len = (0..field.depth()).find(|level| !is_bounded(*level)).map(|level| match level {
        0 => "a `len` with an upper bound",
        _ => "a `len` for each level, such as [\"1..=100\", \"1..=20\"],",
    });
    let leaves = match () {
        () if field.choices.is_some() || field.permutation.is_some() || field.node_of.is_some() => None,
        () if field.is_text() => Some("an `alphabet`"),
        () if field.range_at(0).is_closed() && field.columns.iter().all(Range::is_closed) => None,
        () => Some("a `range` with both ends"),
    };
    len.into_iter().chain(leaves)
}

fn is_too_large(len: &Range, fields: &[Field]) -> bool {
    let stated = match &len.high {
        Some(Expression::Value(Slot::Own(size))) if len.exact().is_some() => &fields[*size].range,
        _ => len,
    };
    stated_high(stated).is_some_and(|high| high > MAX_VALUES as i64)
}

fn stated_high(range: &Range) -> Option<i64> {
    if let Some(Expression::Number(high)) = range.high { Some(high.floor()) } else { None }
}
