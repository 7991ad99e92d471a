//! Tells the solutions of a Cargo project from its tests and from the modules that only serve others.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Catalogue, Found, Submission, Unmatched, WorkspaceError};
use crate::description::signature::Signature;
use crate::problem::Problem;
use crate::text::names::letters;
use crate::verdict::Expectation;
use crate::workspace::cargo::Member;

impl Found {
    /// Leaves out those files that are parts of a Cargo project and no solutions, unless the user `named` them.
    pub(super) fn drop_project_parts(
        &mut self,
        catalogue: &Catalogue<'_>,
        named: &HashSet<&Path>,
    ) -> Result<(), WorkspaceError> {
        let workspace = catalogue.workspace;
        let (mut dropped, mut doubtful, mut answers) = (HashSet::new(), Vec::new(), Vec::new());
        for Submission { source, problem, .. } in self.submissions.iter().filter(|one| one.source.in_package) {
            let Some(member) = workspace.packages.member(&source.path)? else { continue };
            let declares = matches!(Expectation::declared_in(&source.text), Ok(Some(_)));
            if named.contains(source.path.as_path())
                || (!member.is_scaffolding() && (declares || answers_to(&member, problem)))
            {
                answers.push(member);
            } else if member.is_scaffolding() || (member.is_index() && !member.may_be_solution()) {
                dropped.insert(source.path.clone());
            } else {
                doubtful.push(&source.path);
            }
        }
        // Nothing depends on what such a file is, and reading thousands takes time.
        for path in self.unmatched.iter().filter(|_| workspace.unmatched == Unmatched::Fail) {
            let Some(member) = workspace.packages.member(path)? else { continue };
            let off_pattern = !workspace.patterns.is_empty() && !catalogue.fits_a_pattern(path);
            if member.is_scaffolding() || (member.is_runner() && !member.definitions().contains(&"Solution".into())) {
                dropped.insert(path.clone());
            } else if member.may_be_solution() {
                continue;
            } else if member.is_index() || off_pattern {
                dropped.insert(path.clone());
            } else {
                doubtful.push(path);
            }
        }
        let mut doubtful: Vec<(PathBuf, &Path)> =
            doubtful.into_iter().filter_map(|path| Some((path.canonicalize().ok()?, path.as_path()))).collect();
        for member in &answers {
            if doubtful.is_empty() {
                break;
            }
            let needed = member.needed_files();
            dropped.extend(doubtful.extract_if(.., |(real, _)| needed.contains(real)).map(|(_, path)| path.to_owned()));
        }
        self.submissions.retain(|one| !dropped.contains(&one.source.path));
        self.unmatched.retain(|path| !dropped.contains(path));
        Ok(())
    }
}

fn answers_to(member: &Member, problem: &Problem) -> bool {
    let wanted = match &problem.signature {
        None => "main".into(),
        Some(Signature::Function { function, .. }) => letters(&function.name),
        Some(Signature::Class { name, .. }) => letters(name),
    };
    member.definitions().iter().any(|name| letters(name) == wanted)
}
