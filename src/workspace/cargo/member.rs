//! A source file that is a module of a Cargo package: what it is there for, and how it is built.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{Crate, Harness, Layout};
use super::manifest::{Package, TargetKind};
use super::mentions::Mention;
use super::selection::{Extent, Request, Selection};
use super::tree::{File, Module, Tree};
use super::triggers::Analysis;
use crate::language::syntax::Syntax;
use crate::workspace::libraries::Crates;

/// Macros that make up names, so that no reading of the code can tell which modules it uses.
const NAME_MAKERS: [&str; 3] = ["paste", "seq", "concat_idents"];

pub struct Member {
    pub package: Arc<Package>,
    pub target: TargetKind,
    krate: Arc<Analysis>,
    module: usize,
}

/// One way to build a solution.
#[derive(Debug, PartialEq, Eq)]
pub struct Alternative {
    pub program: Crate,
    /// The package's library with its name, if the program uses it. It is compiled first.
    pub library: Option<(String, Crate)>,
    /// For both crates.
    pub flags: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// Whether the code can notice what the package's build script leaves.
    pub needs_build_script: bool,
    /// The names in the code that may be of the package's dependencies.
    pub crate_names: BTreeSet<String>,
}

impl Alternative {
    pub fn crates(&self) -> impl Iterator<Item = &Crate> {
        [&self.program].into_iter().chain(self.library.as_ref().map(|(_, library)| library))
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.crates().flat_map(|krate| krate.files.values()).any(|code| code.contains(text))
    }
}

impl Member {
    /// `None` if no target of the package declares the file.
    pub(super) fn find(package: Arc<Package>, file: &Path) -> Option<Self> {
        let own = package.targets.contains_key(file).then(|| file.to_owned());
        let usual = package.library.iter().map(|(_, root)| root.clone()).chain([package.folder.join("src/main.rs")]);
        let above = package.targets.keys().filter(|root| root.parent().is_some_and(|folder| file.starts_with(folder)));
        own.into_iter().chain(usual).chain(above.cloned()).find_map(|root| {
            let krate = package.crate_at(&root)?;
            let module = *krate.tree.by_path.get(file)?;
            Some(Self { package: package.clone(), target: package.targets[&root].kind, krate, module })
        })
    }

    fn module(&self) -> &Module {
        &self.krate.tree.modules[self.module]
    }

    /// A test, a benchmark, a build script, or a module under `#[cfg(test)]`.
    pub fn is_scaffolding(&self) -> bool {
        self.target == TargetKind::Scaffolding || self.module().for_tests
    }

    /// Whether its job may be only to hold or to start other modules.
    pub fn is_index(&self) -> bool {
        let module = self.module();
        let declares_file = |item: &super::outline::Item| item.kind == "mod" && item.body(module.tokens()).is_none();
        (self.module == 0 && self.target == TargetKind::Library) || module.compiled().any(declares_file)
    }

    /// Whether it is the `src/main.rs` of a package that has more to it, and so a runner or a tool.
    pub fn is_runner(&self) -> bool {
        let others = self.package.targets.values().filter(|target| target.kind != TargetKind::Scaffolding).count() > 1;
        self.module().file.path == self.package.folder.join("src/main.rs") && (others || self.is_index())
    }

    /// Its functions and methods, and the types and traits that it implements. Tests do not count.
    pub fn definitions(&self) -> Vec<String> {
        self.krate.tree.definitions(self.module)
    }

    /// A file with a syntax error does not show all that it defines.
    pub fn has_syntax_error(&self) -> bool {
        Syntax::parse(tree_sitter_rust::LANGUAGE, &self.module().tokens().text).root().has_error()
    }

    /// Whether its crate is a program whose `main` can only come from a macro.
    pub fn has_hidden_main(&self) -> bool {
        let root = &self.krate.tree.modules[0];
        (self.target != TargetKind::Library && root.compiled().any(|item| item.kind == "!"))
            && !root.compiled().any(|item| item.kind == "fn" && item.name == "main")
    }

    pub fn may_be_solution(&self) -> bool {
        self.krate.looks_like_solution[self.module] || self.has_syntax_error()
    }

    pub fn dependencies(&self) -> &Crates {
        match self.target {
            TargetKind::Example => &self.package.example_dependencies,
            _ => &self.package.dependencies,
        }
    }

    /// The real paths of the modules that it needs.
    pub fn needed_files(&self) -> BTreeSet<PathBuf> {
        self.with_request(false, &|_| false, |request| {
            request.select(Extent::Needed).kept.keys().map(|id| request.module(*id).file.path.clone()).collect()
        })
    }

    /// The same module with other code in it.
    pub(super) fn with_text(self, text: &str) -> Self {
        let edit = || {
            let (package, root) = (&self.package, &self.krate.tree.modules[0].file.path);
            let edited = File::new(self.module().file.path.clone(), text.to_owned());
            let tree = Tree::read(&package.files, &package.folder, root, Some(&edited))?;
            let module = *tree.by_path.get(&edited.path)?;
            Some(Self { package: package.clone(), target: self.target, krate: Arc::new(Analysis::of(tree)), module })
        };
        (self.module().tokens().text != text).then(edit).flatten().unwrap_or(self)
    }

    /// The builds to try, in order. The first that compiles is the program. If none does, the last has the message.
    ///
    /// Without a `harness`, the program starts at the solution's own `main`.
    pub fn alternatives(
        &self,
        harness: Option<Harness<'_>>,
        is_placed_as_solution: &dyn Fn(&Path) -> bool,
    ) -> Vec<Alternative> {
        self.with_request(harness.is_some(), is_placed_as_solution, |request| {
            let makes_names = |needed: &Selection<'_>| {
                NAME_MAKERS.iter().any(|name| needed.mentioned.contains(&Mention::Macro((*name).into())))
            };
            let extents: &[Extent] = match self.package.hand_in {
                // A mark is for what cargo would build, except that one problem's answer does not fail another's.
                Some(_) => &[Extent::Everything, Extent::Shared],
                None if makes_names(&request.select(Extent::Needed)) => {
                    &[Extent::Shared, Extent::Everything, Extent::Needed]
                }
                None => &[Extent::Shared, Extent::Needed],
            };
            let mut all: Vec<_> =
                extents.iter().map(|extent| self.alternative(&request.select(*extent), harness)).collect();
            all.dedup();
            all
        })
    }

    fn with_request<T>(
        &self,
        is_harnessed: bool,
        is_placed_as_solution: &dyn Fn(&Path) -> bool,
        work: impl FnOnce(&Request<'_>) -> T,
    ) -> T {
        let library = self.package.library.as_ref().filter(|_| self.target != TargetKind::Library);
        let library = library.and_then(|(name, root)| Some((name.as_str(), self.package.crate_at(root)?)));
        work(&Request {
            crates: [&*self.krate].into_iter().chain(library.as_ref().map(|(_, krate)| &**krate)).collect(),
            library_name: library.as_ref().map(|(name, _)| *name),
            solution: self.module,
            replaces_main: is_harnessed || self.module != 0,
            has_hidden_main: is_harnessed && self.has_hidden_main(),
            is_placed_as_solution,
        })
    }

    fn alternative(&self, selection: &Selection<'_>, harness: Option<Harness<'_>>) -> Alternative {
        let package = &*self.package;
        let layout = Layout { package, selection, harness };
        // A disabled crate is named under a `#[cfg]`. It is still linked if the compiler asks for it.
        let named = selection.mentioned.iter().filter_map(|mention| mention.as_crate());
        let crate_names = named.filter(|name| !package.disabled_crates.contains(*name)).cloned().collect();
        let mut built = Alternative {
            program: layout.crate_at(0).unwrap_or_default(),
            library: selection.request.library_name.map(str::to_owned).zip(layout.crate_at(1)),
            // With modules left out, lints such as `dead_code` would be wrong.
            flags: vec![format!("--edition={}", package.edition), "--cap-lints=allow".into()],
            environment: BTreeMap::new(),
            needs_build_script: false,
            crate_names,
        };
        // The package's settings and its build script stay out of the key of a solution that cannot notice them.
        if built.has_text("env!") || built.has_text("cfg") {
            built.needs_build_script = true;
            built.flags.extend(package.feature_flags());
        }
        // Another crate's macro may read the variables too.
        if built.needs_build_script || !self.dependencies().among(&built.crate_names).is_empty() {
            built.environment.clone_from(&package.variables);
        }
        built
    }
}
