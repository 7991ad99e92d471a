//! Sorts a class's files into cohorts: the submissions to one problem in one language, one for each student.
//!
//! C and C++ count as one language, since renaming a file turns most C programs into C++.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::course::handins::{HandIn, HandInFile, HandIns, Naming};
use crate::language::{Language, Languages, MAX_SOURCE_SIZE, Source, readable};
use crate::problem::Problem;
use crate::workspace::{Catalogue, WorkspaceError};

pub struct Cohort {
    /// `None` for files that name no problem.
    pub problem: Option<Arc<Problem>>,
    /// Those that its files are in, by id: one, or else C and C++.
    pub languages: BTreeMap<String, Arc<Language>>,
    pub submissions: Vec<Work>,
}

impl Cohort {
    /// The language that every file is parsed as, so that the same bytes give the same tokens. Where C and C++ are
    /// mixed it is C++, whose grammar covers both.
    pub fn language(&self) -> &Arc<Language> {
        self.languages.values().next_back().expect("a cohort has a file")
    }

    /// Whether code in this language can be compared with the cohort's.
    pub fn accepts(&self, language: &Language) -> bool {
        language.family() == self.language().family()
    }
}

/// All of one student's files in a cohort, whichever attempt they came with.
pub struct Work {
    pub student: String,
    pub files: Vec<Source>,
}

/// A file or a hand-in that was not compared.
#[derive(Debug, serde::Serialize)]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Class {
    pub cohorts: Vec<Cohort>,
    pub left_out: Vec<LeftOut>,
}

impl Class {
    /// Files that name no problem go with `usual`, or else with the only problem that other files name.
    pub fn sort(
        hand_ins: HandIns,
        catalogue: &Catalogue<'_>,
        usual: Option<Arc<Problem>>,
    ) -> Result<Self, WorkspaceError> {
        let languages = &catalogue.workspace.languages;
        let files = hand_ins.students.iter().flat_map(|hand_in| &hand_in.files).filter(|file| file.text.is_some());
        let named: BTreeSet<&Path> = files.filter_map(|file| problem_named(file, catalogue)).collect();
        let only = named.first().filter(|_| named.len() == 1 && usual.is_none());
        let usual = usual.or(only.map(|folder| catalogue.load(folder)).transpose()?);
        let mut class = Self::default();
        for stray in hand_ins.strays.iter().filter(|stray| languages.of_file(stray).is_some()) {
            class.leave_out(stray, "it is in no student's hand-in".into());
        }
        let mut cohorts = BTreeMap::new();
        for hand_in in hand_ins.students {
            for (file, source) in class.sources(&hand_in, languages) {
                let named = problem_named(file, catalogue).map(|folder| catalogue.load(folder)).transpose()?;
                let problem = named.or_else(|| usual.clone());
                let key = (problem.as_ref().map(|problem| problem.id.clone()), source.language.family().to_owned());
                let new = || Cohort { problem, languages: BTreeMap::new(), submissions: Vec::new() };
                let Cohort { languages, submissions: works, .. } = cohorts.entry(key).or_insert_with(new);
                languages.insert(source.language.id.clone(), source.language.clone());
                match works.last_mut().filter(|work| work.student == hand_in.student) {
                    Some(work) => work.files.push(source),
                    None => works.push(Work { student: hand_in.student.clone(), files: vec![source] }),
                }
            }
            class.left_out.extend(hand_in.refused.map(|reason| LeftOut { name: hand_in.student, reason }));
        }
        class.cohorts = cohorts.into_values().collect();
        Ok(class)
    }

    /// The files of a hand-in that can be compared.
    fn sources<'h>(&mut self, hand_in: &'h HandIn, languages: &Languages) -> Vec<(&'h HandInFile, Source)> {
        let written: HashSet<&str> =
            hand_in.files.iter().filter_map(|file| Some(languages.of_file(file.name.as_ref())?.id.as_str())).collect();
        let mut sources = Vec::new();
        for file in &hand_in.files {
            let name = Path::new(&file.name);
            // A header is in the language of the files beside it.
            let of_header = || {
                let fitting = languages.iter().filter(|language| language.is_code(name));
                fitting.max_by_key(|language| written.contains(language.id.as_str()))
            };
            let (Some(text), Some(language)) = (&file.text, languages.of_file(name).or_else(of_header)) else {
                continue;
            };
            let source = Source::of_text(&file.path, language, readable(text));
            if !language.has_harness() {
                self.leave_out(&file.path, format!("{} is not a built-in language", language.name));
            } else if source.is_too_large() {
                self.leave_out(&file.path, format!("it is larger than {MAX_SOURCE_SIZE}, the limit for a source file"));
            } else {
                sources.push((file, source));
            }
        }
        sources
    }

    fn leave_out(&mut self, path: &Path, reason: String) {
        self.left_out.push(LeftOut { name: path.to_string_lossy().into_owned(), reason });
    }
}

fn problem_named<'c>(file: &HandInFile, catalogue: &'c Catalogue<'_>) -> Option<&'c Path> {
    catalogue.folder_meant_by(Naming { catalogue, set: &[] }.name(file).problem?)
}
