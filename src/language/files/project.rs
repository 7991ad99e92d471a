//! Tells a folder that is one project from a folder of independent solutions.
//!
//! Two files are rivals if both have what the problem calls, such as a `main`. A folder with no rivals is one project.
//! So is one whose rivals share sources under a build file. Its leader, such as `main.c`, is then its only submission.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use heck::ToSnakeCase;

use super::data::mention;
use super::names::{file_name, folder_of, stem, upwards};
use super::reader::{Place, Reader};
use super::set::{Need, SourceFile};
use super::walk::Walk;
use crate::language::Language;
use crate::language::imports::{MAKEFILES, words};
use crate::text::names::letters;

/// Among more files than this, the one that starts a program of classes is not sought.
const MAX_CLASSES: usize = 100;

/// A folder with more rivals than this holds independent solutions, whatever else is there.
const MAX_PROGRAMS: usize = 10;

/// What is in these is no part of a project's program.
const SCAFFOLDING_FOLDERS: [&str; 5] = ["test", "tests", "benches", "examples", "docs"];
const SCAFFOLDING_FILES: [&str; 4] = ["build.rs", "setup.py", "conftest.py", "module-info.java"];

pub(super) struct Project {
    pub folder: String,
    /// The files that it starts in. Each is a submission. There are several only under a build file.
    pub mains: Vec<String>,
    /// Its other sources and headers in this language, by name.
    pub code: BTreeMap<String, SourceFile>,
    /// Its tests and examples.
    pub scaffolding: Vec<String>,
    /// Files that could be answers, but that serve the main one: as its modules, or as the project's tools.
    pub lesser_programs: Vec<String>,
    /// All of its files.
    pub listing: Vec<String>,
    pub makefile: Option<String>,
    pub has_build_file: bool,
    /// It has a build file or a program called `main`. Otherwise, only the files that the program uses belong to it.
    pub is_evident: bool,
}

/// A folder's sources in one language, by what they are to the problem.
#[derive(Default)]
struct Roles {
    leader: Option<String>,
    /// Answers that cannot be in one program.
    rivals: Vec<String>,
    /// The rivals that declare a verdict.
    declared: Vec<String>,
    /// Everything else.
    shared: BTreeMap<String, SourceFile>,
    /// Those of the shared files that could be answers, had the leader not used them.
    used_programs: Vec<String>,
}

#[derive(Clone)]
pub(super) enum Survey {
    One(Rc<Project>),
    /// It has a Makefile, and yet several programs that stand alone.
    Rivals,
    /// The file is a module of a project that starts elsewhere, and could answer nothing by itself.
    Module,
    NoProject,
}

/// What has been found of folders, by folder, language and problem, since many files may ask about the same one.
#[derive(Default)]
pub struct Surveys {
    folders: RefCell<HashMap<Key, Survey>>,
    pub(super) helpers: RefCell<HashMap<Key, Rc<Helpers>>>,
}

type Key = [String; 3];

/// Sources that are no answers, by name.
pub(super) type Helpers = BTreeMap<String, SourceFile>;

/// Such as `test_stack.py` or `StackTest.java`.
pub fn is_named_as_test(name: &str) -> bool {
    stem(name).to_snake_case().split('_').any(|word| ["test", "tests", "tester"].contains(&word))
}

fn is_called_main(name: &str) -> bool {
    stem(name).trim_matches('_').eq_ignore_ascii_case("main")
}

impl Project {
    fn has_module(&self, name: &String) -> bool {
        self.code.contains_key(name) && !self.lesser_programs.contains(name) && self.is_evident
    }
}

impl Reader<'_> {
    /// The project that starts in the file at `place`: the lowest with a build file, or else the largest.
    pub(super) fn survey_around(&self, place: &Place, language: &Language) -> Survey {
        let mut found = Survey::NoProject;
        let Some(highest) = self.highest_folder(place, language) else { return found };
        for folder in upwards(folder_of(&place.name), highest) {
            let mut known = self.surveys.folders.borrow_mut();
            let key = [folder, &language.id, self.problem].map(String::from);
            match known.entry(key).or_insert_with(|| self.survey(folder, language)).clone() {
                Survey::One(project) if project.has_module(&place.name) => return Survey::Module,
                Survey::One(project) if !project.mains.contains(&place.name) => return Survey::NoProject,
                Survey::One(project) if project.has_build_file => return Survey::One(project),
                one @ Survey::One(_) => found = one,
                Survey::Rivals if matches!(found, Survey::NoProject) => found = Survey::Rivals,
                Survey::Rivals | Survey::Module | Survey::NoProject => {}
            }
        }
        found
    }

    /// The highest folder that could be the project of the file at `place`.
    fn highest_folder<'p>(&self, place: &'p Place, language: &Language) -> Option<&'p str> {
        // Unless the file is called `main`, only a problem's folder says that its neighbours have the same task.
        if place.problem_folder.is_some() || !is_called_main(&place.name) || self.signature.is_some() {
            return place.problem_folder.as_deref();
        }
        let folder = folder_of(&place.name);
        let above = || upwards(folder, &place.repository);
        let has_build_file =
            |folder: &&str| language.build_files().iter().any(|file| self.file(&format!("{folder}{file}")).is_some());
        let above_sources = || above().skip_while(|folder| !Path::new(folder).ends_with("src")).nth(1);
        above().find(has_build_file).or_else(above_sources).or(Some(folder))
    }

    fn survey(&self, folder: &str, language: &Language) -> Survey {
        let Some(listing) = self.tree.list(folder) else { return Survey::NoProject };
        let has = |file: &&str| listing.binary_search(&format!("{folder}{file}")).is_ok();
        let makefile = MAKEFILES.into_iter().find(has).filter(|_| language.has_headers());
        let has_build_file = language.build_files().iter().any(has);
        let code: Vec<&String> = listing.iter().filter(|name| language.is_code(name.as_ref())).collect();
        let is_scaffolding = |name: &String| self.is_scaffolding(&name[folder.len()..]);
        let proper: Vec<&String> = code.iter().copied().filter(|name| !is_scaffolding(name)).collect();
        let has_data = || {
            let text = self.code(proper[0]).map(|file| file.text()).unwrap_or_default();
            listing.iter().any(|name| name != proper[0] && mention(&text, &name[folder.len()..]).is_some())
        };
        if proper.is_empty() || code.len() < 2 && makefile.is_none() && !has_build_file && !has_data() {
            return Survey::NoProject;
        }

        let most = if has_build_file { MAX_PROGRAMS } else { 1 };
        let roles_of = |names: &[&String]| self.roles(names, most, folder, &listing, language);
        let mut roles = roles_of(&proper);
        // The only program may be called a test, as in `test/driver.cpp`.
        if roles.rivals.is_empty() && proper.len() < code.len() {
            roles = roles_of(&code);
        }
        let Roles { leader, rivals: mut mains, declared, shared, used_programs: mut lesser_programs } = roles;
        let shares_sources = shared.keys().any(|name| language.is_linked(name));
        if mains.is_empty() || mains.len() > if shares_sources { most } else { 1 } {
            return if makefile.is_some() && !mains.is_empty() { Survey::Rivals } else { Survey::NoProject };
        }
        if let Some(leader) = leader {
            lesser_programs.extend(mains.extract_if(.., |name| *name != leader && !declared.contains(name)));
        }
        let is_left_out = |name: &&String| is_scaffolding(name) && !mains.contains(name) && !shared.contains_key(*name);
        Survey::One(Rc::new(Project {
            folder: folder.to_owned(),
            scaffolding: listing.iter().filter(is_left_out).cloned().collect(),
            is_evident: has_build_file || is_called_main(&mains[0]),
            mains,
            code: shared,
            lesser_programs,
            makefile: makefile.map(String::from),
            has_build_file,
            listing,
        }))
    }

    /// It stops at more than `most` rivals, so a folder of many solutions costs only its first few.
    fn roles(&self, names: &[&String], most: usize, folder: &str, listing: &[String], language: &Language) -> Roles {
        let leader = self.leader(names, language);
        let used = leader.map(|leader| self.used_by(leader, folder, listing, language)).unwrap_or_default();
        let (mut roles, mut offered) = (Roles { leader: leader.cloned(), ..Roles::default() }, BTreeSet::new());
        for name in leader.into_iter().chain(names.iter().copied().filter(|name| Some(*name) != leader)) {
            let Some(file) = self.code(name) else { continue };
            let text = file.text();
            let points = self.own_entry_points(name, &text, language);
            let is_declared = !points.is_empty() && (self.stands_alone)(&text);
            // Under a teacher's driver, several files may each supply some of what it calls.
            let clashes = !points.is_empty() && (roles.rivals.is_empty() || !offered.is_disjoint(&points));
            if is_declared || clashes && (Some(name) == leader || !used.contains(name)) {
                roles.rivals.push(name.clone());
                roles.declared.extend(is_declared.then(|| name.clone()));
            } else {
                roles.used_programs.extend(clashes.then(|| name.clone()));
                roles.shared.insert(name.clone(), file);
            }
            offered.extend(points);
            if roles.rivals.len() > most {
                break;
            }
        }
        roles
    }

    /// A header offers nothing, and nor does a file that the teacher's takes the place of.
    fn own_entry_points(&self, name: &str, text: &str, language: &Language) -> BTreeSet<String> {
        let is_own = language.is_linked(name) && self.overlay.replacement(name, text, Some(language)).is_none();
        if is_own { self.entry_points(name, text, language) } else { BTreeSet::new() }
    }

    /// By its name in the project's folder.
    fn is_scaffolding(&self, name: &str) -> bool {
        SCAFFOLDING_FILES.contains(&file_name(name))
            || folder_of(name).split('/').any(|folder| SCAFFOLDING_FOLDERS.contains(&folder))
            || is_named_as_test(name) && !is_named_as_test(self.problem)
    }

    /// The one program that is named as a project's start, or else whose class no other file names.
    fn leader<'n>(&self, code: &[&'n String], language: &Language) -> Option<&'n String> {
        let is_answer = |name: &&String| {
            self.code(name).is_some_and(|file| !self.own_entry_points(name, &file.text(), language).is_empty())
        };
        let called = |wanted: &str| -> Vec<&'n String> {
            let is_so = |name: &&String| stem(name) == wanted || letters(stem(name)) == wanted;
            code.iter().copied().filter(is_so).filter(is_answer).take(2).collect()
        };
        let names = ["__main__", "main", &letters(self.problem), "index", "app"];
        let by_name = names.into_iter().map(called).find(|found| !found.is_empty());
        let by_use = || self.unused_classes(code, language).into_iter().filter(is_answer).take(2).collect();
        let [only] = by_name.unwrap_or_else(by_use)[..] else { return None };
        Some(only)
    }

    fn unused_classes<'n>(&self, code: &[&'n String], language: &Language) -> Vec<&'n String> {
        let code = code.iter().filter(|_| language.sees_neighbours() && code.len() <= MAX_CLASSES);
        let texts: Vec<(&String, String)> = code.filter_map(|name| Some((*name, self.code(name)?.text()))).collect();
        let named: HashSet<&str> =
            texts.iter().flat_map(|(name, text)| words(text).filter(|word| *word != stem(name))).collect();
        let unused = texts.iter().filter(|(name, text)| !named.contains(stem(name)) && language.is_program(text));
        unused.map(|(name, _)| *name).collect()
    }

    /// The files that the leader imports, or that are in its Python packages. A `main` in one is only its own test.
    fn used_by(&self, leader: &str, top: &str, listing: &[String], language: &Language) -> BTreeSet<String> {
        let start = folder_of(leader);
        let mut walk = Walk::new(self.tree, language, start);
        walk.search_in(upwards(start, top));
        walk.files.extend(self.code(leader).map(|file| (leader.to_owned(), file)));
        walk.follow([leader.to_owned()], Need::Always, false);
        // An `__init__.py` does not make one program of the files beside the leader, since editors put it anywhere.
        let is_packaged = |name: &&String| match folder_of(name) {
            folder if folder.starts_with(start) && stem(leader) == "__main__" => true,
            folder => folder != start && listing.binary_search(&format!("{folder}__init__.py")).is_ok(),
        };
        walk.files.into_keys().chain(listing.iter().filter(is_packaged).cloned()).collect()
    }
}
