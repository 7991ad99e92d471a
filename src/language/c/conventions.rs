//! C's declarations in a problem's terms. An array is a pointer with its sizes beside it, and a class is a prefix.

use std::collections::HashSet;

use super::source::Source;
use crate::description::signature::Type;
use crate::language::callable::{Callable, Declarations, Declared, Leaf};
use crate::language::outline::{Definition, Outline, WrittenType};
use crate::text::pattern;

pub struct Conventions;

impl Declarations for Conventions {
    fn outline<'a>(&self, text: &'a str) -> Outline<'a> {
        Source::read(tree_sitter_c::LANGUAGE, text).outline
    }

    fn callable(&self, found: &Definition<'_>) -> Option<Callable> {
        let mut callable = Callable::of(found, |ty| Declared::read(ty.base).behind(ty.stars))?;
        // A class's functions are `Stack* stackCreate()` and `stackPush(Stack* obj, ...)`.
        let object = found.params.first().filter(|param| param.name == Some("obj"));
        if let Some(class) = object.and_then(|param| pointee(param.ty)) {
            callable.params.remove(0);
            callable.name = callable.name.get(class.len()..).unwrap_or_default().to_owned();
            callable.owner = Some(class.into());
        } else if let Some(class) = pointee(found.returns).filter(|_| callable.name.ends_with("Create")) {
            (callable.name, callable.owner) = (class.into(), Some(class.into()));
        }
        let names: HashSet<&str> = found.params.iter().filter_map(|param| param.name).collect();
        let is_result_size = |name: &str| pattern!(r"^ret(urn)?(Col(umn)?)?Sizes?$").is_match(name);
        callable.params.retain(|(name, _)| {
            let array = name.strip_suffix("ColSize").or(name.strip_suffix("Size"));
            !array.is_some_and(|array| names.contains(array)) && !is_result_size(name)
        });
        for (name, declared) in &mut callable.params {
            let sizes = ["Size", "ColSize"].iter().filter(|ending| names.contains(&*format!("{name}{ending}")));
            find_strings(declared, sizes.count());
        }
        find_strings(&mut callable.returns, names.iter().filter(|name| is_result_size(name)).count());
        Some(callable)
    }

    fn precedence(&self) -> u8 {
        5
    }
}

/// The name of the struct that `ty` points to.
fn pointee(ty: WrittenType<'_>) -> Option<&str> {
    ty.base.split_whitespace().last().filter(|_| ty.stars == 1)
}

/// `sizes` counts the levels whose lengths are passed along. A level of `char` with no length is a string.
fn find_strings(declared: &mut Declared, sizes: usize) {
    if declared.leaf == Leaf::Known(Type::Char) && declared.dimensions > sizes {
        *declared = Declared { dimensions: declared.dimensions - 1, leaf: Leaf::Known(Type::String) };
    }
}
