//! Finds the items of a project that one solution can reach.
//!
//! It goes by names, not by types: an item is kept once kept code mentions its name. That may keep too much, which is
//! harmless, and misses only what works without being named, which a longer [`Reach`] then adds. The last resort is
//! to [widen](Slice::widen) it to whole modules.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mentions::Mentions;
use super::outline::{File, Item, Kind};
use super::tree::Module;
use super::{Member, Package};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Named,
    /// Also `impl` blocks and macros from anywhere in the crate.
    Crate,
    /// Also imports that may be of other crates' traits and macros.
    Dependencies,
}

pub struct Slice<'a> {
    pub(super) member: &'a Member,
    pub(super) package: &'a Package,
    pub(super) solution: Arc<Module>,
    /// By module id.
    pub(super) parts: BTreeMap<Vec<usize>, Part>,
    /// The names in it that may be crates.
    pub crates: BTreeSet<String>,
    pub(super) reach: Reach,
    skips_main: bool,
    pub(super) names: HashSet<String>,
    steps: HashSet<String>,
}

/// What is kept of one module.
pub(super) struct Part {
    pub module: Arc<Module>,
    /// Indexes of items, and of declarations.
    pub items: BTreeSet<usize>,
    pub declarations: BTreeSet<usize>,
    /// Those of its own definitions that its kept code mentions.
    pub own_names: HashSet<String>,
    /// Whether all of its items are kept, named or not.
    pub is_whole: bool,
    /// The files of code that its kept items include.
    included: HashSet<PathBuf>,
}

impl Member {
    /// `text` is the solution's. A function's harness brings its own `main`, so it `skips_main`.
    pub fn slice(&self, text: &str, reach: Reach, skips_main: bool) -> Slice<'_> {
        let solution = self.module.with_text(text);
        let (parts, crates, names, steps) = Default::default();
        let (member, package) = (self, &self.package);
        let mut slice = Slice { member, package, solution, parts, crates, reach, skips_main, names, steps };
        slice.open(&slice.solution.clone());
        slice.settle();
        slice
    }
}

impl Slice<'_> {
    /// The files that it has an item of.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.parts.values().filter(|part| !part.items.is_empty()).map(|part| part.module.file.path.as_path())
    }

    /// Grows until nothing more is wanted.
    pub(super) fn settle(&mut self) {
        loop {
            let size = self.size();
            self.grow();
            if self.size() == size {
                self.search();
            }
            if self.size() == size {
                return;
            }
        }
    }

    fn size(&self) -> usize {
        self.parts.values().map(|part| 1 + part.items.len() + part.declarations.len()).sum()
    }

    pub(super) fn open(&mut self, module: &Arc<Module>) {
        let mut inner = None;
        for module in module.outwards() {
            let (items, declarations, own_names, included) = Default::default();
            let part = Part { module: module.clone(), items, declarations, own_names, is_whole: false, included };
            self.parts.entry(module.id.clone()).or_insert(part).declarations.extend(inner);
            inner = module.id.last().copied();
        }
    }

    fn grow(&mut self) {
        let library = self.package.library.as_ref().filter(|(name, _)| self.crates.contains(name));
        if let Some(root) = library.and_then(|(_, root)| self.package.root(root)) {
            self.open(&root);
        }
        for module in self.parts.values().map(|part| part.module.clone()).collect::<Vec<_>>() {
            let is_solution = Arc::ptr_eq(&module.file, &self.solution.file);
            let mut waiting: Vec<usize> = (0..module.body.items.len()).collect();
            while let Some(index) = waiting.pop() {
                let (part, item) = (&self.parts[&module.id], &module.body.items[index]);
                let is_main = matches!(&item.kind, Kind::Definition { name, .. } if name == "main");
                let is_wanted = || match is_solution {
                    true => !(is_main && self.skips_main),
                    false if is_main && module.id == self.solution.id[..1] => false,
                    false => part.is_whole || self.wants(&module, item),
                };
                // What it calls for is looked at right away, so that a chain of calls takes one pass, and not one each.
                if !part.items.contains(&index) && is_wanted() {
                    let fresh = self.keep(&module, index);
                    waiting.extend(fresh.iter().filter_map(|name| module.body.called_for.get(name)).flatten());
                }
            }
            for index in self.wanted_declarations(&module, is_solution) {
                if self.part(&module).declarations.insert(index)
                    && let Some(child) = self.package.child(&module, index)
                {
                    self.open(&child);
                }
            }
        }
    }

    fn wanted_declarations(&self, module: &Arc<Module>, is_solution: bool) -> Vec<usize> {
        let body = &module.body;
        let named = self.named_declarations(module);
        let for_macros = body.marked.iter().copied().filter(|index| self.lends_macro(module, *index));
        let own = if is_solution { 0..body.declarations.len() } else { 0..0 };
        let own = own.filter(|index| body.declarations[*index].inline.is_some());
        named.into_iter().chain(for_macros).chain(own).filter(|index| !body.declarations[*index].for_tests).collect()
    }

    pub(super) fn named_declarations(&self, module: &Module) -> Vec<usize> {
        let by_name = &module.body.by_name;
        // Either may number thousands while the other has a few.
        match by_name.len() < self.steps.len() {
            true => by_name
                .iter()
                .filter(|(name, _)| self.steps.contains(*name))
                .flat_map(|(_, all)| all)
                .copied()
                .collect(),
            false => self.steps.iter().filter_map(|name| by_name.get(name)).flatten().copied().collect(),
        }
    }

    pub(super) fn part(&mut self, module: &Module) -> &mut Part {
        self.parts.get_mut(&module.id).expect("the module is open")
    }

    /// Gives the names that had not come up before.
    fn keep(&mut self, module: &Module, index: usize) -> Vec<String> {
        let item = &module.body.items[index];
        let name = if let Kind::Definition { name, .. } = &item.kind { Some(name) } else { None };
        let part = self.part(module);
        part.items.insert(index);
        let mut fresh = Vec::from_iter(name.filter(|name| part.own_names.insert((*name).clone())).cloned());
        // The names in a macro mean what they do where it is called.
        self.note(module, &module.file, &item.mentions, name.is_some_and(|name| name.ends_with('!')), &mut fresh);
        fresh
    }

    /// `file` is the module's own, or one that it includes.
    fn note(&mut self, module: &Module, file: &File, mentions: &Mentions, travels: bool, fresh: &mut Vec<String>) {
        let (own, foreign): (Vec<&String>, Vec<&String>) =
            mentions.plain.iter().partition(|name| !travels && module.body.defined.contains(*name));
        let own_names = &mut self.part(module).own_names;
        fresh.extend(own.into_iter().filter(|name| own_names.insert((*name).clone())).cloned());
        let foreign = foreign.into_iter().chain(&mentions.qualified);
        fresh.extend(foreign.filter(|name| self.names.insert((*name).clone())).cloned());
        self.steps.extend(mentions.steps.iter().cloned());
        self.crates.extend(mentions.crates.iter().cloned());
        for include in &mentions.includes {
            if let Some(code) = self.package.included_code(file, include)
                && self.part(module).included.insert(code.path.clone())
            {
                self.note(module, &code, code.mentions(), travels, fresh);
            }
        }
    }

    pub(super) fn wants(&self, module: &Arc<Module>, item: &Item) -> bool {
        let own_names = self.parts.get(&module.id).map(|part| &part.own_names);
        let is_named = |name: &String| self.names.contains(name) || own_names.is_some_and(|own| own.contains(name));
        match &item.kind {
            Kind::Always => true,
            Kind::Definition { name, members, .. } => {
                (!name.is_empty() && is_named(name)) || members.iter().any(is_named)
            }
            Kind::Impl { header, methods, of_trait } => {
                let mut own = header.iter().filter(|name| module.body.defined.contains(*name)).peekable();
                if own.peek().is_some() {
                    return own.all(is_named);
                }
                let is_called = |method: &String| is_named(method) && !self.solution_defines(method);
                header.iter().any(is_named) && (*of_trait || methods.iter().any(is_called))
            }
            Kind::Import(leaves) => leaves
                .iter()
                .any(|leaf| is_named(&leaf.binding) || self.serves(module, leaf, &is_named, &mut HashSet::new())),
        }
    }

    fn solution_defines(&self, method: &String) -> bool {
        let mut items = self.solution.body.items.iter();
        items.any(|item| matches!(&item.kind, Kind::Impl { methods, .. } if methods.contains(method)))
    }

    /// Whether a declaration has `#[macro_use]`, and leads to a macro that is wanted.
    fn lends_macro(&self, parent: &Arc<Module>, index: usize) -> bool {
        parent.body.declarations[index].attributes.contains("#[macro_use]")
            && self.package.child(parent, index).is_some_and(|module| {
                self.has_wanted_macro(&module)
                    || module.body.marked.iter().any(|index| self.lends_macro(&module, *index))
            })
    }

    pub(super) fn has_wanted_macro(&self, module: &Module) -> bool {
        module.body.defined.iter().any(|name| name.ends_with('!') && self.names.contains(name))
    }
}
