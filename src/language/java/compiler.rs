//! Spares javac its start-up, which is nearly all of its time.

use super::support::support;
use crate::language::adapter::{Aid, Batch, Shortcut};

const BATCH: (&str, &str) = ("Batch.java", include_str!("Batch.java"));

/// An archive of the compiler's own classes.
pub fn shortcut() -> Shortcut {
    let mut support = support();
    support.arguments.push("-J-XX:ArchiveClassesAtExit=javac.jsa".into());
    let flags = ["-J-XX:SharedArchiveFile={aid}/javac.jsa", "-J-Xlog:disable"].map(Into::into).into();
    // An error in the source always ends with a count.
    let may_be_to_blame = |said: &str| !said.trim_end().ends_with(" error") && !said.trim_end().ends_with(" errors");
    Shortcut { files: Vec::new(), flags: Vec::new(), aid: Some(Aid { support, flags }), links: false, may_be_to_blame }
}

/// With annotation processing off, compiling runs none of a submission's code, so one process may compile many.
pub fn batch(command: &[String]) -> Option<Batch> {
    let (compiler, words) = command.split_first()?;
    let (sources, options): (Vec<String>, Vec<String>) =
        words.iter().cloned().partition(|word| word.ends_with(".java"));
    let own = options.iter().filter_map(|word| word.strip_prefix("-J"));
    let passed = options.iter().map(String::as_str).filter(|word| !word.starts_with("-J"));
    let command = ["java"].into_iter().chain(own).chain([BATCH.0]).chain(passed).map(Into::into).collect();
    let is_safe = compiler == "javac" && options.iter().any(|word| word == "-proc:none");
    is_safe.then_some(Batch { command, file: BATCH, sources })
}
