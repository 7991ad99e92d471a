//! Runs a submission and its interactor, each in its own slot, with a pipe each way, and notes which ended first.
//!
//! Bytes go straight from one to the other. The judge stands between them only when asked for a transcript.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, mpsc};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use super::transcript::{Speaker, Transcript};
use super::{JobError, Wanted};
use crate::executor::job::{Exchange, Interactor, Job, Outcome};
use crate::sandbox::{self, Command, Pairing, Slot, Stopper};

/// How long after a failed submission a busy interactor may end, and still count as the first.
const LAST_WORD: Duration = Duration::from_secs(2);

/// One of the two programs, ready to start.
pub struct Side<'a> {
    pub command: Command,
    pub slot: &'a mut Slot,
    pub buffer: &'a mut [u8],
}

pub fn converse(
    (job, ours): (&Job, Side<'_>),
    (interactor, theirs): (&Interactor, Side<'_>),
    wanted: Wanted<'_>,
) -> Result<Outcome, JobError> {
    let transcript = Mutex::new(Transcript::default());
    let (stop_submission, stop_interactor) = (ours.slot.stopper(), theirs.slot.stopper());
    let cutoff = Cutoff { most: job.limits.output.as_u64(), stopper: &stop_submission };
    let (mut outcome, other, interactor_first, dismissed) = thread::scope(|scope| {
        let record = interactor.recorded.then_some(&transcript);
        let (replies, reply_end) = link(scope, record, Speaker::Interactor, None)?;
        let (queries, query_end) = link(scope, record, Speaker::Submission, Some(cutoff))?;

        let command = Command { pairing: Pairing::Leads, ..theirs.command };
        let leader = theirs.slot.run(command, &[queries.as_fd(), reply_end.as_fd()], 1)?;
        drop(reply_end);
        let pairing = leader.as_partner(interactor.job.powers, job.impatient)?;
        let follower = ours.slot.run(Command { pairing, ..ours.command }, &[replies.as_fd(), query_end.as_fd()], 1);
        let follower = follower.inspect_err(|_| stop_interactor.stop())?;

        let backlog = queries.try_clone()?;
        let (tell_end, interactor_ended) = mpsc::channel();
        let other = scope.spawn(move || {
            let outcome = Pipes::new(leader, &interactor.job, wanted, theirs.buffer).finish();
            let _ = tell_end.send(());
            if !outcome.as_ref().is_ok_and(|outcome| interactor.accepted(outcome)) {
                cutoff.stopper.stop();
            }
            (outcome, drain(queries, Some(cutoff)))
        });
        let outcome = Pipes::new(follower, job, wanted, ours.buffer).finish().inspect_err(|_| stop_interactor.stop());
        // A submission that fails over a rejection may well end before the interactor that sent it. So the interactor
        // sees no end of input until it waits for some, and if it ends without that, it counts as the first.
        let failed = outcome.as_ref().is_ok_and(|outcome| !outcome.ran_cleanly(job));
        let is_busy = || failed && (sandbox::has_no_writer(&replies) || !sandbox::leader_is_asleep(pairing));
        let interactor_first = ends_while(&interactor_ended, is_busy);
        drop(query_end);
        let replies = scope.spawn(move || drain(replies, None));
        let dismissed = failed && !interactor_first && is_far_behind(&interactor_ended, &backlog, interactor.recorded);
        if dismissed {
            stop_interactor.stop();
        }
        let _ = replies.join();
        let (other, unread) = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok::<_, JobError>((Outcome { written: unread, ..outcome? }, other?, interactor_first, dismissed))
    })?;
    let (transcript, said) = transcript.into_inner().unwrap().finish();
    outcome.written = outcome.written.max(said);
    outcome.exchange = Some(Box::new(Exchange { interactor: other, interactor_first, dismissed, transcript }));
    Ok(outcome)
}

fn ends_while(ended: &mpsc::Receiver<()>, is_busy: impl Fn() -> bool) -> bool {
    let started = Instant::now();
    // Threads are not all seen at one moment, so it takes two looks to know that none is at work.
    while (is_busy() || is_busy()) && started.elapsed() < LAST_WORD {
        if ended.recv_timeout(Duration::from_millis(1)).is_ok() {
            return true;
        }
    }
    ended.try_recv().is_ok()
}

/// Whether the interactor is still reading old queries after its time for a last word. One that hangs reads none.
///
/// In a recorded run more may still be on their way, so that the backlog grows as it reads.
fn is_far_behind(ended: &mpsc::Receiver<()>, queries: &PipeReader, is_recorded: bool) -> bool {
    let before = if is_recorded { u64::MAX } else { sandbox::unread_bytes(queries) };
    before > 0 && ended.recv_timeout(LAST_WORD).is_err() && (1..before).contains(&sandbox::unread_bytes(queries))
}

/// Stops the submission once the judge has seen more than its output limit.
#[derive(Clone, Copy)]
struct Cutoff<'a> {
    most: u64,
    stopper: &'a Stopper,
}

/// A way from one program to the other: a pipe, or two with a thread between them that records what passes.
fn link<'scope>(
    scope: &'scope Scope<'scope, '_>,
    transcript: Option<&'scope Mutex<Transcript>>,
    speaker: Speaker,
    cutoff: Option<Cutoff<'scope>>,
) -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = sandbox::roomy_pipe()?;
    let Some(transcript) = transcript else { return Ok((reader, writer)) };
    let (relayed, mut onward) = sandbox::roomy_pipe()?;
    scope.spawn(move || {
        read_all(reader, cutoff, |bytes| {
            transcript.lock().unwrap().record(speaker, bytes);
            let _ = onward.write_all(bytes);
        })
    });
    Ok((relayed, writer))
}

/// Takes the place of a reader that has ended, so that the writer neither blocks nor gets SIGPIPE.
fn drain(pipe: PipeReader, cutoff: Option<Cutoff<'_>>) -> u64 {
    sandbox::make_blocking(&pipe);
    read_all(pipe, cutoff, |_| {})
}

/// Gives the number of bytes that there were.
fn read_all(mut pipe: PipeReader, mut cutoff: Option<Cutoff<'_>>, mut take: impl FnMut(&[u8])) -> u64 {
    let (mut buffer, mut total) = ([0; 1 << 16], 0);
    loop {
        match pipe.read(&mut buffer) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return total,
            Ok(length) => {
                total += length as u64;
                if let Some(cutoff) = cutoff.take_if(|cutoff| total > cutoff.most) {
                    cutoff.stopper.stop();
                }
                take(&buffer[..length]);
            }
        }
    }
}
