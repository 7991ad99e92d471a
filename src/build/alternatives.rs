//! The one loop that runs a plan: it tries the alternatives in order until one builds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::builder::Builder;
use super::compilation::{Compilation, Compiled};
use super::error::BuildError;
use super::plan::{Alternative, Library, Missed, Plan, Request, Role};
use super::planner;
use super::program::{Built, Program};
use super::rejection::Rejection;
use crate::executor::JobError;
use crate::scheduler;

impl Builder<'_> {
    pub fn build(&self, request: &Request<'_>) -> Result<Built, BuildError> {
        self.run(request, self.plan(request)?)
    }

    pub(super) fn plan(&self, request: &Request<'_>) -> Result<Plan, BuildError> {
        let plan = planner::plan(request, self.workspace, &Missed::default())?;
        // With no toolchain nothing is known against a source, even one that the plan rejects.
        self.toolchain(&request.source.language)?;
        Ok(plan)
    }

    /// When the compiler misses a module or a crate that it could have had, the plan is made again with that.
    pub(super) fn run(&self, request: &Request<'_>, mut plan: Plan) -> Result<Built, BuildError> {
        let mut missed = Missed::default();
        loop {
            let alternatives = match plan {
                Plan::Reject(message) => return Ok(Built::Rejected(message)),
                Plan::Try(alternatives) => alternatives,
            };
            if let Some(message) = request.forbidden_uses(&alternatives, &missed)? {
                return Ok(Built::Rejected(message));
            }
            if let Some(built) = self.try_in_order(request, &alternatives, &mut missed)? {
                return self.unless_sanitizer_is_missing(request, built);
            }
            plan = planner::plan(request, self.workspace, &missed)?;
        }
    }

    /// `None` if it has added to `missed`.
    fn try_in_order(
        &self,
        request: &Request<'_>,
        alternatives: &[Alternative],
        missed: &mut Missed,
    ) -> Result<Option<Built>, BuildError> {
        let mut shown = Rejection::default();
        let groups = alternatives.chunk_by(|one, next| one.is_dialect() && next.is_dialect());
        for (place, group) in groups.enumerate() {
            let applies = |alternative: &&Alternative| match &alternative.role {
                Role::Dialect(dialect) => !shown.hit_limit && dialect.applies(&shown.diagnostics),
                Role::Fallback => !shown.hit_limit,
                Role::Plain | Role::Workaround => true,
            };
            let group: Vec<&Alternative> = group.iter().filter(applies).collect();
            // After a stored rejection the dialects are stored too, up to the one that decided.
            let jobs = if shown.cached { 1 } else { request.jobs };
            for (alternative, compiled) in group.iter().zip(self.compile_each(request, &group, jobs)) {
                let rejection = match compiled? {
                    Ok(program) => {
                        let note = alternative.note.map(|note| format!("{note}: {}", shown.first_error()));
                        return Ok(Some(Built::Program(Arc::new(Program { note, ..program }))));
                    }
                    Err(rejection) => rejection,
                };
                if !alternative.is_dialect() && self.add_missed(missed, request, (place, alternative), &rejection) {
                    return Ok(None);
                }
                let hit_limit = rejection.hit_limit;
                if place == 0 || matches!(alternative.role, Role::Workaround) {
                    shown = rejection;
                } else if matches!(alternative.role, Role::Fallback)
                    && !shown.diagnostics.contains(rejection.first_error())
                {
                    shown.diagnostics += &format!("\n\nand without make:\n{}", rejection.diagnostics);
                }
                if hit_limit {
                    break;
                }
            }
        }
        let hidden = request.source.files.hidden_in(&shown.diagnostics);
        shown.fault.map_or(Ok(Some(Built::Rejected(shown.diagnostics + &hidden))), Err)
    }

    /// Compiles `jobs` at a time. Those after one that decides the build are stopped, or never started.
    fn compile_each(
        &self,
        request: &Request<'_>,
        alternatives: &[&Alternative],
        jobs: usize,
    ) -> Vec<Result<Compiled, BuildError>> {
        let deciding = AtomicUsize::new(usize::MAX);
        scheduler::map(jobs, alternatives.iter().enumerate(), |(place, alternative)| {
            let wanted = || place < deciding.load(Relaxed);
            if !wanted() {
                return Err(JobError::Unwanted.into());
            }
            let compiled = match Compilation::prepare(self, request, alternative) {
                // A later alternative may do without the library.
                Err(fault @ BuildError::Library(_)) => {
                    Ok(Err(Rejection { fault: Some(fault), ..Rejection::default() }))
                }
                ready => ready.and_then(|ready| ready.run(&wanted)),
            };
            if !matches!(&compiled, Ok(Err(rejection)) if !rejection.hit_limit) {
                deciding.fetch_min(place, Relaxed);
            }
            compiled
        })
    }

    /// Whether the diagnostics ask for anything that the alternative lacked.
    fn add_missed(
        &self,
        missed: &mut Missed,
        request: &Request<'_>,
        (place, tried): (usize, &Alternative),
        Rejection { diagnostics, .. }: &Rejection,
    ) -> bool {
        let before = missed.modules.len() + missed.crates.len();
        missed.modules.extend(request.source.missed_files(diagnostics));
        for library in &tried.libraries {
            if let Library::Crates(list, given) = library {
                let asked = list.get(self.workspace).missed_in(diagnostics);
                missed.crates.extend(asked.difference(given).map(|name| (place, name.clone())));
            }
        }
        missed.modules.len() + missed.crates.len() > before
    }
}
