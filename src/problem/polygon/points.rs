//! The groups of a Polygon testset: their order, their points, and how these are earned.

use std::collections::{HashMap, HashSet};

use super::descriptor::Element;
use crate::problem::{Case, Combine, Marking, Member, ProblemError, Scheme, Subtask, Worth};

const MAX_GROUPS: usize = 1000;
const MAX_POINTS: f64 = 1e9;

pub struct Test<'a> {
    pub case: Case,
    /// Its group, or else its testset.
    pub part: &'a str,
    /// `None` outside the main testset, where points do not count.
    pub element: Option<Element<'a>>,
}

/// The tests of one group, or those of a testset that are in none.
struct Part<'a> {
    name: &'a str,
    declaration: Option<Element<'a>>,
    tests: Vec<Test<'a>>,
    needs: Vec<&'a str>,
}

/// Puts the cases in order, group by group, and gives their scoring if any has points.
pub fn arrange<'a>(
    judging: Element<'a>,
    testset: Element<'a>,
    tests: Vec<Test<'a>>,
    checker_gives_points: bool,
) -> Result<(Vec<Case>, Option<Scheme>), ProblemError> {
    let parts = in_order(parts(testset, tests)?, testset)?;
    let percent = judging.is("treat-points-from-checker-as-percent", "true");
    let marking = if percent { Marking::Percent } else { Marking::UpToWorth };
    let mut subtasks = parts.iter().map(|part| part.subtask(marking)).collect::<Result<Vec<_>, _>>()?;
    if checker_gives_points && !percent && subtasks.iter().all(|subtask| subtask.most() == 0.0) {
        subtasks
            .iter_mut()
            .zip(&parts)
            .filter(|(_, part)| part.tests[0].element.is_some())
            .for_each(|(subtask, _)| unbound(subtask));
    }
    let most: f64 = subtasks.iter().map(Subtask::most).sum();
    let root = Subtask::new("", Combine::Sum, most, subtasks.into_iter().map(Member::from).collect());
    let cases = parts.into_iter().flat_map(|part| part.tests).map(|test| test.case).collect();
    Ok((cases, (most > 0.0).then(|| Scheme::of(root))))
}

fn parts<'a>(testset: Element<'a>, tests: Vec<Test<'a>>) -> Result<Vec<Part<'a>>, ProblemError> {
    let (mut parts, mut places) = (Vec::<Part<'_>>::new(), HashMap::new());
    for test in tests {
        let place = *places.entry(test.part).or_insert(parts.len());
        if place == MAX_GROUPS {
            return Err(testset.mistake(format!("a problem may have at most {MAX_GROUPS} groups; merge some")));
        } else if place == parts.len() {
            parts.push(Part { name: test.part, declaration: None, tests: Vec::new(), needs: Vec::new() });
        }
        parts[place].tests.push(test);
    }
    let groups = testset.all("groups/group");
    let declared: HashSet<&str> = groups.iter().map(|group| group.need("name")).collect::<Result<_, _>>()?;
    for group in groups {
        let Some(place) = places.get(group.need("name")?) else { continue };
        parts[*place].declaration = Some(group);
        for dependency in group.all("dependencies/dependency") {
            // A group without tests is passed by everyone.
            match dependency.need("group")? {
                needed if places.contains_key(needed) => parts[*place].needs.push(needed),
                needed if declared.contains(needed) => {}
                _ => return Err(dependency.mistake("no group has this name; correct it")),
            }
        }
    }
    Ok(parts)
}

/// In the order of their first tests, except that each comes after those that it depends on.
fn in_order<'a>(mut waiting: Vec<Part<'a>>, testset: Element<'a>) -> Result<Vec<Part<'a>>, ProblemError> {
    let (mut ordered, mut placed) = (Vec::new(), HashSet::new());
    while let Some(first) = waiting.first() {
        let circle = || first.declaration.unwrap_or(testset).mistake("groups depend on each other; break the circle");
        let ready = waiting.iter().position(|part| part.needs.iter().all(|needed| placed.contains(needed)));
        let part = waiting.remove(ready.ok_or_else(circle)?);
        placed.insert(part.name);
        ordered.push(part);
    }
    Ok(ordered)
}

impl Part<'_> {
    fn subtask(&self, marking: Marking) -> Result<Subtask, ProblemError> {
        let worths = self.tests.iter().map(|test| Ok(points(test.element)?.unwrap_or(0.0)));
        let worths = worths.collect::<Result<Vec<f64>, ProblemError>>()?;
        let (stated, sum) = (points(self.declaration)?, worths.iter().sum::<f64>());
        let names: Vec<String> = self.tests.iter().map(|test| test.case.name.clone()).collect();
        // Samples and the like are worth nothing, whatever the checker gives for them.
        let marking_for = |worth: f64| if worth > 0.0 { marking } else { Marking::Ignored };
        let subtask = match self.declaration.filter(|group| group.get("points-policy").is_some()) {
            Some(group) if group.is("points-policy", "complete-group") => {
                let most = stated.filter(|stated| *stated > 0.0).unwrap_or(sum);
                Subtask::of_cases(self.name, Combine::Min, most, marking_for(most), names)
            }
            Some(group) if !group.is("points-policy", "each-test") => {
                return Err(group.mistake("`points-policy` is `complete-group` or `each-test`; choose one"));
            }
            _ => {
                let member = |(name, worth)| Member::Case(name, Worth::of(worth, marking_for(worth)));
                let members = names.into_iter().zip(worths).map(member).collect();
                Subtask { listed: true, ..Subtask::new(self.name, Combine::Sum, sum, members) }
            }
        };
        Ok(Subtask { depends_on: self.needs.iter().map(|needed| (*needed).to_owned()).collect(), ..subtask })
    }
}

/// Where no test has points of its own, the checker's count as they are.
fn unbound(subtask: &mut Subtask) {
    subtask.range = 0.0..=f64::INFINITY;
    for member in &mut subtask.members {
        if let Member::Case(_, worth) = member {
            worth.marking = Marking::Free;
        }
    }
}

fn points(element: Option<Element<'_>>) -> Result<Option<f64>, ProblemError> {
    element.and_then(|element| Some(element.number(element.get("points")?, "`points`", 0.0, MAX_POINTS))).transpose()
}
