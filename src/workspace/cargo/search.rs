//! Adds to a slice the modules that no name leads to.

use std::sync::Arc;

use super::Member;
use super::outline::{Item, Kind};
use super::slice::{Part, Reach, Slice};
use super::tree::Module;
use crate::workspace::members::may_be_solution;

impl Slice<'_> {
    /// Opens each module within reach that has a wanted macro, or a wanted `impl` for a type from elsewhere.
    pub(super) fn search(&mut self) {
        let is_searched = |part: &&Part| match self.reach {
            // The other solutions lie around this one, and reading thousands takes time.
            Reach::Named => !part.own_names.is_empty() && !self.solution.id.starts_with(&part.module.id),
            _ => part.module.parent.is_none(),
        };
        let mut found = Vec::new();
        for top in self.parts.values().filter(is_searched) {
            let is_wanted = |module: &&Arc<Module>| {
                let adds = |item: &Item| {
                    module.body.is_foreign_impl(item)
                        && (self.reach > Reach::Named || may_go_unmissed(item, top))
                        && self.wants(module, item)
                };
                (self.reach > Reach::Named && self.has_wanted_macro(module)) || module.body.items.iter().any(adds)
            };
            found.extend(self.package.extending_modules(&top.module).iter().filter(is_wanted).cloned());
        }
        found.iter().for_each(|module| self.open(module));
    }

    /// Takes in all of the shared code, named or not, as cargo would.
    ///
    /// Other solutions, and modules that would bring in another dependency, still give only what is named.
    pub fn widen(&mut self) {
        self.reach = self.reach.max(Reach::Crate);
        self.take_shared_modules(&self.solution.root().clone());
        // Only now is it certain whether a program uses the library.
        if let Some(library) = self.parts.get(&[0][..]).filter(|_| self.solution.id[0] != 0) {
            self.take_shared_modules(&library.module.clone());
        }
    }

    fn take_shared_modules(&mut self, root: &Arc<Module>) {
        let is_shared = |module: &Arc<Module>| {
            let (package, target) = (self.member.package.clone(), self.member.target);
            self.parts.contains_key(&module.id)
                || module.body.items.iter().any(is_nameless)
                || !may_be_solution(&Member { package, target, module: module.clone() })
        };
        let needs_no_more = |module: &Arc<Module>| {
            let mut crates = module.body.items.iter().flat_map(|item| &item.mentions.crates);
            crates.all(|name| self.crates.contains(name) || !self.package.has_dependency(name))
        };
        let all = self.package.descendants(root).into_iter();
        for module in all.filter(is_shared).filter(needs_no_more).collect::<Vec<_>>() {
            self.open(&module);
            self.part(&module).is_whole = true;
        }
        self.settle();
    }
}

/// A macro call or a `const _`, which may hold an `impl` that serves other modules.
fn is_nameless(item: &Item) -> bool {
    matches!(&item.kind, Kind::Definition { name, .. } if name.is_empty() || name == "_")
}

/// Whether an item is an `impl` for a type of `owner` that a program may compile without, and then act otherwise.
/// A method that is left out can give way to one of a trait or of a `Deref` target.
fn may_go_unmissed(item: &Item, owner: &Part) -> bool {
    let Kind::Impl { header, of_trait, .. } = &item.kind else { return false };
    (!of_trait || header.iter().any(|name| name == "Drop")) && header.iter().any(|name| owner.own_names.contains(name))
}
