//! The names that a submission's files define for themselves, and which are therefore no use of anything forbidden.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::AuthorsFile;
use super::naming::Naming;
use super::tokens::{File, Meaning, Role, Token};

/// What starts a path into the author's own code.
pub const OWN_ROOTS: [&str; 8] = [".", "..", "crate", "self", "super", "Self", "this", "cls"];

/// What starts a path into a standard library, whatever the author calls their own files.
pub const STANDARD_ROOTS: [&str; 5] = ["std", "core", "alloc", "java", "javax"];

#[derive(Default)]
pub struct Own<'a> {
    /// The names of the files, of their folders, and of what else an import can lead into.
    modules: HashSet<&'a str>,
    /// Functions, types and modules outside classes.
    pub items: HashSet<&'a str>,
    pub globals: HashSet<&'a str>,
    pub methods: HashSet<&'a str>,
    /// Methods and fields.
    pub members: HashSet<&'a str>,
    /// Every name that some code refers to.
    pub mentioned: HashSet<&'a str>,
    /// How many arguments the functions of each name take, where that tells them from the library's.
    arities: HashMap<&'a str, HashSet<RangeInclusive<usize>>>,
}

impl<'a> Own<'a> {
    pub fn of(paths: &'a [AuthorsFile], files: &[File<'a>], naming: &Naming) -> Self {
        let mut own = Self::default();
        // The folders that hold all of the files are not imported, and nor is the first file under its own name.
        let around = |folder: &&std::path::Path| paths.iter().all(|(path, _)| path.starts_with(folder));
        let top = paths[0].0.ancestors().skip(1).find(around).and_then(|top| top.parent().or(Some(top)));
        for (path, _) in &paths[1..] {
            let names = top.and_then(|top| path.strip_prefix(top).ok()).unwrap_or(path).iter().rev();
            let names: Vec<&str> = names.filter_map(|name| name.to_str()).collect();
            let is_package = names.first() == Some(&"__init__.py");
            let inner = &names[..names.len().saturating_sub(usize::from(!is_package)).max(names.len().min(1))];
            own.modules.extend(inner.iter().flat_map(|name| [*name, name.split('.').next().unwrap_or(name)]));
        }
        files.iter().for_each(|file| own.add(file, naming));
        own
    }

    fn add(&mut self, file: &File<'a>, naming: &Naming) {
        for (&(scope, name), bindings) in &file.bindings {
            let has = |wanted: fn(&Meaning<'_>) -> bool| bindings.iter().any(|binding| wanted(&binding.meaning));
            if file.scopes[scope].is_class {
                self.members.insert(name);
                self.methods
                    .extend(has(|meaning| matches!(meaning, Meaning::Item | Meaning::Prototype)).then_some(name));
            } else if has(|meaning| matches!(meaning, Meaning::Item)) {
                self.items.extend((!file.scopes[scope].is_function).then_some(name));
            } else if scope == 0 && has(|meaning| matches!(meaning, Meaning::Variable { .. })) {
                self.globals.insert(name);
            }
        }
        for (place, token) in file.tokens.iter().enumerate() {
            let beside = |offset| file.beside(place, offset);
            if token.role == Role::Declaration && ["mod", "namespace", "enum"].contains(&beside(-1)) {
                self.modules.insert(token.text);
            } else if token.role == Role::Reference {
                self.mentioned.insert(token.text);
            } else if let (Role::Declaration, Some(arity), true) = (token.role, &token.arity, naming.has_overloads) {
                self.arities.entry(token.text).or_default().insert(arity.clone());
            }
            // As in `self.size = 0`, or `Stack.prototype.push = function`.
            if beside(-1) == "." && beside(1) == "=" {
                let is_function = ["function", "async", "lambda"].contains(&beside(2)) || beside(3) == "=>";
                let is_arrow = || file.tokens.get(place + 2).is_some_and(|next| next.parent == "formal_parameters");
                self.members.insert(token.text);
                self.methods.extend((is_function || is_arrow() || beside(-2) == "prototype").then_some(token.text));
            }
        }
    }

    /// Whether a call has as many arguments as some function of the author's with that name takes.
    pub fn fits(&self, call: &Token<'_>) -> bool {
        let (Some(given), Some(declared)) = (&call.arity, self.arities.get(call.text)) else { return true };
        declared.iter().any(|taken| taken.start() <= given.end() && given.start() <= taken.end())
    }

    pub fn defines(&self, name: &str) -> bool {
        self.items.contains(name) || self.globals.contains(name) || self.members.contains(name)
    }

    /// Whether an import leads into the author's own code.
    pub fn holds(&self, path: &[&str]) -> bool {
        let Some(root) = path.first().filter(|root| !STANDARD_ROOTS.contains(root)) else { return false };
        let is_own_type = |name: &&str| self.modules.contains(name) && self.items.contains(name);
        OWN_ROOTS.contains(root)
            || self.modules.contains(root.rsplit('/').next().unwrap_or(root))
            || path.iter().any(is_own_type)
    }
}
