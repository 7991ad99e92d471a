//! Builds many submissions ahead of time in one process, for a language whose compiler is slow to start.
//!
//! Each success is stored as the outcome of that submission's own build. Any other is built by itself, as usual.

use std::sync::Arc;

use super::Judge;
use crate::executor::Fault;
use crate::executor::job::{Caching, Job, Outcome, Quicker};
use crate::language::adapter::Batch;
use crate::store::{Data, digest_of};
use crate::workspace::Submission;

/// Fewer do not repay a process of their own, and more would hold back the first verdicts.
const SIZES: (usize, usize) = (4, 40);

/// A larger program could meet the compiler's limits by itself and not in a warm process.
const MOST_BYTES: u64 = 48 << 10;

/// The places of the submissions that may be built together.
pub(super) fn batches(submissions: &[Submission]) -> Vec<Vec<usize>> {
    let places = (0..submissions.len()).filter(|place| submissions[*place].source.language.batching().is_some());
    places.collect::<Vec<_>>().chunks(SIZES.1).filter(|batch| batch.len() >= SIZES.0).map(Into::into).collect()
}

impl Judge<'_> {
    /// A fault here will show again when the submission is judged.
    pub(super) fn build_ahead<'s>(&self, submissions: impl Iterator<Item = &'s Submission>) {
        let planner = Judge { planned: Some(Arc::default()), ..self.clone() };
        let mut members: Vec<(Job, Batch)> = Vec::new();
        for Submission { source, problem, .. } in submissions {
            let _ = planner.build_for(source, problem);
            let job = planner.planned.as_ref().and_then(|planned| planned.lock().unwrap().take());
            let is_small = |job: &Job| job.files.iter().map(|(_, data)| data.size()).sum::<u64>() <= MOST_BYTES;
            members.extend(
                job.filter(is_small)
                    .and_then(|job| source.language.batching()?(&job.command).map(|batch| (job, batch))),
            );
        }
        let setting = |(job, batch): &(Job, Batch)| digest_of(&(&batch.command, &job.folders, &job.environment));
        let first = members.first().map(setting);
        members.retain(|member| Some(setting(member)) == first);
        if members.len() >= SIZES.0 {
            let _ = self.build_together(&members);
        }
    }

    fn build_together(&self, members: &[(Job, Batch)]) -> Result<(), Fault> {
        let (first, Batch { command, file: (name, text), .. }) = &members[0];
        let version = |word: &String| first.toolchain.tools.get(word).map(|tool| &tool.version);
        if version(&command[0]) != version(&first.command[0]) {
            return Ok(());
        }
        let files = vec![((*name).to_owned(), Data::new(text))];
        let mut together = Job { command: command.clone(), files, caching: Caching::Off, ..first.clone() };
        for (folder, (job, batch)) in members.iter().enumerate() {
            together.command.extend(batch.sources.iter().map(|source| format!("{folder}/{source}")));
            together.files.extend(job.files.iter().map(|(name, data)| (format!("{folder}/{name}"), data.clone())));
        }
        let outcome = self.executor.execute(&together, &|| true)?;
        let Some(made) = outcome.files.as_ref().filter(|_| outcome.ran_cleanly(&together)) else {
            return Ok(());
        };
        for (folder, (job, _)) in members.iter().enumerate() {
            if made.get(&format!("{folder}.built")).is_some() {
                let outcome = Outcome { files: Some(made.below(&format!("{folder}/"))), ..outcome.clone() };
                let done = Job { quicker: Some(Arc::new(Quicker::Done(outcome.into()))), ..job.clone() };
                self.executor.execute(&done, &|| true)?;
            }
        }
        Ok(())
    }
}
