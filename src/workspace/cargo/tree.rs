//! A target's tree of modules. A file is read only when something leads to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::manifest::{Package, TargetKind};
use super::mentions::Include;
use super::outline::{Body, Declaration, File, Kind, Leaf, MAX_DEPTH};
use crate::language::read_text;
use crate::problem::is_problem;

/// How many imports in a row a path is followed through.
const MAX_DETOURS: usize = 4;

#[derive(Clone, Debug)]
pub struct Module {
    /// The index of each declaration on the way, after 0 for the library or 1 for a program.
    pub id: Vec<usize>,
    pub parent: Option<Arc<Module>>,
    pub file: Arc<File>,
    pub body: Arc<Body>,
    pub for_tests: bool,
    /// Where the files of its modules are, and where a `#[path]` in it starts from.
    home: PathBuf,
    origin: PathBuf,
}

impl Module {
    /// Itself, and then each module around it.
    pub fn outwards(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |module| module.parent.as_ref())
    }

    pub fn root(self: &Arc<Self>) -> &Arc<Self> {
        self.outwards().last().unwrap_or(self)
    }

    pub fn declaration(&self) -> Option<&Declaration> {
        self.parent.as_ref()?.body.declarations.get(*self.id.last()?)
    }

    /// Each name that it imports.
    pub fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        self.body.items.iter().flat_map(|item| if let Kind::Import(leaves) = &item.kind { &leaves[..] } else { &[] })
    }

    /// The same module with other code in it.
    pub fn with_text(self: &Arc<Self>, text: &str) -> Arc<Self> {
        if self.file.text == text {
            return self.clone();
        }
        let file = Arc::new(File::parse(self.file.path.clone(), text.to_owned()));
        Arc::new(Self { body: file.body.clone(), file, ..Self::clone(self) })
    }
}

impl Package {
    /// The real path of a file that a build may be given. Answers, and all outside the project, are not there for it.
    pub fn readable(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().ok().filter(|real| real.is_file())?;
        let hidden = real.strip_prefix(&self.top).ok()?.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        let mut folders = real.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.top));
        let secret = folders.any(is_problem);
        (!hidden && !secret).then_some(real)
    }

    pub(super) fn file(&self, path: &Path) -> Option<Arc<File>> {
        if let Some(known) = self.files.lock().unwrap().get(path) {
            return known.clone();
        }
        let read = |real: PathBuf| Some(Arc::new(File::parse(real.clone(), read_text(&real).ok()?)));
        let file = self.readable(path).and_then(read);
        self.files.lock().unwrap().insert(path.to_owned(), file.clone());
        file
    }

    /// The file that an `include!` or the like names.
    pub(super) fn included(&self, file: &File, include: &Include) -> Option<PathBuf> {
        let start = if include.from_package { &self.folder } else { file.path.parent()? };
        self.readable(&start.join(&include.path))
    }

    /// The same, if it is included as code.
    pub(super) fn included_code(&self, file: &File, include: &Include) -> Option<Arc<File>> {
        self.file(&self.included(file, include).filter(|_| file.text[include.caller.clone()] == *"include")?)
    }

    pub(super) fn has_dependency(&self, name: &str) -> bool {
        !self.example_dependencies.among(&[name.to_owned()].into()).is_empty()
    }

    pub(super) fn root(&self, path: &Path) -> Option<Arc<Module>> {
        let (file, home) = (self.file(path)?, path.parent()?.to_owned());
        let id = vec![usize::from(self.targets.get(path) != Some(&TargetKind::Library))];
        let (body, origin) = (file.body.clone(), home.clone());
        Some(Arc::new(Module { id, parent: None, for_tests: body.for_tests, body, file, origin, home }))
    }

    /// `None` if its file is missing.
    pub(super) fn child(&self, parent: &Arc<Module>, index: usize) -> Option<Arc<Module>> {
        let Declaration { name, path, inline, for_tests, .. } = &parent.body.declarations[index];
        let named = path.as_ref().map(|path| parent.origin.join(path));
        let usual = parent.home.join(name);
        let (file, home, origin) = if inline.is_some() {
            let home = named.unwrap_or(usual);
            (parent.file.clone(), home.clone(), home)
        } else {
            let file = match &named {
                Some(named) => self.file(named)?,
                None => self.file(&usual.with_extension("rs")).or_else(|| self.file(&usual.join("mod.rs")))?,
            };
            if parent.id.len() > MAX_DEPTH || parent.outwards().any(|outer| outer.file.path == file.path) {
                return None;
            }
            let origin = file.path.parent()?.to_owned();
            (file, if named.is_some() { origin.clone() } else { usual }, origin)
        };
        let (id, body) = ([&parent.id[..], &[index]].concat(), inline.as_ref().unwrap_or(&file.body).clone());
        let for_tests = parent.for_tests || *for_tests || body.for_tests;
        Some(Arc::new(Module { id, parent: Some(parent.clone()), file, body, for_tests, home, origin }))
    }

    /// A module and all under it, but for tests.
    pub(super) fn descendants(&self, top: &Arc<Module>) -> Vec<Arc<Module>> {
        let (mut found, mut waiting) = (Vec::new(), vec![top.clone()]);
        while let Some(module) = waiting.pop() {
            let body = &module.body;
            let compiled = (0..body.declarations.len()).filter(|index| !body.declarations[*index].for_tests);
            waiting.extend(compiled.filter_map(|index| self.child(&module, index)).filter(|child| !child.for_tests));
            found.push(module);
        }
        found
    }

    /// Those of them that can act without being named: they have macros, or an `impl` for another's type.
    pub(super) fn extending_modules(&self, top: &Arc<Module>) -> Arc<[Arc<Module>]> {
        let extends = |Module { body, .. }: &Module| {
            body.defined.iter().any(|name| name.ends_with('!'))
                || body.items.iter().any(|item| body.is_foreign_impl(item))
        };
        let search = || self.descendants(top).into_iter().filter(|module| extends(module)).collect();
        let root = top.root().file.path.clone();
        self.extending.lock().unwrap().entry((root, top.id.clone())).or_insert_with(search).clone()
    }

    /// The project's module that the path of an import leads to.
    pub(super) fn resolve(&self, from: &Arc<Module>, path: &[String]) -> Option<Arc<Module>> {
        self.follow(from, path, MAX_DETOURS)
    }

    fn follow(&self, from: &Arc<Module>, path: &[String], detours: usize) -> Option<Arc<Module>> {
        let root = from.root();
        let step = |module: Arc<Module>, name: &String| match name.as_str() {
            "crate" => Some(root.clone()),
            "self" => Some(module),
            "super" => module.parent.clone(),
            _ => match module.body.by_name.get(name) {
                Some(indexes) => self.child(&module, *indexes.first()?),
                None => {
                    let import = module.leaves().find(|leaf| leaf.binding == *name)?;
                    self.follow(&module, &import.path, detours.checked_sub(1)?)
                }
            },
        };
        match &self.library {
            Some((name, library)) if path.first() == Some(name) => path[1..].iter().try_fold(self.root(library)?, step),
            // In the 2015 edition, a path starts at the root.
            _ => path
                .iter()
                .try_fold(from.clone(), step)
                .or_else(|| (self.edition == "2015").then(|| path.iter().try_fold(root.clone(), step))?),
        }
    }

    pub(super) fn find_module(&self, file: &Path) -> Option<(TargetKind, Arc<Module>)> {
        if let Some(kind) = self.targets.get(file) {
            return Some((*kind, self.root(file)?));
        }
        let usual = self.library.iter().map(|(_, root)| root.clone()).chain([self.folder.join("src/main.rs")]);
        let above = self.targets.keys().filter(|root| root.parent().is_some_and(|folder| file.starts_with(folder)));
        usual
            .chain(above.cloned())
            .find_map(|root| Some((*self.targets.get(&root)?, self.descend(&self.root(&root)?, file)?)))
    }

    fn descend(&self, module: &Arc<Module>, file: &Path) -> Option<Arc<Module>> {
        if module.file.path == file {
            return Some(module.clone());
        }
        let body = &module.body;
        let next = file.strip_prefix(&module.home).ok().and_then(|rest| rest.iter().next()?.to_str());
        let by_name = next.and_then(|name| body.by_name.get(name.trim_end_matches(".rs"))).into_iter().flatten();
        // A `#[path]` that ends in the file's name is the likeliest, and spares reading the others.
        let name = file.file_name()?.to_str()?;
        let path_of = |index: &usize| body.declarations[*index].path.as_ref();
        let likely = body.marked.iter().filter(|index| path_of(index).is_some_and(|path| path.ends_with(name)));
        let others = body.marked.iter().filter(|index| path_of(index).is_some());
        by_name.chain(likely).chain(others).find_map(|index| self.descend(&self.child(module, *index)?, file))
    }
}
