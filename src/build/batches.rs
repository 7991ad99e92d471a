//! Builds many submissions ahead of time in one process, for a language whose compiler is slow to start.
//!
//! Each success is stored as the outcome of that submission's own build. Any other is built by itself, as usual.

use std::sync::Mutex;

use super::builder::Builder;
use super::compilation::Compilation;
use super::error::BuildError;
use super::plan::{Plan, Request, Step};
use super::program::Built;
use crate::executor::job::{Job, Outcome};
use crate::language::adapter::Batch;
use crate::problem::UnitTests;
use crate::store::{Data, digest_of};
use crate::workspace::Submission;

/// Fewer do not repay a process of their own, and more would hold back the first verdicts.
const SIZES: (usize, usize) = (4, 40);

/// A larger program could meet the compiler's limits by itself and not in a warm process.
const MOST_BYTES: u64 = 48 << 10;

/// The builds of one run's submissions, each known by its place in the list.
pub struct Builds<'a> {
    builder: &'a Builder<'a>,
    submissions: &'a [Submission],
    debug: bool,
    jobs: usize,
    stages: Vec<Mutex<Stage>>,
}

enum Stage {
    Waiting,
    /// A batch has made the plan, which the submission's own build takes over.
    Planned(Plan),
    Started,
}

impl<'a> Builds<'a> {
    pub fn new(builder: &'a Builder<'a>, submissions: &'a [Submission], debug: bool, jobs: usize) -> Self {
        builder.aids.expect(submissions);
        let stages = submissions.iter().map(|_| Mutex::new(Stage::Waiting)).collect();
        // A lone submission has the whole pool to itself while it builds.
        Self { builder, submissions, debug, jobs: if submissions.len() == 1 { jobs } else { 1 }, stages }
    }

    pub fn build(&self, place: usize) -> Result<Built, BuildError> {
        let request = self.request(place)?;
        let stage = std::mem::replace(&mut *self.stages[place].lock().unwrap(), Stage::Started);
        match stage {
            Stage::Planned(plan) => self.builder.run(&request, plan),
            Stage::Waiting | Stage::Started => self.builder.build(&request),
        }
    }

    /// With the hidden unit tests too, for a problem that has some.
    pub fn build_with_whole_suite(&self, place: usize, tests: &UnitTests) -> Result<Built, BuildError> {
        let Submission { source, problem, .. } = &self.submissions[place];
        self.builder.build(&Request::for_tests(source, tests, &tests.suite, self.debug).under(&problem.rules))
    }

    /// The places of the submissions that may be built together.
    pub fn batches(&self) -> Vec<Vec<usize>> {
        let may_batch = |place: &usize| self.submissions[*place].source.language.batching().is_some();
        let places: Vec<usize> = (0..self.submissions.len()).filter(may_batch).collect();
        places.chunks(SIZES.1).filter(|batch| batch.len() >= SIZES.0).map(Into::into).collect()
    }

    /// A fault here will show again when the submission is built.
    pub fn build_ahead(&self, places: &[usize]) {
        let mut members: Vec<(Job, Batch)> = places.iter().flat_map(|place| self.members(*place)).collect();
        let setting = |(job, batch): &(Job, Batch)| digest_of(&(&batch.command, &job.folders, &job.environment));
        while let Some(first) = members.first().map(setting) {
            let alike: Vec<_> = members.extract_if(.., |member| setting(member) == first).collect();
            if alike.len() >= SIZES.0 {
                let _ = self.build_together(&alike);
            }
        }
    }

    fn request(&self, place: usize) -> Result<Request<'a>, BuildError> {
        let Submission { source, problem, .. } = &self.submissions[place];
        Ok(Request { jobs: self.jobs, ..Request::for_problem(source, problem, self.debug)? })
    }

    /// Plans a submission's build, and gives its jobs for a batch. With hidden unit tests, it has two.
    fn members(&self, place: usize) -> Vec<(Job, Batch)> {
        let mut stage = self.stages[place].lock().unwrap();
        let (Stage::Waiting, Ok(request)) = (&*stage, self.request(place)) else { return Vec::new() };
        let Ok(plan) = self.builder.plan(&request) else { return Vec::new() };
        let mut members = Vec::from_iter(self.member(&request, &plan));
        *stage = Stage::Planned(plan);
        let Submission { source, problem, .. } = &self.submissions[place];
        if let Some(tests) = problem.unit_tests.as_ref().filter(|tests| *tests.public_suite() != tests.suite) {
            let whole = Request::for_tests(source, tests, &tests.suite, self.debug);
            members.extend(self.builder.plan(&whole).ok().and_then(|plan| self.member(&whole, &plan)));
        }
        members
    }

    /// The plan's first job, if that is still to be run and suits a batch.
    fn member(&self, request: &Request<'_>, plan: &Plan) -> Option<(Job, Batch)> {
        let Plan::Try(alternatives) = plan else { return None };
        let first = alternatives.first()?;
        let [Step::Compile(compile)] = &first.steps[..] else { return None };
        let job = Compilation::prepare(self.builder, request, first).ok()?.job(compile).ok()?;
        let cache = &self.builder.runner.cache;
        let is_small = job.files.iter().map(|(_, data)| data.size()).sum::<u64>() <= MOST_BYTES;
        if !is_small || !job.folder.is_empty() || cache.lookup(&cache.key(&job)).is_some() {
            return None;
        }
        first.language.batching()?(&job.command).map(|batch| (job, batch))
    }

    fn build_together(&self, members: &[(Job, Batch)]) -> Result<(), BuildError> {
        let (first, Batch { command, file: (name, text), .. }) = &members[0];
        let version = |word: &String| first.toolchain.tools.get(word).map(|tool| &tool.version);
        if version(&command[0]) != version(&first.command[0]) {
            return Ok(());
        }
        let files = vec![((*name).to_owned(), Data::new(text))];
        let mut together = Job { command: command.clone(), files, ..first.clone() };
        for (folder, (job, batch)) in members.iter().enumerate() {
            together.command.extend(batch.sources.iter().map(|source| format!("{folder}/{source}")));
            together.files.extend(job.files.iter().map(|(name, data)| (format!("{folder}/{name}"), data.clone())));
        }
        let outcome = self.builder.execute(&together, &|| true)?;
        let Some(made) = outcome.files.as_ref().filter(|_| outcome.ran_cleanly(&together)) else {
            return Ok(());
        };
        for (folder, (job, _)) in members.iter().enumerate() {
            if made.get(&format!("{folder}.built")).is_some() {
                let outcome = Outcome { files: Some(made.below(&format!("{folder}/"))), ..outcome.clone() };
                let cache = &self.builder.runner.cache;
                cache.record(&cache.key(job), &outcome);
            }
        }
        Ok(())
    }
}
