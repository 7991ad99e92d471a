//! How long the solutions that bound a time limit from below really need, on a machine that may be busy.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use super::{Judge, Ran, Run, Suite};
use crate::build::Built;
use crate::event::SubmissionResult;
use crate::problem::Limits;
use crate::verdict::{Bound, Inquiry, Verdict};
use crate::workspace::Submission;

/// The time limit for a solution that is being timed.
pub const CEILING: Duration = Duration::from_secs(60);

/// A little more, which makes a lone run a job of its own. It is then stored beside the first run, and made only once.
const LONE_CEILING: Duration = Duration::from_secs(61);

/// The runs after these are taken to have lost as much to load as these did.
const MOST_LONE_RUNS: usize = 3;

/// The time of one solution on one case.
#[derive(Clone, Copy)]
pub struct Lap<'s> {
    pub time: Duration,
    solution: &'s Submission,
    case: usize,
}

/// The runs in a result that bound the limit from below. They are the same whether or not every case was asked for.
pub fn laps<'s>(solution: &'s Submission, result: &SubmissionResult) -> Vec<Lap<'s>> {
    let places: HashMap<&str, usize> = solution.problem.cases.iter().map(|case| case.name.as_str()).zip(0..).collect();
    let (mut inquiry, mut laps) = (Inquiry::new(&solution.expected), Vec::new());
    for (case, &place) in result.cases.iter().filter_map(|case| Some((case, places.get(case.name.as_str())?))) {
        let is_usual = result.verdict == Verdict::Accepted || inquiry.needs(place, &case.name);
        inquiry.note(place, &case.name, case.verdict, &case.judge_message);
        if is_usual && case.verdict != Verdict::TimeLimit && is_bound_on(solution, &case.name) {
            laps.push(Lap { time: case.cpu, solution, case: place });
        }
    }
    laps
}

fn is_bound_on(solution: &Submission, case: &str) -> bool {
    solution.expected.bounding(Bound::Lower).any(|requirement| requirement.covers(case))
}

impl Judge<'_> {
    /// Runs a solution on just the cases on which it bounds the limit from below.
    pub(super) fn laps_in_scope<'s>(&self, solution: &'s Submission, suite: &Suite) -> Vec<Lap<'s>> {
        let places = (0..suite.cases.len()).filter(|place| is_bound_on(solution, &suite.problem.cases[*place].name));
        let lap = |case| {
            let ran = self.try_case(solution, suite, case, CEILING, |run| run)?;
            (ran.ruling.verdict != Verdict::TimeLimit).then_some(Lap {
                time: ran.outcome.measurement.cpu,
                solution,
                case,
            })
        };
        self.map(places, lap).into_iter().flatten().collect()
    }

    /// The slowest of the laps. Load only adds time, so one is run again alone if less time would change its `effect`.
    pub fn slowest<'s, E: Ord>(
        &self,
        suite: &Suite,
        mut laps: Vec<Lap<'s>>,
        effect: impl Fn(Duration) -> E,
    ) -> Option<Lap<'s>> {
        laps.sort_by_key(|lap| Reverse(lap.time));
        let (mut slowest, mut kept_share) = (None::<Lap<'s>>, 0.0_f64);
        for (rank, mut lap) in laps.into_iter().enumerate().take(MOST_LONE_RUNS + 1) {
            let confirmed = slowest.map_or(Duration::ZERO, |lap| lap.time);
            if effect(lap.time) <= effect(confirmed) {
                return slowest.or(Some(lap));
            }
            lap.time = if rank < MOST_LONE_RUNS {
                let ran =
                    self.try_case(lap.solution, suite, lap.case, LONE_CEILING.max(suite.problem.limits.time), |run| {
                        Run { alone: true, ..run }
                    });
                let alone = ran.map_or(lap.time, |ran| ran.outcome.measurement.cpu.min(lap.time));
                kept_share = kept_share.max(alone.div_duration_f64(lap.time));
                alone
            } else {
                lap.time.mul_f64(kept_share)
            };
            slowest = Some(lap).filter(|lap| lap.time > confirmed).or(slowest);
        }
        slowest
    }

    /// One case under another time limit. `None` if the solution cannot be judged, which judging it will report.
    pub fn try_case(
        &self,
        solution: &Submission,
        suite: &Suite,
        place: usize,
        time: Duration,
        adjust: fn(Run<'static>) -> Run<'static>,
    ) -> Option<Ran> {
        let Ok(Built::Program(program)) = self.build_for(&solution.source, &suite.problem) else { return None };
        let run = Run::new(suite.cases[place].input.clone(), Limits { time, ..suite.problem.limits });
        self.judge_case(suite, &program, adjust(run), place).ok()
    }
}

impl fmt::Display for Lap<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Submission { source, problem, .. } = self.solution;
        let path = problem.own_path(&source.path).display();
        write!(out, "{path} needs {:.3} s on {}", self.time.as_secs_f64(), problem.cases[self.case].name)
    }
}
