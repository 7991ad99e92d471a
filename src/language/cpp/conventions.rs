//! C++'s declarations in a problem's terms.

use crate::language::c::source::Source;
use crate::language::callable::{Callable, Declarations, Declared};
use crate::language::outline::{Definition, Outline};

pub struct Conventions;

impl Declarations for Conventions {
    fn outline<'a>(&self, text: &'a str) -> Outline<'a> {
        Source::read(tree_sitter_cpp::LANGUAGE, text).outline
    }

    fn callable(&self, found: &Definition<'_>) -> Option<Callable> {
        Callable::of(found, |ty| Declared::read(ty.base).behind(ty.stars))
    }

    fn precedence(&self) -> u8 {
        1
    }
}
