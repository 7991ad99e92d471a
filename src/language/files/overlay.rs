//! The teacher's own files, which are laid beside each solution and win where names clash.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::names::{folder_of, stem};
use super::set::{Need, Payload, SourceFile};
use super::tree::{FileTree, Lookup};
use super::walk::load;
use crate::language::imports::MAKEFILES;
use crate::language::{Language, Languages};

/// Each file's content, by its path in the overlay's folder. `author_bytes` gives the bytes of one that is not UTF-8.
pub type OverlayFiles = BTreeMap<String, String>;

/// What is laid over the solutions of one problem.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub files: OverlayFiles,
    /// Where they were read from. A site's worker has only their contents.
    pub folder: Option<PathBuf>,
    /// Those that are code in no language. Programs find them in their working folder.
    data: BTreeSet<String>,
}

impl Overlay {
    pub fn new(files: OverlayFiles, folder: Option<PathBuf>, languages: &Languages) -> Self {
        let is_code = |name: &str| languages.iter().any(|language| language.is_code(name.as_ref()));
        let data = files.keys().filter(|name| !is_code(name) && !MAKEFILES.contains(&name.as_str())).cloned().collect();
        Self { files, folder, data }
    }

    pub fn has_file_called(&self, name: &str) -> bool {
        self.files.keys().any(|given| Path::new(given).ends_with(name))
    }

    pub fn has_data(&self) -> bool {
        !self.data.is_empty()
    }

    /// Whether any of its files reaches the programs in this language.
    pub fn is_for(&self, language: &Language) -> bool {
        self.has_data()
            || self.makefile(language).is_some()
            || self.files.keys().any(|name| language.is_code(name.as_ref()))
    }

    /// The name of the Makefile that builds the solutions in this language, if there is one.
    pub(super) fn makefile(&self, language: &Language) -> Option<&String> {
        let mut found = MAKEFILES.iter().filter_map(|name| self.files.get_key_value(*name));
        found.next().filter(|_| language.has_headers()).map(|(name, _)| name)
    }

    /// The name and text of the program called `main` that starts the solutions in this language, if there is one.
    pub fn driver(&self, language: &Language) -> Option<(&String, &String)> {
        let is_driver = |(name, text): &(&String, &String)| {
            stem(name).eq_ignore_ascii_case("main") && language.is_source(name.as_ref()) && language.is_program(text)
        };
        self.files.iter().filter(is_driver).min_by_key(|(name, _)| name.matches('/').count())
    }

    /// The name of the teacher's file that takes the place of this one of the author's.
    ///
    /// Where files declare their own names, as Java's do with a package, those decide.
    pub fn replacement(&self, name: &str, text: &str, language: Option<&Language>) -> Option<&String> {
        let declared = |name: &str, text: &str| language?.declared_name(name, text);
        let own = self.files.first_key_value().and_then(|_| declared(name, text));
        let replaces = |(given, text): &(&String, &String)| match &own {
            Some(own) => declared(given, text).is_some_and(|theirs| theirs == *own),
            None => Path::new(name).ends_with(given),
        };
        self.files.iter().filter(replaces).map(|(given, _)| given).max_by_key(|given| given.len())
    }

    /// Puts its files among the `files` of a program whose own file is `own`, and gives the name that each has there.
    ///
    /// One goes where the file that it replaces is. The others go beside `own`, or in `home` if they share its layout.
    pub(super) fn lay(
        &self,
        files: &mut BTreeMap<String, SourceFile>,
        own: &str,
        home: &str,
        language: &Language,
    ) -> BTreeMap<&String, String> {
        let mut places = BTreeMap::new();
        files.retain(|name, file| match self.replacement(name, &file.text(), Some(language)).filter(|_| name != own) {
            Some(given) => places.entry(given).or_insert_with(|| name.clone()) == name,
            None => true,
        });
        let within = folder_of(own).strip_prefix(home).and_then(|rest| rest.split_inclusive('/').next());
        let shares_layout = within.is_some_and(|first| self.files.keys().any(|given| given.starts_with(first)));
        let beside = if shares_layout { home } else { folder_of(own) };
        let package = language.declared_name(own, &files[own].text()).unwrap_or_default();
        let packages = folder_of(own).strip_suffix(folder_of(&package)).filter(|top| folder_of(top) == *top);
        for (given, text) in &self.files {
            let place = places.entry(given).or_insert_with(|| {
                let usual = match language.declared_name(given, text) {
                    Some(declared) => format!("{}{declared}", packages.unwrap_or(folder_of(own))),
                    None => format!("{beside}{given}"),
                };
                if files.contains_key(&usual) { format!("{beside}judge_given/{given}") } else { usual }
            });
            let is_data = self.data.contains(given);
            let in_project = is_data || files.get(place).is_some_and(|replaced| replaced.in_project);
            let need = if is_data { Need::Always } else { Need::Never };
            let file = SourceFile::new(PathBuf::from(given), Payload::of_text(text));
            files.insert(place.clone(), SourceFile { need, in_project, is_given: true, ..file });
        }
        places
    }
}

/// The author's tree, without the files that the overlay replaces from another place.
pub(super) struct Overlaid<'a> {
    pub tree: &'a dyn FileTree,
    pub overlay: &'a Overlay,
    pub language: &'a Language,
}

impl FileTree for Overlaid<'_> {
    fn find(&self, name: &str) -> Lookup {
        let found = self.tree.find(name);
        let (Lookup::Found(path, payload), false) = (&found, self.overlay.files.is_empty()) else { return found };
        let is_replaced = |text: String| {
            self.language.declared_name(name, &text).is_some()
                && self.overlay.replacement(name, &text, Some(self.language)).is_some()
        };
        if load(path.clone(), payload.clone()).is_some_and(|file| is_replaced(file.text())) {
            Lookup::Absent
        } else {
            found
        }
    }
}
