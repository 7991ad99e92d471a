//! Reads the tree of modules of one crate, by rustc's rules for finding their files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::mentions::includes;
use super::outline::{Item, items};
use super::tokens::Tokens;
use crate::language::read_text;
use crate::problem::is_problem;

/// Modules that are nested deeper, or that come after this much code, are not looked into. A few files can declare billions.
const MAX_DEPTH: usize = 32;
const MAX_TOKENS: usize = 16_000_000;

#[derive(Debug)]
pub struct File {
    /// With no links in it.
    pub path: PathBuf,
    pub tokens: Tokens,
    /// Whether its path marks it as a solution, once that has been asked.
    pub is_placed_as_solution: OnceLock<bool>,
}

/// The files of a Cargo workspace, each read once.
#[derive(Debug, Default)]
pub struct Files {
    /// The root of the Cargo workspace. No file outside it is read.
    pub top: PathBuf,
    known: Mutex<HashMap<PathBuf, Option<Arc<File>>>>,
    /// Whether each folder is a problem's.
    problems: Mutex<HashMap<PathBuf, bool>>,
}

#[derive(Debug)]
pub struct Module {
    pub file: Arc<File>,
    /// The path of its file from the top, as rustc spells it.
    pub spelling: PathBuf,
    pub form: Form,
    /// Its path from the module that declares it. That is just its name, unless a macro puts it in a module of its own.
    pub steps: Vec<String>,
    /// The index of the module that declares it, and of the item there that does.
    pub parent: Option<(usize, usize)>,
    pub items: Vec<Item>,
    /// For each item, the modules that it declares. With `#[cfg_attr]` or a macro, there may be several.
    pub children: Vec<Vec<usize>>,
    pub for_tests: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A crate's root, or `mod name;`.
    File,
    /// `mod name { ... }`.
    Inline,
    /// A name in a call of one of the crate's macros that declares modules, such as `days!(day01, day02)`.
    Listed,
    /// A file that some other item includes or may declare. It goes wherever that item does.
    Expanded,
}

/// The root is the first module, and each comes before those within it.
#[derive(Debug)]
pub struct Tree {
    pub modules: Vec<Module>,
    /// The module of each file that a plain `mod` item or a list declares.
    pub by_path: HashMap<PathBuf, usize>,
}

impl File {
    pub fn new(path: PathBuf, text: String) -> Arc<Self> {
        Arc::new(Self { path, tokens: Tokens::new(text), is_placed_as_solution: OnceLock::new() })
    }
}

impl Files {
    pub fn new(top: PathBuf) -> Self {
        Self { top, ..Self::default() }
    }

    /// The real path of a file that a build may be given. Answers, and all outside the project, are not there for it.
    pub fn readable(&self, spelling: &Path) -> Option<PathBuf> {
        let real = self.top.join(normalized(spelling)?).canonicalize().ok().filter(|real| real.is_file())?;
        let hidden = real.strip_prefix(&self.top).ok()?.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        let mut problems = self.problems.lock().unwrap();
        let mut folders = real.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.top));
        let secret = folders.any(|folder| *problems.entry(folder.to_owned()).or_insert_with(|| is_problem(folder)));
        (!hidden && !secret).then_some(real)
    }

    fn stems_in(&self, folder: &Path) -> BTreeSet<String> {
        let entries = normalized(folder).and_then(|folder| self.top.join(folder).read_dir().ok()).into_iter().flatten();
        entries.flatten().filter_map(|entry| Some(entry.path().file_stem()?.to_str()?.to_owned())).collect()
    }

    fn read(&self, spelling: &Path) -> Option<Arc<File>> {
        let read = || self.readable(spelling).and_then(|real| Some(File::new(real.clone(), read_text(&real).ok()?)));
        self.known.lock().unwrap().entry(spelling.to_owned()).or_insert_with(read).clone()
    }
}

/// A relative path without `.` and `..`. `None` if it leads above its start.
pub fn normalized(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut path, step| match step {
        Component::Normal(name) => Some(path.join(name)),
        Component::CurDir => Some(path),
        Component::ParentDir => path.pop().then_some(path),
        _ => None,
    })
}

impl Module {
    pub fn tokens(&self) -> &Tokens {
        &self.file.tokens
    }

    /// The items that are not tests.
    pub fn compiled(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.for_tests)
    }

    /// Empty for a crate's root.
    pub fn name(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    pub fn folder(&self) -> &Path {
        self.spelling.parent().unwrap_or(Path::new(""))
    }
}

impl Tree {
    /// `package` is the package's folder. An `edited` file stands in for the one on disk.
    pub fn read(files: &Files, package: &Path, root: &Path, edited: Option<&Arc<File>>) -> Option<Self> {
        let (package, root) = (package.strip_prefix(&files.top).ok()?, root.strip_prefix(&files.top).ok()?);
        let tree = Self { modules: Vec::new(), by_path: HashMap::new() };
        let mut reader = Reader { files, package, edited, tree, tokens_read: 0, declaring_macros: HashSet::new() };
        reader.add_file(root, None, Declaration { form: Form::File, steps: Vec::new(), parent: None })?;
        Some(reader.tree)
    }

    /// A module, and then each one around it.
    pub fn outwards(&self, module: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(module), |inner| Some(self.modules[*inner].parent?.0))
    }

    /// A module, and the inline ones within it that are not tests.
    pub fn with_inline(&self, module: usize) -> Vec<&Module> {
        let children = self.modules[module].children.iter().flatten();
        let inline = children.filter(|id| self.modules[**id].form == Form::Inline && !self.modules[**id].for_tests);
        [&self.modules[module]].into_iter().chain(inline.flat_map(|id| self.with_inline(*id))).collect()
    }

    /// The functions and methods of a module's file, and the types and traits that it implements.
    pub fn definitions(&self, module: usize) -> Vec<String> {
        let mut names = Vec::new();
        for item in self.with_inline(module).into_iter().flat_map(Module::compiled) {
            names.extend((item.kind == "fn").then(|| item.name.clone()));
            for block in item.impls(self.modules[module].tokens()).filter(|_| item.kind == "impl") {
                names.extend(block.trait_name.into_iter().chain([block.type_name]).map(str::to_owned));
                names.extend(block.members.into_iter().map(|member| member.name));
            }
        }
        names
    }

    /// Whether a module's own code marks it as a solution.
    pub fn looks_like_solution(&self, module: usize) -> bool {
        self.definitions(module).iter().any(|name| name == "Solution" || name == "main")
    }
}

struct Reader<'a> {
    files: &'a Files,
    package: &'a Path,
    edited: Option<&'a Arc<File>>,
    tree: Tree,
    /// With a charge for each module, since even an empty one takes memory.
    tokens_read: usize,
    /// The macros so far that have `mod $name` in their rules.
    declaring_macros: HashSet<String>,
}

#[derive(Clone)]
struct Declaration {
    form: Form,
    steps: Vec<String>,
    parent: Option<(usize, usize)>,
}

impl Reader<'_> {
    /// The file of `mod name;`, where `folder` ends in that name.
    fn add_named(&mut self, folder: &Path, declaration: Declaration) -> Option<usize> {
        let beside = self.add_file(&folder.with_extension("rs"), Some(folder), declaration.clone());
        beside.or_else(|| self.add_file(&folder.join("mod.rs"), None, declaration))
    }

    /// `home` is the folder of its modules' files, if that is not its own.
    fn add_file(&mut self, path: &Path, home: Option<&Path>, declaration: Declaration) -> Option<usize> {
        let file = self.files.read(path)?;
        let file = self.edited.filter(|edited| edited.path == file.path).cloned().unwrap_or(file);
        let is_same = |outer: usize| self.tree.modules[outer].file.path == file.path;
        if declaration.parent.is_some_and(|(parent, _)| self.tree.outwards(parent).any(is_same)) {
            return None;
        }
        let folder = path.parent()?;
        self.add(file.tokens.all(), file, path.to_owned(), declaration, [home.unwrap_or(folder), folder])
    }

    /// The `folders` are where a plain `mod` looks for its file, and where a `#[path]` starts.
    fn add(
        &mut self,
        range: Range<usize>,
        file: Arc<File>,
        spelling: PathBuf,
        Declaration { form, steps, parent }: Declaration,
        folders: [&Path; 2],
    ) -> Option<usize> {
        let (tree, tokens) = (&mut self.tree, &file.tokens);
        let id = tree.modules.len();
        let around: Vec<&Module> =
            parent.iter().flat_map(|by| tree.outwards(by.0)).map(|id| &tree.modules[id]).collect();
        self.tokens_read += range.len() + 100;
        if around.len() > MAX_DEPTH || self.tokens_read > MAX_TOKENS {
            return None;
        }
        let items = items(tokens, range);
        let for_tests = items.iter().any(|item| item.marks_tests(tokens))
            || parent.is_some_and(|(_, item)| around[0].for_tests || around[0].items[item].for_tests);
        if matches!(form, Form::File | Form::Listed) && around.iter().all(|outer| outer.form != Form::Expanded) {
            tree.by_path.entry(file.path.clone()).or_insert(id);
        }
        let declared = items.iter().filter(|item| item.kind == "mod").map(|item| item.name.clone()).collect();
        let count = items.len();
        tree.modules.push(Module { file, spelling, form, steps, parent, items, children: Vec::new(), for_tests });
        self.tree.modules[id].children =
            (0..count).map(|item| self.add_children(id, item, folders, &declared)).collect();
        Some(id)
    }

    /// `declared` has the names of the module's plain `mod` items.
    fn add_children(&mut self, id: usize, index: usize, folders: [&Path; 2], declared: &HashSet<String>) -> Vec<usize> {
        let (module, [home, origin]) = (&self.tree.modules[id], folders);
        let (file, item) = (module.file.clone(), &module.items[index]);
        let (tokens, name) = (&file.tokens, item.name.clone());
        let scope = if item.kind == "mod" { item.range.start..item.head } else { item.range.clone() };
        let is_path = |index: &usize| tokens.before(*index, 2) == "path" && tokens.before(*index, 1) == "=";
        let mut paths: Vec<PathBuf> =
            scope.clone().filter(is_path).filter_map(|index| Some(origin.join(tokens.string(index)?))).collect();
        let declare = |form, steps: &[&str]| Declaration {
            form,
            steps: steps.iter().map(|step| (*step).into()).collect(),
            parent: Some((id, index)),
        };
        if let Some(body) = item.body(tokens).filter(|_| item.kind == "mod") {
            let (home, spelling) = (paths.pop().unwrap_or(home.join(&name)), module.spelling.clone());
            return Vec::from_iter(self.add(body, file.clone(), spelling, declare(Form::Inline, &[&name]), [&home; 2]));
        }
        let after_mod = || scope.clone().filter(|index| tokens.before(*index, 1) == "mod");
        if item.kind == "macro_rules" && after_mod().any(|index| tokens.word(index) == "$") {
            self.declaring_macros.insert(name.clone());
        }
        let has_fixed_path = item.attributes.iter().any(|attribute| tokens.word(attribute.start + 2) == "path");
        let is_list = self.declaring_macros.contains(tokens.word(item.head));
        let (form, names): (Form, BTreeSet<&str>) = match item.kind {
            "mod" => (Form::File, (!has_fixed_path).then_some(&*name).into_iter().collect()),
            // A macro may make a module of any name in its call.
            "!" => {
                let names = tokens.names(scope.clone()).filter(|name| !declared.contains(*name));
                (if is_list { Form::Listed } else { Form::Expanded }, names.collect())
            }
            _ => (Form::Expanded, after_mod().filter_map(|index| tokens.name(index)).collect()),
        };
        let start = |from_package: bool| if from_package { self.package } else { module.folder() };
        let included = includes(tokens, scope).filter(|include| include.is_code);
        paths.extend(included.map(|include| start(include.manifest_dir.is_some()).join(include.path)));

        let by_path = declare(if form == Form::File { form } else { Form::Expanded }, &[&name]);
        let mut children: Vec<usize> =
            paths.iter().filter_map(|path| self.add_file(path, None, by_path.clone())).collect();
        for outer in &names {
            let folder = home.join(outer);
            let child = self.add_named(&folder, declare(form, &[outer]));
            children.extend(child);
            // A folder with no file of its own is an inline module that the macro writes.
            if child.is_none() && form != Form::File {
                for inner in self.files.stems_in(&folder).iter().filter(|inner| names.contains(inner.as_str())) {
                    children.extend(self.add_named(&folder.join(inner), declare(form, &[outer, inner])));
                }
            }
        }
        children
    }
}
