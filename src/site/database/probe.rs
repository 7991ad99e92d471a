//! Finds out whether a submission could be stored. A database on a full disk still answers every query.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use rand_core::{Rng, SeedableRng};

use super::error::{DatabaseError, Result};
use super::{Database, Sql};

/// In bytes, about that of a submission.
const USUAL_SIZE: usize = 8 << 10;

/// Anyone may ask for a probe, so one that passes stands for this long.
const INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Probes(Mutex<State>);

#[derive(Clone, Copy, Default)]
struct State {
    passed: Option<Instant>,
    /// The size of the last write that failed. A smaller one may still find room.
    refused: usize,
}

impl Database {
    /// Stores a submission and deletes it, in one transaction, so that nobody ever sees it.
    pub fn check_writable(&self) -> Result<()> {
        let State { passed, refused } = *self.0.probes.0.lock().unwrap();
        if passed.is_some_and(|passed| passed.elapsed() < INTERVAL) {
            return Ok(());
        }
        let seed = getrandom::u64().map_err(|cause| DatabaseError::Failed(cause.to_string()))?;
        // PostgreSQL would compress anything but noise.
        let mut noise = vec![0; refused.max(USUAL_SIZE)];
        rand_pcg::Pcg64::seed_from_u64(seed).fill_bytes(&mut noise);
        // Real ids are positive, and this uses up none of them.
        let id = seed as i64 | i64::MIN;
        self.write(|sql| {
            let task =
                "INSERT INTO tasks (id, kind, owner, problem, language, submitted) VALUES ($1, '', 0, '', '', 0)";
            sql.execute(task, &[&id])?;
            sql.execute("INSERT INTO sources VALUES ($1, $2, $3)", &[&id, &noise.as_slice(), &&b""[..]])?;
            sql.execute("DELETE FROM tasks WHERE id = $1", &[&id])
        })?;
        *self.0.probes.0.lock().unwrap() = State { passed: Some(Instant::now()), refused: 0 };
        Ok(())
    }

    /// As [`write`](Self::write), for `size` bytes that a submission needs. If it fails, the next probe is as large.
    pub(super) fn write_submitted<T>(&self, size: usize, work: impl FnMut(&mut dyn Sql) -> Result<T>) -> Result<T> {
        self.write(work).inspect_err(|_| *self.0.probes.0.lock().unwrap() = State { passed: None, refused: size })
    }
}
