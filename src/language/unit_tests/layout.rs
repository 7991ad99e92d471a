//! Where a suite expects a solution's files: where the reference has its own.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Files, Framework};
use crate::language::files::{FileSet, Need, SourceFile, file_name, folder_of, relative, resolve};
use crate::language::{Language, Payload, Source};

#[derive(Clone, Debug)]
pub struct SuiteLayout {
    pub framework: &'static dyn Framework,
    pub language: Arc<Language>,
    /// The reference's files, its main one first.
    pub names: Vec<String>,
    /// What that main file defines.
    pub definitions: BTreeSet<String>,
    /// The suite's own files, which no solution may replace.
    pub given: BTreeSet<String>,
}

impl SuiteLayout {
    pub fn new(framework: &'static dyn Framework, model: &Source, suite: &Files) -> Self {
        Self {
            framework,
            language: model.language.clone(),
            names: [&model.files.own].into_iter().chain(model.files.others.keys()).cloned().collect(),
            definitions: model.language.definitions(&model.text).unwrap_or_default(),
            given: suite.keys().cloned().collect(),
        }
    }

    pub fn main(&self) -> &str {
        &self.names[0]
    }

    /// The place among `names` of the file that has this one's name, in any letter case.
    pub(in crate::language) fn namesake(&self, name: &str) -> Option<usize> {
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
        let rank = self.namesake(own).unwrap_or(self.names.len());
        let is_outranked = source.files.others.keys().filter_map(|name| self.namesake(name)).any(|other| other < rank);
        let defines_something = || {
            let defined = source.language.definitions(&source.text);
            defined.is_none_or(|defined| !defined.is_disjoint(&self.definitions))
        };
        !self.leaves_out(own) && !is_outranked && (rank < self.names.len() || defines_something())
    }

    /// The source with its files renamed as the suite expects them, and without those that a solution may not bring.
    pub fn fit(&self, source: &Source) -> Source {
        let own = self.name_for(&source.files.own);
        let place = |(name, file): (&String, &SourceFile)| {
            let moved = resolve(folder_of(own), &relative(folder_of(&source.files.own), name))?;
            let is_welcome = self.names.contains(&moved) || !self.framework.is_reserved(&moved);
            (is_welcome && moved != own && !self.given.contains(&moved)).then(|| (moved, file.clone()))
        };
        let others = source.files.others.iter().filter_map(place).collect();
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

    /// All of its files, its own among them.
    pub fn payloads(&self) -> Files {
        let others = self.files.others.iter().map(|(name, file)| (name.clone(), file.payload.clone()));
        others.chain([(self.files.own.clone(), Payload::of_text(&self.text))]).collect()
    }
}
