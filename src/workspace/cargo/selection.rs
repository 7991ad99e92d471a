//! Chooses the modules that one solution is built with.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use super::mentions::Mention;
use super::outline::Item;
use super::tree::{Form, Module};
use super::triggers::Analysis;

/// How much of a project goes into a build. The program means the same in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Every module, as under cargo.
    Everything,
    /// What the solution needs, and all of the shared code.
    Shared,
    /// Only the modules that the solution needs, without their unused functions and imports.
    Needed,
}

/// The crates are the solution's own, and then the package's library if that is another.
pub struct Request<'a> {
    pub crates: Vec<&'a Analysis>,
    pub library_name: Option<&'a str>,
    /// A module of the first crate.
    pub solution: usize,
    /// Whether the judge writes the crate's `main`.
    pub replaces_main: bool,
    /// Whether a macro may write one too.
    pub has_hidden_main: bool,
    /// Whether the workspace takes the file at a path for a solution.
    pub is_placed_as_solution: &'a dyn Fn(&Path) -> bool,
}

/// The index of a crate, and of a module in it.
pub type ModuleId = (usize, usize);

pub struct Selection<'a> {
    pub request: &'a Request<'a>,
    pub extent: Extent,
    /// Each module that is kept, with the indexes of its items that are.
    pub kept: BTreeMap<ModuleId, BTreeSet<usize>>,
    /// The modules that the solution needs, as opposed to shared code that only comes along.
    pub needed: BTreeSet<ModuleId>,
    pub mentioned: HashSet<&'a Mention>,
    /// The other solutions, with the mentions that name them.
    solutions: HashSet<ModuleId>,
    solution_names: HashSet<Mention>,
    /// What the solution defines for itself, such as its `Solution`, it does not take from another.
    own_types: HashSet<Mention>,
}

impl<'a> Request<'a> {
    pub fn module(&self, (krate, module): ModuleId) -> &'a Module {
        &self.crates[krate].tree.modules[module]
    }

    fn modules(&self) -> impl Iterator<Item = ModuleId> + use<'_, 'a> {
        (0..self.crates.len()).flat_map(|krate| (0..self.crates[krate].effects.len()).map(move |id| (krate, id)))
    }

    fn outwards(&self, (krate, module): ModuleId) -> impl Iterator<Item = ModuleId> + use<'a> {
        self.crates[krate].tree.outwards(module).map(move |outer| (krate, outer))
    }

    /// Whether a module is the solution or lies around it.
    pub fn leads_to_solution(&self, id: ModuleId) -> bool {
        self.outwards((0, self.solution)).any(|outer| outer == id)
    }

    /// Whether a module is in the solution's own file.
    pub fn is_own(&self, id: ModuleId) -> bool {
        self.module(id).file.path == self.module((0, self.solution)).file.path
    }

    fn is_other_solution(&self, id: ModuleId) -> bool {
        let Module { file, form, parent, .. } = self.module(id);
        let is_placed = || *file.is_placed_as_solution.get_or_init(|| (self.is_placed_as_solution)(&file.path));
        (matches!(form, Form::File | Form::Listed) && parent.is_some() && !self.leads_to_solution(id))
            && (self.crates[id.0].looks_like_solution[id.1] || is_placed())
    }

    pub fn select(&'a self, extent: Extent) -> Selection<'a> {
        let solutions: HashSet<ModuleId> = match extent {
            Extent::Shared => self.modules().filter(|id| self.is_other_solution(*id)).collect(),
            _ => HashSet::new(),
        };
        let solution_names = solutions.iter().map(|id| Mention::Module(self.module(*id).name().into())).collect();
        let own_types = self.module((0, self.solution)).compiled().filter(|item| item.defines_type_or_trait());
        let own_types = own_types.map(|item| Mention::Plain(item.name.clone())).collect();
        let (kept, needed, mentioned) = Default::default();
        let mut selection =
            Selection { request: self, extent, kept, needed, mentioned, solutions, solution_names, own_types };
        selection.keep_module((0, self.solution));
        selection.settle(true);
        selection.needed = selection.kept.keys().copied().collect();
        if extent == Extent::Shared {
            selection.keep_shared_code();
        }
        selection
    }
}

impl<'a> Selection<'a> {
    /// Keeps more until nothing more is wanted.
    fn settle(&mut self, with_effects: bool) {
        let request = self.request;
        let size = |selection: &Self| selection.kept.values().map(|items| 1 + items.len()).sum::<usize>();
        let mut size_before = 0;
        while std::mem::replace(&mut size_before, size(self)) < size_before {
            let library = request.library_name.map(|name| Mention::Crate(name.into()));
            if library.is_some_and(|name| self.mentioned.contains(&name)) {
                self.keep_module((1, 0));
            }
            for id in request.modules().filter(|_| with_effects) {
                if request.crates[id.0].effects[id.1].fires(&self.mentioned) && self.may_take_effect(id) {
                    self.keep_module(id);
                }
            }
            for id in self.kept.keys().copied().collect::<Vec<_>>() {
                for index in 0..request.module(id).items.len() {
                    if !self.kept[&id].contains(&index) && self.wants(id, index) {
                        self.keep_item(id, index);
                    }
                }
                let children = self.kept[&id].iter().flat_map(|index| &request.module(id).children[*index]);
                let listed: Vec<ModuleId> =
                    children.map(|child| (id.0, *child)).filter(|id| self.wants_listed(*id)).collect();
                listed.into_iter().for_each(|child| self.keep_module(child));
            }
        }
    }

    /// A library that the program does not name is not linked. Nor does a module count that defines a method of the
    /// solution's over again, since the two cannot both compile.
    fn may_take_effect(&self, id: ModuleId) -> bool {
        let methods = |module: &'a Module| {
            let items = module.compiled().filter(|item| item.kind == "impl");
            let blocks = items.flat_map(|item| item.impls(module.tokens())).filter(|block| block.trait_name.is_none());
            let is_foreign =
                move |name: &str| !module.compiled().any(|item| item.kind == "struct" && item.name == name);
            blocks
                .filter(move |block| is_foreign(block.type_name))
                .flat_map(|block| block.members.into_iter().map(move |member| (block.type_name, member.name)))
        };
        let repeats_method = || {
            let own: HashSet<_> = methods(self.request.module((0, self.request.solution))).collect();
            methods(self.request.module(id)).any(|method| own.contains(&method))
        };
        self.kept.contains_key(&(id.0, 0)) && !self.kept.contains_key(&id) && !repeats_method()
    }

    /// Shared code is all that is no solution, does not hold or serve just one, and names none.
    fn keep_shared_code(&mut self) {
        let request = self.request;
        let around: HashSet<ModuleId> = self.solutions.iter().flat_map(|id| request.outwards(*id)).collect();
        let is_shared = |id: &ModuleId| {
            let module = request.module(*id);
            (self.kept.contains_key(&(id.0, 0)) && !module.for_tests && !around.contains(id))
                && !request.outwards(*id).any(|outer| self.solutions.contains(&outer))
                && !module.compiled().any(|item| self.names_solution(module, item))
        };
        for id in request.modules().filter(is_shared).collect::<Vec<_>>() {
            self.keep_module(id);
        }
        self.settle(false);
    }

    fn names_solution(&self, module: &Module, item: &Item) -> bool {
        item.mentions(module.tokens()).iter().any(|mention| self.solution_names.contains(mention))
    }

    /// Whether a module that is kept keeps one of its items.
    fn wants(&self, id: ModuleId, index: usize) -> bool {
        let (request, module) = (self.request, self.request.module(id));
        let (item, is_whole) = (&module.items[index], self.extent == Extent::Everything || request.is_own(id));
        if item.for_tests || (request.replaces_main && id == (0, 0) && item.kind == "fn" && item.name == "main") {
            return false;
        }
        if item.kind == "mod" {
            return self.wants_module(id, index);
        }
        let is_optional = !is_whole && (self.extent == Extent::Needed || self.names_solution(module, item));
        !is_optional || request.crates[id.0].items[id.1][index].fires(&self.mentioned)
    }

    fn wants_module(&self, id: ModuleId, index: usize) -> bool {
        let (request, module) = (self.request, self.request.module(id));
        let item = &module.items[index];
        let is_wanted = match module.children[index].first().map(|child| request.module((id.0, *child)).form) {
            _ if self.extent == Extent::Everything => true,
            Some(Form::Inline) => self.extent == Extent::Shared || request.is_own(id),
            Some(_) => false,
            // Its file may be one that the judge must not read, so there is no telling what it does.
            None if item.has_attribute(module.tokens(), "path") || item.body(module.tokens()).is_some() => true,
            None => self.extent == Extent::Shared,
        };
        // Under another `#[cfg]`, a second module may have the name of the one that holds the solution.
        let is_namesake = || {
            let mut way = request.outwards((0, request.solution)).filter_map(|outer| request.module(outer).parent);
            id.0 == 0 && way.any(|(parent, other)| parent == id.1 && module.items[other].name == item.name)
        };
        (is_wanted || self.is_named(&item.name)) && !is_namesake()
    }

    fn wants_listed(&self, id: ModuleId) -> bool {
        let (module, solution) = (self.request.module(id), self.request.module((0, self.request.solution)));
        let is_reached =
            |step: &String| self.is_named(step) || (step != module.name() && solution.steps.contains(step));
        module.form == Form::Listed && (self.extent == Extent::Everything || module.steps.iter().all(is_reached))
    }

    fn is_named(&self, module: &str) -> bool {
        let is_mentioned = |role: fn(String) -> Mention| self.mentioned.contains(&role(module.into()));
        is_mentioned(Mention::Module) || (self.mentioned.contains(&Mention::AnyModule) && is_mentioned(Mention::Plain))
    }

    fn keep_module(&mut self, id: ModuleId) {
        if self.kept.contains_key(&id) {
            return;
        }
        self.kept.insert(id, BTreeSet::new());
        if let Some((parent, item)) = self.request.module(id).parent {
            self.keep_module((id.0, parent));
            self.keep_item((id.0, parent), item);
        }
    }

    fn keep_item(&mut self, id: ModuleId, index: usize) {
        let module = self.request.module(id);
        if !self.kept.entry(id).or_default().insert(index) {
            return;
        }
        let is_local = |mention: &Mention| id == (0, self.request.solution) && self.own_types.contains(mention);
        if module.items[index].kind != "mod" {
            self.mentioned.extend(module.items[index].mentions(module.tokens()).iter().filter(|one| !is_local(one)));
        }
        let (request, children) = (self.request, module.children[index].iter().map(|child| (id.0, *child)));
        children.filter(|child| request.module(*child).form != Form::Listed).for_each(|child| self.keep_module(child));
    }
}
