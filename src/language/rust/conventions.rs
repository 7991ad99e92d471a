//! Rust's declarations in a problem's terms, with names as the other languages spell them.

use heck::ToLowerCamelCase;

use super::source::{Home, Source};
use crate::language::callable::{Callable, Declarations, Declared, Leaf};
use crate::language::outline::{Definition, Outline, WrittenType};

pub struct Conventions;

impl Declarations for Conventions {
    fn outline<'a>(&self, text: &'a str) -> Outline<'a> {
        Source::read(text, Home::Project).outline
    }

    fn callable(&self, found: &Definition<'_>) -> Option<Callable> {
        let mut callable = Callable::of(found, declared)?;
        for name in callable.params.iter_mut().map(|(name, _)| name).chain([&mut callable.name]) {
            *name = name.to_lower_camel_case();
        }
        Some(callable.with_constructor("new"))
    }

    fn precedence(&self) -> u8 {
        3
    }
}

fn declared(ty: WrittenType<'_>) -> Declared {
    match ty.base {
        "" | "()" => Declared { dimensions: 0, leaf: Leaf::Void },
        base => Declared::read(&format!("{}{base}", if ty.is_borrowed { "&" } else { "" })),
    }
}

#[test]
fn tests_are_not_candidates() {
    let outline = Conventions.outline("#[test] fn a() {} fn solve() {} #[cfg(test)] mod tests { fn b() {} }");
    assert_eq!(outline.definitions.iter().map(|found| &found.name).collect::<Vec<_>>(), ["solve"]);
}
