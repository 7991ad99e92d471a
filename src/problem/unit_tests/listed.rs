//! Makes cases of the tests that a framework has listed: each with its name, its worth and who may see it.

use std::collections::HashMap;
use std::sync::Arc;

use super::UnitTests;
use super::table::{Choices, MAX_POINTS, NameGlob};
use crate::language::unit_tests::{Files, Test};
use crate::problem::{
    Case, Combine, MAX_CASES, Marking, Member, PLAIN_POINTS, Problem, Scheme, Subtask, WHOLE_GROUP, Worth,
};

/// What a run of the reference has shown. The tests are [settled](UnitTests::settle).
pub struct Listing {
    pub tests: Vec<Test>,
    /// These are no cases, since they are skipped even for the reference.
    pub skipped: Vec<Test>,
    pub public_suite: Files,
    /// How many tests the whole suite has, of which a students' kit holds only some.
    pub count: usize,
    /// Whether the reference also passes with the public and the hidden tests in one process.
    pub together: bool,
}

/// A [`Listing`] whose tests go by the names of their cases.
#[derive(Clone, Debug)]
pub struct Listed {
    pub tests: HashMap<String, Test>,
    pub skipped: Vec<Test>,
    pub public_suite: Files,
    pub count: usize,
    pub together: bool,
    /// Of all the tests.
    points: f64,
}

impl UnitTests {
    /// Settles each test's visibility and points. The error says what the teacher must change.
    pub fn settle(&self, mut tests: Vec<Test>) -> Result<Vec<Test>, String> {
        let Choices { public, points } = &self.choices;
        let Some(first) = tests.first() else {
            return Err(format!(
                "{} finds no test in the suite; check the names of its files",
                self.layout.framework.name()
            ));
        };
        if tests.len() > MAX_CASES {
            return Err(format!("a problem may have at most {MAX_CASES} tests"));
        }
        let mut globs = public.iter().chain(points.iter().map(|(glob, _)| glob));
        if let Some(idle) = globs.find(|glob| !tests.iter().any(|test| glob.matches(&test.name))) {
            return Err(format!(
                "`{}` under [suite] matches no test; their names are such as `{}`, with no parameters",
                idle.text(),
                first.name
            ));
        }
        // As on Gradescope, where some tests have a weight, one that has none earns nothing.
        let usual = if tests.iter().any(|test| test.points.is_some()) { 0.0 } else { 1.0 };
        for test in &mut tests {
            test.public = test.public.or(Some(public.iter().any(|glob| glob.matches(&test.name))));
            test.points = points_by_glob(points, &test.name)?.or(test.points).or(Some(usual));
            if !test.points.is_some_and(|points| (0.0..=MAX_POINTS).contains(&points)) {
                return Err(format!("the weight of `{}` must be a number from 0 to {MAX_POINTS}", test.name));
            }
        }
        tests.sort_by_key(|test| !test.is_public());
        Ok(tests)
    }

    /// What is left of the suite without the hidden ones among these tests.
    pub fn without_hidden(&self, tests: &[Test]) -> Result<Files, String> {
        let (public, hidden): (Vec<&Test>, Vec<&Test>) = tests.iter().partition(|test| test.is_public());
        if hidden.is_empty() {
            return Ok(self.suite.clone());
        }
        self.layout.framework.without(&self.suite, &hidden, &public).map_err(|unfit| unfit.0)
    }
}

/// The longest glob that matches decides, since it says the most.
fn points_by_glob(points: &[(NameGlob, f64)], name: &str) -> Result<Option<f64>, String> {
    let matching = points.iter().filter(|(glob, _)| glob.matches(name));
    let Some((best, worth)) = matching.clone().max_by_key(|(glob, _)| glob.text().len()) else { return Ok(None) };
    match matching.clone().find(|(glob, other)| glob.text().len() == best.text().len() && other != worth) {
        Some((rival, _)) => Err(format!(
            "`{}` and `{}` give `{name}` different points; make one of them longer",
            rival.text(),
            best.text()
        )),
        None => Ok(Some(*worth)),
    }
}

impl Problem {
    /// The test behind the case at this place, and its part of the problem's points.
    pub fn unit_test(&self, place: usize) -> (&Test, f64) {
        let listed = self.unit_tests.as_ref().and_then(|tests| tests.listing()).expect("the cases are unit tests");
        let test = &listed.tests[&self.cases[place].name];
        (test, PLAIN_POINTS * test.points.unwrap_or(0.0) / listed.points)
    }

    /// The same problem with a case for each test.
    pub fn with_listed(&self, unit_tests: &UnitTests, listing: Listing) -> Self {
        let Listing { mut tests, skipped, public_suite, count, together } = listing;
        // Only a students' kit can lack tests, or any that are worth something.
        if tests.is_empty() {
            return self.with_unlisted(unit_tests, "this problem has no public tests to run".into());
        } else if tests.iter().all(|test| test.points <= Some(0.0)) {
            tests.iter_mut().for_each(|test| test.points = Some(1.0));
        }
        let points = tests.iter().filter_map(|test| test.points).sum();
        let (mut cases, mut members, mut named) = (Vec::new(), Vec::new(), HashMap::new());
        let mut numbers = HashMap::<String, usize>::new();
        for test in tests {
            let public = test.is_public();
            let number = *numbers.entry(test.name.clone()).and_modify(|number| *number += 1).or_insert(1);
            let whole = format!("{}{}", test.name, test.parameters);
            // Students see a hidden case's name, and a test's parameters are its data.
            let is_plain = (public || test.parameters.is_empty()) && !named.contains_key(&whole);
            let name = if is_plain { whole } else { format!("{}[#{number}]", test.name) };
            let file = unit_tests.paths.get(&test.file).unwrap_or(&self.folder).clone();
            cases.push(Case { public, ..Case::new(name.clone(), file, None) });
            members.push(Member::Case(name.clone(), Worth::of(test.points.unwrap_or(0.0), Marking::Ignored)));
            named.insert(name, test);
        }
        let listed = Listed { count, together, points, tests: named, public_suite, skipped };
        Self { cases, ..self.with_listing(unit_tests, Ok(listed), members) }
    }

    /// The same problem, which gives every submission JE with this message.
    pub fn with_unlisted(&self, unit_tests: &UnitTests, cause: String) -> Self {
        self.with_listing(unit_tests, Err(cause), Vec::new())
    }

    fn with_listing(&self, unit_tests: &UnitTests, listed: Result<Listed, String>, members: Vec<Member>) -> Self {
        let root = Subtask { listed: true, ..Subtask::new(WHOLE_GROUP, Combine::Weighted, PLAIN_POINTS, members) };
        let unit_tests = Some(Arc::new(UnitTests { listed: Some(listed), ..unit_tests.clone() }));
        Self { unit_tests, scoring: Some(Scheme::of(root)).into(), ..self.clone() }
    }
}
