//! Finds all the files that a source is built with: its project, its imports and the teacher's overlay.
//!
//! Every command reads submissions through here, so the same files make the same program wherever they came from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::driver::{can_be_driven, name_asked_for};
use super::entry_points::entry_points;
use super::names::{folder_of, resolve, upwards};
use super::overlay::{Overlaid, Overlay};
use super::project::{Project, Survey, Surveys};
use super::set::{FileSet, Need, Payload, SourceFile};
use super::tree::{FileTree, Lookup};
use super::walk::{Walk, load};
use crate::description::signature::Signature;
use crate::language::unit_tests::SuiteLayout;
use crate::language::{Language, Source};

/// Reads the answers to one problem from one tree.
pub struct Reader<'a> {
    pub tree: &'a dyn FileTree,
    /// The problem's id.
    pub problem: &'a str,
    pub signature: Option<&'a Signature>,
    pub overlay: &'a Overlay,
    /// What a suite of unit tests expects, if one judges the problem.
    pub layout: Option<&'a SuiteLayout>,
    /// Whether a text says that it is a submission, and so is no part of another.
    pub stands_alone: fn(&str) -> bool,
    pub surveys: &'a Surveys,
}

/// Where a source is in its tree.
pub struct Place {
    pub name: String,
    /// The highest folder that holds nothing but answers to the problem, if one is known.
    pub problem_folder: Option<String>,
    /// The top of the author's files. Each folder from the source's up to here is searched for imports.
    pub repository: String,
    /// More folders to search, from the language's flags.
    pub libraries: Vec<String>,
    /// It is one of the problem's own solutions, which may be a whole program though others get a driver.
    pub is_trusted: bool,
    /// If it is in a Cargo package, that comes along whole.
    pub has_packages: bool,
}

impl Reader<'_> {
    /// Gives a source, which has only its text, the rest of its files.
    pub fn read(&self, source: Source, place: &Place) -> Source {
        if source.is_too_large() {
            return source;
        } else if let Some(layout) = self.layout {
            return self.read_for_suite(source, place, layout);
        }
        let language = &*source.language;
        let survey = self.survey_around(place, language);
        // Following each module's imports would read a project once for each of its files.
        if matches!(survey, Survey::Module) && self.package_around(place, language).is_none() {
            return source;
        }
        let project = if let Survey::One(project) = &survey { Some(&**project) } else { None };
        let mut files = self.gather(&source, place, project, &place.name);
        if let Some(name) = name_asked_for(&source, &files, self.problem) {
            let name = resolve(folder_of(&place.name), &name).unwrap_or(name);
            files = self.gather(&source, place, project, &name);
        }
        if matches!(survey, Survey::Rivals) {
            files.note = Some("judged alone, without the Makefile, since its folder holds other programs".into());
        }
        let in_package = self.package_around(place, language).is_some();
        Source { files: Arc::new(files), in_package, ..source }
    }

    pub(super) fn entry_points(&self, name: &str, text: &str, language: &Language) -> BTreeSet<String> {
        entry_points(name, text, language, self.signature, self.overlay)
    }

    pub(super) fn driver(&self, language: &Language) -> Option<(&String, &String)> {
        self.overlay.driver(language).filter(|_| self.signature.is_none())
    }

    pub(super) fn file(&self, name: &str) -> Option<SourceFile> {
        if let Lookup::Found(path, payload) = self.tree.find(name) {
            Some(SourceFile::new(path, payload))
        } else {
            None
        }
    }

    /// The same, in memory.
    pub(super) fn code(&self, name: &str) -> Option<SourceFile> {
        self.file(name).and_then(|file| load(file.path, file.payload))
    }

    /// The set of files, in which the source's own has the name `own`.
    fn gather(&self, source: &Source, place: &Place, project: Option<&Project>, own: &str) -> FileSet {
        let language = &*source.language;
        let driver = self.driver(language).filter(|_| !place.is_trusted || can_be_driven(source, own, self.overlay));
        // A whole program among the problem's own needs neither the driver nor the Makefile that builds that.
        let given_makefile =
            self.overlay.makefile(language).filter(|_| self.signature.is_none() && driver == self.driver(language));
        let own_makefile = project.and_then(|project| project.makefile.clone()).filter(|_| self.signature.is_none());

        // Cargo and make choose their own files, so they get the whole folder.
        let made = project.filter(|_| given_makefile.is_some() || own_makefile.is_some());
        let folder = self.package_around(place, language).or_else(|| Some(made?.listing.clone()));
        let mut files = self.load_all(project, folder.iter().flatten(), language);
        files.remove(&place.name);
        files.insert(own.to_owned(), SourceFile::new(source.path.clone(), Payload::of_text(&source.text)));

        let home = project.map_or(folder_of(own), |project| &project.folder);
        let given = self.overlay.lay(&mut files, own, home, language);
        let mut set = FileSet {
            own: own.into(),
            main: driver.map_or(own, |(name, _)| &given[name]).to_owned(),
            is_driven: driver.is_some(),
            home: home.into(),
            libraries: place.libraries.clone(),
            // A student's own Makefile would go round the teacher's driver.
            makefile: own_makefile.filter(|_| driver.is_none()),
            ..FileSet::default()
        };

        let tree = Overlaid { tree: self.tree, overlay: self.overlay, language };
        let mut walk = Walk::new(&tree, language, folder_of(&set.main));
        walk.files = files;
        walk.search_in(search_order(own, place, project));
        walk.follow([set.main.clone(), own.to_owned()], Need::Always, false);
        set.package = self.enter_package(&mut walk, &set.main, language);
        self.offer_helpers(&mut walk, given.values(), project, place, language);
        if let Some(project) = project {
            self.take_whole(project, &mut walk, &mut set, language);
            project.describe(&walk.files, &mut set, source, place);
        }
        if let Some(name) = given_makefile {
            (set.home, set.makefile) = (folder_of(&given[name]).into(), Some(name.clone()));
        } else if folder.is_none() {
            walk.files.retain(|_, file| file.in_project || file.need != Need::Never);
        }
        walk.finish(set)
    }

    /// A project's code, and the files of these names. Those that are not code stay on disk.
    pub(super) fn load_all<'n>(
        &self,
        project: Option<&Project>,
        names: impl Iterator<Item = &'n String>,
        language: &Language,
    ) -> BTreeMap<String, SourceFile> {
        let mut files = project.map(|project| project.code.clone()).unwrap_or_default();
        for name in names {
            if !files.contains_key(name) {
                let file = if language.is_code(name.as_ref()) { self.code(name) } else { self.file(name) };
                files.extend(file.map(|file| (name.clone(), file)));
            }
        }
        files
    }

    /// If the main file must run as a part of a package, as in Python, makes that importable and gives its dotted name.
    fn enter_package(&self, walk: &mut Walk<'_>, main: &str, language: &Language) -> Option<String> {
        let exists = |name: &str| self.file(name).is_some();
        let top = language.imports()?.package_of(main, &walk.files[main].text(), &exists)?;
        let above = folder_of(top.trim_end_matches('/'));
        walk.insist_on(above);
        Some(folder_of(main)[above.len()..].trim_end_matches('/').replace('/', "."))
    }

    /// All the files of the package that the source is in, if its language has packages, as Rust has Cargo's.
    fn package_around(&self, place: &Place, language: &Language) -> Option<Vec<String>> {
        let manifest = language.manifest().filter(|_| place.has_packages)?;
        let is_package = |folder: &&str| self.file(&format!("{folder}{manifest}")).is_some();
        // The highest is the Cargo workspace, which the others may need.
        self.tree.list(upwards(folder_of(&place.name), &place.repository).filter(is_package).last()?)
    }
}

/// Where the imports of the file `own` are looked for: beside it, in its project, in libraries, and then above it.
fn search_order<'a>(own: &'a str, place: &'a Place, project: Option<&'a Project>) -> Vec<&'a str> {
    let mut folders = vec![folder_of(own)];
    if let Some(project) = project {
        let names = [own].into_iter().chain(project.code.keys().map(String::as_str));
        folders.extend(names.flat_map(|name| upwards(folder_of(name), &project.folder)));
    }
    folders.extend(place.libraries.iter().map(String::as_str));
    folders.extend(upwards(folder_of(own), &place.repository));
    folders
}
