//! Finds the imports that a slice needs though nothing names them: globs, and traits.
//!
//! Leaving one out is not always an error to rustc. In a pattern, a constant that is not in scope matches anything.

use std::collections::HashSet;
use std::sync::Arc;

use super::outline::{Item, Kind, Leaf, Sort};
use super::slice::{Reach, Slice};
use super::tree::Module;

const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

/// The bindings that were looked for already, each with the id of the module, since imports may go in circles.
type Seen = HashSet<(Vec<usize>, String)>;

type IsNamed<'a> = &'a dyn Fn(&String) -> bool;

impl Slice<'_> {
    /// Whether one of a module's imports may be needed.
    pub(super) fn serves(&self, module: &Arc<Module>, leaf: &Leaf, is_named: IsNamed<'_>, seen: &mut Seen) -> bool {
        let (is_glob, Some((last, way))) = (leaf.binding == "*", leaf.path.split_last()) else { return false };
        if !is_glob && leaf.binding.starts_with(char::is_lowercase) {
            return false;
        }
        if STANDARD_CRATES.contains(&leaf.path[0].as_str()) {
            return true;
        }
        let steps = if is_glob { &leaf.path[..] } else { way };
        let is_of_enum = || last.starts_with(char::is_uppercase) && !self.package.has_dependency(&leaf.path[0]);
        match self.package.resolve(module, steps).filter(|_| !steps.is_empty()) {
            Some(source) if is_glob => self.offers(&source, module, seen),
            Some(source) if self.has_called_trait(&source, last, is_named, seen) => true,
            Some(source) if source.body.defined.contains(last) => false,
            _ if is_glob && (is_named(last) || is_of_enum()) => true,
            _ => self.reach == Reach::Dependencies && (leaf.binding == "_" || self.lends_imports(module)),
        }
    }

    /// Whether what a module defines or passes on as `wanted` may be a trait whose method is called.
    fn has_called_trait(&self, module: &Arc<Module>, wanted: &String, is_named: IsNamed<'_>, seen: &mut Seen) -> bool {
        if module.body.defined.contains(wanted) {
            return module.body.called_for[wanted].iter().any(|index| {
                let kind = &module.body.items[*index].kind;
                matches!(kind, Kind::Definition { name, members, .. } if name == wanted && members.iter().any(is_named))
            });
        }
        seen.insert((module.id.clone(), wanted.clone()))
            && module.leaves().any(|leaf| match leaf.binding == "*" {
                true => self
                    .package
                    .resolve(module, &leaf.path)
                    .is_some_and(|source| self.has_called_trait(&source, wanted, is_named, seen)),
                false => leaf.binding == *wanted && self.serves(module, leaf, is_named, seen),
            })
    }

    /// Whether kept code has a module's imports in scope.
    fn lends_imports(&self, module: &Module) -> bool {
        self.parts.values().any(|part| {
            part.items.iter().any(|index| match &part.module.body.items[*index].kind {
                Kind::Import(leaves) => leaves.iter().filter(|leaf| leaf.binding == "*").any(|glob| {
                    self.package.resolve(&part.module, &glob.path).is_some_and(|source| source.id == module.id)
                }),
                Kind::Definition { sort: Sort::Struct, .. } => false,
                _ => part.module.id == module.id,
            })
        })
    }

    /// Whether a glob import of `module` in `importer` may bring something that is wanted.
    fn offers(&self, module: &Arc<Module>, importer: &Module, seen: &mut Seen) -> bool {
        let is_visible = |item: &Item| item.is_public || importer.id.starts_with(&module.id);
        let is_named = |name: &String| self.names.contains(name);
        seen.insert((module.id.clone(), "*".into()))
            && (!self.named_declarations(module).is_empty()
                || module.body.items.iter().any(|item| match &item.kind {
                    Kind::Definition { name, members, .. } => is_named(name) || members.iter().any(is_named),
                    Kind::Import(leaves) => leaves.iter().any(|leaf| {
                        is_named(&leaf.binding) || (is_visible(item) && self.serves(module, leaf, &is_named, seen))
                    }),
                    Kind::Always => item.mentions.plain.contains("include!") || !item.mentions.includes.is_empty(),
                    Kind::Impl { .. } => false,
                }))
    }
}
