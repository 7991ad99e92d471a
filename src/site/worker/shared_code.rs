//! The code that a problem's own programs import from outside its folder, which must travel with it to a worker.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::snapshot::SHARED;
use crate::problem::Problem;
use crate::workspace::Workspace;

/// Paths are from the lowest folder that holds the workspace, the problem and all of these files.
#[derive(Clone, Default, PartialEq)]
pub(super) struct SharedCode {
    /// The folder that the problem's is in. It is empty, or ends in `/`.
    pub home: String,
    /// Each file's real path, by its name in a snapshot.
    pub files: BTreeMap<String, PathBuf>,
}

impl SharedCode {
    /// A program that cannot be read adds nothing here. The worker reports it, if it needs that program.
    pub fn of(problem: &Problem, workspace: &Workspace) -> Self {
        let (Ok(own), None) = (problem.folder.canonicalize(), &problem.package) else { return Self::default() };
        let tools = problem.checkers.iter().chain(&problem.validators).chain(&problem.interactor);
        let programs = tools.map(|tool| &tool.listing.path).chain(&problem.generator).chain(&problem.reference);
        let mut outside = BTreeSet::new();
        for source in programs.filter_map(|path| workspace.source(path).ok()) {
            let files = source.modules().filter_map(|(_, file)| file.path.canonicalize().ok());
            outside.extend(files.filter(|real| !real.starts_with(&own)));
        }
        let holds_all = |top: &&Path| outside.iter().chain([&workspace.root]).all(|path| path.starts_with(top));
        let Some(top) = own.ancestors().skip(1).find(holds_all).filter(|_| !outside.is_empty()) else {
            return Self::default();
        };
        let from_top = |path: &Path| path.strip_prefix(top).unwrap_or(path).display().to_string();
        let home = Path::new(&from_top(own.parent().unwrap_or(top))).join("").display().to_string();
        Self { home, files: outside.iter().map(|file| (format!("{SHARED}{}", from_top(file)), file.clone())).collect() }
    }
}
