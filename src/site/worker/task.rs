//! Does one task, on the same judging path as every command.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::conclusion::file_name;
use super::outcome::{Outcome, Setback};
use super::practice;
use super::shelf::{Edition, Shelf, without_folder};
use crate::event::CaseResult;
use crate::judging::{Coverage, Fault, Judge, Machine, Options};
use crate::site::database::{self, Claim, Database, Kind, Progress, Step};
use crate::verdict::{Expectation, Verdict};
use crate::workspace::{Submission, Workspace};

/// Progress is written whole each time, so it lists no more cases than this.
const MOST_STEPS: usize = 1000;

pub struct Station {
    machine: Machine,
    pub shelf: Shelf,
    options: Options,
}

/// Whoever has a task done.
#[derive(Clone, Copy)]
pub struct Overseer<'a> {
    pub tell: &'a (dyn Fn(&Progress) + Sync),
    /// Asked only about a submission that goes on past a case that was TLE.
    pub postpones: &'a (dyn Fn() -> bool + Sync),
}

impl Station {
    pub fn open(database: Database, workspace: &Workspace, options: Options) -> Result<Self, Fault> {
        let jobs = options.jobs_in(workspace);
        let private = database.address().file().and_then(|file| file.parent()).map(Into::into);
        let machine = Machine::open(workspace, &options, private)?.shared(jobs);
        let options = Options { jobs: NonZeroUsize::new(jobs), ..options };
        Ok(Self { machine, shelf: Shelf::new(database, &workspace.root), options })
    }

    pub fn jobs(&self) -> usize {
        self.options.jobs.map_or(1, NonZeroUsize::get)
    }

    pub fn perform(&self, claim: &Claim, overseer: Overseer<'_>) -> database::Result<Outcome> {
        let edition = match self.shelf.get(&claim.problem, claim.snapshot, &self.machine, &self.options) {
            Ok(edition) => edition,
            Err(setback) => return setback.outcome(claim),
        };
        let mut outcome = self.perform_on(&edition, claim, overseer).or_else(|setback| setback.outcome(claim))?;
        let cache = self.machine.store.root().display().to_string();
        outcome.rewrite(&|text| without_folder(text, &edition.holder).replace(&cache, "(cache)"));
        if matches!(outcome, Outcome::Undecided(..)) {
            self.shelf.drop_if_damaged(claim.snapshot, &edition);
        }
        Ok(outcome)
    }

    fn perform_on(&self, edition: &Edition, claim: &Claim, overseer: Overseer<'_>) -> Result<Outcome, Setback> {
        let Edition { workspace, problem, .. } = edition;
        let unknown = || Setback::fault(format!("judge.toml no longer has the language `{}`", claim.language));
        let language = workspace.languages.by_id(&claim.language).ok_or_else(unknown)?;
        // Without its headers, a good program would get CE.
        if let Some(absent) =
            language.read.iter().find(|path| path.is_relative() && !workspace.root.join(path).exists())
        {
            let (name, absent) = (&language.name, absent.display());
            return Err(Setback::fault(format!("{name} reads {absent}; start the worker in a folder that has it")));
        }
        let name = file_name(claim).with_added_extension(&language.extensions[0]);
        let source = workspace.typed(&name, language, &claim.source, problem);
        // What a source declares of its own verdict counts for nothing.
        let submission = Submission { source, problem: problem.clone(), expected: Expectation::default() };
        let judge = |coverage, jobs| self.machine.judge(workspace, Options { coverage, jobs, ..self.options.clone() });
        let (all, one) = (self.options.jobs, NonZeroUsize::new(1));
        match claim.kind {
            Kind::Submission => watch(judge(edition.coverage, all), submission, overseer),
            Kind::Samples => match practice::on_samples(submission) {
                samples if samples.problem.cases.is_empty() => {
                    Ok(practice::refused(claim, "this problem has no samples"))
                }
                samples => watch(judge(Coverage::All, all), samples, Overseer { postpones: &|| false, ..overseer }),
            },
            Kind::Comparison | Kind::Run => practice::on_input(&judge(Coverage::All, one), &submission, claim),
            // It takes all the time that it is given, so it gets no more than its share of the machine.
            Kind::Search => practice::search(&judge(Coverage::FirstFailure, one), edition, submission, claim),
        }
    }
}

/// Tells of the cases in the problem's order, and of none that was run only in case it was needed.
fn watch(judge: Judge<'_>, submission: Submission, overseer: Overseer<'_>) -> Result<Outcome, Setback> {
    let Overseer { tell, postpones } = overseer;
    let progress = Progress { case_count: submission.problem.cases.len(), cases: Vec::new() };
    tell(&progress);
    let goes_on = judge.options.coverage == Coverage::All;
    let state = Mutex::new((progress, 0, BTreeMap::new()));
    let (first_timeout, is_postponed) = (AtomicUsize::new(usize::MAX), AtomicBool::new(false));
    let drops = |_: &Submission, index: usize| {
        is_postponed.fetch_or(index > first_timeout.load(Relaxed) && postpones(), Relaxed);
        is_postponed.load(Relaxed)
    };
    let watcher = |index: usize, case: Option<&CaseResult>| {
        if case.is_some_and(|case| case.verdict == Verdict::TimeLimit) {
            first_timeout.fetch_min(index, Relaxed);
        }
        let (progress, next, early) = &mut *state.lock().unwrap();
        let told = progress.cases.len();
        early.insert(index, case.map(|case| Step { name: case.name.clone(), verdict: case.verdict }));
        while let Some(step) = early.remove(next) {
            let has_failed = progress.cases.last().is_some_and(|last| last.verdict != Verdict::Accepted);
            progress.cases.extend(step.filter(|_| *next < MOST_STEPS && (goes_on || !has_failed)));
            *next += 1;
        }
        if progress.cases.len() > told {
            tell(progress);
        }
    };
    let result = judge.watched_by(&watcher).dropping(&drops).results(&[submission])?.remove(0);
    Ok(match is_postponed.load(Relaxed) {
        true => Outcome::Postponed(state.into_inner().unwrap().0),
        false => Outcome::of(&result),
    })
}
