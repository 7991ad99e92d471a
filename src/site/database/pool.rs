//! Lends out connections, and opens new ones in place of those that were lost.

use std::sync::{Condvar, Mutex};

use super::Address;
use super::error::{DatabaseError, Result};
use super::sql::Connection;

pub struct Pool {
    address: Address,
    size: usize,
    state: Mutex<State>,
    returned: Condvar,
}

#[derive(Default)]
struct State {
    idle: Vec<Box<dyn Connection>>,
    lent: usize,
}

/// A place in the pool. Its connection goes back only if all went well; closing it undoes its transaction.
struct Loan<'a>(&'a Pool, Option<Box<dyn Connection>>);

impl Pool {
    pub fn new(address: Address, size: usize) -> Self {
        Self { address, size, state: Mutex::default(), returned: Condvar::new() }
    }

    /// An idle connection may have been lost long ago, so then `work` gets a second try, with a new one.
    pub fn lend<T>(&self, mut work: impl FnMut(&mut dyn Connection) -> Result<T>) -> Result<T> {
        let mut state = self.returned.wait_while(self.state.lock().unwrap(), |state| state.lent >= self.size).unwrap();
        state.lent += 1;
        let mut idle = state.idle.pop();
        drop(state);
        let mut loan = Loan(self, None);
        loop {
            let was_idle = idle.is_some();
            let mut connection = idle.take().map_or_else(|| self.address.connect(), Ok)?;
            match work(&mut *connection) {
                Err(DatabaseError::Unreachable(_)) if was_idle => {}
                result => return result.inspect(|_| loan.1 = Some(connection)),
            }
        }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state.lock().unwrap();
        state.lent -= 1;
        state.idle.extend(self.1.take());
        self.0.returned.notify_one();
    }
}
