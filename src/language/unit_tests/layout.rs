//! Where a suite expects a solution's files: where the reference has its own.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Files, Framework};
use crate::language::files::{FileSet, Need, SourceFile, file_name, folder_of, relative, resolve};
use crate::language::imports::words;
use crate::language::{Language, Payload, Source, decode};

#[derive(Clone, Debug)]
pub struct SuiteLayout {
    pub framework: &'static dyn Framework,
    pub language: Arc<Language>,
    /// The reference's files, its main one first.
    pub names: Vec<String>,
    /// What that main file defines and the suite names.
    pub definitions: BTreeSet<String>,
    /// The suite's own files, which no solution may replace.
    pub given: BTreeSet<String>,
}

impl SuiteLayout {
    pub fn new(framework: &'static dyn Framework, reference: &Source, suite: &Files) -> Self {
        let layout = Self {
            framework,
            language: reference.language.clone(),
            names: [&reference.files.own].into_iter().chain(reference.files.others.keys()).cloned().collect(),
            definitions: reference.language.definitions(&reference.text).unwrap_or_default(),
            given: suite.keys().cloned().collect(),
        };
        Self { definitions: layout.definitions_named_in(suite), ..layout }
    }

    pub fn definitions_named_in(&self, suite: &Files) -> BTreeSet<String> {
        let code = suite.iter().filter(|(name, _)| self.language.is_code(name.as_ref()));
        let texts: Vec<String> = code.filter_map(|(_, payload)| Some(decode(&payload.bytes().ok()?))).collect();
        texts
            .iter()
            .flat_map(|text| words(text))
            .filter(|word| self.definitions.contains(*word))
            .map(Into::into)
            .collect()
    }

    pub fn main(&self) -> &str {
        &self.names[0]
    }

    /// The place among `names` of the file that has this one's name, in any letter case.
    pub fn namesake(&self, name: &str) -> Option<usize> {
        let steps = |path: &str| path.rsplit('/').map(str::to_lowercase).collect::<Vec<_>>();
        let shared = |other: &str| steps(name).iter().zip(steps(other)).take_while(|(one, two)| *one == two).count();
        (0..self.names.len())
            .filter(|place| shared(&self.names[*place]) > 0)
            .rev()
            .max_by_key(|place| shared(&self.names[*place]))
    }

    /// What a file that is handed in as the answer is called in the build.
    pub(in crate::language) fn name_for(&self, name: &str) -> &str {
        &self.names[self.namesake(name).unwrap_or(0)]
    }

    /// Whether a file is a copy of one of the suite's, or one that the framework does not take from a solution.
    pub fn leaves_out(&self, name: &str) -> bool {
        let is_given = self.given.iter().any(|given| file_name(given) == file_name(name));
        self.namesake(name).is_none() && (is_given || self.framework.is_reserved(name))
    }

    /// Whether a source stands for a solution, as opposed to serving another file or being a test.
    pub fn could_answer(&self, source: &Source) -> bool {
        let own = &source.files.own;
        let mut others = source.files.others.keys().filter_map(|name| self.namesake(name));
        match self.namesake(own) {
            Some(rank) => others.all(|other| other >= rank),
            None => self.could_stand_in(own, &source.text, &source.language),
        }
    }

    /// Whether a file with some other name has something of what the tests ask the main file for.
    pub(in crate::language) fn could_stand_in(&self, name: &str, text: &str, language: &Language) -> bool {
        let is_asked_for = |defined: BTreeSet<String>| !defined.is_disjoint(&self.definitions);
        language.is_code(name.as_ref()) && !self.leaves_out(name) && language.definitions(text).is_none_or(is_asked_for)
    }

    /// The source with its files renamed as the suite expects them, and without those that a solution may not bring.
    /// The `starter` supplies those of its files that are missing.
    pub fn fit(&self, source: &Source, starter: Option<&Source>) -> Source {
        let own = self.name_for(&source.files.own);
        let place = |(name, file): (&String, &SourceFile)| {
            Some((resolve(folder_of(own), &relative(folder_of(&source.files.own), name))?, file.clone()))
        };
        let mut others = starter.map(|starter| starter.all_files().others).unwrap_or_default();
        others.extend(source.files.others.iter().filter_map(place));
        others.retain(|name, _| {
            name != own
                && !self.given.contains(name)
                && (self.names.contains(name) || !self.framework.is_reserved(name))
        });
        let files = FileSet { own: own.into(), main: own.into(), others, ..FileSet::clone(&source.files) };
        Source { files: Arc::new(files), ..source.clone() }
    }
}

impl Source {
    /// One of a problem's own solutions, from each file's name, path and content. `main` is the place of its main one.
    pub fn of_files(
        language: &Arc<Language>,
        mut files: Vec<(String, std::path::PathBuf, Payload)>,
        main: usize,
    ) -> std::io::Result<Self> {
        let (own, path, payload) = files.remove(main);
        let parts = files.iter().map(|(_, path, _)| path.clone()).collect();
        let file = |(name, path, payload)| {
            (name, SourceFile { path, payload, need: Need::Never, in_project: true, is_named: false, is_given: false })
        };
        let set = FileSet { others: files.into_iter().map(file).collect(), parts, ..FileSet::lone(own) };
        Ok(Self { files: Arc::new(set), ..Self::new(path, language, &payload.bytes()?) })
    }

    /// The same solution once for each of its source files, with that one as its own.
    pub fn led_by_each_source(&self) -> Vec<Self> {
        let all = self.all_files().others;
        let files: Vec<_> = all.into_iter().map(|(name, file)| (name, file.path, file.payload)).collect();
        let sources = (0..files.len()).filter(|place| self.language.is_code(files[*place].0.as_ref()));
        sources.flat_map(|place| Self::of_files(&self.language, files.clone(), place)).collect()
    }

    /// All of its files, its own among them.
    pub fn payloads(&self) -> Files {
        let others = self.files.others.iter().map(|(name, file)| (name.clone(), file.payload.clone()));
        others.chain([(self.files.own.clone(), Payload::of_text(&self.text))]).collect()
    }
}
