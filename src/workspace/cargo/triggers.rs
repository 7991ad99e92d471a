//! Works out when a part of a crate may be left out without changing what the program does.
//!
//! Each part gets a trigger: the mentions that make it necessary. A module needs more than its own name there, since an
//! `impl` or a macro in it acts on code that never names the module.

use std::collections::{HashMap, HashSet};

use super::mentions::Mention;
use super::outline::{Impl, Item};
use super::tree::{Form, Module, Tree};

/// Attributes that make an item count though no code mentions it.
const GLOBAL_ATTRIBUTES: [&str; 8] =
    ["ctor", "dtor", "export_name", "global_allocator", "link_section", "no_mangle", "panic_handler", "used"];

#[derive(Debug)]
pub enum Trigger {
    Always,
    AnyOf(Vec<Mention>),
}

/// A crate, with the triggers of its parts.
#[derive(Debug)]
pub struct Analysis {
    pub tree: Tree,
    /// For each module, what makes it necessary even if nothing names it.
    pub effects: Vec<Trigger>,
    /// For each item of each module. Only an import or a function can have a trigger other than `Always`.
    pub items: Vec<Vec<Trigger>>,
    pub looks_like_solution: Vec<bool>,
}

impl Trigger {
    const NEVER: Self = Self::AnyOf(Vec::new());

    pub fn fires(&self, mentioned: &HashSet<&Mention>) -> bool {
        match self {
            Self::Always => true,
            Self::AnyOf(mentions) => mentions.iter().any(|mention| mentioned.contains(mention)),
        }
    }

    fn or(self, other: Self) -> Self {
        let (Self::AnyOf(mut mentions), Self::AnyOf(more)) = (self, other) else { return Self::Always };
        mentions.extend(more);
        Self::AnyOf(mentions)
    }

    fn on(role: fn(String) -> Mention, name: &str) -> Self {
        Self::AnyOf(vec![role(name.into())])
    }

    fn on_name(name: &str) -> Self {
        Self::on(Mention::Plain, name).or(Self::on(Mention::Qualified, name))
    }

    fn any(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::NEVER, Self::or)
    }
}

impl Analysis {
    pub fn of(tree: Tree) -> Self {
        let names = Names::of(&tree);
        let (mut effects, mut items) = (Vec::new(), Vec::new());
        for module in &tree.modules {
            let own = module.compiled().filter(|item| item.defines_type_or_trait()).map(|item| &*item.name).collect();
            let scope = Scope { names: &names, tree: &tree, module, own, calls_methods: Default::default() };
            let of_items: Vec<Trigger> = module.items.iter().map(|item| scope.effect(item)).collect();
            let need = |(index, effect): (usize, &Trigger)| match effect {
                Trigger::AnyOf(mentions) if mentions.is_empty() && module.tokens().is_balanced => scope.need(index),
                _ => Trigger::Always,
            };
            items.push(of_items.iter().enumerate().map(need).collect());
            effects.push(if module.for_tests { Trigger::NEVER } else { Trigger::any(of_items) });
        }
        let looks_like_solution = (0..tree.modules.len()).map(|module| tree.looks_like_solution(module)).collect();
        Self { tree, effects, items, looks_like_solution }
    }
}

/// What a whole crate defines.
#[derive(Default)]
struct Names<'a> {
    types: HashSet<&'a str>,
    traits: HashSet<&'a str>,
    /// Names that may stand for any type.
    aliases: HashSet<&'a str>,
    /// The macros that may expand to an `impl`, each with the names in its rules.
    implementing_macros: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Names<'a> {
    fn of(tree: &'a Tree) -> Self {
        let (mut names, mut macros) = (Self::default(), Vec::new());
        for module in tree.modules.iter().filter(|module| !module.for_tests) {
            for item in module.compiled() {
                match item.kind {
                    "trait" => _ = names.traits.insert(&item.name),
                    "struct" | "enum" | "union" => _ = names.types.insert(&item.name),
                    "type" => _ = names.aliases.insert(&item.name),
                    "use" => {
                        let renamed = item.range.clone().filter(|index| module.tokens().before(*index, 1) == "as");
                        names.aliases.extend(renamed.filter_map(|index| module.tokens().name(index)));
                    }
                    "macro_rules" => macros.push((item, module.tokens())),
                    _ => {}
                }
            }
        }
        // One macro may call another.
        while let Some(position) = macros.iter().position(|(item, tokens)| {
            item.impls(tokens).next().is_some()
                || tokens.names(item.range.clone()).any(|name| names.implementing_macros.contains_key(name))
        }) {
            let (item, tokens) = macros.swap_remove(position);
            names.implementing_macros.entry(&item.name).or_default().extend(tokens.names(item.range.clone()));
        }
        names
    }

    /// Whether a name can only be of a type or a trait whose definition is in sight.
    fn has(&self, name: &str) -> bool {
        (self.types.contains(name) || self.traits.contains(name)) && !self.aliases.contains(name)
    }
}

struct Scope<'a> {
    names: &'a Names<'a>,
    tree: &'a Tree,
    module: &'a Module,
    /// The types and traits that the module defines. Nobody can use those without naming the module.
    own: HashSet<&'a str>,
    calls_methods: std::cell::OnceCell<bool>,
}

impl Scope<'_> {
    /// When an item can act on code that does not name its module.
    fn effect(&self, item: &Item) -> Trigger {
        let tokens = self.module.tokens();
        if item.for_tests || item.kind == "mod" {
            return Trigger::NEVER;
        }
        if GLOBAL_ATTRIBUTES.iter().any(|name| item.has_attribute(tokens, name)) {
            return Trigger::Always;
        }
        if item.kind == "macro_rules" {
            return if self.exports(item) { Trigger::on(Mention::Macro, &item.name) } else { Trigger::NEVER };
        }
        let defined =
            item.range.clone().filter(|index| matches!(tokens.before(*index, 1), "struct" | "enum" | "trait"));
        let local: HashSet<&str> = defined.filter_map(|index| tokens.name(index)).collect();
        let is_own =
            |block: &Impl<'_>| block.bare_names.iter().any(|name| self.own.contains(name) || local.contains(name));
        let blocks = item.impls(tokens).filter(|block| !is_own(block)).map(|block| self.effect_of_impl(&block));
        let called = item.range.clone().filter(|index| tokens.word(index + 1) == "!").map(|index| tokens.word(index));
        let called: HashSet<&str> = called.collect();
        let calls = called.iter().filter_map(|name| self.names.implementing_macros.get(name));
        Trigger::any(blocks.chain(calls.map(|rules| self.effect_of_call(item, rules))))
    }

    /// A macro that writes an `impl` is taken to do so for the types that it is given, or else for those in its rules.
    fn effect_of_call(&self, item: &Item, rules: &[&str]) -> Trigger {
        let tokens = self.module.tokens();
        let is_own = |index: &usize| self.own.contains(tokens.word(*index)) && tokens.before(*index, 1) != "::";
        let foreign = item.range.clone().filter(|index| !is_own(index)).filter_map(|index| tokens.name(index));
        if item.range.clone().any(|index| is_own(&index)) {
            let types = foreign.filter(|name| self.names.types.contains(name));
            return Trigger::any(types.map(|name| Trigger::on(Mention::Definition, name)));
        }
        self.effect_on_types(foreign.chain(rules.iter().copied()).collect())
    }

    fn effect_of_impl(&self, block: &Impl<'_>) -> Trigger {
        let on_call = |member: &Item| match member.is_method(self.module.tokens()) {
            true => Trigger::on(Mention::Method, &member.name).or(Trigger::on(Mention::Associated, &member.name)),
            false => Trigger::on(Mention::Associated, &member.name),
        };
        match block.trait_name {
            None if block.members.iter().all(|member| member.kind != "!") => {
                Trigger::any(block.members.iter().filter(|member| !member.for_tests).map(on_call))
            }
            Some(name) if !self.names.has(block.type_name) => self.effect_on_types(vec![name]),
            _ => self.effect_on_types(vec![block.type_name]),
        }
    }

    /// The effect of an `impl` that is for some of these names, such as a `Drop`, which no code has to mention.
    fn effect_on_types(&self, mut names: Vec<&str>) -> Trigger {
        names.retain(|name| self.names.has(name));
        match names.is_empty() {
            true => Trigger::Always,
            false => Trigger::any(names.into_iter().map(|name| Trigger::on(Mention::Definition, name))),
        }
    }

    /// Whether other modules can call a macro by its name alone.
    fn exports(&self, definition: &Item) -> bool {
        let tokens = self.module.tokens();
        let declaration = self.module.parent.map(|(parent, item)| (&self.tree.modules[parent], item));
        definition.has_attribute(tokens, "macro_export")
            || matches!(self.module.form, Form::Listed | Form::Expanded)
            || self
                .module
                .items
                .iter()
                .take_while(|item| item.kind == "#!")
                .any(|one| one.has_attribute(tokens, "macro_use"))
            || declaration.is_some_and(|(parent, item)| parent.items[item].has_attribute(parent.tokens(), "macro_use"))
    }

    /// When the module cannot do without an item that has no effect.
    fn need(&self, index: usize) -> Trigger {
        let item = &self.module.items[index];
        match item.kind {
            "fn" => Trigger::on_name(&item.name),
            "use" => self.need_of_import(item),
            _ => Trigger::Always,
        }
    }

    fn need_of_import(&self, item: &Item) -> Trigger {
        let (tokens, path) = (self.module.tokens(), item.head + 1..item.range.end);
        let of_leaf = |index: usize| match (tokens.word(index), tokens.name(index)) {
            ("*", _) => self.need_of_glob(tokens.joined(path.clone()).trim_start_matches("self::")),
            ("std", _) => Trigger::Always,
            (_, Some(name)) if tokens.word(index + 1) != "::" && name != "as" => match name {
                "self" => Trigger::Always,
                _ if self.may_be_trait(name) => self.need_of_trait().or(Trigger::on_name(name)),
                _ if tokens.word(index + 1) == "as" => Trigger::NEVER,
                _ => Trigger::on_name(name),
            },
            _ => Trigger::NEVER,
        };
        Trigger::any(path.clone().map(of_leaf))
    }

    fn may_be_trait(&self, name: &str) -> bool {
        self.names.traits.contains(name) || (name.starts_with(char::is_uppercase) && !self.names.types.contains(name))
    }

    /// A trait acts without being mentioned, in the module that imports it and wherever a glob passes it on.
    fn need_of_trait(&self) -> Trigger {
        let is_call = |mention: &Mention| matches!(mention, Mention::Method(_) | Mention::Associated(_));
        let code = || self.module.compiled().filter(|item| item.kind != "mod");
        if *self.calls_methods.get_or_init(|| code().flat_map(|item| item.mentions(self.module.tokens())).any(is_call))
        {
            return Trigger::Always;
        }
        let name = self.module.parent.map_or("crate", |_| self.module.name());
        Trigger::any([name, "super"].map(|name| Trigger::on(Mention::Glob, name)))
    }

    /// Only for `use child::*;` is it plain what a glob brings in.
    fn need_of_glob(&self, path: &str) -> Trigger {
        let (name, Module { items, children, .. }) = (path.strip_suffix("::*;"), self.module);
        let declared = items.iter().zip(children).filter(|(item, _)| item.kind == "mod" && Some(&*item.name) == name);
        let [child] = declared.flat_map(|(_, children)| children).collect::<Vec<_>>()[..] else {
            return Trigger::Always;
        };
        let child = &self.tree.modules[*child];
        Trigger::any(child.compiled().map(|item| match item.kind {
            "!" | "trait" => Trigger::Always,
            // One with a `pub` or an attribute before it may pass on any name.
            "use" if item.head > item.range.start => Trigger::Always,
            "use" | "impl" | "#!" => Trigger::NEVER,
            _ => Trigger::on_name(&item.name),
        }))
    }
}
