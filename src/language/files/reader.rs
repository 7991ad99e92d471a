//! Finds all the files that a source is built with: its project, its imports and the teacher's overlay.
//!
//! Every command reads submissions through here, so the same files make the same program wherever they came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::driver::{can_be_driven, name_asked_for};
use super::entry_points::entry_points;
use super::names::{common_folder, file_name, folder_of, relative, resolve, shown_from, stem, upwards};
use super::overlay::{Overlaid, Overlay};
use super::project::{Project, Survey, Surveys};
use super::set::{FileSet, Need, Payload, SourceFile};
use super::tree::{FileTree, Lookup};
use super::walk::{Walk, load};
use crate::description::signature::Signature;
use crate::language::imports::{Linking, words};
use crate::language::{Language, Source};
use crate::text::files::has_extension;

/// Among more neighbours than this, none is taken for a helper unless it is imported.
const MAX_NEIGHBOURS: usize = 100;

/// Programs open files of such names to try themselves on a sample, if they find one.
const SAMPLE_NAMES: [&str; 8] = ["in", "inp", "input", "out", "output", "sample", "test", "stdin"];

/// Reads the answers to one problem from one tree.
pub struct Reader<'a> {
    pub tree: &'a dyn FileTree,
    /// The problem's id.
    pub problem: &'a str,
    pub signature: Option<&'a Signature>,
    pub overlay: &'a Overlay,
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
        }
        let language = &*source.language;
        let own = SourceFile::new(source.path.clone(), Payload::of_text(&source.text));
        let survey = self.survey_around(place, &own, language);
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

    fn driver(&self, language: &Language) -> Option<(&String, &String)> {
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
        let mut files = project.map(|project| project.code.clone()).unwrap_or_default();
        files.remove(&place.name);
        files.insert(own.to_owned(), SourceFile::new(source.path.clone(), Payload::of_text(&source.text)));
        let home = project.map_or(folder_of(own), |project| &project.folder);
        let driver = self.driver(language).filter(|_| !place.is_trusted || can_be_driven(source, own, self.overlay));
        // A whole program among the problem's own needs neither the driver nor the Makefile that builds that.
        let given_makefile =
            self.overlay.makefile(language).filter(|_| self.signature.is_none() && driver == self.driver(language));
        let package = self.package_around(place, language);
        let is_made = project
            .filter(|project| given_makefile.is_some() || project.makefile.is_some() && self.signature.is_none());
        let material = package.as_ref().or(is_made.map(|project| &project.listing));
        let missing = material.into_iter().flatten().filter(|name| **name != place.name && !files.contains_key(*name));
        let read = |name: &String| if language.is_code(name.as_ref()) { self.code(name) } else { self.file(name) };
        files.extend(missing.filter_map(|name| Some((name.clone(), read(name)?))).collect::<Vec<_>>());

        let given = self.overlay.lay(&mut files, own, home, language);
        let main = driver.map_or(own, |(name, _)| &given[name]).to_owned();

        let tree = Overlaid { tree: self.tree, overlay: self.overlay, language };
        let mut walk = Walk::new(&tree, language, folder_of(&main));
        walk.search_in([folder_of(own)]);
        walk.search_in(
            project.iter().flat_map(|project| project.code.keys()).flat_map(|name| upwards(folder_of(name), home)),
        );
        walk.search_in(&place.libraries);
        walk.search_in(upwards(folder_of(own), &place.repository));
        walk.files = files;
        walk.follow([main.clone(), own.to_owned()], Need::Always, false);
        let exists = |name: &str| self.file(name).is_some();
        let top_package =
            language.imports().and_then(|rules| rules.package_of(&main, &walk.files[&main].text(), &exists));
        let above_package = top_package.map(|top| folder_of(top.trim_end_matches('/')));
        above_package.inspect(|above| walk.insist_on(above));
        let dotted = above_package.map(|above| folder_of(&main)[above.len()..].trim_end_matches('/').replace('/', "."));
        if language.linking() == Linking::Together {
            let neighbours = project.is_none().then(|| self.helpers_beside(place, language)).flatten();
            let is_helper = |name: &&String| {
                language.is_linked(name)
                    && !(self.signature.is_none() && language.is_program(&walk.files[*name].text()))
            };
            let helpers: Vec<String> = given.values().filter(is_helper).cloned().collect();
            walk.follow(helpers, Need::IfMissed, false);
            link_helpers(&mut walk, project.map(|project| &project.code).or(neighbours.as_deref()), language);
        }

        let mut set = FileSet {
            own: own.into(),
            main,
            is_driven: driver.is_some(),
            home: home.into(),
            package: dotted,
            libraries: place.libraries.clone(),
            ..FileSet::default()
        };
        if let Some(project) = project {
            self.take_whole(project, &mut walk, &mut set, language);
            // A student's own Makefile would go round the teacher's driver.
            set.makefile = is_made.and_then(|project| project.makefile.clone()).filter(|_| driver.is_none());
            describe(project, &walk.files, &mut set, source, place);
        }
        if let Some(name) = given_makefile {
            (set.home, set.makefile) = (folder_of(&given[name]).into(), Some(name.clone()));
        }
        let is_whole = material.is_some() || given_makefile.is_some();
        let is_kept = |file: &SourceFile| is_whole || file.in_project || file.need != Need::Never;
        walk.files.retain(|_, file| is_kept(file));
        walk.finish(set)
    }

    /// All the files of the package that the source is in, if its language has packages, as Rust has Cargo's.
    fn package_around(&self, place: &Place, language: &Language) -> Option<Vec<String>> {
        let manifest = language.manifest().filter(|_| place.has_packages)?;
        let is_package = |folder: &&str| self.file(&format!("{folder}{manifest}")).is_some();
        // The highest is the Cargo workspace, which the others may need.
        self.tree.list(upwards(folder_of(&place.name), &place.repository).filter(is_package).last()?)
    }

    /// The sources beside a program that stands alone, which are no answers themselves.
    fn helpers_beside(&self, place: &Place, language: &Language) -> Option<Rc<BTreeMap<String, SourceFile>>> {
        // A function's neighbours may be the answers to other problems, and nothing in them shows it.
        if self.signature.is_some() {
            return None;
        }
        let folder = folder_of(&place.name);
        let find = || {
            let is_helper = |text: &str| {
                let may_start = words(text).any(|word| word == "main") && language.is_program(text);
                !may_start && (self.driver(language).is_none() || self.entry_points("", text, language).is_empty())
            };
            let mut names = self.tree.beside(folder);
            names.retain(|name| language.is_linked(name));
            let files = names.iter().filter(|_| (2..=MAX_NEIGHBOURS).contains(&names.len()));
            let files = files.filter_map(|name| Some((name.clone(), self.code(name)?)));
            Rc::new(files.filter(|(_, file)| is_helper(&file.text())).collect())
        };
        let key = [folder, &language.id, self.problem].map(String::from);
        Some(self.surveys.helpers.borrow_mut().entry(key).or_insert_with(find).clone())
    }

    /// Marks what goes into the build of the whole project, with the data files that its code names.
    fn take_whole(&self, project: &Project, walk: &mut Walk<'_>, set: &mut FileSet, language: &Language) {
        let least = if language.linking() == Linking::Together { Need::IfMissed } else { Need::Always };
        let belongs = |name: &&String| {
            let can_link = !language.imports().is_some_and(|rules| rules.is_apart(&set.own, name));
            walk.files.get(*name).is_some_and(|file| project.is_evident && can_link || file.need >= least)
        };
        let members: Vec<String> = project.code.keys().filter(belongs).cloned().collect();
        if members.iter().all(|name| *name == project.main) && !project.has_build_file {
            return;
        }
        walk.follow(members.clone(), Need::Always, true);
        let texts: Vec<String> = walk.files.values().filter(|file| file.in_project).map(SourceFile::text).collect();
        let is_data = |name: &&String| {
            let is_sample = SAMPLE_NAMES
                .contains(&stem(name).to_lowercase().trim_end_matches(|sign: char| !sign.is_alphabetic()))
                || has_extension(name, &SAMPLE_NAMES);
            let quoted = ['"', '\''].map(|quote| format!("{}{quote}", file_name(name)));
            !language.is_code(name.as_ref())
                && !is_sample
                && texts.iter().any(|text| quoted.iter().any(|quoted| text.contains(quoted)))
        };
        let data: Vec<&String> = project.listing.iter().filter(is_data).collect();
        for name in &data {
            if let Some(file) = walk.files.get(*name).cloned().or_else(|| self.file(name)) {
                walk.files.insert((*name).clone(), SourceFile { need: Need::Always, in_project: true, ..file });
            }
        }
        // A folder that only wraps the project is no part of it.
        if !project.has_build_file {
            set.home =
                members.iter().chain(data).fold(folder_of(&set.own), |home, name| common_folder(home, name)).into();
        }
    }
}

/// Offers the build each of the `helpers` that defines something which the program uses and does not define.
fn link_helpers(walk: &mut Walk<'_>, helpers: Option<&BTreeMap<String, SourceFile>>, language: &Language) {
    let is_used = |walk: &Walk<'_>, name: &String| walk.files.get(name).is_some_and(|file| file.need != Need::Never);
    let defined_in = |file: &SourceFile| language.definitions(&file.text()).unwrap_or_default();
    let helpers = helpers.into_iter().flatten().filter(|(name, _)| language.is_linked(name) && !is_used(walk, name));
    let mut helpers: Vec<_> = helpers.map(|(name, file)| (name, file, defined_in(file))).collect();
    let (mut counted, mut named, mut defined) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    while !helpers.is_empty() {
        for (_, file) in walk.files.iter().filter(|(name, _)| is_used(walk, name) && counted.insert((*name).clone())) {
            named.extend(words(&file.text()).map(String::from));
            defined.extend(defined_in(file));
        }
        let is_wanted = |offered: &BTreeSet<String>| offered.difference(&defined).any(|name| named.contains(name));
        let Some(index) = helpers.iter().position(|(.., offered)| is_wanted(offered)) else { return };
        let (name, file, _) = helpers.remove(index);
        walk.files.entry(name.clone()).or_insert_with(|| file.clone());
        walk.follow([name.clone()], Need::IfMissed, false);
    }
}

/// Records which files the project accounts for, and says so if its imports alone do not show that.
fn describe(
    project: &Project,
    files: &BTreeMap<String, SourceFile>,
    set: &mut FileSet,
    source: &Source,
    place: &Place,
) {
    let shown = |name: &str| shown_from(&source.path, &relative(folder_of(&place.name), name));
    let members =
        files.iter().filter(|(name, file)| file.in_project && **name != set.own && project.code.contains_key(*name));
    let members: Vec<(&String, &SourceFile)> = members.collect();
    if members.is_empty() && set.makefile.is_none() && (project.scaffolding.is_empty() || !project.has_build_file) {
        return;
    }
    let scaffolding = project.scaffolding.iter().filter(|_| project.is_evident);
    set.parts = members.iter().map(|(name, _)| *name).chain(scaffolding.clone()).map(|name| shown(name)).collect();
    let folder: PathBuf = Path::new(".").join(shown(&set.home)).components().collect();
    let folder = folder.strip_prefix(".").ok().filter(|rest| *rest != "").unwrap_or(&folder).to_owned();
    let is_plain = members.iter().all(|(_, file)| file.need == Need::Always) && scaffolding.count() == 0;
    set.note = match &set.makefile {
        Some(makefile) => Some(format!("{} is one project, with a {makefile}", folder.display())),
        None if is_plain || members.is_empty() => None,
        None => Some(format!("{} is one project, of {} files", folder.display(), members.len() + 1)),
    };
    set.project = Some(folder);
}
