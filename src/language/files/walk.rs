//! Follows a program's imports through a tree, so that its build gets those files and no others.

use std::collections::{BTreeMap, HashSet, VecDeque};

use bytesize::ByteSize;

use super::names::{common_folder, file_name, folder_of, highest, relative, resolve, upwards};
use super::set::{FileSet, Need, Payload, SourceFile};
use super::tree::{FileTree, Lookup};
use crate::language::Language;
use crate::language::imports::{Import, Origin};
use crate::language::source::read_text;

/// For what a program imports, beside its own project.
pub const MAX_MODULES: usize = 1000;
pub const MAX_MODULES_SIZE: ByteSize = ByteSize::mib(16);

pub struct Walk<'a> {
    tree: &'a dyn FileTree,
    language: &'a Language,
    /// The folder that the program starts in.
    start: String,
    /// Where an import is looked for that is not beside the file which asks for it, in order. The first is `start`.
    roots: Vec<String>,
    /// The highest folder that an import has passed through.
    top: String,
    /// By their names in the tree. A file that is here is not looked for there.
    pub files: BTreeMap<String, SourceFile>,
    search: Vec<String>,
    hidden: BTreeMap<String, &'static str>,
    /// How many files the imports have brought, and their size.
    brought: (usize, u64),
}

impl<'a> Walk<'a> {
    pub fn new(tree: &'a dyn FileTree, language: &'a Language, start: &str) -> Self {
        let (start, top, roots) = (start.to_owned(), start.to_owned(), vec![start.to_owned()]);
        let (files, search, hidden) = Default::default();
        Self { tree, language, start, roots, top, files, search, hidden, brought: (0, 0) }
    }

    pub fn search_in(&mut self, folders: impl IntoIterator<Item = impl Into<String>>) {
        for folder in folders.into_iter().map(Into::into) {
            if !self.roots.contains(&folder) {
                self.roots.push(folder);
            }
        }
    }

    /// Adds what the file `from` imports, and what those import. It stops just past the limits, which the build reports.
    ///
    /// With `in_project`, that is for the build of the whole project, and otherwise for every build.
    pub fn follow(&mut self, from: impl IntoIterator<Item = String>, need: Need, in_project: bool) {
        let mut waiting: VecDeque<(String, Need)> = from.into_iter().map(|name| (name, need)).collect();
        let mut seen = HashSet::new();
        while let Some((name, need)) = waiting.pop_front() {
            let Some(file) = self.files.get_mut(&name).filter(|_| seen.insert(name.clone())) else { continue };
            match (in_project, need) {
                (true, Need::Always) => file.in_project = true,
                (true, _) if file.in_project => continue,
                _ => file.need = file.need.max(need),
            }
            for (found, is_spare) in self.imports_of(&name) {
                // Spare files go last, so that one which is also imported by name is not taken for spare.
                match is_spare || need != Need::Always {
                    true => waiting.push_back((found, Need::IfMissed)),
                    false => waiting.push_front((found, Need::Always)),
                }
            }
        }
    }

    /// The files that one of `files` asks for, which are now among them too, and whether each is spare.
    fn imports_of(&mut self, name: &str) -> Vec<(String, bool)> {
        let Some(rules) = self.language.imports() else { return Vec::new() };
        let text = self.files[name].text();
        for hint in rules.search_hints(&text) {
            let folders = upwards(folder_of(name), "").filter_map(|above| resolve(above, &hint));
            self.roots.splice(1..1, folders.map(|folder| folder + "/"));
        }
        let imports = rules.imports(&relative(&self.start, name), &text);
        imports.iter().filter_map(|import| Some((self.locate(name, import)?, import.spare))).collect()
    }

    fn locate(&mut self, asker: &str, import: &Import) -> Option<String> {
        let beside = folder_of(asker).to_owned();
        let (folders, first_searched) = match import.origin {
            Origin::Beside => (vec![beside], 1),
            Origin::BesideOrSearched => ([&[beside], &self.roots[..]].concat(), 1),
            Origin::Searched => (self.roots.clone(), 0),
            Origin::Start => (vec![self.start.clone()], 1),
        };
        let mut reason = None;
        for (index, folder) in folders.iter().enumerate() {
            for place in &import.places {
                let found = match resolve(folder, place) {
                    Some(name) => self.bring(&name, import.spare).map(|()| name),
                    None if place.starts_with('/') => Err(Some("it is named by an absolute path")),
                    None => Err(None),
                };
                match found {
                    Ok(name) => {
                        self.top = common_folder(&self.top, highest(folder, place)).to_owned();
                        if index >= first_searched {
                            self.insist_on(folder);
                        }
                        self.files.entry(name.clone()).and_modify(|file| file.is_named |= !import.spare);
                        return Some(name);
                    }
                    Err(hidden) => reason = reason.or(hidden.map(|hidden| (place, hidden))),
                }
            }
        }
        let reason = reason.filter(|_| !import.spare);
        self.hidden.extend(reason.map(|(place, reason)| (place.trim_start_matches("./").to_owned(), reason)));
        None
    }

    /// Puts a file among `files`, or gives the reason if it is hidden.
    fn bring(&mut self, name: &str, is_spare: bool) -> Result<(), Option<&'static str>> {
        if self.files.contains_key(name) {
            return Ok(());
        }
        if self.brought.0 > MAX_MODULES || self.brought.1 > MAX_MODULES_SIZE.as_u64() {
            return Err(None);
        }
        // Headers such as `atcoder/all` have no extension.
        let is_bare = self.language.has_headers() && !file_name(name).contains('.');
        let file = match self.tree.find(name) {
            Lookup::Found(..) if !is_bare && !self.language.is_code(name.as_ref()) => {
                return Err(Some("it is no source file or header"));
            }
            Lookup::Found(path, payload) => load(path, payload).ok_or(None)?,
            Lookup::Hidden(reason) => return Err(Some(reason)),
            Lookup::Absent => return Err(None),
        };
        let text = file.text();
        // Nor have executables, one of which may well be called `queue`.
        if is_bare && text.contains('\0')
            || is_spare && self.language.imports().is_some_and(|rules| !rules.can_be_module(&text))
        {
            return Err(None);
        }
        self.brought = (self.brought.0 + 1, self.brought.1 + text.len() as u64);
        self.files.insert(name.to_owned(), file);
        Ok(())
    }

    /// Has the program search a folder, though no import was found there.
    pub fn insist_on(&mut self, folder: &str) {
        if !self.search.iter().any(|known| known == folder) {
            self.search.push(folder.to_owned());
        }
    }

    /// Completes a set that has its `own`, `main` and `home`. Of its `libraries`, those stay that are used.
    pub fn finish(mut self, mut set: FileSet) -> FileSet {
        set.is_own_named = self.files.remove(&set.own).is_some_and(|own| own.is_named);
        set.libraries.retain(|folder| self.search.contains(folder));
        // The compiler must search in the order in which we did.
        self.search.sort_by_key(|folder| self.roots.iter().position(|root| root == folder));
        set.hidden.extend(self.hidden);
        FileSet { others: self.files, search: self.search, ..set }.rebased(&self.top)
    }
}

/// A file of code, in memory. Of one past the size limit, there is just enough to show that.
pub fn load(path: std::path::PathBuf, payload: Payload) -> Option<SourceFile> {
    let payload = match payload {
        Payload::Disk(real) => Payload::of_text(&read_text(&real).ok()?),
        in_memory => in_memory,
    };
    Some(SourceFile::new(path, payload))
}
