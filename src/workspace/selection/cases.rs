//! `--case`: which of a problem's cases a name stands for.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use globset::Glob;

use crate::problem::{Case, Problem};
use crate::text::names::nearest;
use crate::verdict::{Expectation, Verdict};
use crate::workspace::Submission;

/// Leaves each submission only the named cases, and drops one whose problem has none of them. Gives a notice for each
/// problem, or says which name means nothing.
pub fn keep_cases(submissions: &mut Vec<Submission>, names: &[String]) -> Result<Vec<String>, String> {
    let (mut narrowed, mut notices) = (HashMap::<&Path, Arc<Problem>>::new(), Vec::new());
    let mut unknown: Vec<&String> = names.iter().collect();
    let problems: Vec<Arc<Problem>> = submissions.iter().map(|submission| submission.problem.clone()).collect();
    for problem in &problems {
        narrowed.entry(&problem.folder).or_insert_with(|| {
            let tests: Vec<_> = names.iter().map(|name| (name, test_for(name, problem))).collect();
            unknown.retain(|name| !tests.iter().any(|(own, test)| own == name && problem.cases.iter().any(test)));
            let kept = problem.with_cases(|case| tests.iter().any(|(_, test)| test(case)));
            notices.push(format!(
                "--case picks {} of the {} cases of {}",
                kept.cases.len(),
                problem.cases.len(),
                kept.id
            ));
            Arc::new(kept)
        });
    }
    if let Some((name, first)) = unknown.first().zip(problems.iter().find_map(|problem| problem.cases.first())) {
        let known = problems.iter().flat_map(|problem| &problem.cases).flat_map(|case| [case.group(), &case.name]);
        return Err(match nearest(name, known) {
            Some(meant) => format!("there is no case `{name}`; did you mean `{meant}`?"),
            None => format!("there is no case `{name}`; name one such as `{}`, a group or a pattern", first.name),
        });
    }
    submissions.retain_mut(|Submission { problem, expected, .. }| {
        *problem = narrowed[problem.folder.as_path()].clone();
        // The case that a solution is known to fail may not be among these.
        *expected = Expectation::any_of(expected.allowed().iter().chain([Verdict::Accepted]));
        !problem.cases.is_empty()
    });
    Ok(notices)
}

/// A case's own name means that case alone. Anything else may be a group, the end of a name, a pattern or a file.
fn test_for(name: &str, problem: &Problem) -> impl Fn(&Case) -> bool + use<> {
    let file = Path::new(name).canonicalize().ok().filter(|file| file.is_file());
    let name = name.trim_start_matches("./").trim_end_matches('/').to_owned();
    let is_exact = problem.cases.iter().any(|case| case.name == name);
    let pattern = Glob::new(&name).ok().map(|glob| glob.compile_matcher());
    move |case| {
        let (own, last) = (Path::new(&case.name), case.name.rsplit('/').next().unwrap_or_default());
        let is_same_number = || name.parse::<u64>().is_ok_and(|number| last.parse() == Ok(number));
        let is_file = |file: &Path| {
            let mut files = case
                .answer
                .iter()
                .chain([&case.input])
                .chain(&case.settings.parts.table)
                .filter(|own| own.file_name() == file.file_name());
            files.any(|own| own.canonicalize().is_ok_and(|own| own == file))
        };
        case.name == name
            || !is_exact
                && !name.is_empty()
                && (own.starts_with(&name)
                    || own.ends_with(&name)
                    || is_same_number()
                    || pattern.as_ref().is_some_and(|pattern| pattern.is_match(own))
                    || file.as_deref().is_some_and(is_file))
    }
}
