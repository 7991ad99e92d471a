//! How much one person may ask for, and how often.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bytesize::ByteSize;

pub const MAX_SOURCE: ByteSize = ByteSize::kib(256);
pub const MAX_INPUT: ByteSize = ByteSize::kib(256);
/// Room for a source and an input of which JSON escapes every byte, or for a large roster.
pub const MAX_BODY: ByteSize = ByteSize::mib(4);
/// Anyone at all can send one of these.
pub const MAX_LOGIN_BODY: ByteSize = ByteSize::kib(16);

/// A teacher, or the one person, may ask this many times as often as a student.
const TEACHER_FACTOR: u32 = 50;
/// A student may hand in work once for this many requests.
const REQUESTS_PER_TASK: u32 = 20;
/// How much unused allowance is saved up.
const SAVED: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Requests a second, for a student.
    pub rate: NonZeroU32,
    /// Unfinished tasks of one student.
    pub pending: NonZeroU32,
    /// Unfinished tasks of everyone.
    pub queue: NonZeroU32,
}

impl Limits {
    pub fn between_requests(&self, is_teacher: bool) -> Pace {
        let rate = self.rate.get().saturating_mul(if is_teacher { TEACHER_FACTOR } else { 1 });
        Pace { interval: Duration::from_secs(1) / rate, saved: SAVED }
    }

    pub fn between_tasks(&self) -> Pace {
        Pace { interval: Duration::from_secs(REQUESTS_PER_TASK.into()) / self.rate.get(), saved: SAVED }
    }
}

/// One turn each `interval`, and at once as many as fit in `saved`.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub interval: Duration,
    pub saved: Duration,
}

/// For each key, the time at which its turns so far are paid for.
#[derive(Debug, Default)]
pub struct Throttle(Mutex<HashMap<String, Instant>>);

impl Throttle {
    /// Takes a turn, or tells how long to wait for one.
    pub fn take(&self, key: &str, pace: Pace) -> Result<(), Duration> {
        self.take_at(key, pace, Instant::now())
    }

    fn take_at(&self, key: &str, pace: Pace, now: Instant) -> Result<(), Duration> {
        let mut paid = self.0.lock().unwrap();
        // Sweeping only when the table would grow, and then leaving room, keeps the cost of a turn constant.
        if paid.len() == paid.capacity() {
            paid.retain(|_, until| *until > now);
            let live = paid.len();
            paid.reserve(live);
        }
        let until = paid.entry(key.to_owned()).or_insert(now);
        let owed = until.saturating_duration_since(now) + pace.interval;
        match owed.checked_sub(pace.saved.max(pace.interval)) {
            Some(wait) if !wait.is_zero() => Err(wait),
            _ => {
                *until = now + owed;
                Ok(())
            }
        }
    }
}

/// Counts what each key holds open.
#[derive(Debug, Default)]
pub struct Seats(Mutex<HashMap<String, Seat>>);

/// Given back when it is dropped.
pub type Seat = Arc<()>;

impl Seats {
    pub fn take(&self, key: &str, most: usize) -> Option<Seat> {
        let mut seats = self.0.lock().unwrap();
        let seat = seats.entry(key.to_owned()).or_default();
        (Arc::strong_count(seat) <= most).then(|| seat.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_pace_and_idle_keys_are_forgotten() {
        let (throttle, start) = (Throttle::default(), Instant::now());
        let second = Duration::from_secs(1);
        let take = |key: &str, at: u32| {
            throttle.take_at(key, Pace { interval: second, saved: 3 * second }, start + at * second)
        };
        assert_eq!(
            [0, 0, 0, 0, 1, 1].map(|at| take("ann", at)),
            [Ok(()), Ok(()), Ok(()), Err(second), Ok(()), Err(second)]
        );
        assert_eq!(take("bo", 1), Ok(()));
        (2..5000).for_each(|at| take(&at.to_string(), at).unwrap());
        assert!(throttle.0.lock().unwrap().capacity() < 50);
    }
}
