//! Runs the public tests and then the hidden ones in one process, for a framework that is slow to start.
//!
//! The process begins with the public build. The judge sends it the hidden tests only after its cue, and takes nothing
//! that comes later for a public test: no report, and no measurement. Tests that this leaves undecided run as usual.

use std::collections::BTreeMap;

use bytesize::ByteSize;

use super::Session;
use super::results::{Finding, Judged};
use crate::build::Program;
use crate::event::CaseResult;
use crate::executor::Wanted;
use crate::executor::job::Output;
use crate::judging::{Judge, Run};
use crate::language::unit_tests::{Report, Sequel, SuiteLayout, Task, Test};
use crate::problem::{Limits, Problem};
use crate::store::Data;
use crate::text::excerpt::text_of;
use crate::verdict::Verdict;

/// The runner copies the build, and the sequel must fit in a pipe.
const LARGEST_BUILD: ByteSize = ByteSize::kib(512);

/// A solution, built with the public part of the suite and with the whole.
#[derive(Clone, Copy)]
pub struct BothBuilds<'a> {
    pub public: &'a Program,
    pub whole: &'a Program,
}

impl Judge<'_> {
    /// The results of those cases that one process decides, by their places.
    pub(in crate::judging) fn judge_together(
        &self,
        problem: &Problem,
        builds: BothBuilds<'_>,
        wanted: Wanted<'_>,
    ) -> BTreeMap<usize, CaseResult> {
        let Some(unit_tests) = &problem.unit_tests else { return BTreeMap::new() };
        let tests: Vec<&Test> = (0..problem.cases.len()).map(|place| problem.unit_test(place).0).collect();
        let findings = self.run_together(&unit_tests.layout, builds, &tests, problem.limits, wanted);
        findings.into_iter().flatten().map(|(place, finding)| (place, finding.into_result(problem, place))).collect()
    }

    /// `None` if the tests cannot share a process. A fault will show again when they run apart.
    pub(super) fn run_together(
        &self,
        layout: &SuiteLayout,
        builds: BothBuilds<'_>,
        tests: &[&Test],
        limits: Limits,
        wanted: Wanted<'_>,
    ) -> Option<Vec<(usize, Finding)>> {
        let (public, hidden): (Vec<&Test>, Vec<&Test>) = tests.iter().partition(|test| test.is_public());
        if public.is_empty() || hidden.is_empty() || !layout.framework.takes_sequel() {
            return None;
        }
        let sequel =
            Sequel { files: self.changed_files(builds)?, tests: hidden.iter().map(|test| &*test.id).collect() };
        let token = super::token_for(builds.public);
        let (cue, reply) = (Sequel::cue(&token), Data::new(serde_json::to_vec(&sequel).ok()?));
        let output = Output::KeepAndReply { cue: cue.clone(), reply };
        let run = Run { output, rough: true, wanted, ..Run::new(Data::new(""), limits) };
        let ran = self.ask_runner(layout, builds.public, (&public[0].runner, Task::Run(&public)), run).ok()?.ran;
        if ran.ruling.verdict == Verdict::MemoryLimit {
            return None;
        }

        let output = text_of(&self.store.read(&ran.outcome.output()).ok()?);
        let (before, after) = output.split_once(&cue).unwrap_or((&output, ""));
        let mut early = ran.clone();
        (early.outcome.measurement.cpu, early.outcome.measurement.memory) = (ran.limits.cpu, ByteSize(0));
        let sessions =
            [(early, before), (ran, after)].map(|(ran, part)| Session { ran, reports: Report::read_all(&token, part) });
        if sessions.iter().flat_map(|session| &session.reports).any(|report| matches!(report, Report::Broken(_))) {
            return None;
        }
        let [early, late] =
            [(builds.public, 0), (builds.whole, 1)].map(|(program, part)| Judged::new(program, &sessions[part]));
        let finding = |test: &Test| if test.is_public() { &early } else { &late }.ended(test);
        Some(tests.iter().enumerate().filter_map(|(place, test)| Some((place, finding(test)?))).collect())
    }

    /// The texts that make the whole build of the public one. `None` if the two differ in more than that.
    fn changed_files(&self, BothBuilds { public, whole }: BothBuilds<'_>) -> Option<BTreeMap<String, String>> {
        let mut changed = BTreeMap::new();
        for ((place, before), (_, after)) in
            public.folders.iter().zip(&whole.folders).filter(|(one, other)| one != other)
        {
            let size: u64 = after.0.iter().map(|(_, blob)| blob.size).sum();
            if *place != "{build}" || size > LARGEST_BUILD.as_u64() {
                return None;
            }
            for (name, blob) in after.0.iter().filter(|file| !before.0.contains(file)) {
                changed.insert(name.clone(), String::from_utf8(self.store.read(&(*blob).into()).ok()?).ok()?);
            }
        }
        (public.folders.len() == whole.folders.len()).then_some(changed)
    }
}
