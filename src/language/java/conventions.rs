//! Java's declarations in a problem's terms.

use super::source::Source;
use crate::language::callable::{Callable, Declarations, Declared};
use crate::language::outline::{Definition, Outline};

pub struct Conventions;

impl Declarations for Conventions {
    fn outline<'a>(&self, text: &'a str) -> Outline<'a> {
        Source::parse(text).outline()
    }

    fn callable(&self, found: &Definition<'_>) -> Option<Callable> {
        Callable::of(found, |ty| Declared::read(&format!("{}{}", ty.base, "[]".repeat(ty.stars))))
    }

    fn precedence(&self) -> u8 {
        0
    }
}
