//! Finds the items of a project that one solution can reach.
//!
//! It goes by names, not by types: an item is kept once kept code mentions its name. That may keep too much, which is
//! harmless, and misses only what works without being named, which a longer [`Reach`] then adds.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mentions::{Include, Mentions};
use super::outline::{File, Item, Kind, Leaf, Sort};
use super::tree::Module;
use super::{Member, Package};

const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Named,
    /// Also `impl` blocks and macros from anywhere in the crate.
    Crate,
    /// Also imports that may be of other crates' traits and macros.
    Dependencies,
}

pub struct Slice<'a> {
    pub(super) package: &'a Package,
    pub(super) solution: Arc<Module>,
    /// By module id.
    pub(super) parts: BTreeMap<Vec<usize>, Part>,
    /// The names in it that may be crates.
    pub crates: BTreeSet<String>,
    reach: Reach,
    skips_main: bool,
    names: HashSet<String>,
    steps: HashSet<String>,
}

/// What is kept of one module.
pub(super) struct Part {
    pub module: Arc<Module>,
    /// Indexes of items, and of declarations.
    pub items: BTreeSet<usize>,
    pub declarations: BTreeSet<usize>,
    /// Those of its own definitions that its kept code mentions.
    own_names: HashSet<String>,
}

impl Member {
    /// `text` is the solution's. A function's harness brings its own `main`, so it `skips_main`.
    pub fn slice(&self, text: &str, reach: Reach, skips_main: bool) -> Slice<'_> {
        let solution = self.module.with_text(text);
        let (parts, crates, names, steps) = Default::default();
        let package = &self.package;
        let mut slice = Slice { package, solution: solution.clone(), parts, crates, reach, skips_main, names, steps };
        slice.open(&solution);
        loop {
            let size = slice.size();
            slice.grow();
            if slice.size() == size && reach > Reach::Named {
                slice.search_everywhere();
            }
            if slice.size() == size {
                return slice;
            }
        }
    }
}

impl Slice<'_> {
    /// The files that it has an item of.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.parts.values().filter(|part| !part.items.is_empty()).map(|part| part.module.file.path.as_path())
    }

    /// The file that an `include!` or the like names.
    pub(super) fn included(&self, file: &File, include: &Include) -> Option<PathBuf> {
        self.package.readable(&file.path.parent()?.join(&file.text[include.path.clone()]))
    }

    fn size(&self) -> usize {
        self.parts.values().map(|part| 1 + part.items.len() + part.declarations.len()).sum()
    }

    fn open(&mut self, module: &Arc<Module>) {
        let mut inner = None;
        for module in module.outwards() {
            let (items, declarations, own_names) = Default::default();
            let part = Part { module: module.clone(), items, declarations, own_names };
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
            for (index, item) in module.body.items.iter().enumerate() {
                let is_main = matches!(&item.kind, Kind::Definition { name, .. } if name == "main");
                let is_wanted = || match is_solution {
                    true => !(is_main && self.skips_main),
                    false => !(is_main && module.parent.is_none()) && self.wants(&module, item),
                };
                if !self.parts[&module.id].items.contains(&index) && is_wanted() {
                    self.keep(&module, index);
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
        let named = self.steps.iter().filter_map(|name| body.by_name.get(name)).flatten().copied();
        let for_macros = body.marked.iter().copied().filter(|index| self.lends_macro(module, *index));
        let own = if is_solution { 0..body.declarations.len() } else { 0..0 };
        let own = own.filter(|index| body.declarations[*index].inline.is_some());
        named.chain(for_macros).chain(own).filter(|index| !body.declarations[*index].for_tests).collect()
    }

    fn part(&mut self, module: &Module) -> &mut Part {
        self.parts.get_mut(&module.id).expect("the module is open")
    }

    fn keep(&mut self, module: &Module, index: usize) {
        let item = &module.body.items[index];
        let name = if let Kind::Definition { name, .. } = &item.kind { Some(name) } else { None };
        self.part(module).items.insert(index);
        self.part(module).own_names.extend(name.cloned());
        // The names in a macro mean what they do where it is called.
        self.note(module, &item.mentions, name.is_some_and(|name| name.ends_with('!')));
        for include in &item.mentions.includes {
            let code =
                self.included(&module.file, include).filter(|path| path.extension().is_some_and(|end| end == "rs"));
            if let Some(file) = code.and_then(|path| self.package.file(&path)) {
                file.body.items.iter().for_each(|item| self.note(module, &item.mentions, false));
            }
        }
    }

    fn note(&mut self, module: &Module, mentions: &Mentions, travels: bool) {
        let (own, foreign): (Vec<&String>, Vec<&String>) =
            mentions.plain.iter().partition(|name| !travels && module.body.defined.contains(*name));
        self.part(module).own_names.extend(own.into_iter().cloned());
        self.names.extend(foreign.into_iter().chain(&mentions.qualified).cloned());
        self.steps.extend(mentions.steps.iter().cloned());
        self.crates.extend(mentions.crates.iter().cloned());
    }

    fn wants(&self, module: &Arc<Module>, item: &Item) -> bool {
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
            Kind::Import(leaves) => {
                leaves.iter().any(|leaf| is_named(&leaf.binding) || self.serves(module, leaf, &is_named))
            }
        }
    }

    fn solution_defines(&self, method: &String) -> bool {
        let mut items = self.solution.body.items.iter();
        items.any(|item| matches!(&item.kind, Kind::Impl { methods, .. } if methods.contains(method)))
    }

    /// Whether an import may be needed though nothing names it: a glob, or a trait.
    fn serves(&self, module: &Arc<Module>, leaf: &Leaf, is_named: &dyn Fn(&String) -> bool) -> bool {
        let (is_glob, Some((last, way))) = (leaf.binding == "*", leaf.path.split_last()) else { return false };
        if !is_glob && leaf.binding.starts_with(char::is_lowercase) {
            return false;
        }
        if STANDARD_CRATES.contains(&leaf.path[0].as_str()) {
            return true;
        }
        let steps = if is_glob { &leaf.path[..] } else { way };
        match self.package.resolve(module, steps).filter(|_| !steps.is_empty()) {
            Some(source) if is_glob => self.offers(&source, &mut HashSet::new()),
            Some(source) if source.body.defined.contains(last) => source.body.items.iter().any(|item| {
                matches!(&item.kind, Kind::Definition { name, members, .. } if name == last && members.iter().any(is_named))
            }),
            _ if is_glob && is_named(last) => true,
            _ => self.reach == Reach::Dependencies && (leaf.binding == "_" || self.lends_imports(module)),
        }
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

    /// Whether a glob import of `module` would bring a name that is wanted.
    fn offers(&self, module: &Arc<Module>, seen: &mut HashSet<Vec<usize>>) -> bool {
        let is_named = |name: &String| self.names.contains(name);
        seen.insert(module.id.clone())
            && (self.steps.iter().any(|name| module.body.by_name.contains_key(name))
                || module.body.items.iter().any(|item| match &item.kind {
                    Kind::Definition { name, members, .. } => is_named(name) || members.iter().any(is_named),
                    Kind::Import(leaves) => leaves.iter().any(|leaf| {
                        let source = || self.package.resolve(module, &leaf.path);
                        is_named(&leaf.binding)
                            || (leaf.binding == "*" && source().is_some_and(|source| self.offers(&source, seen)))
                    }),
                    Kind::Impl { .. } | Kind::Always => false,
                }))
    }

    /// Whether a declaration has `#[macro_use]`, and leads to a macro that is wanted.
    fn lends_macro(&self, parent: &Arc<Module>, index: usize) -> bool {
        parent.body.declarations[index].attributes.contains("#[macro_use]")
            && self.package.child(parent, index).is_some_and(|module| {
                self.has_wanted_macro(&module)
                    || module.body.marked.iter().any(|index| self.lends_macro(&module, *index))
            })
    }

    fn has_wanted_macro(&self, module: &Module) -> bool {
        module.body.defined.iter().any(|name| name.ends_with('!') && self.names.contains(name))
    }

    /// Opens each module that has a wanted macro, or a wanted `impl` for a type from elsewhere.
    fn search_everywhere(&mut self) {
        let roots = self.parts.values().filter(|part| part.module.parent.is_none());
        let found: Vec<_> = roots.map(|root| self.package.extending_modules(&root.module)).collect();
        for module in found.iter().flat_map(|modules| modules.iter()) {
            let adds = |item: &Item| module.body.is_foreign_impl(item) && self.wants(module, item);
            if self.has_wanted_macro(module) || module.body.items.iter().any(adds) {
                self.open(module);
            }
        }
    }
}
