//! A Polygon package's solutions, and what their tags say that they get.

use super::descriptor::Element;
use super::sources::Sources;
use crate::language::Listing;
use crate::problem::{KnownSolution, Package, ProblemError, Remark};
use crate::verdict::Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::verdict::{Expectation, Glob, Requirement, Verdict, Verdicts};

/// Each tag, and the verdicts of which some test gets one. Every other test is accepted.
const TAGS: [(&str, &[Verdict]); 11] = [
    ("main", &[Accepted]),
    ("accepted", &[Accepted]),
    ("wrong-answer", &[WrongAnswer]),
    ("presentation-error", &[WrongAnswer]),
    ("time-limit-exceeded", &[TimeLimit]),
    ("time-limit-exceeded-or-accepted", &[Accepted, TimeLimit]),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[TimeLimit, MemoryLimit]),
    ("memory-limit-exceeded", &[MemoryLimit]),
    ("failed", &[RuntimeError]),
    ("runtime-error", &[RuntimeError]),
    ("rejected", &[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError]),
];

/// Gives the main solution, and puts it first among the package's.
pub fn read(
    root: Element<'_>,
    sources: &Sources<'_>,
    checker_gives_points: bool,
    package: &mut Package,
) -> Result<Option<Listing>, ProblemError> {
    let mut solutions = root.all("assets/solutions/solution");
    solutions.sort_by_key(|solution| !solution.is("tag", "main"));
    let mut main = None;
    for solution in solutions {
        let source = solution.child("source")?;
        let name = source.need("path")?;
        if !source.locate(name)?.is_file() {
            package.remarks.push(Remark::warning(format!("{name} is skipped: the package lacks this file")));
            continue;
        }
        let Some(whole) = requirement(solution) else {
            let tag = solution.get("tag").unwrap_or_default();
            let remark = if tag == "do-not-run" { Remark::note } else { Remark::warning };
            package.remarks.push(remark(format!("{name} is skipped: its tag is `{tag}`")));
            continue;
        };
        let mut requirements = vec![whole];
        for extra in solution.all("extra-tags/extra-tag") {
            match (requirement(extra), scope(root, extra)) {
                (Some(part), scope @ Some(_)) => requirements.push(Requirement { scope, ..part }),
                _ => package.remarks.push(Remark::warning(format!(
                    "the extra tag `{}` of {name} is not checked",
                    extra.get("tag").unwrap_or_default()
                ))),
            }
        }
        let listing = sources.listing(solution)?;
        if solution.is("tag", "main") && main.is_none() {
            main = Some(sources.solver(solution)?);
        }
        // An output that earns only some of the points is AC here, and may be all that is wrong with a solution.
        let may_be_partial =
            checker_gives_points && ["rejected", "wrong-answer"].iter().any(|tag| solution.is("tag", tag));
        let enough = Verdicts::of(may_be_partial.then_some(Accepted));
        package
            .solutions
            .push(KnownSolution { listing, expected: Expectation { enough, ..Expectation::requiring(requirements) } });
    }
    Ok(main)
}

fn requirement(tagged: Element<'_>) -> Option<Requirement> {
    let (tag, verdicts) = TAGS.iter().find(|(tag, _)| tagged.is("tag", tag))?;
    Some(Requirement {
        permitted: Verdicts::of([Accepted].iter().chain(*verdicts).copied()),
        required: (!verdicts.contains(&Accepted)).then(|| Verdicts::of(verdicts.iter().copied())),
        ..Requirement::new(format!("the tag `{tag}`"))
    })
}

/// The cases that an extra tag is about, if they can be told. A case is named after its group, or else its testset.
fn scope(root: Element<'_>, extra: Element<'_>) -> Option<Glob> {
    let testsets = root.all("judging/testset");
    let parts: Vec<&str> = match extra.get("group") {
        Some(group) => vec![group],
        None => {
            let name = extra.get("testset")?;
            let tests = testsets.iter().find(|testset| testset.is("name", name))?.all("tests/test");
            let groups = tests.iter().filter_map(|test| test.get("group")).filter(|_| name == super::testsets::MAIN);
            groups.chain([name]).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
        }
    };
    let pattern = if let [only] = parts[..] { only.to_owned() } else { format!("{{{}}}", parts.join(",")) };
    Glob::new(&pattern).ok()
}
