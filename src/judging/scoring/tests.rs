use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Needs, Rubric, Sheet};
use crate::event::CaseResult;
use crate::problem::{Blame, Case, Combine, Marking, Member, Scheme, Subtask, Worth};
use crate::verdict::Points;
use crate::verdict::Verdict::{self, Accepted, JudgeError, RuntimeError, TimeLimit, WrongAnswer};

const CASES: usize = 64;

fn result(verdict: Verdict, points: Option<Points>) -> CaseResult {
    CaseResult { verdict, points, ..CaseResult::undecided("", false, String::new()) }
}

fn rubric(scheme: Scheme, count: usize) -> Rubric {
    let cases: Vec<Case> = (0..count).map(|index| Case::new(index.to_string(), "".into(), None)).collect();
    Rubric::new(scheme, &cases)
}

fn sheet(rubric: &Rubric, results: &BTreeMap<usize, CaseResult>) -> Sheet {
    rubric.sheet(results, &|_, _| unreachable!("no scheme here has a grader"))
}

/// Its cases are not named yet, and each dependency is a number that picks among the earlier subtasks.
fn subtasks() -> impl Strategy<Value = Subtask> {
    let group = |members: BoxedStrategy<Member>| {
        let combine = prop::sample::select(&[Combine::Sum, Combine::Average, Combine::Min, Combine::Max][..]);
        let blame = prop::sample::select(&[Blame::First, Blame::Worst, Blame::Nobody][..]);
        let rules = (combine, blame, any::<[bool; 2]>(), prop::bool::weighted(0.1), prop::option::of(0..9_usize));
        (prop::collection::vec(members, 1..4), rules).prop_map(
            |(members, (combine, blame, [stops, accepts_any], last_only, needed))| Subtask {
                depends_on: needed.iter().map(usize::to_string).collect(),
                blame,
                stops,
                accepts_any,
                last_only,
                ..Subtask::new("", combine, f64::INFINITY, members)
            },
        )
    };
    let case = (0..5_u8).prop_map(|worth| Member::Case(String::new(), Worth::of(worth.into(), Marking::Ignored)));
    group(case.prop_recursive(2, 16, 3, move |inner| group(inner).prop_map(Member::from)).boxed())
}

fn name(subtask: &mut Subtask, cases: &mut usize, earlier: &mut Vec<String>) {
    let pick = |number: &String| earlier.get(number.parse::<usize>().unwrap()).cloned();
    subtask.depends_on = subtask.depends_on.iter().filter_map(pick).collect();
    for member in &mut subtask.members {
        match member {
            Member::Subtask(inner) => name(inner, cases, earlier),
            Member::Case(own, _) => (*own, *cases) = (cases.to_string(), *cases + 1),
        }
    }
    subtask.name = format!("group{}", earlier.len());
    earlier.push(subtask.name.clone());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn passing_over_cases_in_any_order_changes_nothing(
        mut root in subtasks(),
        verdicts in prop::collection::vec(
            prop::sample::select(&[Accepted, Accepted, Accepted, WrongAnswer, TimeLimit, RuntimeError][..]), CASES),
        order in Just((0..CASES).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let mut count = 0;
        name(&mut root, &mut count, &mut Vec::new());
        let ceiling = root.ceiling();
        let rubric = rubric(Scheme { graded: true, ..Scheme::of(root) }, count);
        let (mut needs, mut run) = (Needs::new(&rubric), BTreeMap::new());
        for case in order.into_iter().filter(|case| *case < count) {
            if needs.includes(case) {
                run.insert(case, result(verdicts[case], None));
                if verdicts[case] != Accepted {
                    needs.note_failure(case);
                }
            }
        }
        let whole = sheet(&rubric, &(0..count).map(|case| (case, result(verdicts[case], None))).collect());
        prop_assert!((0..count).all(|case| run.contains_key(&case) || !whole.counted[case]));
        prop_assert_eq!(&sheet(&rubric, &run), &whole);
        let perfect = sheet(&rubric, &(0..count).map(|case| (case, result(Accepted, None))).collect());
        prop_assert_eq!((perfect.verdict.unwrap().0, perfect.score), (Accepted, ceiling));
    }

    #[test]
    fn equal_shares_add_up_exactly(passed in prop::collection::vec(any::<bool>(), 1..40), points in 0.0..1e6) {
        let names = (0..passed.len()).map(|index| index.to_string()).collect();
        let root = Subtask::of_cases("all", Combine::Shares, points, Marking::Ignored, names);
        let results = passed.iter().map(|passed| result(if *passed { Accepted } else { WrongAnswer }, None));
        let share = passed.iter().filter(|passed| **passed).count() as f64 / passed.len() as f64;
        let sheet = sheet(&rubric(Scheme::of(root), passed.len()), &results.enumerate().collect());
        prop_assert_eq!(sheet.score, points * share);
    }
}

#[test]
fn a_checkers_points_are_held_to_the_rules_of_the_case() {
    let (absolute, share) = (|points| Some(Points::Absolute(points)), |share| Some(Points::Share(share)));
    for (marking, most, points, expected) in [
        (Marking::Ignored, 10.0, absolute(99.0), Some(10.0)),
        (Marking::Forbidden, 10.0, None, Some(10.0)),
        (Marking::Forbidden, 10.0, share(1.0), None),
        (Marking::UpToWorth, 10.0, share(0.5), Some(5.0)),
        (Marking::UpToWorth, 10.0, absolute(10.000_000_1), Some(10.0)),
        (Marking::UpToWorth, 10.0, absolute(10.01), None),
        (Marking::Percent, 10.0, absolute(50.0), Some(5.0)),
        (Marking::Required, f64::INFINITY, absolute(1e12), Some(1e12)),
        (Marking::Required, f64::INFINITY, None, None),
        (Marking::Required, f64::INFINITY, share(0.5), None),
    ] {
        let rubric = rubric(Scheme::of(Subtask::of_cases("all", Combine::Min, most, marking, vec!["0".into()])), 1);
        let vetted = rubric.vet(0, result(Accepted, points));
        let score = (vetted.verdict != JudgeError).then(|| sheet(&rubric, &[(0, vetted)].into()).score);
        assert_eq!(score, expected, "{marking:?} {points:?}");
    }
}
