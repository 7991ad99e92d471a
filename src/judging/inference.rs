//! Gives a time limit to each package that states none, from the times of its own solutions, before it is judged.
//!
//! Those solutions run under a ceiling that never changes. So the store answers for them from then on, the limit comes
//! out the same, and a result that fits the limit needs no second run.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::suite::Suites;
use super::timing::{CEILING, Lap, laps};
use super::{Coverage, Judge, Listener, Options, Suite};
use crate::event::{Event, SubmissionResult};
use crate::problem::{Problem, ProblemError, Timing};
use crate::verdict::{Bound, Verdict};
use crate::workspace::Submission;

/// The problems whose limit has been inferred, by folder.
pub(super) type Inferred = Mutex<HashMap<PathBuf, Arc<Problem>>>;

impl Judge<'_> {
    /// Fails, before any event, only if a problem's cases are unfit to use.
    pub fn judge(&self, submissions: &[Submission], listener: Listener<'_>) -> Result<(), ProblemError> {
        let (started, suites) = (Instant::now(), &mut Suites::default());
        let submissions = &*self.with_listed_tests(submissions);
        if submissions.iter().all(|submission| open_timing(&submission.problem).is_none()) {
            return self.judge_as_given(submissions, suites, listener);
        }
        let mut seen = HashSet::new();
        let problems = submissions.iter().map(|submission| self.timed(&submission.problem));
        let mut open: Vec<Arc<Problem>> = problems.filter(|problem| seen.insert(problem.folder.clone())).collect();
        open.iter().try_for_each(|problem| suites.of(problem, self).map(drop))?;
        open.retain(|problem| open_timing(problem).is_some());

        let yardsticks: Vec<Submission> = open.iter().flat_map(|problem| self.yardsticks(problem)).collect();
        let whole = yardsticks.iter().filter(|yardstick| is_bound_throughout(yardstick));
        let cases = submissions.iter().chain(whole).map(|submission| submission.problem.cases.len()).sum();
        listener(Event::Started { submissions: submissions.len(), cases, sandboxed: !self.options.no_sandbox });

        let plain = self.plain();
        let Options { coverage, rerun, debug, .. } = self.options;
        let all_named = yardsticks.iter().all(|one| submissions.iter().any(|other| is_same(one, other)));
        let shares_runs = !debug && (all_named || coverage == Coverage::default() && !rerun);
        let mut results = if shares_runs { self } else { &plain }.infer(&open, &yardsticks, suites, listener)?;
        results.retain(|_| shares_runs);

        let mut ready = VecDeque::new();
        let mut rest = Vec::new();
        for submission in submissions {
            let problem = self.timed(&submission.problem);
            let fits = |result: &&SubmissionResult| {
                result.cases.iter().all(|case| case.verdict != Verdict::TimeLimit && case.cpu <= problem.limits.time)
            };
            let result =
                results.iter().find(|(one, _)| is_same(one, submission)).map(|(_, result)| result).filter(fits);
            ready.push_back(
                result.map(|result| SubmissionResult { path: submission.source.path.clone(), ..result.clone() }),
            );
            rest.extend(result.is_none().then(|| Submission { problem, ..submission.clone() }));
        }
        self.judge_as_given(&rest, suites, &mut |event| {
            match event {
                Event::Started { .. } => {}
                Event::Finished { .. } => listener(Event::Finished { elapsed: started.elapsed() }),
                Event::Judged(_) => {
                    ready.pop_front();
                    listener(event);
                }
                _ => listener(event),
            }
            while let Some(result) = ready.pop_front_if(|result| result.is_some()).flatten() {
                listener(Event::Advanced { cases: result.case_count });
                listener(Event::Judged(Box::new(result)));
            }
        })
    }

    /// The problem with a time limit, which is inferred now if it states none.
    pub fn with_time_limit(&self, problem: &Arc<Problem>) -> Result<Arc<Problem>, ProblemError> {
        if open_timing(&self.timed(problem)).is_some() {
            let (problems, suites) = (std::slice::from_ref(problem), &mut Suites::default());
            self.plain().infer(problems, &self.yardsticks(problem), suites, &mut |_| {})?;
        }
        Ok(self.timed(problem))
    }

    /// Flags that are meant for the user's own files must not move the limit, or make the jury's run again.
    pub(super) fn plain(&self) -> Self {
        let options = Options { jobs: self.options.jobs, no_sandbox: self.options.no_sandbox, ..Options::default() };
        Self { options, ..self.clone() }
    }

    fn yardsticks(&self, problem: &Arc<Problem>) -> Vec<Submission> {
        self.jury(problem, |known| known.expected.bounding(Bound::Lower).next().is_some()).solutions
    }

    /// The problem with the limit that was inferred for it, if one was.
    pub fn timed(&self, problem: &Arc<Problem>) -> Arc<Problem> {
        let inferred = open_timing(problem).and_then(|_| self.inferred.lock().unwrap().get(&problem.folder).cloned());
        inferred.unwrap_or_else(|| problem.clone())
    }

    /// Settles the problems' limits, and gives the results of the yardsticks that were judged on the way.
    fn infer<'y>(
        &self,
        problems: &[Arc<Problem>],
        yardsticks: &'y [Submission],
        suites: &mut Suites,
        listener: Listener<'_>,
    ) -> Result<Vec<(&'y Submission, SubmissionResult)>, ProblemError> {
        let mut relaxed = HashMap::new();
        for problem in problems {
            let suite = with_limit(&*suites.of(problem, self)?, CEILING);
            relaxed.insert(&problem.folder, suites.add(suite).problem.clone());
        }
        let (whole, partial): (Vec<_>, Vec<_>) = yardsticks.iter().partition(|one| is_bound_throughout(one));
        let relax = |one: &&Submission| Submission { problem: relaxed[&one.problem.folder].clone(), ..(*one).clone() };
        let mut results = Vec::new();
        self.judge_as_given(&whole.iter().map(relax).collect::<Vec<_>>(), suites, &mut |event| match event {
            Event::Judged(result) => results.push(*result),
            Event::Building { .. } | Event::Advanced { .. } => listener(event),
            _ => {}
        })?;
        let results: Vec<_> = whole.into_iter().zip(results).collect();
        for (problem, timing) in problems.iter().filter_map(|problem| Some((problem, open_timing(problem)?))) {
            let is_own = |one: &Submission| one.problem.folder == problem.folder;
            let suite = suites.of(problem, self)?;
            let own = results.iter().filter(|(one, _)| is_own(one));
            let mut times: Vec<Lap<'_>> = own.flat_map(|(one, result)| laps(one, result)).collect();
            times.extend(partial.iter().filter(|one| is_own(one)).flat_map(|one| self.laps_in_scope(one, &suite)));
            let slowest = self.slowest(&suite, times, |time| timing.limit_for(time));
            let limit = slowest.as_ref().map_or(self.workspace.limits.time, |lap| timing.limit_for(lap.time));
            let ground = match slowest {
                Some(lap) => format!("{lap}, and the format allows {} times that, rounded up", timing.multiplier),
                None => "none of its own solutions could be timed, and this is the default".into(),
            };
            let (id, seconds) = (&problem.id, limit.as_secs_f64());
            listener(Event::Notice(format!("{id} states no time limit, so it is {seconds} s: {ground}")));
            let timed = suites.add(with_limit(&suite, limit)).problem.clone();
            self.inferred.lock().unwrap().insert(problem.folder.clone(), timed);
        }
        Ok(results)
    }
}

fn open_timing(problem: &Problem) -> Option<Timing> {
    problem.timing().filter(|timing| timing.open)
}

fn with_limit(suite: &Suite, time: Duration) -> Suite {
    let mut problem = Problem::clone(&suite.problem);
    problem.limits.time = time;
    problem.package.iter_mut().flat_map(|package| &mut package.timing).for_each(|timing| timing.open = false);
    suite.under(Arc::new(problem))
}

/// Any other solution may be too slow on some case, and must not meet that case under the ceiling.
fn is_bound_throughout(solution: &Submission) -> bool {
    solution.expected.bounding(Bound::Lower).any(|requirement| requirement.scope.is_none())
}

fn is_same(one: &Submission, other: &Submission) -> bool {
    let real = |submission: &Submission| submission.source.path.canonicalize().ok();
    one.problem.folder == other.problem.folder && one.expected == other.expected && real(one) == real(other)
}
