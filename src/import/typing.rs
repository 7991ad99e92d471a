//! Settles one type from what each file declares and from the examples' values.

use serde_json::Value;

use crate::description::signature::{MAX_NESTING, Type};
use crate::language::callable::{Declared, Leaf};
use crate::text::excerpt::shorten;

pub struct Settled {
    pub ty: Type,
    /// The type that would have fitted as well, if no file decides.
    pub rival: Option<Type>,
}

impl Declared {
    /// The types that it may stand for, likeliest first.
    fn meanings(&self, values: &[&Value]) -> Vec<Type> {
        let dimensions = match self.leaf {
            Leaf::Unknown => values.iter().map(|value| nesting(value)).max().unwrap_or(0),
            _ => self.dimensions,
        };
        let leaves = match &self.leaf {
            Leaf::Known(ty) => vec![ty.clone()],
            Leaf::Whole => vec![Type::Int, Type::Long],
            Leaf::Number => vec![Type::Int, Type::Long, Type::Double],
            Leaf::Text if dimensions == 2 => vec![Type::Char, Type::String],
            Leaf::Text => vec![Type::String, Type::Char],
            Leaf::Unknown if !values.is_empty() => vec![Type::Int, Type::Long, Type::Double, Type::Bool, Type::String],
            Leaf::Unknown | Leaf::Void | Leaf::Foreign(_) | Leaf::Either(_) => Vec::new(),
        };
        leaves.into_iter().map(|leaf| nested(leaf, dimensions)).collect()
    }
}

pub fn nested(leaf: Type, dimensions: usize) -> Type {
    (0..dimensions).fold(leaf, |element, _| Type::Array(Box::new(element)))
}

pub fn nesting(value: &Value) -> usize {
    value.as_array().map_or(0, |items| 1 + items.iter().map(nesting).max().unwrap_or(0))
}

/// The type that most of the files allow, among those that hold the most of the values.
/// `what` names the parameter or result, for the error.
pub fn settle(what: &str, declared: &[&Declared], values: &[&Value]) -> Result<Settled, String> {
    let is_told = |declared: &&Declared| !matches!(declared.leaf, Leaf::Unknown | Leaf::Either(_));
    let told: Vec<&Declared> = declared.iter().copied().filter(is_told).collect();
    let told = if told.is_empty() { declared } else { &told };
    if let Some(Declared { leaf: Leaf::Foreign(name), .. }) = told.first() {
        return Err(format!("{what} has the type `{name}`, which the judge does not support"));
    }
    if let Some(Declared { leaf: Leaf::Either(readings), .. }) = told.first() {
        return Err(format!(
            "{what} may be {readings}, and the code has no types; add starter code with types, or a JSDoc \
             comment"
        ));
    }
    if told.iter().any(|declared| declared.dimensions > MAX_NESTING) {
        return Err(format!("{what} has arrays nested over {MAX_NESTING} deep, which the judge does not support"));
    }
    let meanings: Vec<Vec<Type>> = told.iter().map(|declared| declared.meanings(values)).collect();
    let merit = |ty: &Type| {
        let held = values.iter().filter(|value| ty.holds(value)).count();
        (held, meanings.iter().filter(|allowed| allowed.contains(ty)).count())
    };
    let best = meanings.iter().flatten().rev().max_by_key(|ty| merit(ty));
    let best = best.ok_or_else(|| format!("no file gives the type of {what}; add starter code with types"))?;
    if let Some(value) = values.first().filter(|_| merit(best).0 == 0) {
        let value = shorten(&value.to_string(), 40);
        return Err(format!(
            "{what} is `{best}` in the code, but {value} in the examples; this shape is not supported"
        ));
    }
    let is_decided = meanings.iter().any(|allowed| allowed.as_slice() == [best.clone()]);
    let rival = meanings.iter().flatten().find(|ty| !is_decided && *ty != best && merit(ty) == merit(best));
    Ok(Settled { ty: best.clone(), rival: rival.cloned() })
}
