//! The jury's solutions in a Kattis package, each with what its folder, submissions.yaml and its own comments expect.

mod annotation;
mod folders;
mod rules;

pub use folders::Terms;

use std::path::Path;

use super::contents::{Child, children};
use super::strays::is_set_aside;
use crate::language::Listing;
use crate::problem::{Case, KnownSolution, ProblemError, Remark};
use crate::verdict::{Expectation, Requirement};
use rules::{Entry, RULES_FILE};

/// The accepted ones come first.
pub(super) fn load(
    package: &Path,
    terms: &Terms<'_>,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<KnownSolution>, ProblemError> {
    let root = package.join("submissions");
    let rules_file = root.join(RULES_FILE);
    let entries = rules::read(&rules_file, remarks)?;
    let (mut solutions, mut names) = (Vec::new(), programs(&root)?);
    names.sort_by_key(|name| !name.starts_with("accepted/"));
    for name in &names {
        let path = root.join(name);
        let matching: Vec<&Entry> = entries.iter().filter(|entry| entry.glob.covers(name)).collect();
        let Some(expected) = expectation(name, &path, &matching, terms, remarks) else {
            remarks.push(Remark::warning(format!(
                "submissions/{name} was passed over, as nothing says what it should get; move it to a folder such as \
                 submissions/accepted"
            )));
            continue;
        };
        remarks.extend(contradiction(&expected, terms.cases).map(|cause| Remark::error(format!("{name}: {cause}"))));
        let agreed = |key: &str, value: fn(&Entry) -> &Option<String>| {
            let mut values = matching.iter().filter_map(|entry| value(entry).clone());
            let first = values.next();
            match values.find(|other| Some(other) != first.as_ref()) {
                Some(_) => {
                    Err(ProblemError::in_file(&rules_file, format!("{name} gets more than one `{key}`; keep one")))
                }
                None => Ok(first),
            }
        };
        let (language, entry) =
            (agreed("language", |entry| &entry.language)?, agreed("entrypoint", |entry| &entry.entry)?);
        let listing = Listing { language, entry, constants: terms.constants.clone(), ..Listing::of(path) };
        solutions.push(KnownSolution { listing, expected });
    }
    remarks.extend(entries.iter().flat_map(|entry| idle_patterns(entry, &names, terms.cases)));
    Ok(solutions)
}

/// Each program's path from `root`.
fn programs(root: &Path) -> Result<Vec<String>, ProblemError> {
    let mut names = Vec::new();
    for Child { name, path } in children(root)? {
        if path.is_dir() {
            names.extend(children(&path)?.iter().map(|program| format!("{name}/{}", program.name)));
        } else if name != RULES_FILE {
            names.push(name);
        }
    }
    names.retain(|name| !name.split('/').any(is_set_aside));
    Ok(names)
}

/// `None` for a file that the format does not count as a solution.
fn expectation(
    name: &str,
    path: &Path,
    matching: &[&Entry],
    terms: &Terms<'_>,
    remarks: &mut Vec<Remark>,
) -> Option<Expectation> {
    let folder = name.split_once('/').map_or("", |(folder, _)| folder);
    let usual = folders::expectation(folder, terms);
    // Where the folder names one verdict, contest systems go by the folder.
    let annotated = if folders::names_a_verdict(folder) { None } else { annotation::read(path, remarks) };
    if usual.is_none() && annotated.is_none() && (folder.is_empty() || terms.legacy && matching.is_empty()) {
        return None;
    }
    let has_default = usual.is_some();
    let mut expected = usual.unwrap_or_else(|| Expectation::requiring([]));
    for entry in matching {
        if has_default && entry.pattern.trim_end_matches('/') == folder {
            rules::amend(&mut expected, &entry.whole);
        } else {
            expected.requirements.extend(entry.whole.requirement());
        }
        expected.requirements.extend(entry.parts.iter().filter_map(rules::Keys::requirement));
    }
    if expected.requirements.len() > 1 {
        expected.enough = Default::default();
    }
    expected.overall = annotated.unwrap_or(expected.overall);
    Some(expected)
}

/// Why no solution could meet the requirements, if that is plain.
fn contradiction(expected: &Expectation, cases: &[Case]) -> Option<String> {
    let pairs = expected
        .requirements
        .iter()
        .enumerate()
        .flat_map(|(index, one)| expected.requirements[index + 1..].iter().map(move |other| (one, other)));
    let clash = |(one, other): &(&Requirement, &Requirement)| {
        !one.permitted.iter().any(|verdict| other.permitted.contains(verdict))
    };
    pairs.filter(clash).find_map(|(one, other)| {
        let case = cases.iter().find(|case| one.covers(&case.name) && other.covers(&case.name))?;
        Some(format!("{} and {} together permit no verdict on {}; change one", one.origin, other.origin, case.name))
    })
}

/// A pattern that matches nothing checks nothing, and is most likely a slip.
fn idle_patterns(entry: &Entry, names: &[String], cases: &[Case]) -> Vec<Remark> {
    let pattern = &entry.pattern;
    if !names.iter().any(|name| entry.glob.covers(name)) {
        return vec![Remark::warning(format!("`{pattern}` in {RULES_FILE} matches no solution"))];
    }
    let scopes = entry.parts.iter().filter_map(|keys| keys.scope.as_ref());
    let idle = scopes.filter(|scope| !cases.iter().any(|case| scope.covers(&case.name)));
    idle.map(|scope| Remark::warning(format!("`{scope}` under `{pattern}` in {RULES_FILE} matches no case"))).collect()
}
