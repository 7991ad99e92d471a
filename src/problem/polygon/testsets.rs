//! A Polygon package's testsets: their limits, and each test's files or the command that makes them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;

use super::descriptor::Element;
use super::points::{self, Test};
use super::sources::{Sources, gives_points, tools_call};
use crate::problem::{Case, CaseSettings, Derivations, Limits, MAX_CASES, Package, Problem, ProblemError, Remark};

/// The testset that decides. Only its tests have points.
pub const MAIN: &str = "tests";

/// Polygon has no limit on output, and a test or an answer may be about this large.
const OUTPUT_LIMIT: ByteSize = ByteSize::mib(256);

pub fn read(
    root: Element<'_>,
    sources: &Sources<'_>,
    problem: &mut Problem,
    package: &mut Package,
) -> Result<(), ProblemError> {
    let mut testsets = root.all("judging/testset");
    testsets.sort_by_key(|testset| !testset.is("name", MAIN));
    problem.limits = limits(testsets[0], problem.limits)?;
    // A testlib from before these arguments refuses them, and so does every interactor.
    let tells_checker = problem.interactor.is_none() && tools_call(problem, &["checker.group(", "checker.testset("]);
    let groups: HashSet<&str> = testsets[0].all("tests/test").iter().filter_map(|test| test.get("group")).collect();
    let mut tests = Vec::new();
    for (place, testset) in testsets.iter().enumerate() {
        let name = testset.get("name").unwrap_or(MAIN);
        if testsets[..place].iter().any(|earlier| earlier.get("name").unwrap_or(MAIN) == name) {
            return Err(testset.mistake("two testsets have this name; rename one"));
        } else if limits(*testset, problem.limits)? != problem.limits {
            package.remarks.push(Remark::warning(format!("the testset `{name}` is skipped: it has limits of its own")));
            continue;
        }
        for (index, element) in (1..).zip(listed_tests(*testset, MAX_CASES - tests.len())?) {
            let group = element.get("group");
            let part = group.filter(|_| place == 0).unwrap_or(name);
            let mark = if place > 0 && groups.contains(name) { "testset-" } else { "" };
            let label = format!("{part}/{mark}{index:02}");
            let mut case = case(*testset, element, index, label, sources, &mut package.derivations)?;
            let arguments = validator_arguments(Some(name), group);
            case.settings = Arc::new(CaseSettings {
                files: sources.run_files.clone(),
                checker_arguments: if tells_checker { arguments.clone() } else { Vec::new() },
                validator_arguments: vec![arguments; problem.validators.len()],
                ..CaseSettings::default()
            });
            tests.push(Test { case, part, element: (place == 0).then_some(element) });
        }
    }
    if tests.is_empty() {
        return Err(testsets[0].mistake("the package has no tests; add some in Polygon, and build the package again"));
    }
    let (cases, scheme) = points::arrange(root.child("judging")?, testsets[0], tests, gives_points(problem))?;
    (problem.cases, problem.scoring) = (cases, scheme.into());
    Ok(())
}

fn limits(testset: Element<'_>, defaults: Limits) -> Result<Limits, ProblemError> {
    let read = |name: &str, what: &str, least: u64, most: u64| {
        let limit = testset.child(name)?;
        limit.number(limit.text(), what, least, most)
    };
    Ok(Limits {
        time: Duration::from_millis(read("time-limit", "the time limit in milliseconds", 1, 86_400_000)?),
        memory: ByteSize(read("memory-limit", "the memory limit in bytes", 1 << 20, 1 << 40)?),
        output: defaults.output.max(OUTPUT_LIMIT),
    })
}

/// Where a testset only counts its tests, it stands for each of them.
fn listed_tests(testset: Element<'_>, most: usize) -> Result<Vec<Element<'_>>, ProblemError> {
    let tests = testset.all("tests/test");
    let counter = testset.first("test-count");
    let count = counter.map_or(Ok(tests.len()), |count| count.number(count.text(), "the count of tests", 0, most))?;
    match tests.len() {
        0 => Ok(vec![testset; count]),
        listed if listed > most => Err(testset.mistake(format!("a problem may have at most {MAX_CASES} tests"))),
        listed if listed == count => Ok(tests),
        listed => Err(counter.unwrap_or(testset).mistake(format!("{listed} tests are listed; correct the count"))),
    }
}

fn case(
    testset: Element<'_>,
    test: Element<'_>,
    index: usize,
    name: String,
    sources: &Sources<'_>,
    derivations: &mut Derivations,
) -> Result<Case, ProblemError> {
    let input = path_of(testset.child("input-path-pattern")?, index)?;
    let answer = match testset.first("answer-path-pattern") {
        Some(pattern) => path_of(pattern, index)?,
        None => testset.locate(&format!("{}.a", filled(testset.child("input-path-pattern")?, index)?))?,
    };
    // An answer is only good for the input that it was made from, which another platform may generate otherwise.
    let answer = Some(answer).filter(|answer| answer.is_file() && input.is_file());
    let lacks = |what: &str| {
        let cause =
            format!("the package has neither {what}; download its Linux or Windows version, which has every test");
        ProblemError::in_file(&input, cause)
    };
    if !input.is_file() {
        let command = test.get("cmd").ok_or_else(|| lacks("this test nor a command that makes it"))?;
        let words = shlex::split(command).ok_or_else(|| test.mistake("a quote in `cmd` is not closed; close it"))?;
        let [program, arguments @ ..] = &words[..] else {
            return Err(test.mistake("`cmd` is empty; name a generator"));
        };
        if arguments.iter().any(|word| ["|", "<", ">"].contains(&word.as_str())) {
            return Err(lacks("this test nor a command without pipes, which are not supported"));
        }
        let generator = sources.generator(program).ok_or_else(|| lacks(&format!("this test nor `{program}`")))??;
        derivations.generate(&name, &generator, arguments.to_vec(), test.get("from-file").map(Into::into));
    }
    if answer.is_none() && derivations.solver.is_none() {
        return Err(lacks("this test's answer nor a main solution"));
    }
    Ok(Case { public: test.is("sample", "true"), ..Case::new(name, input, answer) })
}

pub fn validator_arguments(testset: Option<&str>, group: Option<&str>) -> Vec<String> {
    let given = [("--testset", testset), ("--group", group)].into_iter();
    given.filter_map(|(flag, value)| Some([flag, value?])).flatten().map(Into::into).collect()
}

pub fn path_of(pattern: Element<'_>, index: usize) -> Result<PathBuf, ProblemError> {
    pattern.locate(&filled(pattern, index)?)
}

/// A pattern such as `tests/%02d`, with a test's number in it.
fn filled(pattern: Element<'_>, index: usize) -> Result<String, ProblemError> {
    let fill = || {
        let (before, rest) = pattern.text().split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = usize::from(if width.is_empty() { 0 } else { width.parse::<u8>().ok()? });
        Some(format!("{before}{index:0width$}{after}"))
    };
    fill().ok_or_else(|| pattern.mistake("write the place of the test's number as in `tests/%02d`"))
}
