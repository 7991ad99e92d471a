//! A built program, and what each of its runs is given.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::linked::Folders;
use super::names::Names;
use super::plan::BUILD;
use crate::executor::job::Channel;
use crate::language::toolchain::Toolchain;
use crate::language::{Language, Source};
use crate::store::Data;
use crate::text::excerpt::Excerpt;
use crate::verdict::{Ruling, Verdict};

#[derive(Clone, Debug)]
pub enum Built {
    Program(Arc<Program>),
    /// The message for CE.
    Rejected(String),
}

/// A built program, ready for any number of runs.
#[derive(Clone, Debug)]
pub struct Program {
    pub language: Arc<Language>,
    /// The source's path, for messages.
    pub path: PathBuf,
    /// Nothing had to be compiled for it.
    pub cached: bool,
    pub debug: bool,
    /// Its problem allows child processes.
    pub may_fork: bool,
    pub channel: Channel,
    pub toolchain: Arc<Toolchain>,
    pub folders: Folders,
    /// What the placeholders of these names stand for in its command.
    pub sources: Vec<String>,
    pub entry: String,
    pub jars: String,
    /// How it was built, if not as its author asked.
    pub note: Option<String>,
    /// The words that start it, if not its language's.
    pub(super) run: Option<Vec<String>>,
    /// The part of its build that `{build}` stands for.
    pub(super) folder: String,
    /// Beside the language's own.
    pub(super) variables: BTreeMap<String, String>,
    /// For the working folder of each run.
    pub(super) data: Vec<(String, Data)>,
    pub(super) names: Names,
    pub(super) pitfalls: Arc<Pitfalls>,
}

/// What in a program's main file may explain a failure. Few programs fail, so it is sought only then.
#[derive(Debug)]
pub(super) struct Pitfalls {
    source: Source,
    /// For a wrong answer, and for a crash.
    found: [OnceLock<Option<String>>; 2],
}

impl Pitfalls {
    pub fn new(source: &Source) -> Self {
        Self { source: source.clone(), found: Default::default() }
    }
}

impl Program {
    /// The words that start it, with their other placeholders still in them.
    pub fn command(&self) -> Vec<String> {
        let build = format!("{BUILD}/{}", self.folder);
        self.run
            .as_ref()
            .unwrap_or(&self.language.run)
            .iter()
            .map(|word| word.replace(BUILD, build.trim_end_matches('/')))
            .collect()
    }

    pub fn environment(&self) -> BTreeMap<String, String> {
        self.language.environment(self.debug).into_iter().chain(self.variables.clone()).collect()
    }

    /// A run's own files, and those of the program's data files that have other names.
    pub fn working_files(&self, mut files: Vec<(String, Data)>) -> Vec<(String, Data)> {
        let free: Vec<_> = self.data.iter().filter(|(name, _)| files.iter().all(|(taken, _)| taken != name)).collect();
        files.extend(free.into_iter().cloned());
        files
    }

    /// Adds the likely cause to the message of a wrong answer or a crash, if the code shows one.
    pub fn add_hint(&self, ruling: &mut Ruling) {
        let has_crashed = ruling.verdict == Verdict::RuntimeError;
        if !has_crashed && ruling.verdict != Verdict::WrongAnswer {
            return;
        }
        if has_crashed {
            ruling.message += &self.pitfalls.source.files.hidden_in(&ruling.message);
        }
        let seek = || self.pitfalls.source.pitfall(has_crashed, self.channel == Channel::Stdout);
        if let Some(hint) = self.pitfalls.found[usize::from(has_crashed)].get_or_init(seek) {
            ruling.message = format!("{}\nhint: {hint}", ruling.message).trim_start().to_owned();
        }
    }

    /// Stderr as the user should see it: without the harness, and with the user's own name for the file.
    pub fn present(&self, stderr: &Excerpt) -> Excerpt {
        self.names.present(&self.language, stderr)
    }
}
