//! Tells a folder that is one project from a folder of independent solutions.
//!
//! Two files are rivals if both have what the problem calls, such as a `main`. A folder with no rivals is one project.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use heck::ToSnakeCase;

use super::names::{file_name, folder_of, stem, upwards};
use super::reader::{Place, Reader};
use super::set::{Need, SourceFile};
use super::walk::Walk;
use crate::language::Language;
use crate::language::imports::{MAKEFILES, words};
use crate::text::names::letters;

/// Among more files than this, the one that starts a program of classes is not sought.
const MAX_CLASSES: usize = 100;

/// What is in these is no part of a project's program.
const SCAFFOLDING_FOLDERS: [&str; 5] = ["test", "tests", "benches", "examples", "docs"];
const SCAFFOLDING_FILES: [&str; 4] = ["build.rs", "setup.py", "conftest.py", "module-info.java"];

pub(super) struct Project {
    pub folder: String,
    /// The file that stands for it.
    pub main: String,
    /// Its sources and headers in this language, by name.
    pub code: BTreeMap<String, SourceFile>,
    /// Its tests, and the programs that only its Makefile runs.
    pub scaffolding: Vec<String>,
    /// All of its files.
    pub listing: Vec<String>,
    pub makefile: Option<String>,
    pub has_build_file: bool,
    /// It has a build file or a program called `main`. Otherwise, only the files that the program uses belong to it.
    pub is_evident: bool,
}

#[derive(Clone)]
pub(super) enum Survey {
    One(Rc<Project>),
    /// It has a Makefile, and yet several programs that stand alone.
    Rivals,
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

impl Reader<'_> {
    /// The project that the file at `place` stands for: the lowest with a build file, or else the largest.
    pub(super) fn survey_around(&self, place: &Place, own: &SourceFile, language: &Language) -> Survey {
        let folder = folder_of(&place.name);
        let has_build_file =
            |folder: &&str| language.build_files().iter().any(|file| self.file(&format!("{folder}{file}")).is_some());
        let last = match &place.problem_folder {
            Some(last) => last,
            // Nothing says that its folder is for this problem alone, unless the file is called `main`.
            None if is_called_main(&place.name) && self.signature.is_none() => {
                let above = || upwards(folder, &place.repository);
                let above_sources = || above().skip_while(|folder| !Path::new(folder).ends_with("src")).nth(1);
                above().find(has_build_file).or_else(above_sources).unwrap_or(folder)
            }
            None => return Survey::NoProject,
        };
        let mut found = Survey::NoProject;
        for folder in upwards(folder, last) {
            let key = [folder, &language.id, self.problem].map(String::from);
            let known = self.surveys.folders.borrow().get(&key).cloned();
            let Some(survey) = known.or_else(|| self.survey(folder, own, language)) else { return found };
            self.surveys.folders.borrow_mut().insert(key, survey.clone());
            match survey {
                Survey::One(project) if project.main != place.name => return Survey::NoProject,
                Survey::One(project) if project.has_build_file => return Survey::One(project),
                Survey::One(_) => found = survey,
                Survey::Rivals if matches!(found, Survey::NoProject) => found = survey,
                Survey::Rivals | Survey::NoProject => {}
            }
        }
        found
    }

    /// `None` if the file that asks is no answer, and so need not know.
    fn survey(&self, folder: &str, asker: &SourceFile, language: &Language) -> Option<Survey> {
        let Some(listing) = self.tree.list(folder) else { return Some(Survey::NoProject) };
        let has = |file: &&&str| listing.binary_search(&format!("{folder}{file}")).is_ok();
        let makefile = MAKEFILES.iter().find(has).filter(|_| language.has_headers());
        let (mut scaffolding, mut code): (Vec<&String>, Vec<&String>) = (listing.iter())
            .filter(|name| language.is_code(name.as_ref()))
            .partition(|name| self.is_scaffolding(&name[folder.len()..]));
        // A package's build script or example must not be taken for a second answer.
        let has_scaffolding = !scaffolding.is_empty() && language.manifest().iter().any(|file| has(&file));
        if code.len() < 2 && makefile.is_none() && !has_scaffolding {
            return Some(Survey::NoProject);
        }
        if self.entry_points(&asker.path.to_string_lossy(), &asker.text(), language).is_empty() {
            return None;
        }
        let rules =
            makefile.and_then(|name| self.code(&format!("{folder}{name}"))).map(|file| file.text()).unwrap_or_default();
        let in_rules: BTreeSet<&str> = words(&rules).collect();
        let leader = self.leader(&code, language);
        let served = leader.map(|leader| self.serving(leader, folder, &listing, language)).unwrap_or_default();
        // The leader goes first. Rivals are then found among the first few files of a large folder.
        code.sort_by_key(|name| Some(*name) != leader);
        let (mut files, mut taken, mut main) = (BTreeMap::new(), BTreeSet::new(), None);
        for name in code {
            let Some(file) = self.code(name) else { continue };
            let text = file.text();
            let is_answer = language.is_linked(name) && self.overlay.replacement(name, &text, Some(language)).is_none();
            let points = if is_answer { self.entry_points(name, &text, language) } else { BTreeSet::new() };
            let may_serve = leader.is_some_and(|leader| leader != name) && !(self.stands_alone)(&text);
            if may_serve && !points.is_empty() && in_rules.contains(stem(name)) && !served.contains(name) {
                scaffolding.push(name);
                continue;
            } else if !(may_serve && served.contains(name) || points.is_empty()) {
                if !taken.is_disjoint(&points) || main.is_some() && (self.stands_alone)(&text) {
                    return Some(if makefile.is_some() { Survey::Rivals } else { Survey::NoProject });
                }
                taken.extend(points);
                main = main.or(Some(name));
            }
            files.insert(name.clone(), file);
        }
        let Some(main) = main.cloned() else { return Some(Survey::NoProject) };
        let others = listing.iter().filter(|name| !language.is_code(name.as_ref()) && in_rules.contains(stem(name)));
        let has_build_file = language.build_files().iter().any(|file| has(&file));
        Some(Survey::One(Rc::new(Project {
            folder: folder.to_owned(),
            is_evident: has_build_file || is_called_main(&main),
            main,
            code: files,
            scaffolding: scaffolding.into_iter().chain(others).cloned().collect(),
            makefile: makefile.map(|name| (*name).to_owned()),
            has_build_file,
            listing,
        })))
    }

    /// By its name in the project's folder.
    fn is_scaffolding(&self, name: &str) -> bool {
        SCAFFOLDING_FILES.contains(&file_name(name))
            || folder_of(name).split('/').any(|folder| SCAFFOLDING_FOLDERS.contains(&folder))
            || is_named_as_test(name) && !is_named_as_test(self.problem)
    }

    /// The one program that is called `main`, or after the problem, or whose class no other file names.
    fn leader<'n>(&self, code: &[&'n String], language: &Language) -> Option<&'n String> {
        let named = |is_named: &dyn Fn(&str) -> bool| -> Vec<&'n String> {
            code.iter().copied().filter(|name| language.is_source(name.as_ref()) && is_named(name)).take(3).collect()
        };
        let ways: [&dyn Fn(&str) -> bool; 3] =
            [&|name| stem(name) == "__main__", &is_called_main, &|name| letters(stem(name)) == letters(self.problem)];
        let by_name = ways.into_iter().map(named).find(|found| !found.is_empty());
        let [only] = by_name.unwrap_or_else(|| self.unused_classes(code, language))[..] else { return None };
        let text = self.code(only)?.text();
        let is_replaced = self.overlay.replacement(only, &text, Some(language)).is_some();
        (!is_replaced && !self.entry_points(only, &text, language).is_empty()).then_some(only)
    }

    fn unused_classes<'n>(&self, code: &[&'n String], language: &Language) -> Vec<&'n String> {
        let code = code.iter().filter(|_| language.sees_neighbours() && code.len() <= MAX_CLASSES);
        let texts: Vec<(&String, String)> = code.filter_map(|name| Some((*name, self.code(name)?.text()))).collect();
        let is_used = |name: &String| {
            texts.iter().any(|(other, text)| *other != name && words(text).any(|word| word == stem(name)))
        };
        let unused = texts.iter().filter(|(name, text)| !is_used(name) && language.is_program(text));
        unused.map(|(name, _)| *name).take(2).collect()
    }

    /// The files that the leader uses, or that are in a Python package. A `main` in one of them is only its own test.
    fn serving(&self, leader: &str, top: &str, listing: &[String], language: &Language) -> BTreeSet<String> {
        let mut walk = Walk::new(self.tree, language, folder_of(leader));
        walk.search_in(upwards(folder_of(leader), top));
        walk.files.extend(self.code(leader).map(|file| (leader.to_owned(), file)));
        walk.follow([leader.to_owned()], Need::Always, false);
        let is_package = |folder: &str| listing.binary_search(&format!("{folder}__init__.py")).is_ok();
        let is_beside_start = |name: &str| stem(leader) == "__main__" && name.starts_with(folder_of(leader));
        let packaged = listing.iter().filter(|name| is_package(folder_of(name)) || is_beside_start(name));
        walk.files.into_keys().chain(packaged.cloned()).collect()
    }
}
