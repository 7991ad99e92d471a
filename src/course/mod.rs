//! A class and its work: hand-ins, the people whom they belong to, marks, and similarity between programs.
//!
//! For a download, [`handins`] reads it, [`joining`] tells whose each hand-in is, [`answers`] tells which file answers
//! what, and [`doubts`] withholds each mark that a guess could have changed. The site's submissions go through
//! [`register`] instead. Both get every mark from [`marks`].

mod adjustments;
mod answers;
mod assignment;
mod decorations;
mod doubts;
mod grading;
pub mod handins;
mod joining;
mod marks;
mod owners;
pub mod people;
mod period;
mod programs;
mod register;
mod roster;
mod sheet;
pub mod similar;
mod times;
mod uploads;

pub use assignment::{ASSIGNMENT_FILE, Assignment, AssignmentTable};
pub use grading::Class;
pub use register::{Entry, Person, Register, people_in};
pub use sheet::{Sheet, SheetError};
