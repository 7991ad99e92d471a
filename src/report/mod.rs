//! Reports: functions from the stream of events to bytes. Nothing else in the judge prints.

mod diff;
mod findings;
mod human;
mod json;
mod page;
mod progress;
mod terminal;
#[cfg(test)]
mod tests;
mod verification;

pub use findings::findings;
pub use human::Human;
pub use json::Json;
pub use progress::Progress;
pub use terminal::visible;

use std::io;

use crate::event::Event;

pub trait Report {
    /// Takes the next event. Whatever it writes is flushed before it returns.
    fn event(&mut self, event: &Event) -> io::Result<()>;
}

impl<R: Report + ?Sized> Report for Box<R> {
    fn event(&mut self, event: &Event) -> io::Result<()> {
        (**self).event(event)
    }
}

impl<R: Report + ?Sized> Report for &mut R {
    fn event(&mut self, event: &Event) -> io::Result<()> {
        (**self).event(event)
    }
}
