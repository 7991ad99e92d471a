//! Puts the rest of a program's files in the build that its language laid out for the main one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::names::{file_name, folder_of, relative, shown_from};
use super::set::{FileSet, Need, Payload, SourceFile};
use super::walk::{MAX_MODULES, MAX_MODULES_SIZE};
use crate::description::signature::Signature;
use crate::language::adapter::{Bundle, Unfit};
use crate::language::imports::{Layout, Linking, Module};
use crate::language::source::{MAX_SOURCE_SIZE, Source};

/// Which of a set's files go into one build.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// The whole project, and not only what the main file imports.
    pub whole: bool,
    /// The spare files that the compiler has asked for.
    pub missed: &'a BTreeSet<String>,
}

impl Source {
    /// Whether the build of its whole project has more files than its imports bring.
    pub fn is_more_than_its_imports(&self) -> bool {
        self.files.others.values().any(|file| file.in_project && file.need != Need::Always)
    }

    /// The teacher's driver, if that starts the program and never reaches the author's file.
    pub fn idle_driver(&self) -> Option<&Path> {
        let is_idle = self.files.is_driven && !self.files.is_own_named && self.language.linking() != Linking::Together;
        Some(&self.files.others.get(&self.files.main).filter(|_| is_idle)?.path)
    }

    pub fn bundle(&self, signature: Option<&Signature>, selection: Selection<'_>) -> Result<Bundle, Unfit> {
        let (set, language) = (&*self.files, &*self.language);
        let own = self.own_file();
        let is_selected = |(name, file): &(&String, &SourceFile)| {
            file.need == Need::Always || selection.whole && file.in_project || selection.missed.contains(*name)
        };
        let mut files: Vec<(&String, &SourceFile)> = set.others.iter().filter(is_selected).collect();
        check_limits(&files, set.packaged)?;
        files.push((&set.own, &own));
        let (_, main) =
            files.remove(files.iter().position(|(name, _)| **name == set.main).expect("a set has its main file"));
        let (start, main_text) = (folder_of(&set.main), self.main_text());
        let mut bundle = Bundle { folder: start.into(), ..language.bundle(&main_text, signature)? };

        let is_taken = |name: &str| files.iter().any(|(other, _)| relative(start, other) == name);
        while signature.is_none() && is_taken(&bundle.user_file) {
            bundle.rename_user_file(&format!("_{}", bundle.user_file));
        }
        // In a script, another file may import the main one.
        files.extend((main.is_named && language.linking() == Linking::Script).then_some((&set.main, main)));
        let mut modules = Vec::new();
        for (name, file) in files {
            let path = relative(start, name);
            let is_imported = file.need == Need::Always || set.packaged;
            if let Some((_, ours)) = bundle.files.iter().find(|(taken, _)| *taken == path) {
                if !is_imported || *name == set.main || *ours == file.text() {
                    continue;
                }
                let verb = if set.packaged { "has" } else { "imports" };
                return Err(Unfit(format!("it {verb} {path}, a name that the judge uses in builds; rename that file")));
            }
            if language.is_code(name.as_ref()) || file.is_named {
                let text = file.text();
                bundle.files.push((path.clone(), text.clone()));
                modules.push(Module { path, text, is_named: file.is_named, is_imported });
            } else {
                bundle.verbatim.push((path, file.payload.clone()));
            }
        }
        let from_start = |folders: &[String]| folders.iter().map(|folder| relative(start, folder)).collect();
        let layout = Layout {
            main: file_name(&set.main),
            main_text: signature.is_none().then_some(&main_text),
            modules,
            home: relative(start, &set.home),
            search: from_start(&set.search),
            libraries: from_start(&set.libraries),
            package: set.package.as_deref(),
            entry: set.entry.as_deref(),
        };
        if let Some(rules) = language.imports() {
            rules.complete(&mut bundle, &layout, language);
        }
        Ok(bundle)
    }

    /// All of its files under their own names, for a build that starts in the program's folder, such as `make`.
    pub fn bundle_as_it_is(&self) -> Bundle {
        let (set, own) = (&self.files, self.own_file());
        let mut bundle = Bundle { folder: set.home.clone(), ..Bundle::default() };
        for (name, file) in set.others.iter().chain([(&set.own, &own)]) {
            let is_text = self.language.is_code(name.as_ref()) || file.is_named;
            match relative(&set.home, name) {
                path if is_text => bundle.files.push((path, file.text())),
                path => bundle.verbatim.push((path, file.payload.clone())),
            }
        }
        bundle
    }

    /// Each file's name in the set, with the path by which the user knows it.
    pub fn paths(&self) -> impl Iterator<Item = (&String, PathBuf)> {
        let others = self.files.others.iter().map(|(name, file)| (name, file.path.clone()));
        [(&self.files.own, self.files.own_path.as_ref().unwrap_or(&self.path).clone())].into_iter().chain(others)
    }

    /// The names of the spare files that a failed build's diagnostics ask for.
    pub fn missed_files(&self, diagnostics: &str) -> Vec<String> {
        let Some(rules) = self.language.imports() else { return Vec::new() };
        let spares = self.files.others.iter().filter(|(_, file)| file.need == Need::IfMissed);
        spares
            .filter(|(name, file)| rules.is_missed(name, &file.text(), diagnostics))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// What the program finds in its working folder: those of its files that are not code.
    pub fn data_files(&self) -> impl Iterator<Item = (String, Payload)> {
        let is_data = |(name, file): &(&String, &SourceFile)| {
            file.in_project && !file.is_named && !self.language.is_code(name.as_ref())
        };
        let data = self.files.others.iter().filter(is_data);
        data.filter_map(|(name, file)| {
            // The teacher's code knows its data by the names that they have in the overlay.
            let is_overlaid = file.is_given && !self.files.packaged;
            let name = if is_overlaid { file.path.to_str()? } else { name.strip_prefix(&self.files.home)? };
            Some((name.to_owned(), file.payload.clone()))
        })
    }

    /// Its set, with its own file among the `others`.
    pub fn all_files(&self) -> FileSet {
        let mut set = FileSet::clone(&self.files);
        set.others.insert(set.own.clone(), self.own_file());
        set
    }

    /// The text of the file that the program starts in.
    pub fn main_text(&self) -> String {
        self.files.others.get(&self.files.main).map_or_else(|| self.text.clone(), SourceFile::text)
    }

    /// The folder that its files' names are from, as the user knows it.
    pub fn top(&self) -> PathBuf {
        shown_from(&self.path, &relative(folder_of(&self.files.own), ""))
    }

    fn own_file(&self) -> SourceFile {
        let file =
            SourceFile::new(self.files.own_path.as_ref().unwrap_or(&self.path).clone(), Payload::of_text(&self.text));
        SourceFile { need: Need::Always, in_project: true, is_named: self.files.is_own_named, ..file }
    }
}

impl Bundle {
    pub(in crate::language) fn rename_user_file(&mut self, name: &str) {
        let old = std::mem::replace(&mut self.user_file, name.into());
        let names = self.files.iter_mut().map(|(name, _)| name).chain(&mut self.sources).chain([&mut self.entry]);
        names.filter(|known| **known == old).for_each(|known| *known = name.into());
    }
}

/// A package's own files have limits of their own.
fn check_limits(files: &[(&String, &SourceFile)], is_packaged: bool) -> Result<(), Unfit> {
    let (mut count, mut total) = (0, 0);
    for (name, file) in files.iter().filter(|(_, file)| !(is_packaged && file.in_project)) {
        let Payload::Memory(bytes) = &file.payload else { continue };
        (count, total) = (count + 1, total + bytes.len() as u64);
        let excess = if file.is_named && bytes.len() as u64 > MAX_SOURCE_SIZE.as_u64() {
            format!("{name}, which is larger than {MAX_SOURCE_SIZE}, the limit for a source file")
        } else if count > MAX_MODULES {
            format!("more than {MAX_MODULES} files, which is the limit")
        } else if total > MAX_MODULES_SIZE.as_u64() {
            format!("more than {MAX_MODULES_SIZE} of source, which is the limit")
        } else {
            continue;
        };
        return Err(Unfit(format!("it imports {excess}")));
    }
    Ok(())
}
