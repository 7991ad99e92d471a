//! A built program, and what each of its runs is given.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::libraries::Linked;
use super::names::Names;
use crate::executor::job::Channel;
use crate::language::adapter::Bundle;
use crate::language::toolchain::Toolchain;
use crate::language::{Language, Source};
use crate::store::{Data, Folder};
use crate::text::excerpt::Excerpt;

/// A built program, ready for any number of runs.
#[derive(Clone, Debug)]
pub struct Program {
    pub language: Arc<Language>,
    /// The source's path, for messages.
    pub path: PathBuf,
    /// Nothing had to be compiled for it.
    pub cached: bool,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) folders: Vec<(&'static str, Arc<Folder>)>,
    /// Beside the language's own.
    pub(super) variables: BTreeMap<String, String>,
    pub(super) sources: Vec<String>,
    pub(super) entry: String,
    pub(super) channel: Channel,
    pub(super) debug: bool,
    /// For its build, beside the text files.
    pub(super) verbatim: Vec<(String, Data)>,
    /// For the working folder of each run.
    pub(super) data: Vec<(String, Data)>,
    pub(super) names: Names,
}

impl Program {
    pub(super) fn unbuilt(source: &Source, bundle: &Bundle, toolchain: Arc<Toolchain>, linked: &Linked) -> Self {
        Self {
            language: source.language.clone(),
            path: source.path.clone(),
            cached: true,
            toolchain,
            folders: Vec::new(),
            variables: BTreeMap::new(),
            sources: bundle.sources.clone(),
            entry: bundle.entry.clone(),
            channel: Channel::Stdout,
            debug: false,
            verbatim: Vec::new(),
            data: Vec::new(),
            names: Names::new(source, &bundle.user_file, &linked.origins),
        }
    }

    pub(super) fn link(&mut self, linked: &Linked) {
        self.folders.extend_from_slice(&linked.folders);
        self.variables.clone_from(&linked.environment);
    }

    pub(super) fn environment(&self, debug: bool) -> BTreeMap<String, String> {
        self.language.environment(debug).into_iter().chain(self.variables.clone()).collect()
    }

    /// A run's own files, and those of the program's data files that have other names.
    pub(super) fn working_files(&self, mut files: Vec<(String, Data)>) -> Vec<(String, Data)> {
        let free: Vec<_> = self.data.iter().filter(|(name, _)| files.iter().all(|(taken, _)| taken != name)).collect();
        files.extend(free.into_iter().cloned());
        files
    }

    /// Stderr as the user should see it: without the harness, and with the user's own name for the file.
    pub fn present(&self, stderr: &Excerpt) -> Excerpt {
        stderr.map(|text| self.names.restore(&self.language.tidy(text)))
    }
}
