//! Python's declarations in a problem's terms.

use super::source::Source;
use crate::description::signature::Type;
use crate::language::callable::{Callable, Declarations, Declared, Leaf};
use crate::language::outline::{Definition, Outline, WrittenType};

pub struct Conventions;

impl Declarations for Conventions {
    fn outline<'a>(&self, text: &'a str) -> Outline<'a> {
        Source::parse(text).outline()
    }

    fn callable(&self, found: &Definition<'_>) -> Option<Callable> {
        Some(Callable::of(found, declared)?.with_constructor("__init__"))
    }

    fn precedence(&self) -> u8 {
        2
    }
}

/// An `int` has no width, and a `str` may be one character.
fn declared(ty: WrittenType<'_>) -> Declared {
    let Declared { dimensions, leaf } = Declared::read(ty.base);
    let leaf = match leaf {
        Leaf::Known(Type::Int) => Leaf::Whole,
        Leaf::Known(Type::String) => Leaf::Text,
        other => other,
    };
    Declared { dimensions, leaf }
}
